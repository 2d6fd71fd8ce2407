"""The parties of people who play the expedition on cardboard, kept as head counts."""

import uuid
from collections import Counter
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, Field, model_validator

from skirmish.bridge.contract import check_outcome
from skirmish.bridge.encounter import MOST_PEOPLE, Animal, Encounter, Explorer, Kind, Role, check_encounter
from skirmish.bridge.outcome import read_outcome
from skirmish.files.errors import BadInput
from skirmish.files.models import Label, Whole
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
    mounted: bool = False  # the whole party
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
            "explorer": sheet.explorer.model_dump() | {"mounted": fight.mounted},
            "followers": [
                {"role": role, "count": heads[role], "condition": condition, "mounted": fight.mounted}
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
