"""A party's people and stores. Named people are included in the head counts."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from skirmish.bridge.encounter import MOST_PEOPLE, PERSONAL_TRAITS, Attributes, Explorer, MarchRole, Role
from skirmish.files.errors import BadInput
from skirmish.files.models import Label, Whole, one_of
from skirmish.wording import counted

State = Literal["fit", "wounded", "held"]
Loss = Literal["dead", "captured"]
ROLES: tuple[Role, ...] = get_args(Role)
STATES: tuple[State, ...] = get_args(State)
_Count = Annotated[Whole, Field(ge=0)]
_Heads = dict[Role, _Count]  # prisoners mount up from fight to fight, so the limit is left to the encounter
_ONE = {"boer": "Boer", "arab": "Arab askari", "chief": "bearer chief"}


def role_in_words(role: MarchRole) -> str:
    return _ONE.get(role, role)


def heads_in_words(count: int, role: Role, state: State) -> str:
    many = "mercenaries" if role == "mercenary" else f"{role_in_words(role)}s"
    kind = "captive" if state == "held" else state
    return counted(count, f"{kind} {role_in_words(role)}", f"{kind} {many}")


class _Fixed(BaseModel):
    """It is replaced and not changed, so the sheet that is kept for an undo can share it."""

    model_config = ConfigDict(frozen=True)


class Record(_Fixed):
    fights: _Count = 0
    wounds: _Count = 0  # dealt

    def after(self, wounds: int) -> "Record":
        return Record(fights=self.fights + 1, wounds=self.wounds + wounds)

    def __str__(self) -> str:
        return f"{counted(self.fights, 'fight')}, {counted(self.wounds, 'wound')} dealt"


class Named(_Fixed):
    name: Label
    role: Role
    state: State = "fit"
    attributes: Attributes = Attributes()
    traits: list[Annotated[str, one_of("trait", PERSONAL_TRAITS)]] = []
    record: Record = Record()


class Lost(_Fixed):
    """A line on the roll of the dead."""

    name: Label
    role: MarchRole
    record: Record = Record()
    fight: _Count | None = None  # its number, if it was in one
    fate: Loss = "dead"  # an explorer who is given up as a prisoner is remembered too


class PartySheet(BaseModel):
    """What a fight can change."""

    explorer: Explorer = Explorer()
    explorer_is: Loss | None = None
    explorer_record: Record = Record()
    fit: _Heads = {"askari": 8, "bearer": 10}
    wounded: _Heads = {}
    held: _Heads = {}
    named: list[Named] = []
    roll: list[Lost] = []
    stores: dict[str, _Count] = {"rations": 0, "gifts": 0}
    pack_animals: Annotated[Whole, Field(ge=0, le=3 * MOST_PEOPLE)] = 0
    canoes: Annotated[Whole, Field(ge=0, le=MOST_PEOPLE)] | None = None  # None means room for everyone
    fights: Whole = 0

    @model_validator(mode="after")
    def _the_named_are_counted(self) -> Self:
        for role, state in dict.fromkeys((one.role, one.state) for one in self.named):
            if self.nameless(role, state) < 0:
                names = heads_in_words(self.with_names(role, state), role, state)
                raise BadInput(f"it names {names}, but counts {self.count(role, state)}.")
        return self

    def heads(self, state: State) -> dict[Role, int]:
        return {"fit": self.fit, "wounded": self.wounded, "held": self.held}[state]

    def count(self, role: Role, state: State) -> int:
        return self.heads(state).get(role, 0)

    def with_names(self, role: Role, state: State) -> int:
        return sum(one.role == role and one.state == state for one in self.named)

    def nameless(self, role: Role, state: State) -> int:
        return self.count(role, state) - self.with_names(role, state)

    def name_one(self, person: Named, is_new: bool = False) -> None:
        """Names someone already counted, or adds a person if `is_new` or if nobody is left unnamed."""
        if is_new or not self.nameless(person.role, person.state):
            self._add(person, 1)
        self.named.append(person)

    def change(self, number: int, key: str, value: object) -> None:
        """Sets a field of a named person, updating the head counts if the role or state changes."""
        self._add(self.named[number], -1)
        self.named[number] = self.named[number].model_copy(update={key: value})
        self._add(self.named[number], 1)

    def strike_off(self, number: int, has_died: bool) -> None:
        person = self.named.pop(number)
        self._add(person, -1)
        if has_died:
            self.roll.append(Lost(name=person.name, role=person.role, record=person.record))

    def free_the_prisoners(self) -> None:
        for role, count in self.held.items():
            self.fit[role] = self.count(role, "fit") + count
        self.held = {}
        self.named = [
            one.model_copy(update={"state": "fit"}) if one.state == "held" else one for one in self.named
        ]

    def hand_over(self, successor: Explorer) -> None:
        if self.explorer_is == "captured":
            name, record = self.explorer.name, self.explorer_record
            self.roll.append(Lost(name=name, role="explorer", record=record, fate="captured"))
        self.explorer, self.explorer_is, self.explorer_record = successor, None, Record()

    def _add(self, person: Named, heads: int) -> None:
        self.heads(person.state)[person.role] = self.count(person.role, person.state) + heads
