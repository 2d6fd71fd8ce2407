"""Holds the preview of a move against the judge, over positions from whole battles.

`python -m tests.ui.threat_search SEEDS` prints how often it is wrong, and how long it takes.
"""

import math
import sys
import time
from collections import Counter
from copy import copy
from dataclasses import replace
from random import Random
from typing import NamedTuple

from skirmish.ai.players import Player
from skirmish.battle.actions import all_kinds
from skirmish.battle.actions.break_away import BreakAway
from skirmish.battle.actions.give_orders import GiveOrders
from skirmish.battle.actions.land import Land
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.reload import Reload
from skirmish.battle.actions.soliloquy import Soliloquy
from skirmish.battle.actions.spot import Spot
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Attack
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.position import gap
from skirmish.battle.rules.hiding import giveaway
from skirmish.battle.rules.movement import pinned_figures
from skirmish.play.intents import to_ground
from skirmish.play.threats import threats_to
from skirmish.table.paths import middle, polar
from tests.staging import shipped

SCENARIOS = ("flying-column", "jungle-ambush", "the-wells", "horns-of-the-bull", "man-eaters", "camp-attack")
_ATTACKS = [kind for kind in all_kinds() if issubclass(kind, Attack)] + [Soliloquy]


class Verdict(NamedTuple):
    named: set[str]  # the enemies that the preview warns of
    attacks: dict[str, list[str]]  # of those that it leaves out, what each could do all the same
    where: str
    seconds: float


def _changed(view, unit=None, **turn):
    units = view.supposing(unit) if unit else view
    other = view._with(dict(units.units), replace(view.turn, **turn))
    other._measured = units._measured
    return other


def _preparations(view, target):
    """Each thing that it could do without walking, with every roll in its favour."""
    unit = view.acting
    for action in (StandUp(), *Reload.candidates(view)):
        if plan := allowed(view, action):
            yield action.tag, view.after(plan)
    if plan := allowed(view, BreakAway()):
        held = tuple(enemy.id for enemy in view.in_contact(unit))
        yield "break-away", _changed(view, ap=view.turn.ap - plan.ap, free_of=held)
    if plan := allowed(view, Land()):
        yield "land", _changed(ashore := view.after(plan), ashore.acting.but(afloat=False))
    if target.hidden and giveaway(view, target.bases, unit.bases):
        yield "find", _changed(view, target.but(hidden=False))
    elif plan := allowed(view, Spot(target.id)):
        yield "spot", _changed(view, target.but(hidden=False), ap=view.turn.ap - plan.ap)


def _walks(view, target):
    unit, ap, moves = view.acting, view.turn.ap, []
    spares = {ap - view.rules.shooting.ap, ap - view.rules.charge.least_ap, ap / 4}
    spares = sorted(spare for spare in spares if spare > 0)
    ways = [proposals.into_contact(view, unit, target)]
    ways += [
        proposals.route(view, unit, [polar(ap, math.tau * k / 6, middle(unit.places))], ap) for k in range(6)
    ]
    for spare in spares:
        moves.append(proposals.closing_with(view, unit, target, spare, pinned_figures(view)))
        moves += [proposals.cut_short(view, unit, way, spare) for way in ways if way]
    for paths in dict.fromkeys(moves):
        if paths and (plan := allowed(view, Move(paths))):
            yield "move", view.after(plan)


def _search(view, name, steps=()):
    target = view.units[name]
    for kind in _ATTACKS:
        if any(each.target == name and allowed(view, each) for each in kind.candidates(view)):
            return [*steps, kind.tag]
    walks = () if "move" in steps or view.acting.prone else _walks(view, target)
    for more in (_preparations(view, target), walks):
        for step, after in more:
            if found := _search(after, name, (*steps, step)):
                return found
    return None


def attack_by(view, enemy, target):
    """The steps of a legal attack in its next activation, if any is found. `view` is the enemy's own."""
    start = view.activating(enemy.id)
    if enemy.broken:
        rallied = start.acting.but(broken=False, routed=False, cowering=False)
        return _search(
            _changed(start, rallied, ap=start.turn.ap * view.rules.courage.rally_share), target, ["rally"]
        )
    for officer in view.friends(enemy):
        giving = view.activating(officer.id)
        plan = None if officer.broken else allowed(giving, GiveOrders(enemy.id))
        if plan and (found := _search(giving.after(plan).activating(enemy.id), target, ["orders"])):
            return found
    return _search(start, target)


def named_in(threats):
    return {unit.id for units in threats if isinstance(units, tuple) for unit in units}


def verdict_on(battle, aim, where="", everyone=False):
    """Makes the move in a copy of the battle. None if it is barred, or if something interrupts it."""
    view = battle.view(battle.decision.side)
    intent = to_ground(view, [aim])
    if not (intent and intent.threats) or intent.threats.unmasked:
        return None
    trial = Battle(battle.state.copy(), battle.seed, battle.opening, None)
    trial.state.dice = copy(trial.state.dice)
    for action in (*intent.first, intent.action):
        trial.apply(action)
    if not (trial.decision and trial.decision.kind == "act" and trial.state.acting.places == intent.ghosts):
        return None
    began = time.perf_counter()
    threats_to(trial.view(view.side))
    seconds, named, theirs = time.perf_counter() - began, named_in(intent.threats), trial.view(1 - view.side)
    known = [enemy for enemy in view.enemies(view.acting) if not (enemy.blind or enemy.captive)]
    attacks = {
        enemy.id: steps
        for enemy in known
        if (everyone or enemy.id not in named)
        and (steps := attack_by(theirs, theirs.units[enemy.id], trial.state.acting.id))
    }
    return Verdict(named, attacks, f"{where} {view.acting.id} to {aim}", seconds)


def verdicts(scenario, seed, share, everyone=False):
    """For a share of a battle's activations: moves to beside an enemy, to near one, and to anywhere."""
    battle, chance = scenario.begin(seed, history=False), Random(seed)
    players = [Player.seated("veteran", seed, side) for side in (0, 1)]
    while decision := battle.decision:
        view = battle.view(decision.side)
        if decision.kind == "act" and view.enemies(unit := view.acting) and chance.random() < share:
            nearest = min(view.enemies(unit), key=lambda enemy: gap(unit, enemy))
            for about, inches in ((nearest, unit.radius + nearest.radius), (nearest, 3), (unit, 6)):
                aim = polar(inches, chance.uniform(0, math.tau), chance.choice(about.places))
                if found := verdict_on(battle, aim, f"seed {seed}, round {view.round}:", everyone):
                    yield found
        battle.apply(players[decision.side].choose(view))


def _measure(seeds):
    from skirmish.bridge.encounter import read_encounter
    from skirmish.bridge.staging import stage
    from skirmish.rules.files import standard_rules

    river = read_encounter("forest-ambush").model_copy(update={"kind": "river-ambush"})
    counts, kinds, times = Counter(), Counter(), []
    for seed in range(seeds):
        for scenario in (*map(shipped, SCENARIOS), stage(river, standard_rules(), seed)):
            for found in verdicts(scenario, seed, 0.15, everyone=True):
                missed = found.attacks.keys() - found.named
                counts["moves"] += 1
                counts["called safe"] += not found.named
                counts["wrongly called safe"] += bool(missed and not found.named)
                counts["warned of, with no attack found"] += bool(found.named and not found.attacks)
                counts["enemies that could attack"] += len(found.attacks)
                counts["of those, left out"] += len(missed)
                kinds.update(", ".join(found.attacks[enemy]) for enemy in missed)
                times.append(found.seconds * 1000)
    times.sort()
    print(dict(counts), dict(kinds.most_common()), sep="\n")
    print(f"ms: median {times[len(times) // 2]:.1f}, 99th centile {times[len(times) * 99 // 100]:.1f}")


if __name__ == "__main__":
    _measure(int(sys.argv[1]))
