"""What a click would do, worked out before it is made."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from skirmish.battle import proposals
from skirmish.battle.action import Action
from skirmish.battle.actions.deploy import Deploy
from skirmish.battle.actions.leave import Leave
from skirmish.battle.actions.move import Move
from skirmish.battle.decisions import Illegal
from skirmish.battle.judge import judge, refusal
from skirmish.battle.rules.deployment import places_near
from skirmish.battle.rules.held_shots import first_chance
from skirmish.battle.rules.movement import ap_for_moving, exits
from skirmish.battle.rules.scouting import position_near
from skirmish.battle.state import Plan
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.table.layout import Path, Point
from skirmish.table.routes import find_paths
from skirmish.ui.battle.commands import Command

_SNAP = 1.5  # inches from a scouted position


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
    others: tuple[Command, ...] = ()  # that could be used on the same target


def judged(
    view: View,
    title: str,
    action: Action,
    target: str = "",
    others: tuple[Command, ...] = (),
    beyond: tuple[Path, ...] = (),
) -> Intent:
    paths = action.paths if isinstance(action, Move) else ()
    ghosts = action.places if isinstance(action, Deploy) else tuple(path[-1] for path in paths)
    try:
        plan = judge(view, action)
    except Illegal as why:
        return Intent(title, barred=str(why), beyond=paths, ghosts=ghosts, target=target, others=others)
    ghosts = tuple(path[-1] for path in plan.paths) or ghosts
    under_fire = bool(plan.paths and not view.acting.blind and first_chance(view, view.acting, plan.paths))
    return Intent(title, action, plan, "", plan.paths, beyond, ghosts, target, under_fire, others)


def at_enemy(view: View, enemy: Unit, commands: Sequence[Command], chosen: Command | None) -> Intent:
    """With no command chosen, the plainest attack that is allowed, or else a walk into contact."""
    aimed = [command for command in commands if command.aimed and not command.at_friends]
    natural = sorted((command for command in aimed if command.natural), key=lambda command: -command.natural)
    usable = [command for command in aimed if not refusal(view, command.at(enemy.id))]
    walks = {c: walk for c in aimed if c not in usable and (walk := c.at(enemy.id).approach(view))}
    command = chosen or next((command for command in natural if command in usable), next(iter(walks), None))
    if command in walks:
        return judged(view, f"Close with {enemy.name}", walks[command], others=tuple(usable))
    if command is None:  # the one whose reason for being barred helps most
        command = next(command for command in natural if command.at(enemy.id).suits(view))
    others = tuple(other for other in aimed if other != command and (other in usable or other in walks))
    return judged(view, f"{command.name}: {enemy.name}", command.at(enemy.id), enemy.id, others)


def at_friend(view: View, friend: Unit, command: Command) -> Intent:
    return judged(view, f"{command.name}: {friend.name}", command.at(friend.id), friend.id)


def to_ground(view: View, aims: Sequence[Point]) -> Intent | None:
    """A move through some waypoints, as far as the AP go. Beyond an edge that it may leave by, it leaves."""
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
        return Intent(
            "Move",
            barred=f"There is no way there, or no room. {unit.profile.barred.get('hard-cover', '')}".strip(),
        )
    part = proposals.cut_short(view, unit, way, ap_for_moving(view))
    if part is None:
        return judged(view, "Move", Move(way))
    short = any(math.dist(mine[-1], whole[-1]) > 0.05 for mine, whole in zip(part, way, strict=True))
    return judged(view, "Move as far as it can" if short else "Move", Move(part), beyond=way if short else ())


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
