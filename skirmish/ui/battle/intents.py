"""What a click would do, worked out before it is made."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from skirmish.battle import actions as a
from skirmish.battle import proposals
from skirmish.battle.judge import judge
from skirmish.battle.rules.deployment import places_near
from skirmish.battle.rules.hold import first_chance
from skirmish.battle.rules.movement import ap_for_moving, exits
from skirmish.battle.rules.scouting import position_near
from skirmish.battle.state import Plan
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.table.layout import Path, Point
from skirmish.table.routes import find_paths
from skirmish.ui.battle.commands import Command, leave_by, refusal, walk_up

_SNAP = 1.5  # inches from a scouted position
_NATURAL = ("Fight", "Shoot", "Charge", "Spot")


@dataclass(frozen=True)
class Intent:
    title: str
    action: a.Action | None = None  # None if it is barred
    plan: Plan | None = None
    barred: str = ""
    paths: tuple[Path, ...] = ()
    beyond: tuple[Path, ...] = ()  # the whole way, where the AP do not pay for it
    ghosts: tuple[Point, ...] = ()
    target: str = ""
    under_fire: bool = False  # from a held shot
    others: tuple[Command, ...] = ()  # that could be used on the same target


def judged(
    view: View,
    title: str,
    action: a.Action,
    target: str = "",
    others: tuple[Command, ...] = (),
    beyond: tuple[Path, ...] = (),
) -> Intent:
    paths = action.paths if isinstance(action, a.Move) else ()
    ghosts = action.places if isinstance(action, a.Deploy) else tuple(path[-1] for path in paths)
    try:
        plan = judge(view, action)
    except a.Illegal as why:
        return Intent(title, barred=str(why), beyond=paths, ghosts=ghosts, target=target, others=others)
    ghosts = tuple(path[-1] for path in plan.paths) or ghosts
    under_fire = bool(plan.paths and not view.acting.blind and first_chance(view, view.acting, plan.paths))
    return Intent(title, action, plan, "", plan.paths, beyond, ghosts, target, under_fire, others)


def at_enemy(view: View, enemy: Unit, commands: Sequence[Command], chosen: Command | None) -> Intent:
    """With no command chosen, the plainest attack that is allowed, or else a walk into contact."""
    unit, by_name = view.acting, {command.name: command for command in commands}
    usable = [command for command in commands if command.aimed and not refusal(view, command.aimed(enemy.id))]
    command = chosen or next((by_name[name] for name in _NATURAL if by_name[name] in usable), None)
    walk = None if by_name["Fight"] in usable else walk_up(view, enemy)
    if walk and (command is None or command.name == "Fight"):
        return judged(view, f"Close with {enemy.name}", walk, others=tuple(usable))
    if command is None:  # the one whose reason for being barred helps most
        likely = "Shoot" if unit.profile.ranged_weapons else "Charge"
        command = by_name["Spot" if enemy.hidden else "Fight" if enemy in view.in_contact(unit) else likely]
    assert command.aimed is not None
    others = tuple(
        c for c in commands if c.name != command.name and (c in usable or (walk and c.name == "Fight"))
    )
    return judged(view, f"{command.name}: {enemy.name}", command.aimed(enemy.id), enemy.id, others)


def to_ground(view: View, aims: Sequence[Point]) -> Intent | None:
    """A move through some waypoints, as far as the AP go. Beyond an edge that it may leave by, it leaves."""
    unit, layout, (x, y) = view.acting, view.terms.layout, aims[-1]
    if not (0 <= x <= layout.width and 0 <= y <= layout.depth):
        past = {"west": x < 0, "east": x > layout.width, "south": y < 0, "north": y > layout.depth}
        edge = next((edge for edge in exits(view, unit) if past[edge]), None)
        if edge is None:
            return None
        if (leave := leave_by(view, edge)) and not refusal(view, leave):
            return judged(view, "Get through" if exits(view, unit)[edge] == "through" else "Withdraw", leave)
        aims = [*aims[:-1], (min(max(x, 1), layout.width - 1), min(max(y, 1), layout.depth - 1))]
    way = proposals.route(view, unit, aims)
    if way is None:
        return Intent("Move", barred="There is no way there, or no room.")
    part = proposals.cut_short(view, unit, way, ap_for_moving(view))
    if part is None:
        return judged(view, "Move", a.Move(way))
    short = any(math.dist(mine[-1], whole[-1]) > 0.05 for mine, whole in zip(part, way, strict=True))
    return judged(
        view, "Move as far as it can" if short else "Move", a.Move(part), beyond=way if short else ()
    )


def figure_by_figure(view: View, ends: Sequence[Point]) -> Intent:
    unit = view.acting
    paths = find_paths(view.footing(unit), view.enemy_bases(unit), unit.places, ends)
    return judged(view, "Move", a.Move(tuple(paths or zip(unit.places, ends, strict=True))))


def deploying(view: View, unit: Unit, aim: Point, figure: int | None = None) -> Intent:
    if ahead := position_near(view, unit, aim, _SNAP):
        return judged(view, f"Send {unit.name} ahead, as a blind", a.Deploy(unit.id, (ahead,)))
    if figure is None or unit.scouting:
        places = places_near(view, unit, aim)
        if places is None:
            return Intent(f"Deploy {unit.name}", barred="There is no room there. Keep to the lit area.")
        if len(places) == 1 and not refusal(view, a.Deploy(unit.id, (aim,))):
            places = (aim,)
    else:
        places = (*unit.places[:figure], aim, *unit.places[figure + 1 :])
    return judged(view, f"Deploy {unit.name}", a.Deploy(unit.id, places))
