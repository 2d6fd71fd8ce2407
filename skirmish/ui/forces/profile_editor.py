"""One profile: its dice, weapons and traits, with Ini, Vit and the price worked out as they change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from skirmish.army.bonuses import MOST_DICE
from skirmish.army.equipping import with_gear
from skirmish.army.lists import rule_of, shipped_catalogue, title_of
from skirmish.army.looks import FIGURE_LOOKS
from skirmish.army.points import paid_notice, unit_price, usual_figures
from skirmish.army.profiles import Kind, Profile, Trait, Weapon, vitality
from skirmish.dice.pools import signed
from skirmish.draw.colours import FADED
from skirmish.draw.figures.looks import look_of
from skirmish.draw.figures.miniatures import miniature
from skirmish.lab import jobs
from skirmish.reports.roster import weapon_words
from skirmish.rules.ruleset import Rules
from skirmish.ui.app import App, Screen
from skirmish.ui.forces.ability_dialogs import Abilities
from skirmish.ui.forces.prices import draw_prices
from skirmish.ui.forces.trial import ForceTrial
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.widgets import Callback, Ui

_DICE = {"ap": "Action Points", "s": "Strength", "ag": "Agility", "m": "Mind", "rs": "Resolve"}
_CHARACTER_SLOTS = {"character": "a character", "heavy": "heavy support"}
_GROUP_SLOTS = {"troops": "troops", "elite": "elite", "heavy": "heavy support"}
_TRIAL = "The lab fights it against the game's armies for a minute or so, and says what it trades evenly at."
_MOST_ITEMS = 4  # weapons, or traits, that can be added here


def _guns_first(weapon: Weapon) -> tuple[bool, int]:
    return weapon.range is None, weapon.points


def new_profile(rules: Rules) -> Profile:
    return Profile("New profile", "regular", 7, 3, 3, 2, 3, 0, rules.bases.width)


class ProfileEditor(Screen):
    def __init__(
        self,
        app: App,
        rules: Rules,
        profile: Profile,
        others: Sequence[Profile],
        keep: Callable[[Profile], object],
        back: Callback,
        group_size: int = 0,
    ) -> None:
        """The weapons and traits of `others` are offered too. A `group_size` of 0 is the usual one."""
        self._group_size = group_size
        self._app, self._rules, self._keep, self._back = app, rules, keep, back
        self.profile = self._first = profile
        ours = shipped_catalogue()
        weapons = sorted(map(ours.weapon, ours.weapons), key=_guns_first)
        traits = [ours.trait(name, rules) for name in ours.traits]
        self._weapons = [weapon for other in others for weapon in other.weapons] + weapons
        self._traits = [trait for other in others for trait in other.traits] + traits
        self._trial = ForceTrial(app, rules)

    @property
    def unsaved(self) -> str:
        return "" if self.profile == self._first else f"your changes to {self.profile.name}"

    def rescue(self) -> str:
        if self.unsaved:
            self._keep(self.profile)  # the force that it belongs to is rescued next
        return ""

    def save(self, then: Callback | None = None) -> None:
        self._keep(self.profile)
        (then or self._back)()

    def close(self) -> None:
        self._trial.close()

    def _change(self, key: str, value: Any) -> None:
        old, usual = self.profile, self._rules.vitality
        new, was_usual = replace(old, **{key: value}), old.vit in (0, vitality(old.s, old.rs, usual))
        character = new.kind == "character"
        if key != "vit" and (was_usual or not character):
            new = replace(new, vit=vitality(new.s, new.rs, usual) if character else 0)
        if key == "kind" and character != (old.kind == "character"):
            new = replace(new, slot="character" if character else "troops", points=None, adjustment=0)
        self.profile = new

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.56)
        left.text("A profile", 30, style="bold", gap=4)
        identity, dice = left.take_top(261).columns(2, gap=30)
        self._identity(identity)
        self._dice(dice)
        self._items(left, "weapons", self._weapons)
        self._items(left, "traits", self._traits)
        self._price_page(right)
        self.busy = self._trial.busy

    def _identity(self, room: Box) -> None:
        app, ui, profile, rows = self._app, room.ui, self.profile, room.grid(1, gap=7)
        app.fields.name(next(rows).labelled("Name", 56), "Name", profile.name, partial(self._change, "name"))
        kinds = {kind: kind.title() for kind in get_args(Kind)}
        ui.choice(next(rows), kinds, profile.kind, partial(self._change, "kind"))
        slots = _CHARACTER_SLOTS if profile.kind == "character" else _GROUP_SLOTS
        looks = {"": "to suit its weapon", **{look: title_of(look) for look in FIGURE_LOOKS}}
        for key, label, title, options in (
            ("slot", "Counts as", "In the force limits, it counts as", slots),
            ("look", "Miniature", "Which miniature?", looks),
        ):
            box = next(rows).labelled(label, 90)
            dialogs.chooser(app, box, title, options, getattr(profile, key), partial(self._change, key))
        picture = miniature(
            look_of(profile), 0, (min(room.width, ui.px(150)), max(ui.px(40), min(room.height, ui.px(150))))
        )
        ui.surface.blit(picture, picture.get_rect(center=room.center))

    def _dice(self, room: Box) -> None:
        def row(label: str) -> Box:
            return room.row(gap=7).labelled(label, 170)

        def number(key: str, label: str, most: int) -> None:
            value = getattr(self.profile, key)
            self._app.fields.number(row(label), label, value, 1, most, partial(self._change, key))

        for key, label in _DICE.items():
            number(key, label, 100 if key == "ap" else MOST_DICE)
        row("Initiative (Ag + M)").label(str(self.profile.ini), 18, style="bold", align="center")
        if self.profile.kind == "character":
            number("vit", "Vitality", 200)
        else:
            row("Vitality").label("falls to a wound", 15, FADED, "italic", align="center")

    def _about(self, item: Weapon | Trait) -> str:
        return weapon_words(item, self._rules) if isinstance(item, Weapon) else rule_of(item)

    def _set_gear(self, *gear: Weapon | Trait) -> None:
        self.profile = with_gear(self.profile, gear, self._rules)

    def _show_abilities(self) -> None:
        Abilities(self._app, self._rules, self.profile, partial(setattr, self, "profile")).show()

    @property
    def _figures(self) -> int:
        return (self.profile.kind != "character" and self._group_size) or usual_figures(
            self.profile, self._rules
        )

    def _with_its_cost(self, item: Weapon | Trait) -> str:
        """The item's name, with the points that it would add to a unit."""
        before, rules = replace(self.profile, points=None), self._rules
        after, figures = with_gear(before, (*before.gear, item), rules), self._figures
        more = unit_price(after, figures, rules) - unit_price(before, figures, rules)
        return f"{title_of(item.name)} ({signed(more)})"

    def _choose_item(self, key: str, known: Sequence[Weapon | Trait]) -> None:
        had = getattr(self.profile, key)
        names = {item.name for item in had}
        offered = {item: self._with_its_cost(item) for item in known if item.name not in names}
        notes = {item: self._about(item) for item in offered}
        add = partial(self._set_gear, *self.profile.gear)
        notice = paid_notice([replace(self.profile, points=None)], self._rules)
        dialogs.pick_one(self._app, f"Add a {key[:-1]}", offered, add, notes, notice=notice)

    def _items(self, page: Box, key: str, known: Sequence[Weapon | Trait]) -> None:
        had, head = getattr(self.profile, key), page.row(26, gap=4)
        full = f"There is room here for {_MOST_ITEMS}. A file can list more." * (len(had) >= _MOST_ITEMS)
        add = partial(self._choose_item, key, known)
        page.ui.button(head.take_right(140), f"Add a {key[:-1]}…", add, barred=full, size=15)
        if key == "traits":
            tip = "Reloading, blast, horses, a crew, orders and the like, with your own numbers."
            box = head.take_right(116, gap=6).shifted(-6, 0)
            page.ui.button(box, "Abilities…", self._show_abilities, tip=tip, size=15)
        head.label(key.title(), 21, style="bold")
        for item in had[:_MOST_ITEMS]:
            row, others = page.row(22, gap=5), [other for other in self.profile.gear if other != item]
            page.ui.button(row.take_right(74, gap=8), "Remove", partial(self._set_gear, *others), size=14)
            row.take_label(title_of(item.name), 17, style="bold", gap=8)
            row.label(self._about(item), 15, FADED).tip(self._about(item))
        page.skip(10)

    def _price_page(self, page: Box) -> None:
        def set_price(price: float) -> None:
            self._change("points", min(price, 100_000.0) if price >= 0.01 else None)

        app, profile = self._app, self.profile
        page.text("Its price", 30, style="bold", gap=4)
        done, cancel = page.take_bottom(34, gap=12).columns(2, gap=8)
        page.ui.button(done, "Done", self.save, chosen=True, size=18)
        page.ui.button(cancel, "Cancel", partial(dialogs.after_saving, app, self, self._back), "escape")
        test = partial(self._trial.begin, profile, partial(jobs.profile_job, profile, self._rules))
        self._trial.draw(page.take_bottom(98, gap=22), profile, test, _TRIAL)
        box = page.take_bottom(28, gap=6).take_left(330).labelled("Or your own price a figure", 240)
        app.fields.decimal(box, "Own price", profile.points or 0, set_price)
        draw_prices(page, profile, self._figures, self._rules, partial(self._change, "adjustment", 0))
