"""Counts what would look absurd on the table: in flight, charges, shots through troops, and long moves."""

import math
import statistics
from collections import defaultdict
from collections.abc import Iterable
from random import Random

import shapely

from benchmarks.section import Report, Run, battles, table
from skirmish.ai.players import Player
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight
from skirmish.battle.engine import events as e
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.play.intents import to_ground
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import shipped_scenarios
from skirmish.table.placing import nearest_of, straggle
from skirmish.table.routes import Reach

Tallies = dict[str, list[float]]
_KINDS = ("ambush", "camp-attack", "charge", "river-ambush")
_NEAR = 12.0  # inches within which an enemy is a threat
_PROGRESS = "A far click: progress, as a share of the move"


def _battle(seed: int) -> Battle:
    """Encounters and shipped scenarios by turns."""
    chance, rules = Random(seed), standard_rules()
    if seed % 2:
        paths = [path for name, path in shipped_scenarios().items() if name != "tutorial"]
        return load_scenario(paths[seed // 2 % len(paths)], rules).begin(seed, history=False)
    askaris = chance.randint(6, 14)
    heads = {"askari": askaris, "bearer": chance.randint(8, 18)}
    encounter = {
        "format": "skirmish-encounter",
        "version": 1,
        "id": "benchmark",
        "kind": _KINDS[seed // 2 % len(_KINDS)],
        "terrain": chance.choice(("jungle", "veldt")),
        "explorer": {"leadership": 4},
        "followers": [{"role": role, "count": count} for role, count in heads.items()],
        "opposition": {"warriors": round(askaris * chance.uniform(1.2, 3))},
    }
    return stage(check_encounter(encounter), rules, seed).begin(seed, history=False)


def _count_move(view: View, units: dict[str, Unit], moved: e.Moved, tallies: Tallies) -> None:
    unit, groups = units[moved.unit], view.rules.groups
    was, now = (unit.but(places=tuple(path[k] for path in moved.paths)) for k in (0, -1))
    before, after = (straggle(u.places, u.radius, groups.chain_gap, groups.spread) for u in (was, now))
    if len(moved.paths) > 1 and unit.on_table:
        name = "Flights" if moved.pace == "flight" else "Fallings back"
        tallies[f"{name} that split a group"].append(after > before + 0.01)
    if moved.pace == "flight":
        steady = [u for u in units.values() if u.side != unit.side and u.fighting and u.is_armed]
        nearer = (gap(now, u) < min(_NEAR, gap(was, u) - 1) for u in steady if not (u.broken or u.captive))
        tallies['Flights that end 1" nearer to a steady enemy within 12"'].append(any(nearer))


def _count_attack(view: View, action: Action, strike: Strike, tallies: Tallies) -> None:
    unit, target = view.units.get(strike.attacker), view.units.get(strike.target)
    if not (unit and target) or unit.blind or strike.answers is not None:
        return
    if strike.mode == "shot" and target.is_character:
        friends = [f for f in view.friends(target) if f.is_armed and not (f.is_character or f.prone)]
        men = [shapely.Point(at).buffer(f.radius) for f in friends if not f.hidden for at in f.places]
        starts = [at for f, at in zip(unit.figures, unit.places, strict=True) if f in strike.figures]
        lines = [shapely.LineString((at, target.places[0])) for at in starts]
        far = strike.inches > (strike.weapon.range or 0) / 2
        tallies["Shots at a character that pass through his men at long range"] += [
            far and any(line.intersects(men)) for line in lines
        ]
    elif isinstance(action, Charge) and unit.size > 2:
        run = view.turn.ap / view.rules.charge.pace + unit.radius + target.radius
        near = max(len(strike.figures), int((nearest_of(unit.bases, target.bases) <= run).sum()))
        tallies["Chargers who strike"] += [k < len(strike.figures) for k in range(unit.size)]
        tallies["Chargers within reach who strike"] += [k < len(strike.figures) for k in range(near)]
    elif isinstance(action, Fight) and unit.size > 2 and view.turn.moved_ap:
        tallies["Those who walk up or pile in, and strike"] += [
            k < len(strike.figures) for k in range(unit.size)
        ]


def _count_click(view: View, chance: Random, tallies: Tallies) -> None:
    """Sends a group to a far point: along the table, as a column marches, or anywhere."""
    unit, layout = view.acting, view.terms.layout
    edge = view.terms.sides[unit.side].goal.edge
    aim = (chance.uniform(1, layout.width - 1), chance.uniform(1, layout.depth - 1))
    aim = layout.beside(edge, unit.places[0], 2.0) if edge and chance.random() < 0.7 else aim
    field = Reach(view.footing(unit), [aim], view.enemy_bases(unit))
    before = field.costs_near(unit.bases)
    if not view.turn.ap + 4 < before.min() <= before.max() < math.inf:
        return
    intent = to_ground(view, [aim])
    assert intent is not None
    tallies["A far click: refused"].append(intent.action is None)
    after = field.costs_near(unit.but(places=intent.ghosts).bases) if intent.action else before
    if after.max() < math.inf:
        tallies[_PROGRESS].append(float((before - after).mean()) / view.turn.ap)


def absurdities(seeds: Iterable[int]) -> dict[str, tuple[float, int]]:
    """Each measure's share in battles between veterans, and the number of cases that it is a share of."""
    tallies: Tallies = defaultdict(list)
    for seed in seeds:
        battle, chance = _battle(seed), Random(seed)
        players = [Player.seated("veteran", seed, side) for side in (0, 1)]
        while decision := battle.decision:
            view, units = battle.view(decision.side), dict(battle.state.units)
            action = players[decision.side].choose(view)
            if isinstance(action, Activate) and view.round <= 2 and not seed % 2:
                unit = view.units[action.unit]
                if len(unit.places) > 1 and not (unit.prone or unit.broken or view.in_contact(unit)):
                    _count_click(view.activating(unit.id), chance, tallies)
            for entry in battle.apply(action):
                units |= {unit.id: unit for unit in entry.changed}
                match entry.event:
                    case e.Moved(pace="flight" | "back") as moved:
                        _count_move(view, units, moved, tallies)
                    case e.Attacked(strike=strike) if not strike.running:
                        _count_attack(view, action, strike, tallies)
                    case e.Changed(change="ran" | "cowered" | "rallied" as change):
                        tallies["Broken units that cower"].append(change == "cowered")
                        tallies["Broken units that rally"].append(change == "rallied")
    progress = tallies.pop(_PROGRESS, [])
    figures = {name: (statistics.fmean(cases), len(cases)) for name, cases in sorted(tallies.items())}
    if len(progress) > 1:
        tenths = statistics.quantiles(progress, n=10)
        figures[f"{_PROGRESS}, median"] = (tenths[4], len(progress))
        figures[f"{_PROGRESS}, worst tenth"] = (tenths[0], len(progress))
    return figures


def section(run: Run) -> Report:
    seeds = run.seeds(160)
    rows = [(name, f"{share:.1%}", cases) for name, (share, cases) in absurdities(seeds).items()]
    return Report(table(("Measure", "Share", "Of"), rows), battles(seeds))
