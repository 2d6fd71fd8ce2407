"""The encounter: a fight as an expedition game hands it over."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from skirmish.army.lists import UNARMED, shipped_catalogue
from skirmish.army.nearest import unknown_weapon
from skirmish.army.temperaments import TemperamentName
from skirmish.battle.engine.terms import Readiness
from skirmish.battlefields.club.table import ClubTable
from skirmish.files.errors import BadInput, fold, shorten, within
from skirmish.files.folders import files_in, find_file, shipped
from skirmish.files.models import FileModel, Label, Whole, check, one_of, readable_version
from skirmish.files.reading import parse_json, read_json, read_standard_input, without_codes
from skirmish.table.layout import REGIONS, Region

FORMAT = "skirmish-encounter"
MOST_PEOPLE = 5000  # on a side

Kind = Literal["charge", "ambush", "camp-attack", "river-ambush", "animal", "rescue"]
Way = Literal["spears", "bows", "javelins", "muskets", "regiments"]
Party = Literal["expedition", "opposition"]
Want = Literal["loads", "captives", "explorer"]
Role = Literal["askari", "sergeant", "bearer", "chief", "guide", "boer", "mercenary", "arab"]
MarchRole = Literal["explorer", Role]
Speciality = Literal[
    "missionary", "ethnologist", "doctor", "zoologist", "journalist", "explorer", "botanist", "geologist"
]
Animal = Literal["lion", "elephant", "buffalo", "hippo", "crocodile"]
ROLE_NAMES: dict[Role, str] = {
    "askari": "Askaris",
    "sergeant": "Sergeant",
    "bearer": "Bearers",
    "chief": "Bearer chief",
    "guide": "Guides",
    "boer": "Boers",
    "mercenary": "Mercenaries",
    "arab": "Arab askaris",
}

# An id goes back exactly as it came, so it is neither trimmed nor folded.
_Id = Annotated[
    str, Field(min_length=1, max_length=200), BeforeValidator(lambda id: str(id) if type(id) is int else id)
]
_Condition = Annotated[Literal["fit", "wounded"], one_of("condition", ("fit", "wounded"))]
_Weapon = Annotated[str, BeforeValidator(lambda name: _known_weapon(str(name)))]
_Marcher = Annotated[MarchRole, one_of("role", get_args(MarchRole))]
_Level = Annotated[Whole, Field(ge=0, le=20)]
_Change = Annotated[Whole, Field(ge=-3, le=3)]
PERSONAL_TRAITS = (
    *("marksman", "hunter", "tracker", "watchful", "stealthy", "ambusher", "jungle-craft", "shield"),
    *("impetuous", "elusive", "oath-bound", "loyal", "steadying", "bodyguard", "orator", "tactician"),
)
_Traits = Annotated[list[Annotated[str, one_of("trait", PERSONAL_TRAITS)]], Field(max_length=20)]


def _known_weapon(name: str) -> str:
    if fold(name) not in (known := [UNARMED, *shipped_catalogue().weapons]):
        raise unknown_weapon(name, known)
    return fold(name)


class Attributes(FileModel):
    """More or fewer than the role's profile has."""

    ap: _Change = 0
    s: _Change = 0
    ag: _Change = 0
    m: _Change = 0
    rs: _Change = 0


class Talents(FileModel):
    hunter: _Level = 0
    soldier: _Level = 0
    botanist: _Level = 0
    doctor: _Level = 0
    geologist: _Level = 0
    luck: _Level = 0
    know: _Level = 0


class Explorer(FileModel):
    id: _Id = "explorer"
    name: Label = "Explorer"
    sex: Annotated[Literal["gentleman", "lady"], one_of("sex", ("gentleman", "lady"))] = "gentleman"
    speciality: Annotated[Speciality, one_of("speciality", get_args(Speciality))] = "explorer"
    leadership: Annotated[Whole, Field(ge=2, le=6)] = 3
    talents: Talents = Talents()
    condition: _Condition = "fit"
    weapon: _Weapon | None = None
    mounted: bool = False
    attributes: Attributes = Attributes()
    traits: _Traits = Field(default_factory=list)
    held: bool = False  # a prisoner, in a rescue


class Follower(FileModel):
    role: Annotated[Role, one_of("role", get_args(Role))]
    id: _Id | None = None
    count: Annotated[Whole, Field(ge=0, le=MOST_PEOPLE)] | None = None
    name: Label | None = None
    condition: _Condition = "fit"
    weapon: _Weapon | None = None
    mounted: bool = False
    called: Label | None = None  # a name that does not earn a figure of its own in a large party
    attributes: Attributes = Attributes()
    traits: _Traits = Field(default_factory=list)
    held: bool = False  # a prisoner, in a rescue
    character: bool = False  # a henchman who is fielded as a character
    example: bool = False  # a henchman whose group has his traits and attributes

    @model_validator(mode="after")
    def _one_or_many(self) -> Self:
        if self.id is None and self.count is None:
            raise BadInput("a follower needs an id, or a count.")
        if self.id is not None and self.count not in (None, 1):
            raise BadInput("a follower has an id or a count, not both.")
        if self.called and (self.name or self.count not in (None, 1)):
            raise BadInput("`called` is for one person, who then has no `name`.")
        if (self.character or self.example) and self.count not in (None, 1):
            raise BadInput(f"`{'character' if self.character else 'example'}` is for one person.")
        return self


class Opposition(FileModel):
    name: Label | None = None
    warriors: Annotated[Whole, Field(ge=1, le=MOST_PEOPLE)] | None = None
    animal: Annotated[Animal, one_of("animal", get_args(Animal))] | None = None
    count: Annotated[Whole, Field(ge=1, le=MOST_PEOPLE)] | None = None
    force: Annotated[str, Field(min_length=1, max_length=500)] | None = None
    mounted: bool = False
    way: Annotated[Way, one_of("way of fighting", get_args(Way))] | None = None
    leader: Label | None = None
    wants: Annotated[Want, one_of("want", get_args(Want))] | None = None
    temperament: TemperamentName | None = None

    @property
    def heads(self) -> int:
        """0 for a named force, which brings its own numbers."""
        return self.count or 1 if self.animal else self.warriors or 0


class March(FileModel):
    """How a column sets out, by role. With `scouts` left out, a guide scouts if there is one."""

    order: Annotated[list[_Marcher], Field(max_length=100)] = Field(default_factory=list)
    scouts: Annotated[list[_Marcher], Field(max_length=100)] | None = None


class Ground(FileModel):
    """What the map says of the place. What is left out is as the terrain and the seed have it."""

    hills: bool | None = None
    village: bool | None = None
    high_ground: Annotated[Party, one_of("side", get_args(Party))] | None = None
    fence: bool = True


@dataclass(frozen=True)
class Person:
    id: str
    role: Role
    name: str | None
    weapon: str | None
    wounded: bool
    mounted: bool
    called: str = ""  # the follower's `name`, or else its `called`
    attributes: Attributes = field(default_factory=Attributes)
    traits: tuple[str, ...] = ()
    held: bool = False
    character: bool = False
    example: bool = False

    @property
    def is_armed(self) -> bool:
        return self.weapon != UNARMED if self.weapon else self.role not in ("bearer", "chief")


class Encounter(FileModel):
    format: Annotated[Literal["skirmish-encounter"], one_of("format", (FORMAT,))]
    version: Annotated[Whole, readable_version(1)]
    id: _Id
    kind: Annotated[Kind, one_of("kind of encounter", get_args(Kind))]
    terrain: Annotated[Region, one_of("terrain", REGIONS)]
    river: bool = False
    ground: Ground = Ground()
    explorer: Explorer
    followers: Annotated[list[Follower], Field(max_length=MOST_PEOPLE)] = Field(default_factory=list)
    stores: dict[str, Annotated[Whole, Field(ge=0, le=10_000_000)]] = Field(default_factory=dict)
    canoes: Annotated[Whole, Field(ge=0, le=MOST_PEOPLE)] | None = None
    pack_animals: Annotated[Whole, Field(ge=0, le=3 * MOST_PEOPLE)] = 0
    surprise: Annotated[Readiness, one_of("surprise", get_args(Readiness))] | None = None
    march: March = March()
    opposition: Opposition
    table: ClubTable | None = None
    meta: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        heads = sum(1 if follower.count is None else follower.count for follower in self.followers)
        if heads > MOST_PEOPLE:
            raise BadInput(f"followers: there are {heads}, and the limit is {MOST_PEOPLE}.")
        ids = Counter([self.explorer.id, *(person.id for person in self.people())])
        for id, count in ids.items():
            if count > 1:
                raise BadInput(f'followers: duplicate id "{shorten(id)}". Everyone needs an id of their own.')
        foes = self.opposition
        if self.kind == "animal" and (foes.animal is None or foes.warriors or foes.force):
            raise BadInput('opposition: an animal encounter has, say, {"animal": "lion", "count": 2}.')
        if self.kind != "animal" and (bool(foes.warriors) == bool(foes.force) or foes.animal or foes.count):
            raise BadInput(
                'opposition: give either {"warriors": 20} or a named force, as {"force": "mirror"}.'
            )
        if foes.mounted and not foes.warriors:
            raise BadInput(
                "opposition: only warriors can be mounted here. A force's own profiles say who rides."
            )
        if (foes.way or foes.leader) and not foes.warriors:
            raise BadInput("opposition: only warriors have a `way` or a `leader`.")
        if foes.temperament and foes.animal:
            raise BadInput("opposition: an animal follows its instincts, and has no `temperament`.")
        if foes.wants and self.kind != "ambush":
            raise BadInput('opposition: only in an "ambush" is there a choice of what it `wants`.')
        has_a_camp = self.kind == "camp-attack" or (self.kind == "rescue" and self.ground.village is False)
        if not (self.ground.fence or has_a_camp):
            raise BadInput(
                "ground: only a camp can be without its `fence`: in a camp-attack, "
                'or a rescue with "village": false.'
            )
        return self

    @model_validator(mode="after")
    def _prisoners_suit_the_fight(self) -> Self:
        people, is_rescue = self.people(), self.kind == "rescue"
        if not self.explorer.held:
            if any(person.held for person in people) != is_rescue:
                raise BadInput(
                    'followers: a rescue needs somebody with "held": true, and no other fight has any.'
                )
        elif not is_rescue:
            raise BadInput('explorer: only in a "rescue" can the explorer be `held`.')
        elif not any(person.is_armed and not (person.held or person.wounded) for person in people):
            raise BadInput(
                "followers: the explorer is held, and no armed follower is fit to go to the rescue."
            )
        return self

    @model_validator(mode="after")
    def _can_march(self) -> Self:
        if self.march == March():
            return self
        if self.kind in ("charge", "camp-attack", "rescue"):
            raise BadInput(f"march: the expedition is not a column in a {self.kind}, so leave this out.")
        roles = {"explorer", *(person.role for person in self.people())}
        for key, named in (("order", self.march.order), ("scouts", self.march.scouts or [])):
            if missing := [role for role in named if role not in roles]:
                raise BadInput(f'march: {key}: nobody in the expedition has the role "{missing[0]}".')
        return self

    def people(self) -> list[Person]:
        """One `Person` for each follower. Generated ids are numbered consecutively within each role."""
        numbered, people = Counter[str](), []
        for follower in self.followers:
            ids = [follower.id] if follower.id is not None else []
            for _ in range(0 if ids else follower.count or 0):
                numbered[follower.role] += 1
                ids.append(f"{follower.role}-{numbered[follower.role]}")
            name, wounded = follower.name if len(ids) == 1 else None, follower.condition == "wounded"
            own = (name or follower.called or "", follower.attributes, tuple(follower.traits))
            marks = (follower.held, follower.character, follower.example)
            people += [
                Person(id, follower.role, name, follower.weapon, wounded, follower.mounted, *own, *marks)
                for id in ids
            ]
        return people

    def digest(self) -> str:
        """A hash that ignores the file's layout, and whether it spelt out any defaults."""
        text = json.dumps(self.model_dump(exclude_defaults=True), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()


def check_encounter(document: dict[str, Any]) -> Encounter:
    # Check the format and version first, since other errors mean nothing if those are wrong.
    head = {fold(key): value for key, value in document.items() if fold(key) in ("format", "version")}
    check(_Head, {key: 1 if key == "version" else value for key, value in head.items()})  # format first
    check(_Head, head)
    return check(Encounter, without_codes(document))  # it may come from a program, and not from a file


class _Head(FileModel):
    format: Annotated[str, one_of("format", (FORMAT,))]
    version: Annotated[Whole, readable_version(1)]


def sample_encounters() -> dict[str, Path]:
    return files_in(shipped("scenarios", "encounters"), ".json")


def read_encounter(name: str) -> Encounter:
    if name == "-":
        with within("standard input"):
            return check_encounter(parse_json(read_standard_input()))
    path = find_file("encounter", name, sample_encounters())
    document = read_json(path)
    with within(path):
        return check_encounter(document)
