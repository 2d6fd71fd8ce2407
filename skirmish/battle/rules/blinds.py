"""Blinds: markers whose place is public and whose contents are secret."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from skirmish.army.profiles import Profile
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.rules.checks import require
from skirmish.battle.rules.formation import kept_clear
from skirmish.rules.ruleset import Rules
from skirmish.table.placing import pick_spots, spots_around

_SNUG = 0.1  # inches between the bases of figures that are set down


def marker_profile(rules: Rules) -> Profile:
    """A decoy's profile, which is also all that the enemy knows of any blind."""
    return _marker_profile(rules.blinds.ap, rules.blinds.decoy_agility, rules.bases.width)


@lru_cache(maxsize=8)
def _marker_profile(ap: int, agility: int, base: float) -> Profile:
    return Profile("Decoy", "irregular", ap, 0, agility, 0, 0, 0, base)


def name_markers(blinds: Iterable[Unit], taken: int) -> list[Unit]:
    """Names the markers in order of position, so that a name reveals nothing of what it hides."""
    ordered = sorted(blinds, key=lambda unit: (unit.side, unit.places))
    return [unit.but(id=f"Blind {number}") for number, unit in enumerate(ordered, taken + 1)]


def set_down(position: Position, blind: Unit) -> Unit:
    """The blind with its figures on the table, and still hidden."""
    rules, layout = position.rules, position.terms.layout
    unit = blind.but(id=blind.roster.id, blind=False, radius=blind.profile.base / 2)
    footing, others = position.footing(unit), position.other_bases(blind)
    clear = np.concatenate((others, kept_clear(position.enemy_bases(blind), rules.blinds.clear_of_enemies)))
    near, anywhere = rules.blinds.set_down_within + blind.radius + unit.radius, layout.width + layout.depth
    places = []
    for reach, bases, gap in (
        (near, clear, rules.groups.chain_gap),
        (near + rules.groups.spread, clear, rules.groups.chain_gap),
        (near + rules.groups.spread, others, anywhere),
        (anywhere, others, anywhere),
    ):
        spots = spots_around(blind.places[0], 2 * unit.radius + _SNUG, reach)
        spots[spots[:, 2] == 0, 2] = -2 * near  # the first figure takes the marker's own place
        places = pick_spots(footing, bases, spots, unit.size, gap, cover_worth=near)
        if len(places) == unit.size:
            break
    if not places:
        return unit.but(status="absent")
    return unit.but(places=tuple(places), figures=unit.figures[: len(places)])


def as_set_down(position: Position) -> Position:
    """The game state for an attack: if the attacker is a hidden marker, its figures replace it."""
    unit = position.acting
    if not unit.blind:
        return position
    shown = set_down(position, unit)
    require(shown.fighting, "There is no room to set its figures down.")
    return position.supposing(shown, was=unit.id)
