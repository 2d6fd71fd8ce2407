"""What a click would do, worked out before it is made."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import shapely

from skirmish.battle.actions.deploy import Deploy
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.actions.stand_up import StandUp
from skirmish.battle.engine import proposals
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.judge import allowed, judge, refusal
from skirmish.battle.engine.position import within
from skirmish.battle.engine.state import Plan
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.odds.tolls import Toll, tolls_of
from skirmish.battle.rules.deployment import places_near
from skirmish.battle.rules.held_shots import first_chance
from skirmish.battle.rules.movement import ap_for_moving, exits, pinned_figures
from skirmish.battle.rules.scouting import position_near
from skirmish.play.attack_options import AttackOption, best_of, why_no_attack
from skirmish.play.commands import Command
from skirmish.play.move_outlines import ap_before_a_shot, outlines_of
from skirmish.play.prizes import Prize, prizes
from skirmish.play.threats import Threats, threats_to
from skirmish.table.buildings import DOOR_WIDTH
from skirmish.table.layout import Path, Point
from skirmish.table.placing import nearest_of
from skirmish.table.routes import find_paths
from skirmish.table.stations import Station
from skirmish.table.table import as_array

_SNAP = 1.5  # inches from a scouted position
LOSING = "That is a losing trade. To make it anyway, choose it in the list."


@dataclass(frozen=True)
class Intent:
    title: str
    action: Action | None = None  # None if it is barred
    plan: Plan | None = None
    barred: str = ""
    paths: tuple[Path, ...] = ()
    beyond: tuple[Path, ...] = ()  # the whole way, where the AP do not pay for it
    ghosts: tuple[Point, ...] = ()
    target: str = ""
    under_fire: bool = False  # from a held shot
    first: tuple[Action, ...] = ()  # done before the action
    ap: float = 0.0  # the total, including `first`
    note: str = ""
    threats: Threats | None = None  # where a move ends
    prizes: tuple[Prize, ...] = ()
    tolls: tuple[Toll, ...] = ()


def judged(view: View, title: str, action: Action, target: str = "", beyond: tuple[Path, ...] = ()) -> Intent:
    paths = action.paths if isinstance(action, Move) else ()
    ghosts = action.places if isinstance(action, Deploy) else tuple(path[-1] for path in paths)
    try:
        plan = judge(view, action)
    except Illegal as why:
        return Intent(title, barred=str(why), beyond=paths, ghosts=ghosts, target=target)
    ghosts = tuple(path[-1] for path in plan.paths) or ghosts
    under_fire = _under_fire(view, plan.paths)
    intent = Intent(title, action, plan, "", plan.paths, beyond, ghosts, target, under_fire, ap=plan.ap)
    if type(action) is Move:
        return replace(intent, threats=threats_to(there := view.after(plan)), prizes=prizes(view, there))
    return replace(intent, tolls=tolls_of(view, plan))


def _under_fire(view: View, paths: tuple[Path, ...]) -> bool:
    return bool(paths and not view.acting.blind and first_chance(view, view.acting, paths))


@lru_cache(maxsize=16)
def for_attack(view: View, way: AttackOption) -> Intent:
    enemy, paths = view.units[way.enemy], way.start.paths or way.plan.paths
    there = way.start.view.after(way.plan) if way.plan.paths and not view.acting.blind else way.start.view
    return Intent(
        f"{way.title}: {enemy.name}",
        way.action,
        way.plan,
        paths=paths,
        ghosts=tuple(path[-1] for path in paths),
        target=enemy.id,
        under_fire=_under_fire(view, paths),
        first=way.start.steps,
        ap=view.turn.ap - way.ap_left,
        threats=threats_to(there) if paths and not view.acting.blind else None,
        prizes=prizes(view, there) if paths and not view.acting.blind else (),
        tolls=way.tolls,
    )


def at_enemy(view: View, enemy: Unit, chosen: Command | None, ways: tuple[AttackOption, ...]) -> Intent:
    """The best of the `ways` or, if a command is chosen, the cheapest way to carry that out."""
    meant = chosen.at(enemy.id) if chosen else None
    if chosen and meant and not refusal(view, meant):
        return judged(view, f"{chosen.name}: {enemy.name}", meant, enemy.id)
    if meant and (like := [way for way in ways if type(way.action) is type(meant)]):
        return for_attack(view, max(like, key=lambda way: way.ap_left))
    if ways and not meant:
        note = f"Click to choose among {len(ways)} ways." if len(ways) > 1 else "Click, and then confirm."
        best = best_of(ways)
        return replace(for_attack(view, best), note=LOSING if best.loses else note)
    barred, *more = why_no_attack(view, enemy, meant)
    return Intent(enemy.name, barred=barred, target=enemy.id, note=" ".join(more))


def at_friend(view: View, friend: Unit, command: Command) -> Intent:
    return judged(view, f"{command.name}: {friend.name}", command.at(friend.id), friend.id)


def to_ground(view: View, aims: Sequence[Point]) -> Intent | None:
    """A move through waypoints, as far as the AP go. An aim beyond an exit edge leaves the table."""
    if standing := allowed(view, StandUp()):
        move = to_ground(view.after(standing), aims)
        if move is None or move.action is None:
            return move
        title = f"Stand up, {move.title[0].lower()}{move.title[1:]}"
        return replace(move, title=title, first=(StandUp(),), ap=move.ap + standing.ap)
    unit, layout, (x, y) = view.acting, view.terms.layout, aims[-1]
    if not (0 <= x <= layout.width and 0 <= y <= layout.depth):
        past = {"west": x < 0, "east": x > layout.width, "south": y < 0, "north": y > layout.depth}
        edge = next((edge for edge in exits(view, unit) if past[edge]), None)
        if edge is None:
            return None
        if (leave := Leave.by(view, edge)) and not refusal(view, leave):
            return judged(view, leave.caption(view), leave)
        aims = [*aims[:-1], (min(max(x, 1), layout.width - 1), min(max(y, 1), layout.depth - 1))]
    way = proposals.route(view, unit, aims)
    if way is None:
        why = f"There is no way there, or no room. {unit.profile.barred.get('hard-cover', '')}"
        return Intent("Move", barred=_door_held(view, aims[-1]) or why.strip())
    # A group pays for its dearest figure, which may go much further than its middle does.
    keeps_its_shot = len(aims) == 1 and shapely.contains_xy(outlines_of(view).and_shoot, *aims[0])

    def cut_to(ap: float) -> tuple[Path, ...] | None:
        if len(aims) > 1:
            return proposals.cut_short(view, unit, way, ap)
        return proposals.advance(view, unit, way, aims[0], ap)

    part = cut_to(ap_before_a_shot(view)) if keeps_its_shot else None
    if part and _had_better_arrive(view, part, aims[0]):
        part = None
    title = "Move, and still shoot" if part else "Move as far as it can"
    part = part or cut_to(ap_for_moving(view))
    if part is None:
        stuck = judged(view, "Move", Move(way))
        if stuck.barred and not (
            unit.prone or view.turn.rooted or pinned_figures(view) or unit.places == stuck.ghosts
        ):
            full = view.table.building_at(aims[-1]) is not None and view.table.any_indoors(unit.bases)
            why = "It can get no nearer with the AP that it has left"
            return replace(stuck, barred=f"{why}{', or there is no more room' * bool(full)}.")
        return stuck
    short = any(min(math.dist(mine[-1], whole[-1]) for mine in part) > 0.05 for whole in way)
    return judged(view, title if short else "Move", Move(part), beyond=way if short else ())


def _door_held(view: View, aim: Point) -> str:
    """Says so if enemies stand at every door that the acting unit would have to pass."""
    table, unit = view.table, view.acting
    here, there = {table.building_at(place) for place in unit.places}, table.building_at(aim)
    for building in (each for each in (*here, there) if each is not None and here != {there}):
        enemies, doors = view.enemy_bases(unit), as_array(table.buildings[building].doors)
        if (nearest_of(doors, enemies) < DOOR_WIDTH + unit.radius).all():
            return "The enemy holds the door. There is no way past without a fight."
    return ""


def _had_better_arrive(view: View, paths: tuple[Path, ...], aim: Point) -> bool:
    """Whether a group would stop half through a door or over a crest, for a shot that has no target."""
    station, unit = Station(view.table, view.rules, aim), view.acting.but(places=tuple(p[-1] for p in paths))
    if (station.building is None and not station.level) or station.holds(unit.bases).all():
        return False
    reach = unit.profile.longest_range
    return not any(within(unit, enemy, reach) and view.sees(unit, enemy) for enemy in view.enemies(unit))


def figure_by_figure(view: View, ends: Sequence[Point]) -> Intent:
    unit = view.acting
    paths = find_paths(view.footing(unit), view.enemy_bases(unit), unit.places, ends)
    return judged(view, "Move", Move(tuple(paths or zip(unit.places, ends, strict=True))))


def deploying(view: View, unit: Unit, aim: Point, figure: int | None = None) -> Intent:
    if ahead := position_near(view, unit, aim, _SNAP):
        return judged(view, f"Send {unit.name} ahead, as a blind", Deploy(unit.id, (ahead,)))
    if figure is None or unit.scouting:
        places = places_near(view, unit, aim)
        if places is None:
            return Intent(f"Deploy {unit.name}", barred="There is no room there. Keep to the lit area.")
        if len(places) == 1 and not refusal(view, Deploy(unit.id, (aim,))):
            places = (aim,)
    else:
        places = (*unit.places[:figure], aim, *unit.places[figure + 1 :])
    return judged(view, f"Deploy {unit.name}", Deploy(unit.id, places))
