"""What a player may claim on the tile just laid."""

from dataclasses import dataclass
from typing import Literal

from skirmish.river.tiles import STEPS, Laid
from skirmish.table.layout import Point

Feature = Literal["field", "road", "city", "cloister"]
_OUT = 0.35  # a claim's distance from the tile's middle, in tiles; clear of the water


@dataclass(frozen=True)
class Claim:
    player: int
    feature: Feature
    at: Point  # in tiles: the middle of the tile at (2, 3) is (2.0, 3.0)


def claims_on(laid: Laid, player: int) -> list[Claim]:
    """The possible claims: one for each feature but the river, and none on the volcano."""
    if "volcano" in laid.tile.features:
        return []

    def claim(feature: Feature, *sides: int) -> Claim:
        dx, dy = (sum(STEPS[side % 4][axis] for side in sides) for axis in (0, 1))
        return Claim(player, feature, (laid.x + _OUT * dx, laid.y + _OUT * dy))

    claims = [claim("field", corner + laid.turns, corner + laid.turns + 1) for corner in laid.tile.fields]
    claims += [claim("road", side) for side in laid.sides("R")[:1]]
    claims += [claim("city", sides[0]) for sides in laid.cities()]
    if "cloister" in laid.tile.features:
        claims.append(claim("cloister", laid.turns))
    return claims
