"""The veteran's next action for the unit that is activated. It thinks afresh each time."""

from collections.abc import Callable, Iterator
from functools import partial

from skirmish.ai.column import march
from skirmish.ai.fields import ap_to_edge
from skirmish.ai.survey import Survey, nearest_enemies
from skirmish.ai.worth import blow_worth, shot_worths, strike_worth, worth
from skirmish.battle import actions as a
from skirmish.battle import proposals
from skirmish.battle.forecast import chance
from skirmish.battle.judge import allowed
from skirmish.battle.position import gap
from skirmish.battle.rules.break_away import pinned_figures
from skirmish.battle.rules.charge import charge_ap
from skirmish.battle.rules.courage import courage_test
from skirmish.battle.rules.hiding import exposed_on_the_way
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.battle.rules.shooting import shot_ap
from skirmish.battle.strikes import Special
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.table.paths import length

# A score, and a way to find the action that may turn out to be barred.
_Option = tuple[float, Callable[[], a.Action | None]]
_WORTH_MOVING = 0.15  # points, so that nobody shuffles to and fro
_SHORTEST_MOVE = 0.6
_HELD = 0.6  # the chance that a held shot is taken
_MOST_TRIES = 4


def next_action(view: View, error: Callable[[], float] = lambda: 0.0) -> a.Action:
    """`error` is added to each option's score, for a player that misjudges."""
    unit, turn = view.acting, view.turn
    if unit.prone and _should_stand(view) and allowed(view, a.StandUp()):
        return a.StandUp()
    if view.terms.objectives and allowed(view, a.Seize()):
        return a.Seize()
    if way_out := _way_out(view):
        return way_out
    if (
        unit.afloat
        and view.terms.sides[view.side].goal.edge
        and not march(view, unit)
        and allowed(view, a.Land())
    ):
        return a.Land()  # there is no getting through now
    if pinned := pinned_figures(view):
        return _in_close_combat(view, pinned)
    # A unit that has moved went where it meant to, unless it moved in order to attack and then go on.
    may_move = not (unit.prone or turn.rooted) and (not turn.moved_ap or turn.attacked or bool(unit.carrying))
    if may_move and turn.attacked and view.in_contact(unit) and not _hurrying(view):
        may_move = False
    if may_move and ap_for_moving(view) >= 1:
        options = list(_options(view, Survey(view, ap_for_moving(view))))
    else:
        options = [(value, partial(_same, action)) for value, _, action in _attacks_from_here(view)]
    for _, find in sorted(options, key=lambda option: -option[0] - error())[:_MOST_TRIES]:
        action = find()
        if isinstance(action, a.EndActivation):
            break
        if action and allowed(view, action):
            return action
    return _with_what_is_left(view)


def _hurrying(view: View) -> bool:
    orders = march(view, view.acting)
    return orders is not None and (orders.pressed or not view.acting.is_armed)


def _same(action: a.Action) -> a.Action:
    return action


def _should_stand(view: View) -> bool:
    """A shooter that is where it wants to be is better off lying down."""
    unit = view.acting
    spare = view.turn.ap - view.rules.movement.stand_up >= view.rules.shooting.ap
    if view.turn.attacked:
        return False
    return spare or _hurrying(view) or not unit.profile.ranged_weapons or not any(_attacks_from_here(view))


def _way_out(view: View) -> a.Action | None:
    unit, orders = view.acting, march(view, view.acting)
    if orders is None or not orders.may_leave or unit.roster.decoy:
        return None
    edge = orders.edge
    if ap_to_edge(view.footing(unit), view.terms.layout, edge, unit.bases).max() > view.turn.ap + 1:
        return None
    if unit.blind:
        return a.ShowItself()
    paths = proposals.off_the_table(view, unit, edge)
    return a.Move(paths, leave=True) if paths and allowed(view, a.Move(paths, leave=True)) else None


def _in_close_combat(view: View, pinned: list[int]) -> a.Action:
    unit, turn, enemy = view.acting, view.turn, view.in_contact(view.acting)[0]
    spare = turn.ap - view.rules.close_combat.ap
    if not (turn.attacked or turn.moved_ap or unit.prone) and unit.is_armed and spare >= 1:
        plan = allowed(view, a.Fight(enemy.id))
        if plan and plan.strike and len(plan.strike.figures) < unit.size - 1:
            paths = proposals.closing_with(view, unit, enemy, spare, pinned)
            if paths and allowed(view, a.Move(paths)):
                return a.Move(paths)
    outmatched = blow_worth(view, enemy, unit, False) > 1.5 * blow_worth(view, unit, enemy, False)
    leaving = _hurrying(view) or not unit.is_armed
    would_shoot = outmatched and unit.profile.ranged_weapons and not turn.attacked
    if (would_shoot or (leaving and (turn.attacked or not unit.is_armed))) and allowed(view, a.BreakAway()):
        return a.BreakAway()
    return max(_attacks_from_here(view), key=lambda option: option[0], default=(0, 0, a.EndActivation()))[2]


def _specials(view: View) -> list[tuple[Special | None, float]]:
    """The kinds of shot that the unit may make and can pay for."""
    found: list[tuple[Special | None, float]] = []
    for special in (None, "precision", "concentrated") if not view.acting.is_irregular else (None,):
        try:
            found.append((special, shot_ap(view, special)))
        except a.Illegal:
            continue
    return [(special, ap) for special, ap in found if ap <= view.turn.ap]


def _attacks_from_here(view: View) -> Iterator[tuple[float, float, a.Action]]:
    """The worth, the AP and the action of each attack that needs no move."""
    unit, rules = view.acting, view.rules
    if view.turn.attacked or unit.roster.decoy:
        return
    specials = _specials(view)
    for inches, enemy in nearest_enemies(view):
        if enemy.hidden:
            continue
        tries: list[list[a.Action]] = []
        if inches <= rules.bases.contact * 2:
            weapons = [weapon.name for weapon in unit.profile.close_weapons] or [""]
            tries += [[a.Fight(enemy.id, name), a.Fight(enemy.id, name, "measured")] for name in weapons]
        for weapon in unit.profile.ranged_weapons:
            if inches <= (weapon.range or 0.0) + 3 * unit.blind:
                tries.append([a.Shoot(enemy.id, weapon.name, special) for special, _ in specials])
        for kinds in tries:
            for action in kinds:
                plan = allowed(view, action)
                if plan is None:
                    break  # what bars the plain attack bars the special ones too
                assert plan.strike and plan.then
                yield strike_worth(plan.then, plan.strike) - plan.ap / 100, plan.ap, action
        if unit.is_character and inches <= rules.special.soliloquy_range and not enemy.broken:
            plan = allowed(view, a.Soliloquy(enemy.id))
            if plan and plan.test:
                breaks = 1 - chance(view, courage_test(view, enemy))
                yield (
                    chance(view, plan.test) * worth(enemy) * (0.05 + 0.4 * breaks),
                    plan.ap,
                    a.Soliloquy(enemy.id),
                )


def _options(view: View, survey: Survey) -> Iterator[_Option]:
    unit, turn, rules = view.acting, view.turn, view.rules
    ap = ap_for_moving(view)

    def go(index: int, budget: float) -> a.Action | None:
        x, y = survey.places[index].tolist()
        paths = proposals.towards_place(view, unit, (x, y), budget)
        if paths and unit.roster.decoy and exposed_on_the_way(view, unit, paths):
            return None
        return a.Move(paths) if paths and max(map(length, paths)) >= _SHORTEST_MOVE else None

    yield float(survey.standing[0]) + _WORTH_MOVING * (5 if turn.moved_ap else 1), a.EndActivation
    score, index = survey.best(ap)
    if index:
        yield score, partial(go, index, ap)
    if turn.attacked or unit.roster.decoy:
        return
    for value, cost, action in _attacks_from_here(view):
        rooted = isinstance(action, a.Shoot) and action.special == "concentrated"
        after = survey.best(0.0 if rooted else turn.ap - cost)[0]
        yield value + after + _WORTH_MOVING, partial(_same, action)
    for special, cost in _specials(view) if unit.profile.ranged_weapons else ():
        if special != "concentrated":
            shots = survey.shots(special)
            score, index = survey.best(min(ap, turn.ap - cost), shots)
            if index and shots[index]:
                yield score, partial(go, index, min(ap, turn.ap - cost))
    yield from _closing_in(view, survey)
    if not unit.blind and turn.ap >= rules.spotting.ap and (spot := _best_spot(view)):
        yield spot[0] + survey.best(turn.ap - rules.spotting.ap)[0], partial(_same, spot[1])
    kept_back = rules.special.hold_ap + rules.shooting.ap
    if (value := _held_shot_worth(view)) and turn.ap >= kept_back:
        score, index = survey.best(turn.ap - kept_back)
        yield value + score, partial(go, index, turn.ap - kept_back) if index else a.Hold


def _closing_in(view: View, survey: Survey) -> Iterator[_Option]:
    unit, rules, ap = view.acting, view.rules, view.turn.ap
    spare = ap - rules.close_combat.ap
    if not unit.is_armed and any(friend.is_armed for friend in view.friends(unit)):
        return

    def walk_up(enemy: Unit) -> a.Action | None:
        paths = proposals.closing_with(view, unit, enemy, spare)
        return a.Move(paths) if paths else None

    for enemy in survey.enemies:
        inches = gap(unit, enemy) - (2 if unit.blind else 0)
        if enemy.hidden or inches <= rules.bases.contact:
            continue
        if charge_ap(rules, inches) <= ap and not unit.afloat and view.sees(unit, enemy):
            yield blow_worth(view, unit, enemy, True) + survey.beside(enemy), partial(a.Charge, enemy.id)
        if inches <= spare and not unit.blind:
            yield blow_worth(view, unit, enemy, False) + survey.beside(enemy), partial(walk_up, enemy)


def _best_spot(view: View) -> tuple[float, a.Action] | None:
    unit, options = view.acting, []
    for inches, enemy in nearest_enemies(view):
        if enemy.hidden and (plan := allowed(view, a.Spot(enemy.id))) and plan.test:
            can_follow_up = (
                unit.is_armed and not view.turn.attacked and view.turn.ap >= plan.ap + view.rules.shooting.ap
            )
            prize = (6.0 if can_follow_up else 2.5) * (1.0 if inches < 14 else 0.5)
            options.append((chance(view, plan.test) * prize, a.Spot(enemy.id)))
    return max(options, key=lambda option: option[0], default=None)


def _held_shot_worth(view: View) -> float:
    unit = view.acting
    if unit.is_irregular or unit.blind or view.turn.attacked or not unit.profile.ranged_weapons:
        return 0.0
    weapon, best = unit.profile.ranged_weapons[0], 0.0
    for inches, enemy in nearest_enemies(view):
        if (
            inches <= (weapon.range or 0.0) + 0.5 * enemy.profile.ap
            and enemy.is_armed
            and view.sees(unit, enemy)
        ):
            best = max(best, _HELD * float(shot_worths(view, unit, enemy, weapon, None)[2, 0]))
    return best


def _with_what_is_left(view: View) -> a.Action:
    unit, ap = view.acting, view.turn.ap
    if _held_shot_worth(view) and allowed(view, a.Hold()):
        return a.Hold()
    if ap >= view.rules.spotting.ap and not unit.blind and (spot := _best_spot(view)):
        return spot[1]
    if not (unit.hidden or view.turn.attacked) and ap >= view.rules.hiding.ap and allowed(view, a.Hide()):
        return a.Hide()
    return a.EndActivation()
