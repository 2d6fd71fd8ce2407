"""Every way in which a unit could attack one enemy, with whatever it would have to do first."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from skirmish.battle.actions import all_kinds
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.reload import Reload
from skirmish.battle.actions.set_fire import SetFire
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action, Aimed, Attack
from skirmish.battle.engine.filing import filed
from skirmish.battle.engine.judge import allowed, refusal
from skirmish.battle.engine.position import gap, within
from skirmish.battle.engine.state import Plan
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.odds.forecast import Forecast, chance, forecast
from skirmish.battle.odds.tolls import Toll, has_broken, strike_tolls, tolls_of, wounds_taken
from skirmish.battle.rules.bodyguard import guards_for, intercept_test, redirected, stepped_in
from skirmish.battle.rules.charging import CANNOT_KEEP_UP
from skirmish.battle.rules.fires import figures_by, fires_lit
from skirmish.play.toll_words import percent
from skirmish.table.kernels import Floats
from skirmish.table.layout import Path, Point
from skirmish.table.paths import length, middle, polar
from skirmish.table.placing import distances, nearest_of
from skirmish.table.routes import Reach
from skirmish.table.stations import beside_walls
from skirmish.table.table import UNSEEN
from skirmish.wording import format_number

_MOST_STOPS, _SIDESTEPS = 8, 8  # places that are tried on the way to the enemy, and round about
_WORTH_A_WALK = 1.1  # a move is offered only if it multiplies the effect by this much
_FOR_LEAVING = 0.7  # scales the merit of an attack that makes a shooter leave its place
_FOR_STANDING = 0.95
_STILL_UP = 0.5  # a character with no Vit left fights on, and is worth this share of its full Vit
_BROKEN = 0.5  # the share of its worth that a unit loses by breaking, since it may rally
_FAR_LARGER = 4  # enemy figures for each of ours
_ENEMIES_WITHIN, _FRIENDS_WITHIN = 6.0, 2.0  # inches; a friend must be close to share the blows


class Prepared(NamedTuple):
    """The unit as it would be after some preparations."""

    view: View
    steps: tuple[Action, ...] = ()
    paths: tuple[Path, ...] = ()

    def then(self, action: Action) -> "Prepared | None":
        plan = allowed(self.view, action)
        return plan and Prepared(self.view.after(plan), (*self.steps, action), plan.paths or self.paths)


@dataclass(frozen=True, eq=False)
class AttackOption:
    start: Prepared
    action: Aimed | SetFire
    plan: Plan
    outlook: Forecast | None
    enemy: str

    @cached_property
    def tolls(self) -> tuple[Toll, ...]:
        """What the attack may cost the target, and then the attacker if it could be struck back."""
        return tolls_of(self.start.view, self.plan, moved=bool(self.start.paths))

    @property
    def ap_left(self) -> float:
        return self.start.view.turn.ap - self.plan.ap

    @property
    def harm(self) -> float:
        return self.outlook.expected_wounds if self.outlook else 0.0

    @property
    def title(self) -> str:
        walk = f'move {format_number(round(max(map(length, self.start.paths), default=0), 1))}"'
        first = [walk if isinstance(step, Move) else step.title.lower() for step in self.start.steps]
        name = self.action.title
        profile, strike = self.start.view.acting.profile, self.plan.strike
        if strike and len(profile.ranged_weapons if strike.weapon.range else profile.close_weapons) > 1:
            name += f" ({strike.weapon.title})"
        if isinstance(self.action, SetFire) and self.outlook:
            name += f" ({percent(self.outlook.success)})"
        words = ", ".join([*first, name])
        return words[0].upper() + words[1:]

    @property
    def leaves_its_place(self) -> bool:
        """Whether a unit that can shoot must move. One that cannot loses nothing by closing in."""
        goes = self.start.paths or self.plan.paths
        return bool(goes and self.start.view.acting.profile.ranged_weapons)

    @property
    def shoots(self) -> bool:
        return self.plan.strike is not None and self.plan.strike.mode == "shot"

    @cached_property
    def is_reckless(self) -> bool:
        """Whether it takes a lone character up to a far larger force."""
        view, paths = self.start.view, self.plan.paths or self.start.paths
        if not (paths and view.acting.is_character):
            return False
        there = view.acting.but(places=tuple(path[-1] for path in paths))

        def fighters(units: list[Unit], inches: float) -> int:
            able = (unit for unit in units if unit.is_armed and not (unit.broken or unit.captive))
            return sum(unit.size for unit in able if within(unit, there, inches))

        ours = there.size + fighters(view.friends(there), _FRIENDS_WITHIN)
        return fighters(view.enemies(there), _ENEMIES_WITHIN) >= _FAR_LARGER * ours

    @cached_property
    def loses(self) -> bool:
        """Whether it is a losing trade, or the enemy can make it one with a bodyguard."""
        strike, then = self.plan.strike, self.plan.then
        if strike is None or then is None or strike.mode == "shot":
            return False
        trades = [plain := _trade(*self.tolls)]
        for name in guards_for(then, strike):
            guard = stepped_in(then, then.units[name], strike)
            assert guard
            there, in_time = then.supposing(guard), chance(then, intercept_test(then, guard))
            guarded = _trade(*strike_tolls(there, redirected(there, strike, guard)))
            trades.append([in_time * a + (1 - in_time) * b for a, b in zip(guarded, plain, strict=True)])
        return any(points < 0 or (wounds < 0 and breaks <= 0) for points, wounds, breaks in trades)

    @cached_property
    def merit(self) -> float:
        """The points that the attack is expected to cost the enemy, less those lost to a strike back.

        For an action that cannot wound, this is its chance of success.
        """
        if self.plan.strike is None:
            return self.outlook.success if self.outlook else 0.0
        gain, loss = map(_points, self.tolls)
        gain *= _FOR_LEAVING if self.leaves_its_place else 1.0
        return gain * (_FOR_STANDING if StandUp() in self.start.steps else 1.0) - loss


def _trade(theirs: Toll, ours: Toll) -> list[float]:
    """How much more the enemy suffers: in points, in wounds and in the chance of breaking."""
    return [_points(theirs) - _points(ours), theirs.wounds - ours.wounds, theirs.breaks - ours.breaks]


def _points(toll: Toll) -> float:
    """What a unit is expected to lose, by wounds and by breaking."""
    unit = toll.unit
    left, whole = float(unit.size), float(unit.roster.figures)
    if unit.is_character:
        left, whole = (vit + _STILL_UP * unit.profile.vit for vit in (unit.vit, unit.profile.vit))

    def lost(after: Unit) -> float:
        wounds = wounds_taken(unit, after)
        return left if after.is_out else wounds + _BROKEN * (left - wounds) * has_broken(unit, after)

    return max(1, unit.roster.points) / whole * math.fsum(odds * lost(after) for odds, after in toll.outcomes)


@lru_cache(maxsize=16)
def attacks_on(view: View, enemy: str) -> tuple[AttackOption, ...]:
    """The ways to attack an enemy, in button order, without those that a cheaper one of its kind beats."""
    starts, found = readied(view), list[AttackOption]()
    walks = [walk for start in starts for walk in _walks(start, view.units[enemy])]
    for kind in all_kinds():
        if not issubclass(kind, Aimed) or kind.at_friends:
            continue
        actions = [action for action in kind.candidates(view) if action.target == enemy]
        here = [way for start in starts for action in actions if (way := _way(start, action, enemy))]
        if issubclass(kind, Attack) and not kind.shoots:
            after = [
                _way(near, each, enemy) for s in starts for each in actions if (near := _closed(s, each))
            ]
        else:
            after = [_way(walk, action, enemy) for walk in walks for action in actions]
        found += _worth_offering(here, [way for way in after if way])
    return (*found, *_worth_offering(*_firing(view, view.units[enemy])))


def best_of(ways: tuple[AttackOption, ...]) -> AttackOption:
    """The way to show first. It `loses` only if they all do, and is then not to be marked."""
    has_a_shot = any(way.shoots and way.harm for way in ways)

    def rank(way: AttackOption) -> tuple[bool, bool, bool, bool, bool, float, float]:
        # Merit counts only the blow in return, and not what the rest of the force does next.
        shunned = has_a_shot and way.is_reckless
        return (
            not way.loses,
            way.plan.strike is not None,
            isinstance(way.action, Aimed),
            not shunned,
            shunned and way.shoots,
            way.merit,
            way.ap_left,
        )

    return max(ways, key=rank)


def on_its_feet(view: View) -> Prepared:
    """The unit after standing up, or as it is if it need not or cannot."""
    return Prepared(view).then(StandUp()) or Prepared(view)


def readied(view: View) -> list[Prepared]:
    """The unit as it is, and as it would be after reloading, standing up, or both."""
    starts = [Prepared(view)]
    for action in (*(Reload(name) for name, _ in view.acting.empty), StandUp()):
        starts += [ready for start in starts if (ready := start.then(action))]
    return starts


def why_no_attack(view: View, enemy: Unit, meant: Aimed | None = None) -> list[str]:
    """Why the enemy cannot be attacked: a reason for the action meant, or for each likely one."""
    ready = readied(view)[-1].view
    kinds = sorted((k for k in all_kinds() if issubclass(k, Aimed) and k.natural), key=lambda k: -k.natural)
    likely = [meant] if meant else [kind(enemy.id) for kind in kinds if kind(enemy.id).suits(ready)]
    likely = likely or [Fight(enemy.id)]  # nothing suits a captive at the elbow
    reasons: dict[str, str] = {}
    held = [] if meant else _buildings_held(view, enemy)
    if held:  # nobody charges indoors
        likely = [*(action for action in likely if not isinstance(action, Charge)), Fight(enemy.id)]
    for action in likely:
        reasons.setdefault(_reason(ready, action), action.title)
    if held:
        reasons.setdefault(_why_no_fire(on_its_feet(view).view, held), SetFire.title)
    lines = [why if len(reasons) == 1 else f"{title}: {why}" for why, title in reasons.items()]
    if not meant and view.acting.profile.ranged_weapons and not view.turn.attacked and view.in_contact(enemy):
        lines.append("It is in close combat, so it cannot be shot.")
    return lines


def _why_no_fire(view: View, held: list[int]) -> str:
    if all(building in fires_lit(view.units.values()) for building in held):
        return "The building is already on fire."
    if SetFire.is_open(view) and not any(figures_by(view, view.acting, building) for building in held):
        return f"It cannot get to the wall and still have {SetFire.cost(view.rules):g} AP."
    return refusal(view, SetFire()) or "It would fire another building, which is nearer."


def _reason(view: View, action: Aimed) -> str:
    enemy = view.units[action.target]
    only_too_far = not (enemy.hidden or enemy.captive or view.turn.attacked or view.acting.blind)
    if isinstance(action, Fight) and only_too_far and enemy not in view.in_contact(view.acting):
        return f"It cannot get into contact and still have {action.cost(view.rules):g} AP for the blow."
    return refusal_with_remedy(view, action)


def refusal_with_remedy(view: View, action: Action) -> str:
    """Why an action is refused and, for a charge that would split the group, what to do instead."""
    why = refusal(view, action)
    if not (isinstance(action, Charge) and why == CANNOT_KEEP_UP):
        return why
    if Fight(action.target).approach(view):
        return f"{why} It can walk into contact instead: choose Fight."
    return f"{why} First move it nearer, or bring up its rear figures with Arrange figures."


def _way(start: Prepared, action: Aimed | SetFire, enemy: str) -> AttackOption | None:
    if (plan := allowed(start.view, action)) is None:
        return None
    return AttackOption(start, action, plan, forecast(start.view, plan), enemy)


def to_burn_out(view: View) -> tuple[str, ...]:
    """The enemies whose thatch the acting unit could fire, if need be after a walk. The nearest is first."""
    return tuple(enemy.id for enemy in Aimed.targets(view) if any(_firing(view, enemy)))


def _buildings_held(view: View, enemy: Unit) -> list[int]:
    return sorted({each for each in map(view.table.building_at, enemy.places) if each is not None})


def _firing(view: View, enemy: Unit) -> tuple[list[AttackOption], list[AttackOption]]:
    """The ways to fire the thatch over the enemy: from where the unit is, and after a walk to the wall."""
    if not (held := _buildings_held(view, enemy)):
        return [], []
    start = on_its_feet(view)
    moves = [_to_the_wall(start.view, building) for building in held if SetFire.is_open(start.view)]

    def ways(*starts: Prepared | None) -> list[AttackOption]:
        tried = (_way(each, SetFire(), enemy.id) for each in starts if each)
        return [way for way in tried if way and SetFire().step(way.start.view).building in held]

    return ways(start), ways(*(start.then(Move(paths)) for paths in moves if paths))


def _to_the_wall(view: View, building: int) -> tuple[Path, ...] | None:
    """Brings as many figures as it can within reach of the thatch. A blind could not fire it."""
    unit, table, rules = view.acting, view.table, view.rules
    spare, inches = view.turn.ap - SetFire.cost(rules), rules.buildings.fire_within + unit.radius
    floor, beside = table.buildings[building].floor, beside_walls(table, building, unit.radius)
    if floor.distance(shapely.MultiPoint(unit.places)) > inches + spare / view.footing(unit).cheapest:
        return None

    def by_the_wall(places: Floats) -> NDArray[np.bool_]:
        return shapely.dwithin(floor, shapely.points(places[:, :2]), inches) & ~table.indoors(places)

    ends = [(x, y) for x, y in beside[distances(unit.bases, beside).argmin(axis=1)].tolist()]
    return filed(view, unit, ends, by_the_wall, spare, None)


def _closed(start: Prepared, action: Aimed) -> Prepared | None:
    """The unit after moving into contact. None if the attack needs no move, or none would allow it."""
    move = None if allowed(start.view, action) else action.approach(start.view)
    return start.then(move) if move else None


def _walks(start: Prepared, enemy: Unit) -> Iterator[Prepared]:
    """Moves towards the enemy, or aside to see it. None for a blind, which a move might reveal."""
    view, unit = start.view, start.view.acting
    spare = view.turn.ap - (view.rules.spotting.ap if enemy.hidden else view.rules.shooting.ap)
    can_aim = not view.turn.attacked and (unit.profile.ranged_weapons or unit.is_character)
    stuck = spare < 0.5 or unit.prone or view.turn.rooted or view.in_contact(unit)
    if stuck or unit.blind or not (enemy.hidden or can_aim):
        return
    seen = view.sees(unit, enemy)
    reach = max(view.rules.special.soliloquy_range, unit.profile.longest_range)
    if not enemy.hidden and gap(unit, enemy) - spare / view.footing(unit).cheapest > reach:
        return
    stops = min(_MOST_STOPS, math.ceil(spare))
    moves = []
    if whole := proposals.into_contact(view, unit, enemy):
        moves += [proposals.cut_short(view, unit, whole, spare * k / stops) for k in range(1, stops + 1)]
    for k in range(0 if seen else _SIDESTEPS):
        aim = polar(spare, math.tau * k / _SIDESTEPS, middle(unit.places))
        if aside := proposals.route(view, unit, [aim], spare):
            moves += [proposals.cut_short(view, unit, aside, ap) for ap in (spare / 2, spare)]
    for aim in _vantages(view, enemy, spare):
        moves.append(proposals.towards_place(view, unit, aim, spare))
    yield from (walk for paths in dict.fromkeys(moves) if paths and (walk := start.then(Move(paths))))


def _vantages(view: View, enemy: Unit, ap: float) -> list[Point]:
    """Where hills or walls hide the enemy: the nearest place to see it from, and the one nearest to it."""
    unit, table = view.acting, view.table
    if not (table.has_hills or table.buildings):
        return []
    if (table.sight_lines(unit.bases, enemy.bases) > UNSEEN).any(axis=1).all():
        return []
    reach = Reach(view.footing(unit), unit.places, view.enemy_bases(unit), ap, outward=True)
    places = reach.nodes(0.0, ap)
    places = places[(table.sight_lines(places, enemy.bases) > UNSEEN).any(axis=1)]
    if not len(places):
        return []
    costs, gaps = reach.costs_near(places), nearest_of(places, enemy.bases)
    return [(x, y) for x, y in places[[costs.argmin(), (gaps + costs / 4).argmin()]].tolist()]


def _worth_offering(here: list[AttackOption], after_moving: list[AttackOption]) -> list[AttackOption]:
    def effect(way: AttackOption) -> float:
        return way.harm if way.plan.strike else way.outlook.success if way.outlook else 0.0

    kept = list[AttackOption]()
    for ways, margin in ((here, 1.001), (after_moving, _WORTH_A_WALK)):
        ranked = sorted(ways, key=lambda way: (-round(way.ap_left, 2), -effect(way)))
        best = max(map(effect, ranked), default=0.0)
        # Of the moves, keep only the shortest, and the shortest that is nearly as good as the best.
        shortest = ranked[:1] + [way for way in ranked if effect(way) * margin >= best][:1]
        for way in ranked if ways is here else shortest:
            if all(effect(way) > margin * effect(other) for other in kept):
                kept.append(way)
    return kept
