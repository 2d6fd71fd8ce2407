"""A table from a seed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import shapely
from shapely import LineString

from skirmish.battlefields import crossings, settlements
from skirmish.battlefields.cover import CoverPlanter
from skirmish.battlefields.draft import Draft
from skirmish.battlefields.relief import SEVERAL, raise_hills
from skirmish.battlefields.shapes import Warp, blob
from skirmish.battlefields.summits import Summit, shape_of
from skirmish.battlefields.valley import Landscape
from skirmish.dice.streams import check_seed, derive
from skirmish.files.errors import BadInput, choose
from skirmish.river.laying import LAYOUTS, lay_valley
from skirmish.river.tiles import INCHES, Laid, Tile
from skirmish.river.windows import Window, filled, windows
from skirmish.table.layout import (
    LARGEST_GENERATED,
    REGIONS,
    SMALLEST_GENERATED,
    Layout,
    Path,
    Piece,
    Point,
    Region,
)
from skirmish.table.outlines import clean_outline, corners_of, grown
from skirmish.table.paths import middle

CAMP = 6.5  # inches of radius, for a party of about thirty
_CLEARING = 8.0  # inches from the middle of each patch to its edge
_VILLAGE = 6.6  # inches from its middle to its fence
_HUTS = 4.5  # inches for a ring of huts and the fence
_HOLLOW = 3.4  # inches from a camp to a crest that overlooks it
_WINDOWS_TRIED = 24
_VALLEYS_TRIED = 400
_TABLES_TRIED = 6  # for one that has room for its town and its hills
_cached_grown = lru_cache(maxsize=2)(grown)  # every window is tried against the same trail


@dataclass(frozen=True)
class TableSpec:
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
    captives: bool = False  # those places are in the middle of the `village`, or else of a camp
    crossing: tuple[float, float] | None = None  # the range of x in which the trail meets water and reeds
    homeland: tuple[Point, ...] | None = None  # the outline that all villages keep within. Empty for none
    clearing: tuple[Point, ...] = ()  # the middles of patches where nothing grows
    on_top: tuple[Piece, ...] = ()  # a scenario's own terrain, which hills and buildings must suit
    town: Point | None = None  # the table's only village stands near here
    fence: bool = True  # round a camp
    hills: bool | None = None  # several or none, whatever the region
    summits: tuple[Summit, ...] = ()  # higher than any other hill
    # Leaves out hills, buildings and later fixes, to rebuild a printed table from its seed.
    old_generator: bool = False


@dataclass(frozen=True)
class Battlefield:
    layout: Layout
    way: Path = ()  # the middle of the trail or the waterway, from west to east
    camp: tuple[Point, ...] = ()  # the outline of the ground inside its fence
    is_a_clubs: bool = False  # it has a club's size, and the fight must be made to fit
    held: tuple[Point, ...] = ()  # where the prisoners then stand


def generate(spec: TableSpec, seed: int) -> Battlefield:
    _check(spec, seed)
    for attempt in range(_TABLES_TRIED):
        field = _drafted(spec, derive(seed, "again", attempt) if attempt else seed)
        if _has_what_was_asked(field.layout, spec):
            break
    return field


def _has_what_was_asked(layout: Layout, spec: TableSpec) -> bool:
    if spec.town and not any(piece.kind == "building" for piece in layout.pieces):
        return False
    levels = [piece.level for piece in layout.pieces if piece.kind == "hill"]
    return not (spec.hills and levels.count(1) < SEVERAL) and not (spec.summits and not levels)


def _drafted(spec: TableSpec, seed: int) -> Battlefield:
    draft = Draft(spec.region, float(spec.width), float(spec.depth), derive(seed, "table"))
    draft.hills = spec.hills
    chance, draft.on_top, draft.houses = draft.chance, spec.on_top, not spec.old_generator
    centre, way = (draft.width / 2, draft.depth / 2), None
    draft.passable = grown(shapely.MultiPoint(spec.clear), spec.base / 2 + 0.5, 2)
    if not (houses := draft.own("building")).is_empty:
        draft.passable |= grown(houses, 2.0, 2)
    draft.base, draft.old_generator, (site, radius) = spec.base, spec.old_generator, _site(spec)
    if spec.trail:
        way = _winding(draft)
        draft.trails.append(way)
    if spec.homeland is not None:
        draft.homeland = shapely.Polygon(spec.homeland) - grown(draft.trail_ground, 1.5)
    if not spec.waterway:  # a river then keeps clear of them
        _mark_summits(spec, draft, way)
    landscape = _choose_window(spec, draft, seed) if spec.river or spec.waterway else None
    if landscape:
        landscape.add_water(draft, 2.9 if spec.waterway else 1.6)
        if not spec.trail:
            landscape.add_trails(draft)
        if spec.waterway:
            way, draft.bridges = _west_to_east(draft.courses, draft), []
            _mark_summits(spec, draft, way)
        elif spec.old_generator:
            draft.bridges = None
        draft.drain(draft.passable | grown(shapely.Point(site), radius and radius + 2))
    camp = settlements.camp(draft, centre, spec.camp, spec.fence) if spec.camp else None
    fences = draft.drawn("boma").area
    if spec.captives and not spec.village:
        settlements.camp(draft, site, radius - 0.5, spec.fence, captives=True)
    elif radius and not spec.camp:
        settlements.village(draft, blob(chance, site, radius, rough=0.2))
    if spec.town:
        settlements.town(draft, spec.town)
    elif landscape:
        landscape.add_settlements(draft)
    if spec.village and draft.drawn("boma").area < fences + 1:
        _village_anywhere(draft)
    if spec.crossing and way:
        crossings.add_reeds(draft, way)
    for at in () if spec.old_generator else spec.clearing:
        draft.reserved |= blob(chance, at, _CLEARING)
    _finish(draft, way, spec.waterway)
    inside = [(round(x, 2), round(y, 2)) for x, y in corners_of(camp.simplify(0.1))] if camp else []
    course = tuple(corners_of(way & draft.table)) if way else ()
    return Battlefield(draft.layout(), course, clean_outline(inside) if inside else ())


def _mark_summits(spec: TableSpec, draft: Draft, way: LineString | None) -> None:
    chance = Random(derive(draft.seed, "summits"))
    for summit in spec.summits:
        top = shape_of(summit, chance, way, draft.depth)
        if spec.camp and not summit.is_astride(draft.depth / 2):  # the camp lies in a hollow below it
            top -= grown(draft.table.centroid, 1.15 * spec.camp + _HOLLOW)
        draft.summits.append((summit, top))


def _from_tiles(
    window: Window, region: Region, seed: int, warp: float, half_width: float
) -> tuple[Draft, Landscape]:
    """A table of the window's size, with its tiles' water, trails and settlements."""
    draft = Draft(region, window.columns * INCHES, window.rows * INCHES, seed)
    draft.houses = window.columns * window.rows > 1  # a tile's face has no room for them
    landscape = Landscape(window, draft.width, draft.depth, Warp(draft.chance, warp))
    landscape.add_water(draft, half_width)
    landscape.add_trails(draft)
    landscape.add_settlements(draft)
    return draft, landscape


def whole_valley(laid: Sequence[Laid], region: Region, seed: int) -> tuple[Layout, Window]:
    """All of a valley as one table, with no land between its tiles."""
    xs, ys = [tile.x for tile in laid], [tile.y for tile in laid]
    window = Window(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1, tuple(laid))
    draft, _ = _from_tiles(window, region, derive(seed, "table"), 0.45, 1.6)
    crossings.lay_trails(draft)
    CoverPlanter(draft).line_the_banks()
    raise_hills(draft)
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
        built = draft.drawn("hut", "building", "boma")
        patch = blob(draft.chance, place, 2.6) - draft.water - draft.trail_ground - built
        draft.add("jungle" if region == "jungle" else "scrub", patch & draft.table)
    _finish(draft, None, False)
    return draft.layout(), places


def _site(spec: TableSpec) -> tuple[Point, float]:
    """The middle and radius of the camp or village that must stand in one place, if there is one."""
    if spec.captives and not spec.old_generator:
        at = middle(spec.clear)
        return at, max(_VILLAGE, max(math.dist(at, each) for each in spec.clear) + spec.base / 2 + _HUTS)
    return (spec.width / 2, spec.depth / 2), spec.camp


def _check(spec: TableSpec, seed: int) -> None:
    choose("region", spec.region, REGIONS)
    check_seed(seed)
    if spec.river:
        choose("river layout", spec.river, LAYOUTS)
    if not all(SMALLEST_GENERATED <= side <= LARGEST_GENERATED for side in (spec.width, spec.depth)):
        raise BadInput(
            f'a generated table is {SMALLEST_GENERATED}" to {LARGEST_GENERATED}" each way, '
            f'not {spec.width:g}" by {spec.depth:g}".'
        )


def _finish(draft: Draft, way: LineString | None, waterway: bool) -> None:
    crossings.lay_trails(draft)
    crossings.add_fords(draft)
    planter = CoverPlanter(draft)
    if way:
        planter.line_the_way(way, waterway)
    planter.line_the_banks()
    planter.scatter()
    crossings.connect_ground(draft)
    raise_hills(draft, trail=bool(way) and not waterway)


def _winding(draft: Draft) -> LineString:
    warp = Warp(draft.chance, 1.15)
    return LineString([(x, warp((x, draft.depth / 2))[1]) for x in range(-4, math.ceil(draft.width) + 6, 2)])


def _west_to_east(courses: list[LineString], draft: Draft) -> LineString | None:
    for course in courses:
        ends = course.coords[0][0], course.coords[-1][0]
        if min(ends) < 0 and max(ends) > draft.width and isinstance(course & draft.table, LineString):
            return course if ends[0] < 0 else course.reverse()
    return None


def _choose_window(spec: TableSpec, draft: Draft, seed: int) -> Landscape:
    """Picks the best of a sample of windows on a valley, trying other valleys if none is acceptable."""
    columns, rows = (max(2, round(side / INCHES)) for side in (draft.width, draft.depth))
    warp, tried = Warp(draft.chance), []
    layout = "single" if spec.waterway else spec.river
    enough_tries = 12 if spec.crossing or (_site(spec)[1] and not spec.camp) else 3
    for attempt in range(2 * _VALLEYS_TRIED):
        # A long straight river is rare, so in the end a shorter one is stretched to fit.
        if attempt >= _VALLEYS_TRIED and attempt % 20 == 0:
            columns = max(2, columns - 1)
        laid = lay_valley(layout, derive(seed, "valley", attempt) if attempt else seed).laid
        offered = windows(laid, columns, rows)
        for window in draft.chance.sample(offered, min(len(offered), _WINDOWS_TRIED)):
            landscape = Landscape(window, draft.width, draft.depth, warp)
            tried.append((_score_window(spec, draft, landscape), landscape))
        score, best = max(tried, key=lambda pair: pair[0])
        if score > 0 or (attempt >= enough_tries and not spec.waterway):
            return Landscape(filled(best.window, seed), draft.width, draft.depth, warp)
    raise BadInput(f'no valley has a river that runs the length of a table {draft.width:g}" wide.')


def _score_window(spec: TableSpec, draft: Draft, landscape: Landscape) -> float:
    """Scores a window for the wanted table. A score above 0 is acceptable."""
    window = landscape.window
    mouths = {side for laid in window.tiles for side in laid.sides("W") if window.is_edge(laid, side)}
    if spec.waterway and not {1, 3} <= mouths:  # east and west
        return 0.0
    courses = landscape.lines("W")
    water = shapely.MultiLineString(courses) & draft.table
    central = water.intersection(grown(draft.table, -min(draft.width, draft.depth) / 5)).length
    if spec.waterway:
        if (way := _west_to_east(courses, draft)) is None:
            return 0.0
        _, south, _, north = (way & draft.table).bounds
        bank = min(7, draft.depth / 5)
        return float(south > bank and north < draft.depth - bank)
    if spec.camp:
        score = min(5.0, water.distance(draft.table.centroid) - spec.camp - 4)
    else:
        score = min(central, draft.width * 0.8) / 4 - 1
        site, radius = _site(spec)
        score = min(score, water.distance(shapely.Point(site)) - radius - 3.5) if radius else score
    if spec.trail:
        along = (water & _cached_grown(draft.trails[0], 3.5)).length
        score = min(score, 11 - along, along - 1)
        if spec.crossing and (wet := water & _cached_grown(draft.trails[0], 2)):
            west, _, east, _ = wet.bounds
            score = min(score, west - spec.crossing[0], spec.crossing[1] - east)
        if spec.crossing and not water.intersects(draft.trails[0]):
            score -= draft.width
    # Prefer about one village, since several make the table a maze.
    villages = sum(len(laid.cities()) for laid in landscape.window.tiles) * 2304 / draft.table.area
    score *= 1.0 if score <= 0 else 1.2 if 0 < villages <= 1.5 else 1 / max(1.0, villages - 0.8)
    if score > 0 and any(laid.tile.shape in ("spring", "lake") for laid in landscape.window.tiles):
        volcano = any("volcano" in laid.tile.features for laid in landscape.window.tiles)
        score *= 2.0 if volcano else 0.5  # a river that ends on the table can be walked round
    dry = draft.passable | draft.own("hill") if draft.on_top else draft.passable
    if (
        draft.summits and not spec.trail
    ):  # a river must cross a trail, and may cut through the hills beside it
        dry |= draft.high_ground
    return score - 3 * (grown(water, 2) & dry).area if water.dwithin(dry, 2) else score


def _village_anywhere(draft: Draft) -> None:
    spots = draft.random_places(40, 6)
    busy = draft.water | draft.reserved | draft.passable | draft.trail_ground
    spots.sort(key=lambda at: -8.0 if busy.is_empty else -min(8.0, busy.distance(shapely.Point(at))))
    for at in spots[:1] if draft.old_generator else spots:
        if settlements.village(draft, blob(draft.chance, at, _VILLAGE, rough=0.3)):
            return
    if draft.houses:  # a hamlet of huts is better than nothing
        draft.houses = False
        _village_anywhere(draft)
