"""The profile editor's dialogs for abilities: those that a profile has, and the numbers of one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from skirmish.army import equipping
from skirmish.army.abilities import ability_in
from skirmish.army.ability import KINDS, Ability, ForFriends, NumberField
from skirmish.army.bonuses import ROLLS, ROLLS_AND_AP, Bonus
from skirmish.army.conditions import CONDITIONS, condition_words, reverse
from skirmish.army.entries import MOST_ITEMS, weapon_fault
from skirmish.army.profiles import Profile, Trait, Weapon
from skirmish.dice.pools import signed
from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.errors import BadInput
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller
from skirmish.wording import capitalised

_Holder = Weapon | Trait | None
_DICE = {dice: signed(dice) for dice in (*range(1, 9), *range(-1, -5, -1))}
_WHEN = {"": "always", **{name: condition_words(name) for name in (*CONDITIONS, *map(reverse, CONDITIONS))}}


class Abilities:
    def __init__(self, app: App, rules: Rules, profile: Profile, keep: Callable[[Profile], object]) -> None:
        self._app, self._rules, self._profile, self._keep = app, rules, profile, keep
        self._scroller = Scroller()

    def show(self, profile: Profile | None = None) -> None:
        self._profile = profile or self._profile
        self._keep(self._profile)
        self._app.open(dialogs.sheet("Abilities", 760, self._fill))

    def _fill(self, page: Box) -> None:
        had = self._profile.abilities
        more = [("Add an ability…", self._choose)] if len(had) < MOST_ITEMS else []
        dialogs.answer_row(self._app, page, [("Done", None), *more])
        if not had:
            page.paragraph("It has none. They are for horsemen, guns, officers and slow weapons.", 17, gap=8)
        for row, (item, ability) in self._scroller.shown(page, had, at_most=8):
            without = equipping.changed(self._profile, item, ability, None, self._rules)
            change = Button("Change…", partial(self._edit, ability, item, ability))
            row.take_right(180, gap=8).buttons(change, Button("Remove", partial(self.show, without)), size=15)
            holder = capitalised(item.title) if isinstance(item, Weapon) else "The unit"
            row.take_left(130).label(holder, 16, FADED)
            row.label(capitalised(ability), 17, style="bold").tip(ability.about)

    def _choose(self) -> None:
        guns = self._profile.ranged_weapons
        samples = [kind() for kind in sorted(KINDS, key=lambda kind: kind.title)]

        def add(ability: Ability) -> None:
            if ability.of_shots and not guns:
                words = "That is for a weapon that shoots, so add one first."
                dialogs.tell(self._app, capitalised(ability.title), words, ("Close", self.show))
            else:
                self._edit(ability, guns[0] if ability.of_shots else None, None)

        titles = {ability: capitalised(ability.title) for ability in samples}
        notes = {
            ability: (ability.about or f"Such as {ability}.").split(", and ")[0].split(". ")[0]
            for ability in samples
        }
        dialogs.pick_one(self._app, "Add an ability", titles, add, notes, self.show)

    def _edit(self, ability: Ability, holder: _Holder, old: Ability | None) -> None:
        def keep(ability: Ability, holder: _Holder) -> None:
            if old and holder:
                self.show(equipping.changed(self._profile, holder, old, ability, self._rules))
            else:
                self.show(equipping.given(self._profile, ability, holder, self._rules))

        weapons = self._profile.ranged_weapons if ability.of_shots else self._profile.weapons
        holders: dict[_Holder, str] = {} if ability.of_shots else {None: "The unit"}
        if ability.of_shots or not ability.in_play:
            holders |= {weapon: capitalised(weapon.title) for weapon in weapons}
        _Numbers(self._app, ability, holder, {} if old else holders, keep, self.show).show()


@dataclass
class _Numbers:
    _app: App
    _ability: Ability
    _holder: _Holder
    _holders: dict[_Holder, str]
    _keep: Callable[[Ability, _Holder], None]
    _back: Callable[[], None]

    def show(self) -> None:
        self._app.open(dialogs.sheet(capitalised(self._ability.title), 560, self._fill))

    def _set(self, name: str, value: Any) -> None:
        self._ability = replace(self._ability, **{name: value})

    def _fault(self) -> str:
        try:
            for name, field in self._ability.numbers.items():
                field.checked(getattr(self._ability, name))
            ability_in(str(self._ability))
        except BadInput as error:
            return capitalised(error)
        holder = self._holder
        return capitalised(weapon_fault(holder.range, [self._ability])) if isinstance(holder, Weapon) else ""

    def _fill(self, page: Box) -> None:
        ability, fault = self._ability, self._fault()
        keep = Button("Keep it", partial(self._keep, ability, self._holder), barred=fault, chosen=True)
        page.take_bottom(36, gap=10).buttons(keep, Button("Cancel", self._back), gap=10, size=17)
        if len(self._holders) > 1:
            pick = partial(setattr, self, "_holder")
            self._chooser(page, "It belongs to", self._holders, self._holder, pick)
        if isinstance(bonus := getattr(ability, "bonus", None), Bonus):
            self._bonus(page, bonus)
        for name, field in ability.numbers.items():
            self._figure(page.row(gap=7).labelled(capitalised(field.label), 190), name, field)
        price = f"Its Colonial price is {ability.points}."
        words = f"{capitalised(ability)}. {ability.about} {ability.advice} {price}"
        page.take_top(104).paragraph(fault or words, 16, BLOOD if fault else FADED)

    def _figure(self, box: Box, name: str, field: NumberField) -> None:
        value, change, fields = getattr(self._ability, name), partial(self._set, name), self._app.fields
        if isinstance(field.least, int):
            fields.number(box, field.label, value, field.least, int(field.most), change)
        else:
            fields.decimal(box, field.label, value, change)

    def _bonus(self, page: Box, bonus: Bonus) -> None:
        def change(name: str, value: Any) -> None:
            self._set("bonus", bonus._replace(**{name: value}))

        def condition(index: int, name: str) -> None:
            when = (*bonus.when[:index], name, *bonus.when[index + 1 :])
            change("when", tuple(dict.fromkeys(filter(None, when))))

        rolls = ROLLS_AND_AP if isinstance(self._ability, ForFriends) else ROLLS
        amounts, names = _DICE | {bonus.dice: signed(bonus.dice)}, {k: words[0] for k, words in rolls.items()}
        self._chooser(page, "How many", amounts, bonus.dice, partial(change, "dice"))
        self._chooser(page, "Of what", names, bonus.roll, partial(change, "roll"))
        for index, name in enumerate((*bonus.when, "")[:3] if bonus.roll in ROLLS or bonus.when else ()):
            label, options = ("And", _WHEN | {"": "nothing else"}) if index else ("When", _WHEN)
            self._chooser(page, label, options, name, partial(condition, index))

    def _chooser(
        self, page: Box, label: str, options: dict[Any, str], chosen: Any, pick: Callable[[Any], object]
    ) -> None:
        def picked(value: Any) -> None:
            pick(value)
            self.show()

        listed = partial(dialogs.pick_one, self._app, label, options, picked, back=self.show)
        box = page.row(gap=7).labelled(label, 190)
        dialogs.drop_button(box, options[chosen], listed)
