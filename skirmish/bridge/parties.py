"""The parties of people who play the expedition on cardboard, kept as head counts."""

import json
import uuid
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, Field, PrivateAttr, model_validator

from skirmish.bridge.encounter import MOST_PEOPLE, Animal, Encounter, Explorer, Kind, Role, check_encounter
from skirmish.bridge.merging import merged
from skirmish.bridge.outcome import check_outcome, read_outcome
from skirmish.files.errors import BadInput, within
from skirmish.files.folders import user_folder
from skirmish.files.locks import our_turn
from skirmish.files.models import Label, Whole, check, readable_version
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, replace_file, write_file
from skirmish.table.layout import Region

FORMAT = "skirmish-parties"
ROLES: tuple[Role, ...] = get_args(Role)
_Heads = dict[Role, Annotated[Whole, Field(ge=0, le=MOST_PEOPLE)]]


class Sheet(BaseModel):
    """What a fight can change."""

    explorer: Explorer = Explorer()
    fit: _Heads = {"askari": 8, "bearer": 10}
    wounded: _Heads = {}
    stores: dict[str, Annotated[Whole, Field(ge=0)]] = {"rations": 0, "gifts": 0}
    fights: Whole = 0


class Fight(BaseModel):
    kind: Kind = "ambush"
    terrain: Region = "jungle"
    river: bool = False
    warriors: Annotated[Whole, Field(ge=0, le=MOST_PEOPLE)] = 20
    animal: Animal = "lion"
    animals: Annotated[Whole, Field(ge=0, le=MOST_PEOPLE)] = 1


class Fought(BaseModel):
    """Kept from the moment that the battle ends until the player has read the report."""

    encounter: dict[str, Any]
    outcome: dict[str, Any]

    @model_validator(mode="after")
    def _can_be_reported(self) -> Self:
        encounter, outcome = check_encounter(self.encounter), read_outcome(self.outcome)
        if not outcome["fates"].keys() >= {encounter.explorer.id, *(one.id for one in encounter.people())}:
            raise BadInput("somebody in the last fight has no fate.")
        return self


class Party(BaseModel):
    name: Label
    sheet: Sheet = Sheet()
    fight: Fight = Fight()
    unread: Fought | None = None
    before: Sheet | None = None  # the last update, for undoing it
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)  # by which two open copies know it

    def document(self) -> dict[str, Any]:
        sheet, fight = self.sheet, self.fight
        foes = (
            {"animal": fight.animal, "count": fight.animals}
            if fight.kind == "animal"
            else {"warriors": fight.warriors}
        )
        return {
            "format": "skirmish-encounter",
            "version": 1,
            "id": f"{self.name}, fight {sheet.fights + 1}",
            **fight.model_dump(include={"kind", "terrain", "river"}),
            "explorer": sheet.explorer.model_dump(),
            "followers": [
                {"role": role, "count": heads[role], "condition": condition}
                for condition, heads in (("fit", sheet.fit), ("wounded", sheet.wounded))
                for role in ROLES
                if heads.get(role)
            ],
            "stores": {name: count for name, count in sheet.stores.items() if count},
            "opposition": foes,
        }

    def encounter(self) -> Encounter:
        return check_encounter(self.document())

    def after(self, outcome: Any) -> Sheet:
        """Refuses the outcome of any other fight, which includes one that has been applied already."""
        document, sheet = self.document(), self.sheet
        if self.unread and str(self.unread.encounter.get("id")).endswith(f", fight {sheet.fights + 1}"):
            document["id"] = self.unread.encounter["id"]  # the party may have been renamed since
        encounter = check_encounter(document)
        checked = check_outcome(encounter, outcome)
        fates = Counter((person.role, checked["fates"][person.id]) for person in encounter.people())
        explorer = sheet.explorer
        talents = explorer.talents.model_copy(update={"luck": explorer.talents.luck - checked["luck_spent"]})
        condition = "wounded" if checked["fates"][explorer.id] == "wounded" else explorer.condition
        return Sheet(
            explorer=explorer.model_copy(update={"talents": talents, "condition": condition}),
            fit={role: fates[role, "fit"] for role in ROLES},
            wounded={role: fates[role, "wounded"] for role in ROLES},
            stores={
                name: count - checked["stores_lost"].get(name, 0) for name, count in sheet.stores.items()
            },
            fights=sheet.fights + 1,
        )

    def update(self, outcome: Any) -> None:
        self.sheet, self.before, self.unread = self.after(outcome), self.sheet, None

    def undo(self) -> None:
        if self.before:
            self.sheet, self.before = self.before, None


class PartyBook(BaseModel):
    format: Literal["skirmish-parties"] = "skirmish-parties"
    version: Annotated[Whole, readable_version(1)] = 1
    parties: Annotated[list[Party], Field(min_length=1)] = [
        Party(name="First expedition", id="First expedition")
    ]
    open: Whole = 0
    _seen: list[Party] = PrivateAttr(default_factory=list)  # as they were last read or written

    @staticmethod
    def path() -> Path:
        return user_folder() / "parties.json"

    @classmethod
    def load(cls) -> "PartyBook":
        book = cls._read() if cls.path().exists() else cls()
        book._take_as_seen()
        return book

    @classmethod
    def _read(cls) -> "PartyBook":
        document = read_json(cls.path())
        with within(cls.path()):
            book = check(cls, document)
        # A party from an earlier release, or copied by hand, must get the same id in every open copy.
        ids = set[str]()
        for party in book.parties:
            if "id" not in party.model_fields_set:
                party.id = party.name
            while party.id in ids:
                party.id += "+"
            ids.add(party.id)
        return book

    def _take_as_seen(self) -> None:
        self._seen = [party.model_copy(deep=True) for party in self.parties]

    @property
    def party(self) -> Party:
        return self.parties[self.open % len(self.parties)]

    def save(self) -> list[str]:
        """Takes in what other open copies have saved. Gives anything that the player must be told."""
        make_folder(user_folder())
        with our_turn():
            try:
                theirs, is_sound = self._read().parties if self.path().exists() else self._seen, True
            except BadInput:
                theirs, is_sound = self._seen, False
            party = self.party
            self.parties, notes = merged(self._seen, self.parties, theirs)
            self.open = next((k for k, other in enumerate(self.parties) if other is party), 0)
            # Should the write fail, the next one must not take their changes for ours.
            self._seen = [other.model_copy(deep=True) for other in theirs]
            text = json.dumps(self.model_dump(), indent=1)
            if is_sound:
                write_file(self.path(), text)
            elif copy := replace_file(self.path(), text, "parties", keep=True):
                notes.append(f"{self.path().name} could not be read, and is kept as {copy.name}.")
        self._take_as_seen()
        return notes
