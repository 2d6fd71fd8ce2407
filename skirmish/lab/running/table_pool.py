"""The lab's pool of tables: eight in each region, each with its own kind of battle."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from skirmish.battle.engine.terms import Goal, Objective, Side, Surprise, Terms
from skirmish.battlefields.generate import TableSpec, generate
from skirmish.dice.pools import Pool
from skirmish.dice.streams import derive
from skirmish.files.errors import BadInput
from skirmish.files.folders import cache_folder
from skirmish.files.reading import read_bytes
from skirmish.files.writing import make_folder, write_file
from skirmish.lab.running.fingerprints import fingerprint
from skirmish.rules.ruleset import Rules
from skirmish.table.layout import REGIONS, Layout, Point, Region

WIDTH, DEPTH = 48.0, 36.0
KINDS = ("pitched", "three flags", "ambush", "one flag", "river", "raid", "village", "break-through")
TABLES = len(REGIONS) * len(KINDS)
CLOSE_COUNTRY: tuple[Region, ...] = ("jungle", "swamp")
_PLACES: dict[str, tuple[Point, ...]] = {
    "three flags": ((24.0, 8.0), (24.0, 18.0), (24.0, 28.0)),
    "one flag": ((24.0, 18.0),),
    "raid": ((21.0, 9.0), (21.0, 27.0)),
}
_FLAG_SHARES = {"three flags": 0.02, "one flag": 0.04, "raid": 0.2}  # of a force's points
_AMBUSH_FROM = 24.0  # inches from the west edge
_STEALTH = 4


class TableType(NamedTuple):
    region: Region
    kind: str

    @property
    def country(self) -> str:
        return "close" if self.region in CLOSE_COUNTRY else "open"


def table_type(table: int) -> TableType:
    """Consecutive tables differ in region and kind, so that a run cut short is still a fair sample."""
    return TableType(REGIONS[table % len(REGIONS)], KINDS[table % len(KINDS)])


def places_of(table: int) -> tuple[Point, ...]:
    """Where its flags or loads are."""
    return _PLACES.get(table_type(table).kind, ())


@cache
def layout_of(table: int) -> Layout:
    path = cache_folder() / "tables" / fingerprint("battlefields", "river", "table") / f"{table}.json"
    adapter = TypeAdapter(Layout)
    with suppress(BadInput, ValidationError):
        return adapter.validate_json(read_bytes(path))
    region, kind = table_type(table)
    river, clear = "single" if kind == "river" else "", places_of(table)
    wanted = TableSpec(
        region,
        WIDTH,
        DEPTH,
        river,
        trail=kind in ("ambush", "break-through"),
        village=kind == "village",
        clear=clear,
    )
    layout = generate(wanted, derive(table, "lab")).layout
    with suppress(BadInput):  # the disk cache is optional
        make_folder(path.parent)
        write_file(path, adapter.dump_json(layout))
    return layout


def terms_for(table: int, rules: Rules, points: float) -> Terms:
    """The terms for forces of about `points` each. West raids or breaks through; East lies in ambush."""
    layout, kind = layout_of(table), table_type(table).kind
    west, east = (
        Side(edge.title(), edge, (layout.strip(edge, rules.deployment.depth),)) for edge in ("west", "east")
    )
    prize = max(1, round(points * _FLAG_SHARES.get(kind, 0)))
    places = tuple(
        Objective(f"{'load' if kind == 'raid' else 'flag'} {number}", at, 3.0, prize, stores=kind == "raid")
        for number, at in enumerate(places_of(table), 1)
    )
    if kind == "raid":
        west = replace(west, goal=Goal("raid", "west", loads=2))
    elif places:
        west, east = (replace(side, goal=Goal("hold")) for side in (west, east))
    elif kind == "break-through":
        area = layout.strip("west", 2 * rules.deployment.depth)
        west = replace(west, goal=Goal("break-through", "east"), areas=(area,))
    elif kind == "ambush":
        east = replace(east, areas=(layout.strip("east", WIDTH - _AMBUSH_FROM),))
    surprise = Surprise(0, Pool.of("Stealth", _STEALTH)) if kind == "ambush" else None
    return Terms(
        f"Lab table {table + 1}", layout, rules, (west, east), rules.ending.rounds, places, surprise=surprise
    )
