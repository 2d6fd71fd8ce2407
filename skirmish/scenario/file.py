"""The scenario file, as its author writes it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self, get_args

import shapely
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from skirmish.army.forces import MOST_UNITS, UnitEntry
from skirmish.army.lists import ListFile
from skirmish.army.looks import Paint
from skirmish.army.temperaments import TemperamentName
from skirmish.battle.engine.goal import Setting
from skirmish.battle.engine.terms import Goal, LessonTask, Sparring
from skirmish.battle.goals import all_goals
from skirmish.battlefields.generate import CAMP, TableSpec, generate
from skirmish.battlefields.shapes import place_of
from skirmish.dice.streams import LARGEST_SEED
from skirmish.files.errors import BadInput, fold, shorten, within
from skirmish.files.folders import files_in, find_file, shipped, user_folder
from skirmish.files.models import FileModel, Label, Name, Number, Prose, Whole, check, one_of
from skirmish.files.reading import read_toml
from skirmish.river.laying import LAYOUTS
from skirmish.rules.ruleset import TERRAIN_KINDS
from skirmish.table.buildings import Building, buildings_of, check_building, check_doors
from skirmish.table.layout import (
    EDGES,
    HIGHEST_LEVEL,
    LARGEST_TABLE,
    MOST_CORNERS,
    MOST_CORNERS_IN_ALL,
    MOST_DOORS,
    MOST_PIECES,
    PIECE_LOOKS,
    REGIONS,
    SMALLEST_TABLE,
    Edge,
    Layout,
    Piece,
    Point,
    Region,
)
from skirmish.table.outlines import clean_outline

MOST_FIGURES = 2000
MOST_DECOYS = 100
MOST_DOORS_IN_ALL = 1000


def _pair(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise BadInput(f"a place is two numbers, as in [12, 4.5], not {shorten(value)}.")
    return value


def _yes_or_no(river: Any) -> Any:
    return "single" if river is True else "none" if river is False else river


def _level(value: Any) -> Any:
    if str(value).strip().removesuffix(".0") not in map(str, range(1, HIGHEST_LEVEL + 1)):
        raise BadInput(f"a hill's level is 1, 2 or 3, not {shorten(value)}. The flat table needs no hill.")
    return value


def _enough_corners(corners: list[Point]) -> list[Point]:
    if len(corners) < 3:
        raise BadInput("an outline needs at least 3 different corners.")
    return corners


def _nested(depth: int) -> BeforeValidator:
    """Lets a list of one be written without its outer brackets."""

    def wrap(value: Any) -> Any:
        inner, levels = value, 0
        while isinstance(inner, list) and inner:
            inner, levels = inner[0], levels + 1
        return [value] if levels == depth - 1 and not isinstance(inner, list) else value

    return BeforeValidator(wrap)


_Coordinate = Annotated[Number, Field(ge=-1000, le=1000)]
_Place = Annotated[tuple[_Coordinate, _Coordinate], BeforeValidator(_pair)]
_Places = Annotated[list[_Place], Field(max_length=MOST_DECOYS), _nested(2)]
# Shapes are checked when they are used, so that the editor can open what it saved unfinished.
_Outline = Annotated[list[_Place], Field(max_length=MOST_CORNERS), AfterValidator(_enough_corners)]
_Size = Annotated[Number, Field(ge=SMALLEST_TABLE, le=LARGEST_TABLE)]
_Edge = Annotated[Edge, one_of("edge", EDGES)]


class TableEntry(FileModel):
    width: _Size = 48.0
    depth: _Size = 48.0
    region: Annotated[Region, one_of("region", REGIONS)] = "veldt"
    generate: bool = False
    seed: Annotated[Whole, Field(ge=0, le=LARGEST_SEED)] = 1
    river: Annotated[str, one_of("river layout", ("none", *LAYOUTS)), BeforeValidator(_yes_or_no)] = "none"
    trail: bool = False
    camp: bool = False
    village: bool = False

    @model_validator(mode="after")
    def _generated(self) -> Self:
        stray = self.model_fields_set & {"seed", "river", "trail", "camp", "village"}
        if stray and not self.generate:
            raise BadInput(f"`{min(stray)}` is for a generated table. Add generate = true.")
        return self


class TerrainEntry(FileModel):
    kind: Annotated[str, one_of("terrain kind", TERRAIN_KINDS)]
    outline: _Outline
    look: Annotated[str, one_of("look", PIECE_LOOKS)] = ""
    level: Annotated[int, BeforeValidator(_level)] = 1
    doors: Annotated[list[_Place], Field(max_length=MOST_DOORS), _nested(2)] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _no_height(cls, data: Any) -> Any:
        for key in data if isinstance(data, dict) else ():
            if fold(key) in ("height", "elevation"):
                raise BadInput(f'unknown key "{key}". A hill has a `level`, of 1, 2 or 3.')
        return data

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        if "level" in self.model_fields_set and self.kind != "hill":
            raise BadInput(f"only a hill has a `level`. To raise this {self.kind}, draw a hill under it.")
        if self.doors and self.kind != "building":
            raise BadInput(f'only a building has `doors`. Did you mean kind = "building", not "{self.kind}"?')
        return self

    def piece(self) -> Piece:
        outline = clean_outline(self.outline)
        check_doors(outline, self.doors)
        return Piece(self.kind, outline, self.look, self.level, tuple(self.doors))

    def drafted(self) -> Piece:
        """The piece, even if its shape is at fault."""
        with suppress(BadInput):
            return self.piece()
        return Piece(self.kind, tuple(self.outline), self.look, self.level, tuple(self.doors))


class ObjectiveEntry(FileModel):
    name: Label = ""
    at: _Place
    within: Annotated[Number, Field(gt=0, le=LARGEST_TABLE)] = 3.0
    points: Annotated[Whole, Field(ge=0, le=10_000)] = 10
    stores: bool = False


class GoalEntry(FileModel):
    kind: Annotated[str, one_of("goal", all_goals())] = "defeat"
    edge: _Edge | None = None
    share: Annotated[Number, Field(gt=0, le=1)] | None = None
    points: Annotated[Whole, Field(ge=1, le=100_000)] | None = None
    figures: Annotated[Whole, Field(ge=1, le=MOST_FIGURES)] | None = None
    loads: Annotated[Whole, Field(ge=1, le=50)] | None = None
    units: Annotated[list[Name], Field(min_length=1, max_length=50)] | None = None
    area: _Outline | None = None

    def stated(self, setting: Setting) -> Goal:
        rule = all_goals()[self.kind]
        given = {key: getattr(self, key) for key in self.model_fields_set - {"kind"}}
        if stray := given.keys() - {*rule.keys}:
            raise BadInput(f'"{self.kind}" takes no `{min(stray)}`.')
        if self.area:
            with within("area"):
                given["area"] = clean_outline(self.area)
        return rule.stated(given, setting)


_Goal = Annotated[GoalEntry, BeforeValidator(lambda goal: {"kind": goal} if isinstance(goal, str) else goal)]


class LessonEntry(FileModel):
    text: Prose
    until: Annotated[LessonTask, one_of("deed", get_args(LessonTask))]
    enemy: Annotated[Sparring, one_of("script", get_args(Sparring))] = "plays"


class SurpriseEntry(FileModel):
    side: Label
    stealth: Annotated[Whole, Field(ge=1, le=40)]


class PlacedUnitEntry(UnitEntry):
    at: Annotated[_Places, Field(min_length=1)] | None = None
    hidden: bool = False
    blind: bool = False
    afloat: bool = False
    captive: bool = False
    reserve: bool = False
    arrives: Annotated[Whole, Field(ge=2, le=100)] | None = None
    arrives_by: _Edge | None = None


class SideEntry(FileModel):
    name: Label
    edge: _Edge
    briefing: Prose = ""
    temperament: TemperamentName | None = None  # None for that of its force
    paint: Paint | None = None  # likewise
    goal: _Goal = GoalEntry()
    deploy: Annotated[list[_Outline], Field(min_length=1, max_length=20), _nested(3)] | None = None
    force: Annotated[str, Field(min_length=1, max_length=500)] | None = None
    units: Annotated[list[PlacedUnitEntry], Field(max_length=MOST_UNITS)] = Field(default_factory=list)
    luck: Annotated[Whole, Field(ge=0, le=20)] = 0
    most_figures: Annotated[Whole, Field(ge=1, le=MOST_FIGURES)] = 60
    decoys: Annotated[Whole, Field(ge=0, le=MOST_DECOYS)] = 0
    scouted: _Places = Field(default_factory=list)
    decoys_at: _Places = Field(default_factory=list)

    def areas(self) -> list[tuple[Point, ...]]:
        areas = []
        for number, area in enumerate(self.deploy or (), 1):
            with within(f"deploy {number}"):
                areas.append(clean_outline(area))
        return areas


class ScenarioFile(ListFile):
    rounds: Annotated[Whole, Field(ge=1, le=100)] | None = None
    table: TableEntry = TableEntry()
    terrain: Annotated[list[TerrainEntry], Field(max_length=MOST_PIECES)] = Field(default_factory=list)
    objectives: Annotated[list[ObjectiveEntry], Field(max_length=50)] = Field(default_factory=list)
    surprise: SurpriseEntry | None = None
    stalemate: Label | None = None
    lessons: Annotated[list[LessonEntry], Field(max_length=50)] = Field(default_factory=list)
    sides: list[SideEntry] = Field(default_factory=list)

    def layout(self, drafted: bool = False) -> Layout:
        """If `drafted`, the shapes of its pieces may be at fault, unless a table is generated round them."""
        for what, count, most in (
            ("corners", sum(len(entry.outline) for entry in self.terrain), MOST_CORNERS_IN_ALL),
            ("doors", sum(len(entry.doors) for entry in self.terrain), MOST_DOORS_IN_ALL),
        ):
            if count > most:
                raise BadInput(f"terrain: there are {count} {what}, and the limit is {most}.")
        if self.table.generate or not drafted:
            self._check_shapes()
        pieces = tuple(entry.drafted() for entry in self.terrain)
        return Layout(self.table.width, self.table.depth, self._generated(pieces) + pieces, self.table.region)

    def _check_shapes(self) -> None:
        for number, entry in enumerate(self.terrain, 1):
            with within(f"terrain {number} ({entry.kind})"):
                entry.piece()
        for place, building in self.buildings():
            with within(place):
                check_building(building)

    def buildings(self) -> list[tuple[str, Building]]:
        """Each building that the author drew, after the place in the file of its first piece."""
        pieces = {k: entry.drafted() for k, entry in enumerate(self.terrain, 1) if entry.kind == "building"}
        numbers, tree = list(pieces), shapely.STRtree([shapely.Polygon(p.outline) for p in pieces.values()])
        return [
            (f"terrain {numbers[min(tree.query(building.floor, 'intersects'))]}", building)
            for building in buildings_of(pieces.values())
        ]

    def _generated(self, own: tuple[Piece, ...]) -> tuple[Piece, ...]:
        table = self.table
        if not table.generate:
            return ()
        clear = [objective.at for objective in self.objectives]
        for side in self.sides:
            clear += [*side.decoys_at, *side.scouted]
            clear += [place for unit in side.units for place in unit.at or ()]
            with within(side.name):
                clear += [place_of(shapely.Polygon(area).point_on_surface()) for area in side.areas()]
        river = "" if table.river == "none" else table.river
        with within("table"):
            camp = CAMP if table.camp else 0.0
            wanted = TableSpec(table.region, table.width, table.depth, river, clear=tuple(clear))
            wanted = replace(wanted, trail=table.trail, camp=camp, village=table.village, on_top=own)
            return generate(wanted, table.seed).layout.pieces


def shipped_scenarios() -> dict[str, Path]:
    return files_in(shipped("scenarios"), ".toml")


def own_scenarios() -> dict[str, Path]:
    return files_in(user_folder() / "scenarios", ".toml")


def find_scenario(name: str) -> Path:
    return find_file("scenario", name, own_scenarios() | shipped_scenarios())


def read_scenario(path: Path) -> ScenarioFile:
    data = read_toml(path)
    with within(path):
        return check(ScenarioFile, data)
