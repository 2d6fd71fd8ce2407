"""A table from a seed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import shapely
from shapely import LineString

from skirmish.battlefields import crossings, settlements
from skirmish.battlefields.cover import Growth
from skirmish.battlefields.draft import Draft
from skirmish.battlefields.shapes import Sway, blob
from skirmish.battlefields.valley import Landscape
from skirmish.dice.streams import check_seed, derive
from skirmish.files.errors import BadInput, choose
from skirmish.river.laying import LAYOUTS, lay_valley
from skirmish.river.tiles import INCHES, Laid, Tile
from skirmish.river.windows import Window, filled, windows
from skirmish.table.layout import REGIONS, Layout, Path, Point, Region
from skirmish.table.outlines import clean_outline, corners_of, grown
from skirmish.table.paths import middle

SMALLEST, LARGEST = 24, 120
CAMP = 6.5  # inches of radius, for a party of about thirty
_VILLAGE = 6.6  # inches from its middle to its fence
_HUTS = 4.5  # inches for a ring of huts and the fence
_WINDOWS_TRIED = 24
_beside = lru_cache(maxsize=2)(grown)  # every window is tried against the same trail


@dataclass(frozen=True)
class Wanted:
    region: Region
    width: float = 48.0
    depth: float = 48.0
    river: str = ""  # the layout of the valley, if there is one
    waterway: bool = False  # a broad river from the west edge to the east, for canoes
    trail: bool = False  # from the west edge to the east, with cover beside it
    camp: float = 0.0  # inches from the middle of the table to a camp's fence
    village: bool = False  # even if the tiles bring none
    clear: tuple[Point, ...] = ()  # places where a figure must be able to stand, and to walk to
    base: float = 1.0  # inches across such a figure's base
    captives: bool = False  # those places are in the middle of a village
    crossing: tuple[float, float] | None = None  # the range of x in which the trail meets water and reeds
    homeland: tuple[Point, ...] | None = None  # the outline that all villages keep within. Empty for none
    # Leaves out later fixes to fences, crossings and villages, to rebuild a printed table from its seed.
    unmended: bool = False


@dataclass(frozen=True)
class Battlefield:
    layout: Layout
    way: Path = ()  # the middle of the trail or the waterway, from west to east
    camp: tuple[Point, ...] = ()  # the outline of the ground inside its fence


def generate(wanted: Wanted, seed: int) -> Battlefield:
    _check(wanted, seed)
    chance = Random(derive(seed, "table"))
    draft = Draft(wanted.region, float(wanted.width), float(wanted.depth), chance)
    centre, way = (draft.width / 2, draft.depth / 2), None
    draft.passable = grown(shapely.MultiPoint(wanted.clear), wanted.base / 2 + 0.5, 2)
    draft.base, draft.unmended, (site, radius) = wanted.base, wanted.unmended, _site(wanted)
    if wanted.trail:
        way = _winding(draft)
        draft.trails.append(way)
    if wanted.homeland is not None:
        draft.homeland = shapely.Polygon(wanted.homeland) - grown(draft.beaten, 1.5)
    landscape = _choose_window(wanted, draft, seed) if wanted.river or wanted.waterway else None
    if landscape:
        landscape.pour(draft, 2.9 if wanted.waterway else 1.6)
        if not wanted.trail:
            landscape.pave(draft)
        if wanted.waterway:
            way, draft.bridges = _west_to_east(draft.courses, draft), []
        elif wanted.unmended:
            draft.bridges = None
        draft.drain(draft.passable | grown(shapely.Point(site), radius and radius + 2))
    camp = settlements.camp(draft, centre, wanted.camp) if wanted.camp else None
    fences = draft.drawn("boma").area
    if radius and not wanted.camp:
        settlements.village(draft, blob(chance, site, radius, rough=0.2))
    if landscape:
        landscape.settle(draft)
    if wanted.village and draft.drawn("boma").area < fences + 1:
        _village_anywhere(draft)
    if wanted.crossing and way:
        crossings.add_reeds(draft, way)
    _finish(draft, way, wanted.waterway)
    inside = [(round(x, 2), round(y, 2)) for x, y in corners_of(camp.simplify(0.1))] if camp else []
    course = tuple(corners_of(way & draft.table)) if way else ()
    return Battlefield(draft.layout(), course, clean_outline(inside) if inside else ())


def _from_tiles(
    window: Window, region: Region, seed: int, sway: float, half_width: float
) -> tuple[Draft, Landscape]:
    """A table of the window's size, with its tiles' water, trails and settlements."""
    draft = Draft(region, window.columns * INCHES, window.rows * INCHES, Random(seed))
    landscape = Landscape(window, draft.width, draft.depth, Sway(draft.chance, sway))
    landscape.pour(draft, half_width)
    landscape.pave(draft)
    landscape.settle(draft)
    return draft, landscape


def whole_valley(laid: Sequence[Laid], region: Region, seed: int) -> tuple[Layout, Window]:
    """All of a valley as one table, with no land between its tiles."""
    xs, ys = [tile.x for tile in laid], [tile.y for tile in laid]
    window = Window(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1, tuple(laid))
    draft, _ = _from_tiles(window, region, derive(seed, "table"), 0.45, 1.6)
    crossings.lay_trails(draft)
    Growth(draft).line_the_banks()
    return draft.layout(), window


def tile_layout(tile: Tile, region: Region) -> Layout:
    """One tile alone, with its water and trails meeting the middles of its edges."""
    window = Window(0, 0, 1, 1, (Laid(tile, 0, 0),))
    draft, _ = _from_tiles(window, region, derive(0, "tile", tile.edges), 0.0, 1.4)
    crossings.lay_trails(draft)
    return draft.layout()


def laid_table(
    window: Window, region: Region, seed: int, claims: Sequence[Point]
) -> tuple[Layout, list[Point]]:
    """The table for a window on a valley that players have laid, and where their claims fall on it."""
    draft, landscape = _from_tiles(filled(window, seed), region, derive(seed, "table"), 1.0, 1.6)
    places = [landscape.place(*claim) for claim in claims]
    for place in places:  # scouts choose ground where they can lie hidden
        patch = blob(draft.chance, place, 2.6) - draft.water - draft.beaten - draft.drawn("hut", "boma")
        draft.add("jungle" if region == "jungle" else "scrub", patch & draft.table)
    _finish(draft, None, False)
    return draft.layout(), places


def _site(wanted: Wanted) -> tuple[Point, float]:
    """The middle and radius of the camp or village that must stand in one place, if there is one."""
    if wanted.captives and not wanted.unmended:
        at = middle(wanted.clear)
        return at, max(_VILLAGE, max(math.dist(at, each) for each in wanted.clear) + wanted.base / 2 + _HUTS)
    return (wanted.width / 2, wanted.depth / 2), wanted.camp


def _check(wanted: Wanted, seed: int) -> None:
    choose("region", wanted.region, REGIONS)
    check_seed(seed)
    if wanted.river:
        choose("river layout", wanted.river, LAYOUTS)
    if not all(SMALLEST <= side <= LARGEST for side in (wanted.width, wanted.depth)):
        raise BadInput(
            f'a generated table is {SMALLEST}" to {LARGEST}" each way, '
            f'not {wanted.width:g}" by {wanted.depth:g}".'
        )


def _finish(draft: Draft, way: LineString | None, waterway: bool) -> None:
    crossings.lay_trails(draft)
    crossings.add_fords(draft)
    growth = Growth(draft)
    if way:
        growth.line_the_way(way, waterway)
    growth.line_the_banks()
    growth.scatter()
    crossings.join_up(draft)


def _winding(draft: Draft) -> LineString:
    sway = Sway(draft.chance, 1.15)
    return LineString([(x, sway((x, draft.depth / 2))[1]) for x in range(-4, math.ceil(draft.width) + 6, 2)])


def _west_to_east(courses: list[LineString], draft: Draft) -> LineString | None:
    for course in courses:
        ends = course.coords[0][0], course.coords[-1][0]
        if min(ends) < 0 and max(ends) > draft.width and isinstance(course & draft.table, LineString):
            return course if ends[0] < 0 else course.reverse()
    return None


def _choose_window(wanted: Wanted, draft: Draft, seed: int) -> Landscape:
    """Picks the best of a sample of windows on a valley, trying other valleys if none is acceptable."""
    columns, rows = (max(2, round(side / INCHES)) for side in (draft.width, draft.depth))
    sway, tried = Sway(draft.chance), []
    layout = "single" if wanted.waterway else wanted.river
    enough_tries = 12 if wanted.crossing or (_site(wanted)[1] and not wanted.camp) else 3
    for attempt in range(400):
        laid = lay_valley(layout, derive(seed, "valley", attempt) if attempt else seed).laid
        offered = windows(laid, columns, rows)
        for window in draft.chance.sample(offered, min(len(offered), _WINDOWS_TRIED)):
            landscape = Landscape(window, draft.width, draft.depth, sway)
            tried.append((_suits(wanted, draft, landscape), landscape))
        score, best = max(tried, key=lambda pair: pair[0])
        if score > 0 or (attempt >= enough_tries and not wanted.waterway):
            return Landscape(filled(best.window, seed), draft.width, draft.depth, sway)
    raise BadInput(f'no valley has a river that runs the length of a table {draft.width:g}" wide.')


def _suits(wanted: Wanted, draft: Draft, landscape: Landscape) -> float:
    """Scores a window for the wanted table. A score above 0 is acceptable."""
    window = landscape.window
    mouths = {side for laid in window.tiles for side in laid.sides("W") if window.is_edge(laid, side)}
    if wanted.waterway and not {1, 3} <= mouths:  # east and west
        return 0.0
    courses = landscape.lines("W")
    water = shapely.MultiLineString(courses) & draft.table
    central = water.intersection(grown(draft.table, -min(draft.width, draft.depth) / 5)).length
    if wanted.waterway:
        if (way := _west_to_east(courses, draft)) is None:
            return 0.0
        _, south, _, north = (way & draft.table).bounds
        return float(south > 7 and north < draft.depth - 7)
    if wanted.camp:
        score = min(5.0, water.distance(draft.table.centroid) - wanted.camp - 4)
    else:
        score = min(central, draft.width * 0.8) / 4 - 1
        site, radius = _site(wanted)
        score = min(score, water.distance(shapely.Point(site)) - radius - 3.5) if radius else score
    if wanted.trail:
        along = (water & _beside(draft.trails[0], 3.5)).length
        score = min(score, 11 - along, along - 1)
        if wanted.crossing and (wet := water & _beside(draft.trails[0], 2)):
            west, _, east, _ = wet.bounds
            score = min(score, west - wanted.crossing[0], wanted.crossing[1] - east)
        if wanted.crossing and not water.intersects(draft.trails[0]):
            score -= draft.width
    # Prefer about one village, since several make the table a maze.
    villages = sum(len(laid.cities()) for laid in landscape.window.tiles) * 2304 / draft.table.area
    score *= 1.0 if score <= 0 else 1.2 if 0 < villages <= 1.5 else 1 / max(1.0, villages - 0.8)
    if score > 0 and any(laid.tile.shape in ("spring", "lake") for laid in landscape.window.tiles):
        volcano = any("volcano" in laid.tile.features for laid in landscape.window.tiles)
        score *= 2.0 if volcano else 0.5  # a river that ends on the table can be walked round
    in_the_way = water.dwithin(draft.passable, 2)
    return score - 3 * (grown(water, 2) & draft.passable).area if in_the_way else score


def _village_anywhere(draft: Draft) -> None:
    spots = draft.random_places(40, 6)
    busy = draft.water | draft.taken | draft.passable | draft.beaten
    fences = draft.drawn("boma").area
    spots.sort(key=lambda at: -8.0 if busy.is_empty else -min(8.0, busy.distance(shapely.Point(at))))
    for at in spots[:1] if draft.unmended else spots:
        settlements.village(draft, blob(draft.chance, at, _VILLAGE, rough=0.3))
        if draft.drawn("boma").area > fences:
            return
