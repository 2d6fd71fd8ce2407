"""The expedition's tables, decks and map, with whatever a user's file changes in them."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from skirmish.expedition.geography import Map, Terrain, geography
from skirmish.files.errors import BadInput, choose, fold, shorten, unknown, within
from skirmish.files.folders import file_name, files_in, shipped, user_folder
from skirmish.files.models import FileModel, Label, Number, Prose, Whole, check, fold_names, one_of
from skirmish.files.reading import read_text, read_toml

_FILES = ("tables", "decks", "map", "quick")
_SPECIALITIES = "explorer botanist zoologist geologist ethnologist missionary doctor journalist"


def _names(what: str, names: str) -> BeforeValidator:
    return one_of(what, names.split(" "))


def _fraction(value: Any) -> str:
    try:
        if len(str(value)) < 12 and "e" not in str(value).lower() and 0 <= Fraction(str(value)) <= 100:
            return str(value)
    except (ValueError, ZeroDivisionError):
        pass
    raise BadInput(f'must be a number from 0 to 100, or a fraction such as "2/3", not "{shorten(value)}".')


_Count = Annotated[Whole, Field(ge=0, le=1_000_000)]
_Some = Annotated[Whole, Field(ge=1, le=1_000_000)]
_Few = Annotated[Whole, Field(ge=1, le=24)]
_Face = Annotated[Whole, Field(ge=0, le=13)]
_Shift = Annotated[Whole, Field(ge=-12, le=12)]
_Amount = Annotated[Number, Field(ge=0, le=1000)]
_Percent = Annotated[Whole, Field(ge=0, le=100)]
_Side = Annotated[Whole, Field(ge=1, le=6)]
_Terrain = Annotated[Terrain, one_of("terrain", get_args(Terrain))]
_Where = Annotated[str, _names("place", "veldt desert jungle swamp mountain lake river people")]
_Animal = Annotated[str, _names("animal", "lion elephant buffalo hippo crocodile")]
_Deck = Field(min_length=1, max_length=1000)


class Europe(FileModel):
    savings: _Count
    passage: _Count
    voyage: _Few
    points_for_a_card: _Some
    lecture_months: _Few
    lectures_below: _Some

    @model_validator(mode="after")
    def _passage_in_reach(self) -> Self:
        if self.lectures_below <= self.passage:
            raise BadInput("lectures_below must be more than the passage, or nobody could raise it.")
        return self


class Loads(FileModel):
    person_carries: _Some
    lady_carries: _Some
    person_weighs: _Some
    armed_weighs: _Some
    animal_carries: _Some
    canoe_carries: _Some
    canoe_weighs: _Count
    animals_led: _Some


class Movement(FileModel):
    foot: dict[str, _Few]
    mounted: dict[str, _Few]
    canoe: dict[str, _Few]
    unknown: _Few
    cataract: _Count
    paddlers: list[_Some]


class Lost(FileModel):
    country: dict[str, _Face]
    upstream: _Face
    guide: _Shift
    pace: dict[str, _Shift]
    again: _Face


class Water(FileModel):
    per_hex: Annotated[list[Annotated[str, BeforeValidator(_fraction)]], _Deck]
    animals: _Some
    explorer_dies_on: _Face


class Dangers(FileModel):
    strikes_on: dict[str, _Face]
    leader_saves_on: _Face
    leader_dies_on: _Face
    leader_needs: _Some
    shot_on: _Face
    marksman_shot_on: _Face
    driven_desert_on: _Face


class Hunting(FileModel):
    bag: Annotated[list[_Amount], _Deck]
    country: dict[str, _Shift]
    pace: dict[str, _Shift]
    river: _Shift
    hunter_counts: _Some


class Recovery(FileModel):
    dies_on: _Face
    recovers_on: Annotated[Whole, Field(ge=2, le=12)]
    pace: dict[str, _Shift]
    doctor: _Shift
    sheltered: _Shift
    hungry: _Shift


class Peoples(FileModel):
    warriors: dict[str, Annotated[Whole, Field(ge=0, le=2000)]]
    warriors_to_a_gift: _Some
    rally: Annotated[Number, Field(ge=0, le=1.4)]
    rally_over: _Count
    enemy: _Shift
    allies_within: _Count


class Policy(FileModel):
    ambush: _Face
    charge: _Face


class Captivity(FileModel):
    dies_on: _Face
    escapes_on: _Face
    released_on: _Side
    rations: _Count


class Heights(FileModel):
    peak_on: _Face
    peak_step: _Some
    cataract_step: _Some
    extra_mileage_on: _Face


class TerrainCard(FileModel):
    like: Annotated[list[_Side], Field(max_length=2)] = Field(default_factory=list)
    terrain: _Terrain
    river_a: Annotated[list[_Side], Field(max_length=2)] = Field(default_factory=list)
    fork: bool = False
    river_b: Annotated[str, _names("feature", "spring cataract oasis")] | None = None
    people: Annotated[str, _names("size", "small middling large")] | None = None


_WHOM = {
    "sick": ("anyone", "bearers", "askaris", "explorer"),
    "die": ("anyone", "bearers", "askaris", "animals"),
    "desert": ("bearers", "askaris"),
    "refuse": ("bearers",),
    "spoil": ("rations", "gifts"),
}


class Disaster(FileModel):
    text: Prose
    effect: Annotated[str, _names("effect", "sick die desert refuse halt spoil wreck beast raid")]
    whom: Annotated[str, BeforeValidator(lambda name: fold(str(name)))] = "anyone"
    most: Annotated[Whole, Field(ge=1, le=100)] = 1
    where: list[_Where] = Field(default_factory=list)
    avoided_by: Annotated[str, _names("speciality", _SPECIALITIES)] | None = None
    natural: bool = False
    animal: _Animal = "lion"

    @model_validator(mode="after")
    def _suits_the_effect(self) -> Self:
        choose(f"whom for {self.effect}", self.whom, _WHOM.get(self.effect, ("anyone",)))
        return self


class Discovery(FileModel):
    title: Label
    kind: Annotated[str, _names("kind", "plant animal mineral remedy custom city mines kingdom livingstone")]
    where: list[_Where] = Field(default_factory=list)
    depth: _Count = 0


class Donation(FileModel):
    text: Prose
    money: _Some


class Decks(FileModel):
    terrain: Annotated[list[TerrainCard], _Deck]
    disasters: Annotated[list[Disaster], _Deck]
    discoveries: Annotated[list[Discovery], _Deck]
    funding: Annotated[list[Donation], _Deck]
    name_starts: Annotated[list[Label], _Deck]
    name_ends: Annotated[list[Label], _Deck]
    gentlemen: Annotated[list[Label], _Deck]
    ladies: Annotated[list[Label], _Deck]


_Losses = tuple[_Percent, _Percent, _Percent]


class QuickResult(FileModel):
    winner: Annotated[str, _names("winner", "expedition opposition draw")]
    soldiers: _Losses
    others: _Losses
    explorer: _Losses
    stores: _Percent
    foes: _Percent


class Quick(FileModel):
    strength: dict[str, _Amount]
    leadership: Annotated[list[Annotated[Number, Field(ge=0.1, le=1000)]], Field(min_length=5, max_length=5)]
    country: dict[str, _Amount]
    odds: list[_Amount]
    parties: list[_Amount]
    soldiers_in_reach: _Count
    others_in_reach: _Count
    results: dict[str, list[Annotated[list[QuickResult], Field(min_length=6, max_length=6)]]]

    @model_validator(mode="after")
    def _a_column_for_each_band(self) -> Self:
        for kind, columns in self.results.items():
            wanted = 1 + len(
                self.odds if "ambush" in kind or kind in ("charge", "camp-attack") else self.parties
            )
            if len(columns) != wanted:
                raise BadInput(f"results, {kind}: there are {len(columns)} columns, and {wanted} are needed.")
        return self


class Tables(FileModel):
    name: Label
    europe: Europe
    prices: dict[str, _Count]
    barter: dict[str, _Amount]
    loads: Loads
    movement: Movement
    lost: Lost
    water: Water
    dangers: Dangers
    hunting: Hunting
    recovery: Recovery
    peoples: Peoples
    policies: dict[str, Policy]
    captivity: Captivity
    points: dict[str, _Count]
    heights: Heights
    specialities: dict[str, dict[str, _Count]]
    decks: Decks
    map: Map
    quick: Quick


def tables_text() -> str:
    """The shipped tables as one file, with their comments."""
    return "\n".join(read_text(shipped("profiles", "expedition", f"{name}.toml")) for name in _FILES)


@cache
def _standard() -> dict[str, Any]:
    parts = (read_toml(shipped("profiles", "expedition", f"{name}.toml")) for name in _FILES)
    return {key: value for part in parts for key, value in part.items()}


@cache
def standard_tables() -> Tables:
    return check(Tables, _standard())


def changed_tables(changes: dict[str, Any]) -> Tables:
    return check(Tables, _merged(_standard(), changes))


def _merged(standard: dict[str, Any], changes: dict[str, Any], under: str = "") -> dict[str, Any]:
    merged, known = dict(standard), {fold(key): key for key in standard}
    if under in _SPECIALITIES.split():  # a speciality may score any kind of find
        known = {kind: kind for kind in (*_standard()["points"], "source")}
    for name, value in fold_names(changes).items():
        if name not in known:
            raise unknown("key", name, known.values())
        key = known[name]
        with within(key):
            deeper = isinstance(value, dict) and isinstance(standard.get(key), dict)
            merged[key] = _merged(standard[key], value, key) if deeper else value
    return merged


def own_tables() -> dict[str, Path]:
    return files_in(user_folder() / "tables", ".toml")


def load_tables(path: Path | None) -> Tables:
    """`path` may also be the name of a file in the user's folder."""
    if path is None:
        return standard_tables()
    if not path.is_file():
        path = own_tables().get(fold(file_name(str(path))), path)
    changes = read_toml(path)
    with within(path):
        tables = changed_tables(changes)
        geography(tables.map)
    # Changed tables must never pass for the standard ones in a result.
    if tables.name == standard_tables().name and tables != standard_tables():
        return tables.model_copy(update={"name": f"Own tables ({path.stem[:60]})"})
    return tables
