"""One profile: its dice, weapons and traits, with Ini, Vit and the price worked out as they change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from pygame import Rect

from skirmish.army.lists import MOST_DICE, shipped_catalogue, title_of
from skirmish.army.looks import FIGURE_LOOKS
from skirmish.army.points import figure_price, price_items, profile_price
from skirmish.army.profiles import Kind, Profile, Trait, Weapon, vitality
from skirmish.dice.pools import signed
from skirmish.draw.colours import FADED, INK
from skirmish.draw.miniatures import look_of, miniature
from skirmish.lab import jobs
from skirmish.reports.roster import weapon_words
from skirmish.ruleset import Rules
from skirmish.ui.app import App, Screen
from skirmish.ui.forces.trial import Trial
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import labelled, open_book
from skirmish.ui.kit.widgets import Deed, Ui, columns

_DICE = {"ap": "Action Points", "s": "Strength", "ag": "Agility", "m": "Mind", "rs": "Resolve"}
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
        back: Deed,
    ) -> None:
        """`others` lend it their weapons and traits."""
        self._app, self._rules, self._keep, self._back = app, rules, keep, back
        self.profile = self._first = profile
        ours = shipped_catalogue()
        self._weapons = dict.fromkeys(
            [
                *(w for p in others for w in p.weapons),
                *sorted(map(ours.weapon, ours.weapons), key=_guns_first),
            ]
        )
        self._traits = dict.fromkeys(
            [*(t for p in others for t in p.traits), *(ours.trait(name, rules) for name in ours.traits)]
        )
        self._trial = Trial(app, rules)

    @property
    def unsaved(self) -> str:
        return f"your changes to {self.profile.name}" * (self.profile != self._first)

    def rescue(self) -> str:
        if self.unsaved:
            self._keep(self.profile)  # the force that it belongs to is rescued next
        return ""

    def save(self, then: Deed | None = None) -> None:
        self._keep(self.profile)
        (then or self._back)()

    def close(self) -> None:
        self._trial.stop()

    def _change(self, key: str, value: Any) -> None:
        old, usual = self.profile, self._rules.vitality
        new, was_usual = replace(old, **{key: value}), old.vit in (0, vitality(old.s, old.rs, usual))
        character = new.kind == "character"
        if key != "vit" and (was_usual or not character):
            new = replace(new, vit=vitality(new.s, new.rs, usual) * character)
        if key == "kind" and character != (old.kind == "character"):
            new = replace(new, slot="character" if character else "troops", points=None, adjustment=0)
        self.profile = new

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.56)
        self._form(ui, left)
        self._price(ui, right)
        self.busy = self._trial.busy

    def _form(self, ui: Ui, room: Rect) -> None:
        app, profile, step = self._app, self.profile, ui.px(37)
        y = ui.text("A profile", room.topleft, 30, style="bold").bottom + ui.px(4)
        one, two = columns(Rect(room.left, y, room.width, ui.px(30)), 2, ui.px(30))
        app.fields.name(
            ui, labelled(ui, one, "Name", 56), "Name", profile.name, partial(self._change, "name")
        )
        kinds = {kind: kind.title() for kind in get_args(Kind)}
        ui.choice(one.move(0, step), kinds, profile.kind, partial(self._change, "kind"))
        slots = (
            {"character": "a character", "heavy": "heavy support"}
            if profile.kind == "character"
            else {"troops": "troops", "elite": "elite", "heavy": "heavy support"}
        )
        dialogs.chooser(
            app,
            ui,
            labelled(ui, one.move(0, 2 * step), "Counts as", 90),
            "In the force limits, it counts as",
            slots,
            profile.slot,
            partial(self._change, "slot"),
        )
        looks = {"": "to suit its weapon", **{look: title_of(look) for look in FIGURE_LOOKS}}
        dialogs.chooser(
            app,
            ui,
            labelled(ui, one.move(0, 3 * step), "Miniature", 90),
            "Which miniature?",
            looks,
            profile.look,
            partial(self._change, "look"),
        )
        picture = miniature(look_of(profile), 0, ui.px(50), -1.3)
        ui.surface.blit(picture, picture.get_rect(center=(one.centerx, one.top + round(5.4 * step))))
        for number, (key, title) in enumerate(_DICE.items()):
            box = labelled(ui, two.move(0, number * step), title, 170)
            app.fields.number(
                ui,
                box,
                title,
                getattr(profile, key),
                1,
                100 if key == "ap" else MOST_DICE,
                partial(self._change, key),
            )
        ui.text(
            str(profile.ini),
            labelled(ui, two.move(0, 5 * step), "Initiative (Ag + M)", 170).center,
            18,
            style="bold",
            anchor="center",
        )
        box = labelled(ui, two.move(0, 6 * step), "Vitality", 170)
        if profile.kind == "character":
            app.fields.number(ui, box, "Vitality", profile.vit, 1, 200, partial(self._change, "vit"))
        else:
            ui.text("falls to a wound", box.center, 15, FADED, "italic", "center")
        y = self._items(
            ui, Rect(room.left, one.top + 7 * step + ui.px(2), room.width, 0), "weapons", list(self._weapons)
        )
        self._items(ui, Rect(room.left, y + ui.px(10), room.width, 0), "traits", list(self._traits))

    def _about(self, item: Weapon | Trait) -> str:
        return (
            weapon_words(item, self._rules)
            if isinstance(item, Weapon)
            else item.about or f"{signed(item.dice)} dice for {item.roll}" * bool(item.dice)
        )

    def _items(self, ui: Ui, room: Rect, key: str, known: Sequence[Weapon | Trait]) -> int:
        had = getattr(self.profile, key)
        offered = {
            item: f"{title_of(item.name)} ({item.points})"
            for item in known
            if item.name not in [h.name for h in had]
        }
        head = ui.text(key.title(), room.topleft, 21, style="bold")
        pick = dialogs.pick_one(
            self._app,
            f"Add a {key[:-1]}",
            offered,
            lambda item: self._change(key, (*had, item)),
            {item: self._about(item) for item in offered},
        )
        full = f"There is room here for {_MOST_ITEMS}. A file can list more." * (len(had) >= _MOST_ITEMS)
        ui.button(
            Rect(room.right - ui.px(140), head.top, ui.px(140), ui.px(26)),
            f"Add a {key[:-1]}…",
            partial(self._app.open, pick),
            barred=full,
            size=15,
        )
        y = head.bottom + ui.px(4)
        for item in had[:_MOST_ITEMS]:
            name = ui.text(title_of(item.name), (room.left, y), 17, style="bold", width=ui.px(170))
            ui.text(
                self._about(item),
                (name.right + ui.px(8), y + ui.px(2)),
                15,
                FADED,
                width=room.right - name.right - ui.px(90),
            )
            ui.button(
                Rect(room.right - ui.px(74), y, ui.px(74), ui.px(22)),
                "Remove",
                partial(self._change, key, tuple(h for h in had if h != item)),
                size=14,
            )
            y += ui.px(27)
        return y

    def _price(self, ui: Ui, room: Rect) -> None:
        app, profile, points, step = self._app, self.profile, self._rules.points, ui.px(22)
        y = ui.text("Its price", room.topleft, 30, style="bold").bottom + ui.px(4)
        right = room.left + ui.px(330)
        items = price_items(profile, points)
        for name, price in items[:14] + [("and the rest", sum(price for _, price in items[14:]))] * (
            len(items) > 14
        ):
            label = "Adjustment for balance" if name == "adjustment" else name[:1].upper() + name[1:]
            ui.text(label, (room.left, y), 17, width=ui.px(280))
            ui.text(str(price).replace("-", "−"), (right, y), 17, anchor="topright")
            if name == "adjustment":
                ui.button(
                    Rect(right + ui.px(14), y, ui.px(74), ui.px(21)),
                    "Remove",
                    partial(self._change, "adjustment", 0),
                    size=14,
                    tip="It was set with the lab's help, for the profile as it comes with the game.",
                )
            y += step
        ui.rule(room.left, right, y := y + ui.px(3))
        each = (
            ""
            if profile.kind == "character"
            else f", or {figure_price(replace(profile, points=None), points):.3g} a figure"
        )
        y = ui.text(
            f"{profile_price(profile, points)} points{each}",
            (right, y + ui.px(3)),
            21,
            INK,
            "bold",
            "topright",
        ).bottom
        foot = room.bottom - ui.px(34)
        box = labelled(
            ui, Rect(room.left, foot - ui.px(160), ui.px(330), ui.px(28)), "Or your own price a figure", 240
        )
        app.fields.decimal(
            ui,
            box,
            "Own price",
            profile.points or 0,
            lambda price: self._change("points", min(price, 100_000.0) if price >= 0.01 else None),
        )
        about = (
            "The lab fights it against the game's armies for a minute or so, "
            "and says what it trades evenly at."
        )
        self._trial.draw(
            ui,
            Rect(room.left, foot - ui.px(112), room.width, ui.px(100)),
            profile,
            partial(self._trial.begin, profile, partial(jobs.profile_job, profile, self._rules)),
            about,
        )
        done, cancel = columns(Rect(room.left, foot, room.width, ui.px(34)), 2, ui.px(8))
        ui.button(done, "Done", self.save, chosen=True, size=18)
        ui.button(cancel, "Cancel", partial(dialogs.after_saving, app, self, self._back), "escape")
