"""What the expedition's tables and decks may hold, with the limits of each value."""

from fractions import Fraction
from typing import Annotated, Any, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from skirmish.expedition.geography import Map, Terrain
from skirmish.expedition.goods import ROLES
from skirmish.files.errors import BadInput, choose, fold, shorten
from skirmish.files.models import FileModel, Label, Number, Prose, Whole, one_of

SPECIALITIES = "explorer botanist zoologist geologist ethnologist missionary doctor journalist"


def _one_of(what: str, known: str) -> BeforeValidator:
    return one_of(what, known.split(" "))


Count = Annotated[Whole, Field(ge=0, le=1_000_000)]
Some = Annotated[Whole, Field(ge=1, le=1_000_000)]
Few = Annotated[Whole, Field(ge=1, le=24)]
Face = Annotated[Whole, Field(ge=0, le=13)]
Shift = Annotated[Whole, Field(ge=-12, le=12)]
Amount = Annotated[Number, Field(ge=0, le=1000)]
Percent = Annotated[Whole, Field(ge=0, le=100)]
Side = Annotated[Whole, Field(ge=1, le=6)]
Where = Annotated[str, _one_of("place", "veldt desert jungle swamp mountain lake river people afloat")]
Animal = Annotated[str, _one_of("animal", "lion elephant buffalo hippo crocodile")]
Size = Annotated[str, _one_of("size", "small middling large")]
_DECK = Field(min_length=1, max_length=1000)
_Terrain = Annotated[Terrain, one_of("terrain", get_args(Terrain))]
_FINDS = (
    "land river mileage lake oasis cataract peak spring people friends plant animal mineral remedy custom"
)
_Role = Annotated[str, one_of("role", ROLES)]
_Labels = Annotated[list[Label], _DECK]
_Handful = Annotated[Whole, Field(ge=0, le=100)]
_HELPS = (*SPECIALITIES.split(), *ROLES, "hunter", "know", "soldier", "soldier-talent")
_Help = Annotated[str, one_of("help", _HELPS)]
_Recruit = Annotated[str, _one_of("role", "bearer askari arab boer mercenary guide")]
_FindKind = Annotated[
    str, _one_of("kind", "mileage oasis cataract peak spring plant animal mineral remedy custom")
]
LEADERSHIP = 7  # a value of a choice's `roll` that means a leadership check


def _fraction(value: Any) -> str:
    try:
        if len(str(value)) < 12 and "e" not in str(value).lower() and 0 <= Fraction(str(value)) <= 100:
            return str(value)
    except (ValueError, ZeroDivisionError):
        pass
    raise BadInput(f'must be a number from 0 to 100, or a fraction such as "2/3", not "{shorten(value)}".')


class Names(FileModel):
    home: Label
    near: tuple[Number, Number] | None = None
    roles: list[_Role] = Field(default_factory=list)
    joined: Annotated[str, Field(max_length=10, pattern=r"^[\w '-]*$")] = " "
    given: _Labels
    family: list[Label] = Field(default_factory=list)


class Mark(FileModel):
    title: Label
    at: Count = 0
    roles: list[Annotated[str, one_of("role", (*ROLES, "explorer"))]] = Field(default_factory=list)
    attributes: dict[Annotated[str, _one_of("attribute", "ap s ag m rs")], Shift] = Field(
        default_factory=dict
    )
    traits: Annotated[list[Label], Field(max_length=4)] = Field(default_factory=list)


class Company(FileModel):
    for_a_fight: Count
    for_deeds: Count
    for_a_journey: Count
    lasting_on: Face
    marks: Annotated[list[Mark], Field(max_length=1000)]
    names: Annotated[list[Names], _DECK]

    @model_validator(mode="after")
    def _names_for_all(self) -> Self:
        if not any(each.near for each in self.names):
            raise BadInput("names: at least one list must be `near` a place.")
        return self


class Sort(FileModel):
    title: Label
    aim: Prose
    temper: Shift = 0
    titles: _Labels
    ways: Annotated[list[Annotated[str, _one_of("way", "spears bows javelins muskets regiments")]], _DECK]
    wants: Annotated[list[Annotated[str, _one_of("want", "cloth food medicine hunters guns court")]], _DECK]
    sizes: list[Size] = Field(default_factory=list)
    where: list[Where] = Field(default_factory=list)


class Commission(FileModel):
    patron: Label
    text: Prose
    kinds: Annotated[list[Annotated[str, _one_of("kind", f"{_FINDS} source")]], _DECK]
    what: Label
    count: Some
    most_dead: Count | None = None
    most_fights: Count | None = None
    advance: Count
    points: Count


class Effect(FileModel):
    text: Prose
    who: Annotated[str, _one_of("fate", "dies sickens recovers leaves learns is-scarred")] | None = None
    explorer: Annotated[str, _one_of("fate", "sickens recovers learns")] | None = None
    food: Annotated[Number, Field(ge=-12, le=12)] = 0
    gifts: Annotated[Whole, Field(ge=-1000, le=1000)] = 0
    sick: _Handful = 0
    desert: _Handful = 0
    heal: _Handful = 0
    join: dict[_Recruit, _Handful] = Field(default_factory=dict)
    find: Label | None = None
    kind: _FindKind = "custom"
    points: _Handful = 0
    word: Shift = 0
    months: Annotated[Whole, Field(ge=0, le=6)] = 0
    hearsay: bool = False
    animal: Animal | None = None
    raiders: Annotated[Whole, Field(ge=0, le=2000)] = 0
    called: Label = "Raiders"


def _leadership(roll: Any) -> Any:
    return LEADERSHIP if isinstance(roll, str) and fold(roll) == "leadership" else roll


class Choice(FileModel):
    label: Label
    needs: list[_Help] = Field(default_factory=list)
    gifts: Count = 0
    food: Annotated[Number, Field(ge=0, le=12)] = 0
    roll: Annotated[Whole, BeforeValidator(_leadership), Field(ge=0, le=LEADERSHIP)] = 0
    helped_by: list[_Help] = Field(default_factory=list)
    then: Effect
    otherwise: Effect | None = None

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if bool(self.roll) != bool(self.otherwise):
            raise BadInput("a choice has both a `roll` and an `otherwise`, or neither.")
        return self


class Event(FileModel):
    title: Label
    text: Prose
    where: list[Where] = Field(default_factory=list)
    who: Annotated[str, one_of("person", (*ROLES, "soldier", "anyone", "sick", "old-hand"))] | None = None
    choices: Annotated[list[Choice], Field(min_length=2, max_length=5)]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if all(choice.needs or choice.gifts or choice.food for choice in self.choices):
            raise BadInput("one choice must need nothing and cost nothing, or a poor party would be stuck.")
        effects = [effect for choice in self.choices for effect in (choice.then, choice.otherwise) if effect]
        if not self.who and any(effect.who for effect in effects):
            raise BadInput("something befalls `who`, so the event must say who that is.")
        return self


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
    per_hex: Annotated[list[Annotated[str, BeforeValidator(_fraction)]], _DECK]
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
    bag: Annotated[list[Amount], _DECK]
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
    river_b: Annotated[str, _one_of("feature", "spring cataract oasis")] | None = None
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
    effect: Annotated[str, _one_of("effect", "sick die desert refuse halt spoil wreck beast raid")]
    whom: Annotated[str, BeforeValidator(lambda name: fold(str(name)))] = "anyone"
    most: Annotated[Whole, Field(ge=1, le=100)] = 1
    where: list[Where] = Field(default_factory=list)
    avoided_by: Annotated[str, _one_of("speciality", SPECIALITIES)] | None = None
    natural: bool = False
    animal: Animal = "lion"

    @model_validator(mode="after")
    def _suits_the_effect(self) -> Self:
        choose(f"whom for {self.effect}", self.whom, _WHOM.get(self.effect, ("anyone",)))
        return self


class Discovery(FileModel):
    title: Label
    kind: Annotated[str, _one_of("kind", "plant animal mineral remedy custom city mines kingdom livingstone")]
    where: list[Where] = Field(default_factory=list)
    depth: Count = 0


class Donation(FileModel):
    text: Prose
    money: Some


class Decks(FileModel):
    terrain: Annotated[list[TerrainCard], _DECK]
    disasters: Annotated[list[Disaster], _DECK]
    discoveries: Annotated[list[Discovery], _DECK]
    funding: Annotated[list[Donation], _DECK]
    name_starts: Annotated[list[Label], _DECK]
    name_ends: Annotated[list[Label], _DECK]
    gentlemen: Annotated[list[Label], _DECK]
    ladies: Annotated[list[Label], _DECK]
    sorts: Annotated[list[Sort], _DECK]
    ruler_names: Annotated[list[Label], _DECK]
    commissions: Annotated[list[Commission], Field(max_length=1000)]


_Losses = tuple[Percent, Percent, Percent]


class QuickResult(FileModel):
    winner: Annotated[str, _one_of("winner", "expedition opposition draw")]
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
            against_people = "ambush" in kind or kind in ("charge", "camp-attack")
            wanted = 1 + len(self.odds if against_people else self.parties)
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
