"""Fills in what older saved battles lack. A missing field takes its default, and needs nothing here."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from skirmish.army.lists import with_its_rule
from skirmish.battle.engine.units import Roster
from skirmish.rules.ruleset import Rules


def with_trait_rules(roster: Roster, rules: Rules) -> Roster:
    """Older saves hold a trait such as hunter by name and price alone. This fills in its dice."""
    traits = tuple(with_its_rule(trait, rules) for trait in roster.profile.traits)
    return replace(roster, profile=replace(roster.profile, traits=traits))


def implied_owners(notes: Mapping[str, Any]) -> list[int]:
    """The owners for notes that name none: the sides that the computer does not play."""
    players = notes.get("players", (None, None))
    return [side for side in (0, 1) if not players[side]]
