from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from skirmish.cli.options import Json, Seed, number, option, print_json, seed_or_fresh
from skirmish.files.errors import BadInput, choose

if TYPE_CHECKING:
    from skirmish.river.tiles import Laid

_WATER = {"NS": "│", "EW": "─", "NE": "└", "ES": "┌", "SW": "┐", "NW": "┘"}
_FORKS = {"NES": "├", "ESW": "┬", "NSW": "┤", "NEW": "┴"}


def river(
    layout: Annotated[str, option("NAME", "single, forked or volcano.")] = "single",
    count: Annotated[int, number(1, 100_000, "How many valleys.")] = 1,
    seed: Seed = None,
    png: Annotated[Path | None, option("FILE", "Paint the valley, with an inch grid.")] = None,
    region: Annotated[str, option("NAME", "The country in the picture.")] = "veldt",
    json: Json = False,
) -> None:
    """Lay river valleys from tiles. Each further valley takes the next seed.

    Example: skirmish river --layout forked --seed 7 --png valley.png
    """
    from skirmish.dice.streams import LARGEST_SEED
    from skirmish.files.writing import check_writable, write_output
    from skirmish.river.laying import LAYOUTS, lay_valley

    layout, first = choose("river layout", layout, LAYOUTS), seed_or_fresh(seed)
    if png and count > 1:
        raise BadInput("--png paints one valley. Leave out --count.")
    valleys = {
        k: lay_valley(layout, k).laid for k in ((first + n) % (LARGEST_SEED + 1) for n in range(count))
    }
    picture = _painted(valleys[first], region, f"A {layout} valley, seed {first}", first) if png else b""
    if png:
        check_writable(png)
    if json:
        print_json([{"seed": k, "tiles": [_facts(tile) for tile in laid]} for k, laid in valleys.items()])
    else:
        print("\n\n".join(f"Seed {k}: {len(laid)} tiles\n{_sketch(laid)}" for k, laid in valleys.items()))
    if png:  # last, so that a picture that is open elsewhere does not cost the seed
        write_output(png, picture, "picture")


def _facts(laid: "Laid") -> dict[str, object]:
    place = {"x": laid.x, "y": laid.y, "edges": laid.edges}
    return place | {"shape": laid.tile.shape, "features": laid.tile.features}


def _sketch(valley: list["Laid"]) -> str:
    marks = {}
    for laid in valley:
        ways = "".join("NESW"[side] for side in laid.sides("W"))
        mark = {"spring": "S", "lake": "V" if "volcano" in laid.tile.features else "L"}.get(laid.tile.shape)
        marks[laid.cell] = (mark or (_WATER | _FORKS)[ways]) + ("──" if "E" in ways else "  ")
    xs, ys = zip(*marks, strict=True)
    rows = (
        [marks.get((x, y), "   ") for x in range(min(xs), max(xs) + 1)]
        for y in range(max(ys), min(ys) - 1, -1)
    )
    return "\n".join("".join(row).rstrip() for row in rows)


def _painted(valley: list["Laid"], region: str, title: str, seed: int) -> bytes:
    from skirmish.battlefields.generate import whole_valley
    from skirmish.draw.terrain.maps import map_picture
    from skirmish.rules.files import standard_rules
    from skirmish.table.layout import REGIONS

    layout, window = whole_valley(valley, choose("region", region, REGIONS), seed)
    tiles = {(laid.x - window.x, laid.y - window.y) for laid in valley}
    return map_picture(layout, title, standard_rules().terrain, tiles)
