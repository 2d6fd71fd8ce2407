"""Every number and switch of the rules, to read or to change, in named sets."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from pygame import Rect

from skirmish import house_rules
from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.files.errors import BadInput
from skirmish.house_rules import MARKS, Rule, changes_in, every_rule
from skirmish.ruleset import Rules, load_rules, standard_rules
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.old_file_notice import tell_of
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Spot, Ui, columns


@dataclass(frozen=True)
class _Refusal:
    rule: Rule
    why: str


def _titled(key: str) -> str:
    return re.sub(r"\b[Aa]p\b", "AP", re.sub("[-_]", " ", key).capitalize())


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else f"{value:g}"


class HouseRules(Screen):
    """With no `adopt`, as in the middle of a battle, it is only for reading."""

    def __init__(
        self, app: App, rules: Rules, leave: Deed, adopt: Callable[[Rules], object] | None = None
    ) -> None:
        self._app, self._leave, self._adopt = app, leave, adopt
        self.rules = self._saved = rules
        self._list, self._search, self._only_changes = Scroller(), "", False
        self._refusal: _Refusal | None = None

    @property
    def unsaved(self) -> str:
        return "your house rules" * (self.rules != self._saved)

    def rescue(self) -> str:
        if not self.unsaved:
            return ""
        name = "House rules" if self.rules.name == standard_rules().name else self.rules.name
        path = rescued_work.free_path("rules", name, ".toml")
        house_rules.save_set(self.rules, path.stem)
        return rescued_work.kept("Your set of house rules", path)

    def _set(self, rule: Rule, value: Any) -> None:
        try:
            self.rules, self._refusal = house_rules.with_value(self.rules, rule, value), None
        except BadInput as error:
            self._refusal = _Refusal(
                rule, f"{_shown(value)} is not taken: it {str(error).rpartition(': ')[2]}"
            )

    def _take(self, rules: Rules) -> None:
        assert self._adopt
        self.rules = self._saved = rules
        self._refusal = None
        self._adopt(rules)

    def _choose_set(self) -> None:
        choose_rules(self._app, self._take)

    def save(self, then: Deed | None = None) -> None:
        def keep(name: str) -> None:
            earlier: list[Path] = []
            self._take(house_rules.save_set(self.rules, name, self._saved, earlier.append))
            if then:
                then()
            for copy in earlier:
                tell_of(self._app, copy)

        name = "" if self.rules.name == standard_rules().name else self.rules.name
        dialogs.save_as(
            self._app,
            "Name these rules",
            name or "House rules",
            house_rules.path_for,
            keep,
            own=house_rules.path_for(name) if name else None,
        )

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.25)
        self._controls(ui, left)
        words, changed = self._search.casefold().split(), changes_in(self.rules)
        rules = [
            rule
            for rule in every_rule()
            if all(
                word in f"{_titled(rule.heading)} {_titled(rule.key)} {rule.meaning}".casefold()
                for word in words
            )
            and (not self._only_changes or rule.key in changed.get(rule.heading, {}))
        ]
        rows = [
            row for heading, group in groupby(rules, lambda rule: rule.heading) for row in (heading, *group)
        ]
        if not rows:
            ui.text(
                "No rule is changed." if self._only_changes and not words else "No rule has those words.",
                right.topleft,
                19,
                FADED,
                "italic",
            )
        for line, row in self._list.rows(ui, right, ui.px(38), rows):
            if isinstance(row, str):
                ui.text(
                    _titled(row), (line.left, line.bottom - ui.px(4)), 22, style="bold", anchor="bottomleft"
                )
                ui.rule(line.left, line.right, line.bottom - ui.px(3))
            else:
                self._rule(ui, line, row)

    def _controls(self, ui: Ui, room: Rect) -> None:
        app, row, step = self._app, Rect(room.left, 0, room.width, ui.px(32)), ui.px(39)
        y = ui.text(
            "House Rules" if self._adopt else "The Rules", room.midtop, 40, style="bold", anchor="midtop"
        ).bottom
        count = sum(map(len, changes_in(self.rules).values()))
        y = ui.text(
            self.rules.name + ", unsaved" * bool(self.unsaved),
            (room.centerx, y),
            19,
            BLOOD,
            "bold",
            "midtop",
            room.width,
        ).bottom
        y = ui.text("Find a rule", (room.left, y + ui.px(10)), 16, FADED, "italic").bottom
        app.fields.text(ui, row.move(0, y), "Find", self._search, partial(setattr, self, "_search"))
        y += step
        ui.choice(
            row.move(0, y),
            {False: "All", True: f"Changed ({count})"},
            self._only_changes,
            partial(setattr, self, "_only_changes"),
        )
        y += step + ui.px(12)
        if self._adopt:
            tip = (
                "The set that you save or choose is used for battles, encounters, "
                "new expeditions and the lab."
            )
            ui.button(
                row.move(0, y),
                "Save and use these",
                self.save,
                barred="" if self.unsaved else "Nothing is changed yet.",
                chosen=True,
                tip=tip,
            )
            ui.button(
                row.move(0, y + step),
                "Choose a set…",
                partial(dialogs.after_saving, app, self, self._choose_set),
                tip=tip,
            )
            ui.button(
                row.move(0, y + 2 * step),
                "Reset all",
                partial(dialogs.after_saving, app, self, partial(self._take, standard_rules())),
                tip="Goes back to the standard rules. The sets that you have saved are kept.",
            )
            y += 3 * step
        ui.button(
            row.move(0, y), "Print a one-page reference", partial(printing.reference, app, self._named())
        )
        y += step + ui.px(12)
        for mark, meaning in MARKS.items():
            ui.text(f"[{mark}]", (room.left, y), 15, BLOOD, "bold")
            y = ui.paragraph(
                meaning, Rect(room.left + ui.px(32), y, room.width - ui.px(32), 0), 15, FADED
            ) + ui.px(3)
        ui.button(
            row.move(0, room.bottom - row.height),
            "Back",
            partial(dialogs.after_saving, app, self, self._leave),
            "escape",
        )

    def _named(self) -> Rules:
        return (
            self.rules.model_copy(update={"name": f"{self.rules.name}, changed"})
            if self.unsaved
            else self.rules
        )

    def _rule(self, ui: Ui, line: Rect, rule: Rule) -> None:
        value, usual, name = (
            rule.value_in(self.rules),
            rule.value_in(standard_rules()),
            f"{rule.heading} {rule.key}",
        )
        ui.text(
            _titled(rule.key),
            line.midleft,
            17,
            BLOOD if value != usual else INK,
            "bold",
            "midleft",
            ui.px(165),
        )
        box = Rect(line.left + ui.px(170), line.top + ui.px(5), ui.px(96), ui.px(28))
        if not self._adopt:
            ui.text(_shown(value), box.center, 18, BLOOD if value != usual else INK, "bold", "center")
        elif rule.options:
            dialogs.chooser(
                self._app,
                ui,
                box,
                _titled(rule.key),
                {option: option for option in rule.options},
                value,
                partial(self._set, rule),
            )
        else:
            self._app.fields.decimal(ui, box, name, value, partial(self._set, rule), rule.whole)
        mark = ui.text(f"[{rule.mark}]", (box.right + ui.px(10), line.centery), 15, BLOOD, "bold", "midleft")
        ui.spots.append(Spot(mark, tip=f"This is {MARKS[rule.mark]}."))
        default, reset = columns(Rect(line.right - ui.px(170), box.top, ui.px(170), box.height), 2, ui.px(4))
        refused = self._refusal.why if self._refusal and self._refusal.rule == rule else ""
        words, left = refused or rule.meaning[:1].upper() + rule.meaning[1:], box.right + ui.px(42)
        room = Rect(left, 0, default.left - left - ui.px(6), 0)
        room.top, room.height = (
            line.centery - min(ui.px(36), ui.height_of(words, room.width, 15)) // 2,
            ui.px(37),
        )
        ui.paragraph(words, room, 15, BLOOD if refused else INK)
        beside = default.width + reset.width * (value == usual or not self._adopt)
        ui.text(f"usually {_shown(usual)}", default.midleft, 14, FADED, "italic", "midleft", beside)
        if value != usual and self._adopt:
            ui.button(
                reset.inflate(-ui.px(16), 0).move(ui.px(8), 0),
                "Reset",
                partial(self._set, rule, usual),
                size=14,
            )


def choose_rules(app: App, take: Callable[[Rules], object]) -> None:
    def pick(path: Path | None) -> None:
        dialogs.attempt(app, "Those rules cannot be read", lambda: take(load_rules(path)))

    sets: dict[Path | None, str] = {
        None: standard_rules().name,
        **{path: path.stem for path in house_rules.own_sets().values()},
    }
    app.open(dialogs.pick_one(app, "Which rules?", sets, pick))
