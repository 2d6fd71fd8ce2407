"""Choose units within a budget and the force limits; save, print and test the force."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from pygame import Rect

from skirmish.army.drafts import ForceDraft
from skirmish.army.filling import fill, recruit_of
from skirmish.army.forces import Recruit, limits, own_forces
from skirmish.army.points import figure_price
from skirmish.army.profiles import Profile
from skirmish.dice.streams import fresh_seed
from skirmish.draw.colours import BLOOD, FADED, INK, IVORY, MOSS
from skirmish.files.errors import BadInput
from skirmish.files.folders import file_called, user_folder
from skirmish.files.sharing import save_work, seen_in
from skirmish.files.spreadsheets import is_spreadsheet
from skirmish.lab import jobs
from skirmish.lab.inputs.listing import Listing, read_listing, shipped_lists
from skirmish.ruleset import Rules
from skirmish.scenario.building import enlist, with_leader
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.forces.choosing import choose_force, draw_profile
from skirmish.ui.forces.profile_editor import ProfileEditor, new_profile
from skirmish.ui.forces.trial import Trial
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker
from skirmish.ui.kit.old_file_notice import tell_of
from skirmish.ui.kit.open_book import labelled, open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Deed, Ui, columns
from skirmish.ui.lab.sheet_review import SheetReview

_OWN = "My own profiles"
_USUAL_GROUP = 6


def force_path(name: str) -> Path:
    return file_called(name, user_folder() / "forces", ".toml")


def _saved_profiles(rules: Rules) -> list[Profile]:
    """The player's own, from every force of theirs that can be read."""
    found: list[Profile] = []
    for path in own_forces().values():
        with suppress(BadInput):
            found += ForceDraft.load(path, rules).own
    return list(dict.fromkeys(found))


class Builder(Screen):
    def __init__(
        self,
        app: App,
        rules: Rules,
        leave: Deed,
        draft: ForceDraft | None = None,
        use: Callable[[ForceDraft], object] | None = None,
    ) -> None:
        """`use` takes the force when it is saved, for the battle that is being set up."""
        self._app, self._rules, self._leave, self._use = app, rules, leave, use
        self.draft = self._saved = draft or ForceDraft()
        self._path: Path | None = None
        self._seen: str | None = None
        lists = [read_listing(path, rules) for path in shipped_lists().values()]
        self._armies = {
            each.name: list(each.profiles.values())
            for each in sorted(lists, key=lambda each: "animals" in each.name)
        }
        self._army, self._offers, self._units = "", Scroller(), Scroller()
        self._trial, self._earlier = Trial(app, rules), _saved_profiles(rules)
        self._find_army()

    @property
    def unsaved(self) -> str:
        return f"your changes to {self.draft.name}" * (self.draft != self._saved)

    def rescue(self) -> str:
        if not self.unsaved:
            return ""
        # A force's file needs a unit, and is the only place for the user's own profiles.
        stand_ins = (recruit_of(p, _USUAL_GROUP, self._rules) for p in self.draft.own or self._offered()[:1])
        draft = replace(self.draft, units=self.draft.units or tuple(stand_ins))
        return rescued_work.keep_file(
            "Your force", "forces", draft.name, lambda name: replace(draft, name=name).text(self._rules)
        )

    def close(self) -> None:
        self._trial.stop()

    def _set(self, draft: ForceDraft) -> None:
        self.draft = draft

    def _find_army(self) -> None:
        fielded, armies = (
            [unit.profile for unit in self.draft.units],
            {"Expedition": [], **self._armies, _OWN: self.draft.own},
        )
        self._army = max(armies, key=lambda name: sum(profile in armies[name] for profile in fielded))

    def _offered(self) -> list[Profile]:
        if self._army != _OWN:
            return self._armies[self._army]
        names = {profile.name for profile in self.draft.own}
        return [*self.draft.own, *(profile for profile in self._earlier if profile.name not in names)]

    def save(self, then: Deed | None = None) -> None:
        def keep(name: str) -> None:
            draft = replace(self.draft, name=name)
            path, seen = force_path(name), self._seen if name == self._saved.name else None
            earlier = save_work(path, draft.text(self._rules), seen)
            self.draft = self._saved = draft
            self._path, self._seen, self._earlier = path, seen_in(path), _saved_profiles(self._rules)
            if self._use:
                self._use(draft)
            if then:
                then()
            tell_of(self._app, earlier)

        if self.draft.units:
            dialogs.save_as(self._app, "Name this force", self.draft.name, force_path, keep, self._path)
        else:
            text = "Your own profiles are saved with a force, and a force needs at least one unit."
            self._app.open(dialogs.message(self._app, "Add a unit first", text))

    def _open(self, draft: ForceDraft, path: Path | None = None) -> None:
        self.draft = self._saved = draft
        self._path, self._seen = path, seen_in(path)
        self._find_army()

    def _borrow(self, path: Path) -> None:
        def take(listing: Listing, _: object = None) -> None:
            own = tuple(dict.fromkeys((*self.draft.own, *listing.profiles.values())))
            self.draft, self._army = replace(self.draft, own=own), _OWN

        if is_spreadsheet(path):
            self._app.open(SheetReview(self._app, path, self._rules, {}, take))
            return
        take(listing := read_listing(path, self._rules))
        if listing.notes:
            self._app.open(dialogs.message(self._app, "How it was read", "\n".join(listing.notes[:6])))

    def _edit(self, old: Profile | None) -> None:
        def keep(new: Profile) -> None:
            if new != old:
                self.draft = self.draft.with_profile(old, new, self._rules)
                if all(unit.profile != new for unit in self.draft.units):  # or it would be nowhere in sight
                    self._army = _OWN

        self._app.show(
            ProfileEditor(
                self._app,
                self._rules,
                old or new_profile(self._rules),
                self.draft.own,
                keep,
                self._app.step_aside(),
            )
        )

    def _add(self, profile: Profile) -> None:
        self.draft = self.draft.with_unit(
            len(self.draft.units), recruit_of(profile, _USUAL_GROUP, self._rules)
        )
        self._units.first = len(self.draft.units)

    def _resize(self, index: int, figures: int) -> None:
        unit = self.draft.units[index]
        self.draft = self.draft.with_unit(
            index,
            replace(unit, figures=figures, points=recruit_of(unit.profile, figures, self._rules).points),
        )

    def _fill(self) -> None:
        armed = [profile for profile in self._offered() if profile.weapons] or self._offered()
        units = fill(self.draft.units, armed, self.draft.budget, self._rules, Random(fresh_seed()))
        if len(units) == len(self.draft.units):
            self._app.open(
                dialogs.message(
                    self._app,
                    "Nothing fits",
                    "Nothing on the left fits both the points that are left and the force limits.",
                )
            )
        self.draft = replace(self.draft, units=tuple(units))

    def _test(self) -> None:
        ours = self.draft

        def against(rival: ForceDraft, _: Path) -> None:
            self._trial.begin(
                ours.units,
                partial(jobs.forces_job, (ours.name, rival.name), (ours.units, rival.units), self._rules),
            )

        choose_force(self._app, self._rules, "Test it against which force?", against)

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.38)
        self._catalogue(ui, left)
        self._force(ui, right)
        self.busy = self._trial.busy

    def _catalogue(self, ui: Ui, room: Rect) -> None:
        app, row = self._app, Rect(room.left, 0, room.width, ui.px(32))
        y = ui.text("Force Builder", room.topleft, 34, style="bold").bottom + ui.px(4)
        dialogs.chooser(
            app,
            ui,
            labelled(ui, row.move(0, y), "Army", 56),
            "Which army?",
            {name: name for name in (*self._armies, _OWN)},
            self._army,
            partial(setattr, self, "_army"),
        )
        foot = room.bottom - 2 * row.height - ui.px(8)
        shelf = Rect(room.left, y + ui.px(42), room.width, foot - y - ui.px(48))
        if not self._offered():
            ui.paragraph(
                "None yet. Make a new one, change one from an army, or take them from a spreadsheet.",
                shelf,
                17,
                FADED,
                "italic",
            )
        for line, profile in self._offers.rows(ui, shelf, ui.px(43), self._offered()):
            add, edit = (
                Rect(line.right - ui.px(x), line.top + ui.px(1), ui.px(48), ui.px(22)) for x in (48, 100)
            )
            each = "" if profile.kind == "character" else " each"
            price = ui.text(
                f"{figure_price(profile, self._rules.points):.4g}{each}",
                (edit.left - ui.px(8), line.top + ui.px(2)),
                16,
                anchor="topright",
            )
            draw_profile(ui, line, profile, profile.name, price.left, line.right)
            ui.button(edit, "Edit", partial(self._edit, profile), size=14)
            ui.button(add, "Add", partial(self._add, profile), size=14, chosen=True)
            ui.spots[-1].label = f"Add {profile.name}"
        new, sheet = columns(row.move(0, foot), 2, ui.px(8))
        ui.button(new, "New profile…", partial(self._edit, None))
        ui.button(
            sheet,
            "From a spreadsheet…",
            lambda: app.open(
                Picker(app, "Take profiles from", (".xlsx", ".csv", ".tsv", ".toml"), self._borrow)
            ),
        )
        ui.button(
            row.move(0, room.bottom - row.height),
            "Back",
            partial(dialogs.after_saving, app, self, self._leave),
            "escape",
        )

    def _force(self, ui: Ui, room: Rect) -> None:
        app, draft, rules = self._app, self.draft, self._rules
        top = Rect(room.topleft, (room.width, ui.px(32)))
        app.fields.name(
            ui,
            Rect(top.topleft, (top.width - ui.px(250), top.height)),
            "Force name",
            draft.name,
            lambda name: self._set(replace(self.draft, name=name)),
        )
        box = labelled(ui, Rect(top.right - ui.px(230), top.top, ui.px(230), top.height), "Budget", 66)
        app.fields.number(
            ui,
            box,
            "Budget",
            draft.budget,
            1,
            1_000_000,
            lambda budget: self._set(replace(self.draft, budget=budget)),
        )
        foot = room.bottom - ui.px(32)
        summary = Rect(room.left, foot - ui.px(172), room.width, ui.px(96))
        shelf = Rect(room.left, top.bottom + ui.px(12), room.width, summary.top - top.bottom - ui.px(14))
        if not draft.units:
            ui.paragraph(
                "Press Add beside a profile on the left, or let Fill at random choose for you.",
                shelf,
                18,
                FADED,
                "italic",
            )
        for line, (index, unit) in self._units.rows(ui, shelf, ui.px(43), list(enumerate(draft.units))):
            self._unit(ui, line, index, unit)
        self._summary(ui, summary)
        empty = "" if draft.units else "The force has no units yet."
        about = "The lab fights this force against another, in the background, and gives its score."
        self._trial.draw(
            ui,
            Rect(room.left, foot - ui.px(72), room.width, ui.px(64)),
            draft.units,
            self._test,
            about,
            empty,
        )
        buttons: list[tuple[str, Deed, str]] = [
            ("Fill at random", self._fill, ""),
            (
                "New",
                partial(
                    dialogs.after_saving, app, self, partial(self._open, ForceDraft(budget=draft.budget))
                ),
                "",
            ),
            (
                "Open…",
                partial(
                    dialogs.after_saving,
                    app,
                    self,
                    partial(choose_force, app, rules, "Open which force?", self._open),
                ),
                "",
            ),
            ("Print roster", partial(printing.roster, app, draft.name, draft.units, rules), empty),
            (
                "Save and use" if self._use else "Saved" if self._path and not self.unsaved else "Save",
                partial(self.save, self._leave if self._use else None),
                empty,
            ),
        ]
        for cell, (label, deed, barred) in zip(
            columns(Rect(room.left, foot, room.width, ui.px(32)), 5, ui.px(6)), buttons, strict=True
        ):
            ui.button(
                cell, label, deed, barred=barred, chosen=label in ("Save", "Save and use") and not barred
            )

    def _unit(self, ui: Ui, line: Rect, index: int, unit: Recruit) -> None:
        draft, right = self.draft, line.right
        size, leader, remove = (
            Rect(right - ui.px(x), line.top + ui.px(5), ui.px(wide), ui.px(27))
            for x, wide in ((306, 100), (144, 68), (72, 72))
        )
        draw_profile(ui, line, unit.profile, unit.name, size.left, size.left - ui.px(6))
        if unit.profile.kind != "character":
            self._app.fields.number(
                ui,
                size,
                f"Figures {index}",
                unit.figures,
                1,
                self._rules.groups.largest,
                partial(self._resize, index),
            )
        ui.text(
            str(unit.points), (leader.left - ui.px(12), size.centery), 18, style="bold", anchor="midright"
        )
        if unit.profile.kind == "character" or unit.leader:
            ui.button(
                leader,
                "Leader",
                partial(self._set, draft.with_leader(index)),
                chosen=unit.leader or index == self._leads_unmarked(),
                size=14,
                tip="With none marked, the character with the best Ini leads.",
            )
        ui.button(remove, "Remove", partial(self._set, draft.with_unit(index, None)), size=14)

    def _leads_unmarked(self) -> int | None:
        if any(unit.leader for unit in self.draft.units):
            return None
        units = with_leader([enlist(unit, 0, self._rules) for unit in self.draft.units])
        return next((index for index, unit in enumerate(units) if unit.roster.leader), None)

    def _summary(self, ui: Ui, room: Rect) -> None:
        draft, over = self.draft, self.draft.points - self.draft.budget
        ui.rule(room.left, room.right, room.top)
        words = ui.text(
            f"{draft.points} of {draft.budget} points",
            (room.left, room.top + ui.px(5)),
            22,
            BLOOD if over > 0 else INK,
            "bold",
        )
        bar = Rect(room.left + ui.px(230), words.centery - ui.px(6), room.width - ui.px(230), ui.px(12))
        ui.surface.fill(IVORY, bar)
        ui.surface.fill(
            BLOOD if over > 0 else MOSS,
            Rect(bar.topleft, (bar.width * min(1.0, draft.points / draft.budget), bar.height)),
        )
        counts, faults = (
            limits(draft.units, self._rules.forces),
            [f"It is {over} points over its budget."] * (over > 0),
        )
        for cell, (what, count, least, most) in zip(
            columns(Rect(room.left, words.bottom + ui.px(3), room.width, 0), 4, 0), counts, strict=True
        ):
            ui.text(
                f"{count} of {most} {what}",
                cell.topleft,
                15,
                INK if least <= count <= most else BLOOD,
                width=cell.width,
            )
            faults += [f"A force has at most {most} {what}."] * (count > most) + [
                f"A force needs {least} or more {what}."
            ] * (count < least)
        verdict = " ".join([*faults, "You can still play it."]) if faults else "It is a legal force."
        ui.paragraph(
            verdict if draft.units else "",
            Rect(room.left, words.bottom + ui.px(24), room.width, ui.px(40)),
            16,
            BLOOD if faults else MOSS,
            "bold",
        )
