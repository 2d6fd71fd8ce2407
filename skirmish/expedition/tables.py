"""The expedition's tables, decks and map, with whatever a user's file changes in them."""

import tomllib
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from skirmish.expedition.geography import Map, Terrain, geography
from skirmish.expedition.story_tables import Commission, Company, Event, Sort
from skirmish.expedition.table_values import (
    DECK,
    SPECIALITIES,
    Amount,
    Animal,
    Count,
    Face,
    Few,
    Percent,
    Shift,
    Side,
    Size,
    Some,
    Where,
    names,
)
from skirmish.files.errors import BadInput, choose, fold, shorten, unknown, within
from skirmish.files.folders import file_name, files_in, shipped, user_folder
from skirmish.files.models import FileModel, Label, Number, Prose, Whole, check, fold_names, one_of
from skirmish.files.reading import read_text, read_toml

# Read as one text, in which a fitted file continues the last section of the file before it.
_FILES = (
    *("expedition/tables", "fitted/quick-captives"),
    *(f"expedition/{name}" for name in ("decks", "company", "events", "map")),
    *("expedition/quick", "fitted/quick-factors", "fitted/quick-table"),
)


def _fraction(value: Any) -> str:
    try:
        if len(str(value)) < 12 and "e" not in str(value).lower() and 0 <= Fraction(str(value)) <= 100:
            return str(value)
    except (ValueError, ZeroDivisionError):
        pass
    raise BadInput(f'must be a number from 0 to 100, or a fraction such as "2/3", not "{shorten(value)}".')


_Terrain = Annotated[Terrain, one_of("terrain", get_args(Terrain))]


class Europe(FileModel):
    savings: Count
    passage: Count
    voyage: Few
    points_for_a_card: Some
    lecture_months: Few
    lectures_below: Some
    lecture_points: Count
    handed_on: Percent
    patrons: Annotated[Whole, Field(ge=0, le=6)]

    @model_validator(mode="after")
    def _passage_in_reach(self) -> Self:
        if self.lectures_below <= self.passage:
            raise BadInput("lectures_below must be more than the passage, or nobody could raise it.")
        return self


class Loads(FileModel):
    person_carries: Some
    lady_carries: Some
    person_weighs: Some
    armed_weighs: Some
    animal_carries: Some
    canoe_carries: Some
    canoe_weighs: Count
    animals_led: Some


class Movement(FileModel):
    foot: dict[str, Few]
    mounted: dict[str, Few]
    canoe: dict[str, Few]
    unknown: Few
    cataract: Count
    paddlers: list[Some]


class Lost(FileModel):
    country: dict[str, Face]
    upstream: Face
    guide: Shift
    pace: dict[str, Shift]
    again: Face


class Water(FileModel):
    per_hex: Annotated[list[Annotated[str, BeforeValidator(_fraction)]], DECK]
    animals: Some
    explorer_dies_on: Face


class Dangers(FileModel):
    strikes_on: dict[str, Face]
    leader_saves_on: Face
    leader_dies_on: Face
    leader_needs: Some
    shot_on: Face
    marksman_shot_on: Face
    driven_desert_on: Face
    event_on: Face


class Hunting(FileModel):
    bag: Annotated[list[Amount], DECK]
    country: dict[str, Shift]
    pace: dict[str, Shift]
    river: Shift
    hunter_counts: Some


class Recovery(FileModel):
    dies_on: Face
    recovers_on: Annotated[Whole, Field(ge=2, le=12)]
    pace: dict[str, Shift]
    doctor: Shift
    sheltered: Shift
    hungry: Shift
    wears_in: Some


class Peoples(FileModel):
    warriors: dict[str, Annotated[Whole, Field(ge=0, le=2000)]]
    warriors_to_a_gift: Some
    rally: Annotated[Number, Field(ge=0, le=1.4)]
    rally_over: Count
    enemy: Shift
    allies_within: Count
    food_wanted: Count
    food_to_spare: Count
    kin: Face
    feud: Face
    word_within: Count
    word_lasts: Count
    word_to_a_point: Some
    word_at_most: Face
    guide_knows: Percent


class Parley(FileModel):
    guide_sees_on: Face
    talk_on: Face
    unhurt_on: Face
    warriors_to_a_gift: Some
    dearer: Count
    way_round_on: Side


class Aftermath(FileModel):
    peace_on: Side
    plunder: Count
    pursuers_hurt: Count
    found: Percent
    search_safe_on: Side


class Policy(FileModel):
    ambush: Face
    charge: Face


class Captivity(FileModel):
    dies_on: Face
    escapes_on: Face
    released_on: Side
    rations: Count
    taken: Percent
    ransom: Some
    guards: Annotated[Whole, Field(ge=1, le=100)]


class Heights(FileModel):
    peak_on: Face
    peak_step: Some
    cataract_step: Some
    extra_mileage_on: Face


class TerrainCard(FileModel):
    like: Annotated[list[Side], Field(max_length=2)] = Field(default_factory=list)
    terrain: _Terrain
    river_a: Annotated[list[Side], Field(max_length=2)] = Field(default_factory=list)
    fork: bool = False
    river_b: Annotated[str, names("feature", "spring cataract oasis")] | None = None
    people: Size | None = None


_WHOM = {
    "sick": ("anyone", "bearers", "askaris", "explorer"),
    "die": ("anyone", "bearers", "askaris", "animals"),
    "desert": ("bearers", "askaris"),
    "refuse": ("bearers",),
    "spoil": ("rations", "gifts"),
}


class Disaster(FileModel):
    text: Prose
    effect: Annotated[str, names("effect", "sick die desert refuse halt spoil wreck beast raid")]
    whom: Annotated[str, BeforeValidator(lambda name: fold(str(name)))] = "anyone"
    most: Annotated[Whole, Field(ge=1, le=100)] = 1
    where: list[Where] = Field(default_factory=list)
    avoided_by: Annotated[str, names("speciality", SPECIALITIES)] | None = None
    natural: bool = False
    animal: Animal = "lion"

    @model_validator(mode="after")
    def _suits_the_effect(self) -> Self:
        choose(f"whom for {self.effect}", self.whom, _WHOM.get(self.effect, ("anyone",)))
        return self


class Discovery(FileModel):
    title: Label
    kind: Annotated[str, names("kind", "plant animal mineral remedy custom city mines kingdom livingstone")]
    where: list[Where] = Field(default_factory=list)
    depth: Count = 0


class Donation(FileModel):
    text: Prose
    money: Some


class Decks(FileModel):
    terrain: Annotated[list[TerrainCard], DECK]
    disasters: Annotated[list[Disaster], DECK]
    discoveries: Annotated[list[Discovery], DECK]
    funding: Annotated[list[Donation], DECK]
    name_starts: Annotated[list[Label], DECK]
    name_ends: Annotated[list[Label], DECK]
    gentlemen: Annotated[list[Label], DECK]
    ladies: Annotated[list[Label], DECK]
    sorts: Annotated[list[Sort], DECK]
    ruler_names: Annotated[list[Label], DECK]
    commissions: Annotated[list[Commission], Field(max_length=1000)]


_Losses = tuple[Percent, Percent, Percent]


class QuickResult(FileModel):
    winner: Annotated[str, names("winner", "expedition opposition draw")]
    soldiers: _Losses
    others: _Losses
    explorer: _Losses
    stores: Percent
    foes: Percent


class Quick(FileModel):
    strength: dict[str, Amount]
    leadership: Annotated[list[Annotated[Number, Field(ge=0.1, le=1000)]], Field(min_length=5, max_length=5)]
    country: dict[str, Amount]
    ways: dict[str, Amount]
    rescue: Amount
    for_a_die: Annotated[Number, Field(ge=0, le=1)]
    odds: list[Amount]
    parties: list[Amount]
    soldiers_in_reach: Count
    others_in_reach: Count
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
    prices: dict[str, Count]
    barter: dict[str, Amount]
    loads: Loads
    movement: Movement
    lost: Lost
    water: Water
    dangers: Dangers
    hunting: Hunting
    recovery: Recovery
    peoples: Peoples
    policies: dict[str, Policy]
    parley: Parley
    aftermath: Aftermath
    captivity: Captivity
    points: dict[str, Count]
    heights: Heights
    specialities: dict[str, dict[str, Count]]
    decks: Decks
    company: Company
    events: Annotated[list[Event], Field(max_length=1000)]
    map: Map
    quick: Quick


def tables_text() -> str:
    """The shipped tables as one file, with their comments."""
    return "\n".join(read_text(shipped("profiles", f"{name}.toml")) for name in _FILES)


@cache
def _standard() -> dict[str, Any]:
    return tomllib.loads(tables_text())


@cache
def standard_tables() -> Tables:
    return check(Tables, _standard())


def changed_tables(changes: dict[str, Any]) -> Tables:
    return check(Tables, _merged(_standard(), changes))


def _merged(standard: dict[str, Any], changes: dict[str, Any], under: str = "") -> dict[str, Any]:
    merged, known = dict(standard), {fold(key): key for key in standard}
    if under in SPECIALITIES.split():  # a speciality may score any kind of find
        known = {kind: kind for kind in (*_standard()["points"], "source")}
    for name, value in fold_names(changes).items():
        if name not in known:
            raise unknown("key", name, known.values())
        key = known[name]
        with within(key):
            deeper = isinstance(value, dict) and isinstance(standard.get(key), dict)
            merged[key] = _merged(standard[key], value, key) if deeper else value
    return merged


def _check_traits(tables: Tables) -> None:
    """The bridge alone knows which a person may have, and a fight is too late to ask it."""
    own, usual = (
        {t for mark in each.company.marks for t in mark.traits} for each in (tables, standard_tables())
    )
    for trait in sorted(own - usual):
        from skirmish import api

        fight = {
            "format": "skirmish-encounter",
            "version": 1,
            "id": "trial",
            "kind": "charge",
            "terrain": "veldt",
        }
        with within("company, marks"):
            api.begin_encounter(
                fight | {"explorer": {"traits": [trait]}, "opposition": {"warriors": 1}}, seed=0
            )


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
        _check_traits(tables)
    # Changed tables must never pass for the standard ones in a result.
    if tables.name == standard_tables().name and tables != standard_tables():
        return tables.model_copy(update={"name": f"Own tables ({path.stem[:60]})"})
    return tables
