"""The parties of people who play the expedition on cardboard, kept as head counts."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, Field

from skirmish.bridge.encounter import MOST_PEOPLE, Animal, Encounter, Explorer, Kind, Role, check_encounter
from skirmish.bridge.outcome import check_outcome
from skirmish.files.errors import within
from skirmish.files.folders import user_folder
from skirmish.files.models import Label, Whole, check, readable_version
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, write_file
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


class Party(BaseModel):
    name: Label
    sheet: Sheet = Sheet()
    fight: Fight = Fight()
    unread: Fought | None = None
    before: Sheet | None = None  # the last update, for undoing it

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
        encounter, sheet = self.encounter(), self.sheet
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
    parties: Annotated[list[Party], Field(min_length=1)] = [Party(name="First expedition")]
    open: Whole = 0

    @staticmethod
    def path() -> Path:
        return user_folder() / "parties.json"

    @classmethod
    def load(cls) -> "PartyBook":
        if not cls.path().exists():
            return cls()
        document = read_json(cls.path())
        with within(cls.path()):
            return check(cls, document)

    @property
    def party(self) -> Party:
        return self.parties[self.open % len(self.parties)]

    def save(self) -> None:
        make_folder(user_folder())
        write_file(self.path(), json.dumps(self.model_dump(), indent=1))
