"""Every number and switch of the rules, to read or to change, in named sets."""

import re
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from skirmish.draw.colours import BLOOD, FADED, INK
from skirmish.files.errors import BadInput
from skirmish.rules import house_rules
from skirmish.rules.files import SHIPPED_SETS, is_shipped_name, load_rules, shipped_set, standard_rules
from skirmish.rules.house_rules import changes_in
from skirmish.rules.keys import MARKS
from skirmish.rules.ruleset import Rule, Rules, every_rule
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.wording import capitalised

_USE_TIP = "The set that you save or choose is used for battles, encounters, new expeditions and the lab."
_COMPARE_TIP = "The lab fights the same battles under these rules and under {}, for a minute or two."
_RESET_TIP = "Goes back to the standard rules. The sets that you have saved are kept."


def _titled(key: str) -> str:
    return re.sub(r"\b[Aa]p\b", "AP", re.sub("[-_]", " ", key).capitalize())


def _mentions(rule: Rule, words: list[str]) -> bool:
    text = f"{_titled(rule.heading)} {_titled(rule.key)} {rule.declared.meaning}".casefold()
    return all(word in text for word in words)


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else f"{value:g}"


class HouseRules(Screen):
    """The House Rules screen. Without `adopt`, as in the middle of a battle, it is read-only."""

    def __init__(
        self, app: App, rules: Rules, leave: Callback, adopt: Callable[[Rules], object] | None = None
    ) -> None:
        self._app, self._leave, self._adopt = app, leave, adopt
        self.rules = self._saved = rules
        self._base = house_rules.base_of(rules)
        self._list, self._search, self._only_changes = Scroller(), "", False
        self._refusal: tuple[Rule, str] | None = None

    @property
    def unsaved(self) -> str:
        return "your house rules" if self.rules != self._saved else ""

    def rescue(self) -> str:
        if not self.unsaved:
            return ""
        name = "House rules" if is_shipped_name(self.rules.name) else self.rules.name
        path = rescued_work.free_path("rules", name, ".toml")
        house_rules.save_set(self.rules, path.stem, base=self._base)
        return rescued_work.kept("Your set of house rules", path)

    def _set(self, rule: Rule, value: Any) -> None:
        try:
            self.rules, self._refusal = house_rules.with_value(self.rules, rule, value), None
        except BadInput as error:
            self._refusal = rule, f"Unchanged: it {str(error).rpartition(': ')[2]}"

    def _take(self, rules: Rules) -> None:
        assert self._adopt
        self.rules = self._saved = rules
        self._base, self._refusal = house_rules.base_of(rules), None
        self._adopt(rules)

    def _rival(self) -> str:
        """The set to compare the rules with: their base if they differ from it, and otherwise "standard"."""
        return self._base if changes_in(self.rules, self._base) else "standard"

    def _compare(self) -> None:
        from skirmish.ui.lab.comparison_screen import ComparisonScreen

        self._app.show(ComparisonScreen(self._app, self._named(), self._rival(), self._app.step_aside()))

    def save(self, then: Callback | None = None) -> None:
        def saved(rules: Rules) -> None:
            self._take(rules)
            if then:
                then()

        save_rules(self._app, self.rules, self._saved, self._base, "House rules", saved)

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.25)
        self._controls(left)
        words, changed = self._search.casefold().split(), changes_in(self.rules, self._base)
        rows: list[str | Rule] = []
        for heading, group in groupby(every_rule(), lambda rule: rule.heading):
            rules = [rule for rule in group if not self._only_changes or rule.key in changed.get(heading, {})]
            if found := [rule for rule in rules if _mentions(rule, words)]:
                rows += [heading, *found]
        if not rows:
            none = "No rule is changed." if self._only_changes and not words else "No rule has those words."
            right.text(none, 19, FADED, "italic")
        for line, row in self._list.shown(right, rows, 38, gap=0):
            if isinstance(row, str):
                line.take_bottom(31).heading(_titled(row))
            else:
                self._rule(line, row)

    def _controls(self, page: Box) -> None:
        app, count = self._app, sum(map(len, changes_in(self.rules, self._base).values()))
        page.text("House Rules" if self._adopt else "The Numbers", 40, style="bold", align="center")
        name = f"{self.rules.name}, unsaved" if self.unsaved else self.rules.name
        page.text(name, 19, BLOOD, "bold", align="center", gap=0)
        base = shipped_set(self._base)
        if self._base != "standard" and self.rules.name != base.name:
            page.text(f"Based on {base.name}", 15, FADED, "italic", align="center", gap=0)
        page.skip(10)
        page.text("Find a rule", 16, FADED, "italic")
        app.fields.text(page.row(32), "Find", self._search, partial(setattr, self, "_search"))
        filters, choose = {False: "All", True: f"Changed ({count})"}, partial(setattr, self, "_only_changes")
        page.ui.choice(page.row(32, gap=19), filters, self._only_changes, choose)
        if self._adopt:
            unchanged = "" if self.unsaved else "Nothing is changed yet."
            usual = "" if changes_in(self.rules, self._rival()) else "Change a rule first."
            compare_tip = _COMPARE_TIP.format(shipped_set(self._rival()).name)
            choose_set = partial(choose_rules, app, self._take)
            buttons = [
                Button("Save and use these", self.save, barred=unchanged, chosen=True, tip=_USE_TIP),
                Button("What does it change?", self._compare, barred=usual, tip=compare_tip),
                Button("Choose a set…", self._once_saved(choose_set), tip=_USE_TIP),
                Button("Reset all", self._once_saved(partial(self._take, standard_rules())), tip=_RESET_TIP),
            ]
            page.stack(buttons, 32)
        print_it = partial(printing.reference, app, self._named())
        page.row(32, gap=19).buttons(Button("Print a one-page reference", print_it))
        page.take_bottom(32).buttons(Button("Back", self._once_saved(self._leave), "escape"))
        marks = page.take_left(32)
        for mark, meaning in MARKS.items():
            marks.move_to(top=page.top).text(f"[{mark}]", 15, BLOOD, "bold")
            page.paragraph(meaning, 15, FADED, gap=3)

    def _once_saved(self, then: Callback) -> Callback:
        return partial(dialogs.after_saving, self._app, self, then)

    def _named(self) -> Rules:
        name = f"{self.rules.name}, changed"
        return self.rules.model_copy(update={"name": name}) if self.unsaved else self.rules

    def _rule(self, line: Box, rule: Rule) -> None:
        ui, value, usual = line.ui, rule.value_in(self.rules), rule.value_in(shipped_set(self._base))
        title, colour, change = _titled(rule.key), BLOOD if value != usual else INK, partial(self._set, rule)
        line.take_left(165, gap=5).label(title, 17, colour, "bold").tip(f"In the rulebook: {rule.section}.")
        box = line.take_left(96, gap=10).sized(height=28)
        if not self._adopt:
            box.label(_shown(value), 18, colour, "bold", align="center")
        elif rule.options:
            dialogs.chooser(self._app, box, title, {each: each for each in rule.options}, value, change)
        else:
            self._app.fields.decimal(box, f"{rule.heading} {rule.key}", value, change, rule.kind is int)
        mark = rule.declared.mark
        line.take_left(32).label(f"[{mark}]", 15, BLOOD, "bold").tip(f"This is {MARKS[mark]}.")
        default = line.take_right(170, gap=6).sized(height=28)
        if value != usual and self._adopt:
            ui.button(default.take_right(68, gap=12), "Reset", partial(change, usual), size=14)
        default.label(f"usually {_shown(usual)}", 14, FADED, "italic")
        refused = self._refusal[1] if self._refusal and self._refusal[0] == rule else ""
        words = refused or capitalised(rule.declared.meaning)
        room = line if len(ui.lines(words, line.width, 15)) > 1 else line.sized(height=19)
        room.paragraph(words, 15, BLOOD if refused else INK)


def save_rules(
    app: App, rules: Rules, opened: Rules, base: str, usual_name: str, saved: Callable[[Rules], object]
) -> None:
    """Asks for a name, and saves `rules`, which were made by changing the set `opened`."""

    def keep(name: str) -> None:
        backups: list[Path] = []
        saved(house_rules.save_set(rules, name, opened, backups.append, base))
        for copy in backups:
            dialogs.tell_of_backup(app, copy)

    name = "" if is_shipped_name(rules.name) else rules.name
    own = house_rules.path_for(name) if name else None
    dialogs.save_as(app, "Name these rules", name or usual_name, house_rules.path_for, keep, own)


def choose_rules(app: App, take: Callable[[Rules], object]) -> None:
    def pick(which: Path | str) -> None:
        read = partial(shipped_set, which) if isinstance(which, str) else partial(load_rules, which)
        dialogs.attempt(app, "Those rules cannot be read", lambda: take(read()))

    sets: dict[Path | str, str] = {name: shipped_set(name).name for name in SHIPPED_SETS}
    for path in house_rules.own_sets().values():
        sets[path] = f"{path.stem} (yours)" if is_shipped_name(path.stem) else path.stem
    dialogs.pick_one(app, "Which rules?", sets, pick)
