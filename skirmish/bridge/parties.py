"""The parties of people who play the expedition on cardboard, and the encounters that they send."""

import uuid
from collections import Counter
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, model_validator

from skirmish.battle.engine.terms import Fate
from skirmish.battle.records.captives import FREE
from skirmish.bridge.contract import check_outcome
from skirmish.bridge.encounter import MOST_PEOPLE, Animal, Encounter, Kind, Want, Way, check_encounter
from skirmish.bridge.outcome import Outcome, read_outcome
from skirmish.bridge.party_sheet import ROLES, STATES, Lost, Named, PartySheet, State
from skirmish.files.errors import BadInput
from skirmish.files.models import Label, Whole
from skirmish.table.layout import Region

FORMAT = "skirmish-parties"
_STATE_AFTER: dict[Fate, State] = {"fit": "fit", "wounded": "wounded", "captured": "held"}


class FightSettings(BaseModel):
    kind: Kind = "ambush"
    terrain: Region = "jungle"
    river: bool = False
    mounted: bool = False  # the whole party
    warriors: Annotated[Whole, Field(ge=0, le=MOST_PEOPLE)] = 20
    way: Way | None = None  # None for the usual way in that country
    leader: Label | None = None
    wants: Want | None = None  # in an ambush; None to leave it to chance
    animal: Animal = "lion"
    animals: Annotated[Whole, Field(ge=0, le=MOST_PEOPLE)] = 1

    @property
    def counted(self) -> str:
        """The name of the field that holds the enemy's numbers."""
        return "animals" if self.kind == "animal" else "warriors"

    def after(self, outcome: Outcome) -> "FightSettings":
        """The settings for the next fight, without the enemy's dead, captured and fled."""
        gone = sum(count for fate, count in outcome["opposition"].items() if fate not in FREE)
        leader = self.leader if outcome.get("opposition_leader", "fit") in FREE else None
        return self.model_copy(update={self.counted: getattr(self, self.counted) - gone, "leader": leader})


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
    sheet: PartySheet = PartySheet()
    fight: FightSettings = FightSettings()
    unread: Fought | None = None
    before: PartySheet | None = None  # the sheet before the last update, for undo
    fight_before: FightSettings | None = None
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)  # identifies it across open copies

    def document(self) -> dict[str, Any]:
        sheet, fight = self.sheet, self.fight
        keys = {"warriors", "way", "leader", *["wants"] * (fight.kind == "ambush")}
        foes = (
            {"animal": fight.animal, "count": fight.animals}
            if fight.kind == "animal"
            else fight.model_dump(include=keys, exclude_none=True)
        )
        return {
            "format": "skirmish-encounter",
            "version": 1,
            "id": f"{self.name}, fight {sheet.fights + 1}",
            **fight.model_dump(include={"kind", "terrain", "river"}),
            "explorer": sheet.explorer.model_dump() | {"mounted": fight.mounted},
            "followers": self._followers(),
            "stores": {name: count for name, count in sheet.stores.items() if count},
            **sheet.model_dump(include={"pack_animals", "canoes"}, exclude_defaults=True),
            "opposition": foes,
        }

    def _followers(self) -> list[dict[str, Any]]:
        """The named come first, since in a fight with miniatures the last figures are the first to fall."""
        sheet, fight = self.sheet, self.fight
        ways: dict[State, dict[str, Any]] = {
            "fit": {"condition": "fit", "mounted": fight.mounted},
            "wounded": {"condition": "wounded", "mounted": fight.mounted},
        }
        if fight.kind == "rescue":
            ways["held"] = {"held": True}
        named = [
            {"id": _id_of(number), "called": one.name, **ways[one.state]}
            | one.model_dump(mode="json", include={"role", "attributes", "traits"}, exclude_defaults=True)
            for number, one in enumerate(sheet.named)
            if one.state in ways
        ]
        return named + [
            {"role": role, "count": count, **way}
            for state, way in ways.items()
            for role in ROLES
            if (count := sheet.nameless(role, state))
        ]

    def encounter(self) -> Encounter:
        """The party's next encounter. Raises `BadInput`, worded for the player, if it cannot be fought."""
        sheet, name = self.sheet, self.sheet.explorer.name
        if sheet.explorer_is == "dead":
            raise BadInput(f"{name} is dead. Roll a successor, or type one in.")
        if sheet.explorer_is == "captured":
            raise BadInput(f"{name} is a prisoner. Press Freed, or roll a successor, or type one in.")
        if self.fight.kind == "rescue" and not any(sheet.held.values()):
            raise BadInput("There is nobody to rescue. Choose another fight, or count them under Prisoners.")
        if not getattr(self.fight, self.fight.counted):
            raise BadInput(
                f"None of those {self.fight.counted} are left. Type in how many there are this time."
            )
        return check_encounter(self.document())

    def after(self, outcome: Any) -> PartySheet:
        """The sheet after an outcome. Refuses another fight's outcome, or one already applied."""
        document, sheet = self.document(), self.sheet
        if self.unread and str(self.unread.encounter.get("id")).endswith(f", fight {sheet.fights + 1}"):
            document["id"] = self.unread.encounter["id"]  # the party may have been renamed since
        encounter = check_encounter(document)
        checked = check_outcome(encounter, outcome)
        heads = Counter((one.role, _STATE_AFTER.get(checked["fates"][one.id])) for one in encounter.people())
        if encounter.kind != "rescue":
            heads.update({(role, "held"): count for role, count in sheet.held.items()})
        fit, wounded, held = ({role: heads[role, state] for role in ROLES} for state in STATES)
        named, dead = _named_after(sheet, checked)
        explorer, fate = sheet.explorer, checked["fates"][sheet.explorer.id]
        talents = explorer.talents.model_copy(update={"luck": explorer.talents.luck - checked["luck_spent"]})
        condition = "wounded" if fate == "wounded" else explorer.condition
        record = sheet.explorer_record.after(_wounds_dealt(checked, explorer.id))
        if fate == "dead":
            dead.insert(0, Lost(name=explorer.name, role="explorer", record=record, fight=sheet.fights + 1))
        return PartySheet(
            explorer=explorer.model_copy(update={"talents": talents, "condition": condition}),
            explorer_is=fate if fate == "dead" or fate == "captured" else None,
            explorer_record=record,
            fit=fit,
            wounded=wounded,
            held=held,
            named=named,
            roll=[*sheet.roll, *dead],
            stores={
                name: count - checked["stores_lost"].get(name, 0) for name, count in sheet.stores.items()
            },
            pack_animals=sheet.pack_animals - checked.get("pack_animals_lost", 0),
            canoes=None if sheet.canoes is None else sheet.canoes - checked.get("canoes_lost", 0),
            fights=sheet.fights + 1,
        )

    def update(self, outcome: Any) -> None:
        self.sheet, self.before, self.unread = self.after(outcome), self.sheet, None
        self.fight, self.fight_before = self.fight.after(read_outcome(outcome)), self.fight

    def undo(self) -> None:
        if self.before:
            self.sheet, self.before = self.before, None
            self.fight, self.fight_before = self.fight_before or self.fight, None


def _id_of(number: int) -> str:
    return f"named-{number + 1}"


def _wounds_dealt(outcome: Outcome, id: str) -> int:
    return outcome.get("deeds", {}).get(id, {}).get("wounds", 0)


def _named_after(sheet: PartySheet, outcome: Outcome) -> tuple[list[Named], list[Lost]]:
    """The named people who remain in the party, and the dead. Those who fled have deserted."""
    named, dead = list[Named](), list[Lost]()
    for number, one in enumerate(sheet.named):
        id = _id_of(number)
        fate = outcome["fates"].get(id, "captured")  # a prisoner is sent only to a rescue
        record = one.record if one.state == "held" else one.record.after(_wounds_dealt(outcome, id))
        if fate in _STATE_AFTER:
            named.append(one.model_copy(update={"state": _STATE_AFTER[fate], "record": record}))
        elif fate == "dead":
            dead.append(Lost(name=one.name, role=one.role, record=record, fight=sheet.fights + 1))
    return named, dead
