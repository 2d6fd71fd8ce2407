"""Turns a side's goal, as a scenario file states it, into the terms of a battle."""

from skirmish.battle.terms import Goal, GoalKind
from skirmish.battle.units import Unit
from skirmish.files.errors import BadInput, look_up
from skirmish.scenario.file import ScenarioFile, SideEntry
from skirmish.table.layout import OPPOSITE

_KEYS: dict[GoalKind, tuple[str, ...]] = {
    "break-through": ("edge", "share"),
    "prey": ("figures",),
    "escort": ("units", "edge"),
    "rescue": ("edge",),
    "raid": ("loads", "edge"),
    "cross": ("area", "share"),
    "hunt": ("units",),
}


def goal_of(file: ScenarioFile, entry: SideEntry, own: list[Unit], enemy: list[Unit]) -> Goal:
    wanted, loads = entry.goal, sum(objective.stores for objective in file.objectives)
    if stray := wanted.model_fields_set - {"kind", *_KEYS.get(wanted.kind, ())}:
        raise BadInput(f'"{wanted.kind}" takes no `{min(stray)}`.')
    share = wanted.share or Goal.share
    match wanted.kind:
        case "hold" if loads == len(file.objectives):
            raise BadInput('"hold" needs some [[objectives]].')
        case "break-through":
            return Goal(wanted.kind, wanted.edge or OPPOSITE[entry.edge], share)
        case "prey":
            return Goal(wanted.kind, figures=wanted.figures or 1)
        case "escort":
            return Goal(wanted.kind, wanted.edge or OPPOSITE[entry.edge], units=_named(wanted.units, own))
        case "hunt":
            return Goal(wanted.kind, units=_named(wanted.units, enemy))
        case "rescue":
            captives = _some(
                [unit for unit in own if unit.captive], '"rescue" needs a unit with captive = true.'
            )
            return Goal(wanted.kind, wanted.edge or entry.edge, units=captives)
        case "take-the-leader":
            return Goal(
                wanted.kind, units=_some([u for u in enemy if u.roster.leader], "the enemy has no leader.")
            )
        case "raid" if loads < (wanted.loads or 1):
            raise BadInput(f'"raid" needs {wanted.loads or 1} or more [[objectives]] with stores = true.')
        case "raid":
            return Goal(wanted.kind, wanted.edge or entry.edge, loads=wanted.loads or loads)
        case "cross" if not wanted.area:
            raise BadInput('"cross" needs the `area` to be reached, as an outline.')
        case "cross":
            return Goal(wanted.kind, share=share, area=tuple(wanted.area or ()))
    return Goal(wanted.kind)


def _named(ids: list[str] | None, units: list[Unit]) -> tuple[tuple[str, str], ...]:
    known = {unit.id: unit for unit in units if not unit.roster.decoy}
    return _some(
        [look_up("unit", id, known) for id in dict.fromkeys(ids or ())], "it needs `units`, a list of ids."
    )


def _some(units: list[Unit], complaint: str) -> tuple[tuple[str, str], ...]:
    if not units:
        raise BadInput(complaint)
    return tuple((unit.id, unit.name) for unit in units)
