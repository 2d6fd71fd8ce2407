"""What wounds take from a unit's worth."""

from skirmish.battle.engine.units import Unit


def share_of_vit(character: Unit, vit: int, weight: float) -> float:
    """What some Vit are worth, if all of the character's Vit are worth `weight`."""
    return weight * vit / character.profile.vit


def points_left(unit: Unit, vit_weight: int) -> float:
    """A character's Vit count `vit_weight` times as much as its still being on its feet."""
    if unit.is_character:
        return unit.roster.points * ((1 + share_of_vit(unit, unit.vit, vit_weight)) / (1 + vit_weight))
    return unit.roster.points * (unit.size / unit.roster.figures)
