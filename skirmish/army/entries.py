"""The file schemas of a weapon, a trait and a profile."""

from typing import Annotated, Any, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from skirmish.army.abilities import ability_called
from skirmish.army.abilities.extra_dice import ExtraDice
from skirmish.army.ability import Ability
from skirmish.army.bonuses import AP, MOST_DICE, Bonus, roll_called
from skirmish.army.conditions import conditions_in
from skirmish.army.looks import FIGURE_LOOKS, WEAPON_LOOKS
from skirmish.army.phrases import split_outside_brackets
from skirmish.army.profiles import AbilityAsText, Kind, Slot
from skirmish.files.errors import BadInput, fold
from skirmish.files.models import FileModel, Label, Name, Number, Prose, Whole, fold_keys, one_of
from skirmish.rules.ruleset import TraitRules

MOST_ITEMS = 12
ONE_OR_MORE = BeforeValidator(lambda names: [names] if isinstance(names, str) else names)
_Attribute = Annotated[Whole, Field(ge=1, le=MOST_DICE)]
_Dice = Annotated[Whole, Field(ge=-MOST_DICE, le=MOST_DICE)]
_DICE_RULES = [fold(key) for key in TraitRules.model_fields if key.endswith("_dice")]
_Names = Annotated[list[Name], Field(max_length=MOST_ITEMS), ONE_OR_MORE]
_Conditions = Annotated[
    _Names, AfterValidator(lambda texts: [name for text in texts for name in conditions_in(text)])
]


class _Entry(FileModel):
    abilities: Annotated[list[AbilityAsText], Field(max_length=MOST_ITEMS)] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _with_ability_keys(cls, data: Any) -> Any:
        """An ability may be a key too, as in `blast = 3` or `mounted = true`."""
        if not isinstance(data, dict):
            return data
        data = fold_keys(data)
        said = data.get("abilities") or []
        phrases = split_outside_brackets(said, "[,;]") if isinstance(said, str) else said
        for key in [key for key in data if key not in cls.model_fields and ability_called(key)]:
            if (value := data.pop(key)) is not False and isinstance(phrases, list | tuple):
                phrases = [*phrases, key if value is True else f"{key} {value}"]
        return data | {"abilities": phrases} if phrases else data


class _Gear(_Entry):
    name: Name | None = None  # overrides the key, so that a file can have two items of one name
    roll: Annotated[str, AfterValidator(roll_called)] | None = None
    dice: _Dice = 0
    when: _Conditions = Field(default_factory=list)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.roll == AP:
            raise BadInput('AP go to a friend. Write abilities = "orders +2 AP within 6", or an aura.')
        has_dice = bool(self.dice or getattr(self, "dice_rule", ""))
        if bool(self.roll) != has_dice or (self.when and not self.roll):
            what = "trait" if isinstance(self, TraitEntry) else "weapon"
            raise BadInput(f"a {what} that adds dice needs both `roll` and `dice`.")
        return self

    @property
    def all_abilities(self) -> list[Ability]:
        """Its abilities, with its `roll` and `dice` as one more."""
        dice = [ExtraDice(Bonus(self.dice, self.roll, tuple(self.when)))] if self.roll and self.dice else []
        return [*self.abilities, *dice]


class WeaponEntry(_Gear):
    range: Annotated[Number, Field(gt=0, le=1000)] | None = None
    damage: Annotated[Whole, Field(ge=0, le=MOST_DICE)]
    accuracy: _Dice = 0
    sweep: Annotated[Whole, Field(ge=1, le=100)] = 1
    points: Annotated[Whole, Field(ge=0, le=10_000)]
    look: Annotated[str, one_of("weapon look", WEAPON_LOOKS)] = ""

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        if fault := weapon_fault(self.range, self.abilities):
            raise BadInput(fault)
        return self


def weapon_fault(reach: float | None, abilities: list[Ability]) -> str:
    for ability in abilities:
        if ability.of_shots and reach is None:
            return f'"{ability}" is for a weapon that shoots, and this has no range.'
        if reach is not None and ability.nearest >= reach:
            return f'its {ability} must be less than its range of {reach:g}".'
    return ""


class TraitEntry(_Gear):
    points: Annotated[Whole, Field(ge=-1000, le=10_000)]
    about: Prose = ""
    # The rule that supplies the number of dice, so that house rules can change it.
    dice_rule: Annotated[str, one_of("rule", _DICE_RULES)] = ""


class ProfileEntry(_Entry):
    name: Label = ""
    kind: Annotated[Kind, one_of("kind", get_args(Kind))]
    ap: Annotated[Whole, Field(ge=1, le=100)]
    s: _Attribute
    ag: _Attribute
    m: _Attribute
    rs: _Attribute
    ini: Whole | None = None
    vit: Annotated[Whole, Field(ge=1, le=200)] | None = None
    base: Annotated[Number, Field(ge=0.25, le=6)] | None = None
    weapons: _Names = Field(default_factory=list)
    traits: _Names = Field(default_factory=list)
    slot: Annotated[Slot, one_of("slot", get_args(Slot))] | None = None
    look: Annotated[str, one_of("look", FIGURE_LOOKS)] = ""
    about: Prose = ""
    adjustment: Annotated[Whole, Field(ge=-10_000, le=10_000)] = 0
    points: Annotated[Number, Field(ge=0.01, le=100_000)] | None = None
    faction: Label = ""
    figures: Annotated[Whole, Field(ge=1, le=1000)] | None = None  # in the unit that the lab prices
