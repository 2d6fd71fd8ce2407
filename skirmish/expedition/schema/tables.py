"""The numbers of each rule, and the tables as a whole."""

from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from skirmish.expedition.geography import Map
from skirmish.expedition.schema.decks import Decks
from skirmish.expedition.schema.events import Event
from skirmish.expedition.schema.people import Companions, Company
from skirmish.expedition.schema.quick import Quick
from skirmish.expedition.schema.values import (
    DECK,
    Amount,
    Count,
    Face,
    Few,
    Percent,
    Shift,
    Side,
    Some,
)
from skirmish.files.errors import BadInput, shorten
from skirmish.files.models import FileModel, Label, Number, Whole


def _fraction(value: Any) -> str:
    try:
        if len(str(value)) < 12 and "e" not in str(value).lower() and 0 <= Fraction(str(value)) <= 100:
            return str(value)
    except (ValueError, ZeroDivisionError):
        pass
    raise BadInput(f'must be a number from 0 to 100, or a fraction such as "2/3", not "{shorten(value)}".')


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
    from_a_hide: Face
    driven_desert_on: Face
    event_on: Face
    no_repeat_for: Count


class Hunting(FileModel):
    bag: Annotated[list[Amount], DECK]
    country: dict[str, Shift]
    pace: dict[str, Shift]
    river: Shift
    hunter_counts: Some
    camp: dict[str, Shift]
    march: dict[str, Shift]


class Recovery(FileModel):
    dies_on: Face
    recovers_on: Annotated[Whole, Field(ge=2, le=12)]
    pace: dict[str, Shift]
    doctor: Shift
    sheltered: Shift
    hungry: Shift
    wears_in: Some
    wounded: Shift
    left_in_the_bush_on: Face
    left_with_friends_on: Face


class Peoples(FileModel):
    warriors: dict[str, Annotated[Whole, Field(ge=0, le=2000)]]
    warriors_to_a_gift: Some
    rally: Annotated[Number, Field(ge=0, le=1.4)]
    rally_over: Count
    enemy: Shift
    allies_within: Count
    food_wanted: Count
    food_to_spare: Count
    food_for_guests: Count
    kin: Face
    feud: Face
    word_within: Count
    word_lasts: Count
    word_to_a_point: Some
    word_at_most: Face
    guide_knows: Percent
    guide_knows_a_hill: Percent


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
    for_a_soldier: Count
    for_a_character: Count
    for_the_explorer: Count
    guards: Annotated[Whole, Field(ge=1, le=100)]


class Captives(FileModel):
    chief_is_worth: Count
    rations: Count
    gifts: Count
    join: Percent


class OldFoes(FileModel):
    within: Count
    after: Count
    comes_on: Face
    allies: Percent


class Camps(FileModel):
    hill: Face
    hidden_on: Face


class Heights(FileModel):
    peak_on: Face
    peak_step: Some
    cataract_step: Some
    extra_mileage_on: Face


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
    captives: Captives
    old_foes: OldFoes
    camps: Camps
    points: dict[str, Count]
    heights: Heights
    specialities: dict[str, dict[str, Count]]
    decks: Decks
    company: Company
    companions: Companions
    events: Annotated[list[Event], Field(max_length=1000)]
    map: Map
    quick: Quick
