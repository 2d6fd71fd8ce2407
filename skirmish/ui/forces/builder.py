"""Choose units within a budget and the force limits; save, print and test the force."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from skirmish.army.drafts import ForceDraft
from skirmish.army.filling import fill, recruit_of
from skirmish.army.forces import Recruit
from skirmish.army.points import both_prices, refit_notice, usual_figures
from skirmish.army.profiles import Profile
from skirmish.dice.streams import fresh_seed
from skirmish.draw.colours import BLOOD, FADED
from skirmish.files.folders import file_called, user_folder
from skirmish.files.sharing import hash_if_readable, save_work
from skirmish.files.spreadsheets import is_spreadsheet
from skirmish.lab import jobs
from skirmish.lab.inputs.listing import Listing, read_listing
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import enlist, with_leader
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.bugs import rescued_work
from skirmish.ui.forces.army_list import ArmyList
from skirmish.ui.forces.choosing import choose_force, choose_temperament, describe_profile, profile_lines
from skirmish.ui.forces.paint_shop import PaintShop
from skirmish.ui.forces.profile_editor import ProfileEditor, new_profile
from skirmish.ui.forces.summary import draw_summary
from skirmish.ui.forces.trial import ForceTrial
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.file_picker import Picker
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import open_book
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.lab.sheet_review import LIST_SUFFIXES, SheetReview


def force_path(name: str) -> Path:
    return file_called(name, user_folder() / "forces", ".toml")


class Builder(Screen):
    def __init__(
        self,
        app: App,
        rules: Rules,
        leave: Callback,
        draft: ForceDraft | None = None,
        use: Callable[[ForceDraft], object] | None = None,
    ) -> None:
        """`use` is called with the saved force, for the battle that is being set up."""
        self._sizes: dict[str, int] = {}  # the unit sizes of imported profiles, by name
        self._app, self._rules, self._leave, self._use = app, rules, leave, use
        self.draft = self._saved = draft or ForceDraft()
        self._path: Path | None = None
        self._seen: str | None = None
        self._armies = ArmyList(app, rules, self._recruit, self._add, self._edit)
        self._armies.turn_to_army_of(self.draft)
        self._trial, self._units = ForceTrial(app, rules), Scroller()

    @property
    def unsaved(self) -> str:
        return "" if self.draft == self._saved else f"your changes to {self.draft.name}"

    def rescue(self) -> str:
        if not self.unsaved:
            return ""
        # A force's file needs a unit, and is the only place for the user's own profiles.
        profiles = self.draft.own or self._armies.offered(self.draft)[:1]
        draft = replace(self.draft, units=self.draft.units or tuple(map(self._recruit, profiles)))
        return rescued_work.keep_file(
            "Your force", "forces", draft.name, lambda name: replace(draft, name=name).text(self._rules)
        )

    def close(self) -> None:
        self._trial.close()

    def _change(self, key: str, value: Any) -> None:
        self.draft = replace(self.draft, **{key: value})

    def save(self, then: Callback | None = None) -> None:
        def keep(name: str) -> None:
            draft = replace(self.draft, name=name)
            path, seen = force_path(name), self._seen if name == self._saved.name else None
            earlier = save_work(path, draft.text(self._rules), seen)
            self.draft = self._saved = draft
            self._path, self._seen = path, hash_if_readable(path)
            self._armies.read_saved_profiles()
            if self._use:
                self._use(draft)
            if then:
                then()
            dialogs.tell_of_backup(self._app, earlier)

        if self.draft.units:
            dialogs.save_as(self._app, "Name this force", self.draft.name, force_path, keep, self._path)
        else:
            text = "Your own profiles are saved with a force, and a force needs at least one unit."
            dialogs.tell(self._app, "Add a unit first", text)

    def _open(self, draft: ForceDraft, path: Path | None = None) -> None:
        self.draft = self._saved = draft
        self._path, self._seen = path, hash_if_readable(path)
        self._armies.turn_to_army_of(draft)

    def start_from(self, path: Path) -> None:
        """The profiles are safe in their own file, so leaving at once loses nothing."""
        self.take_profiles_from(path)
        self._saved = self.draft

    def take_profiles_from(self, path: Path) -> None:
        """Each replaces any own profile of the same name, in the force's units too."""

        def take(listing: Listing, _: object = None) -> None:
            earlier = {profile.name: profile for profile in self.draft.own}
            for profile in listing.profiles.values():
                self.draft = self.draft.with_profile(earlier.pop(profile.name, None), profile, self._rules)
            self._sizes |= {
                listing.profiles[key].name: listing.figures(key, self._rules) for key in listing.sizes
            }
            self._armies.turn_to_own()

        if is_spreadsheet(path):
            self._app.open(SheetReview(self._app, path, self._rules, {}, take))
            return
        take(listing := read_listing(path, self._rules))
        if listing.notes:
            dialogs.tell(self._app, "How it was read", "\n".join(listing.notes[:6]))

    def _edit(self, old: Profile | None) -> None:
        def keep(new: Profile) -> None:
            if new != old:
                self.draft = self.draft.with_profile(old, new, self._rules)
                if all(unit.profile != new for unit in self.draft.units):  # or the profile would be hidden
                    self._armies.turn_to_own()

        profile, back = old or new_profile(self._rules), self._app.step_aside()
        figures = self._recruit(profile).figures if profile.kind != "character" else 0
        self._app.show(ProfileEditor(self._app, self._rules, profile, self.draft.own, keep, back, figures))

    def _paint(self) -> None:
        keep = partial(self._change, "paint")
        self._app.show(PaintShop(self._app, self.draft, keep, self._app.step_aside()))

    def _recruit(self, profile: Profile) -> Recruit:
        stated = self._sizes.get(profile.name) if profile in self.draft.own else None
        return recruit_of(profile, stated or usual_figures(profile, self._rules), self._rules)

    def _add(self, profile: Profile) -> None:
        self.draft = self.draft.with_unit(len(self.draft.units), self._recruit(profile))
        self._units.first = len(self.draft.units)

    def _resize(self, index: int, figures: int) -> None:
        unit = self.draft.units[index]
        points = recruit_of(unit.profile, figures, self._rules).points
        self.draft = self.draft.with_unit(index, replace(unit, figures=figures, points=points))

    def _fill(self) -> None:
        offered = self._armies.offered(self.draft)
        armed = [profile for profile in offered if profile.weapons] or offered
        units = fill(self.draft.units, armed, self.draft.budget, self._rules, Random(fresh_seed()))
        if len(units) == len(self.draft.units):
            text = "Nothing on the left fits both the points that are left and the force limits."
            dialogs.tell(self._app, "Nothing fits", text)
        self.draft = replace(self.draft, units=tuple(units))

    def _test(self) -> None:
        ours = self.draft

        def against(rival: ForceDraft, _: Path) -> None:
            job = partial(jobs.forces_job, (ours.name, rival.name), (ours.units, rival.units), self._rules)
            self._trial.begin(ours.units, job)

        choose_force(self._app, self._rules, "Test it against which force?", against)

    def draw(self, ui: Ui) -> None:
        left, right = open_book(ui, 0.38)
        self._left_page(left)
        self._right_page(right)
        self.busy = self._trial.busy

    def _left_page(self, page: Box) -> None:
        def pick_sheet() -> None:
            self._app.open(Picker(self._app, "Take profiles from", LIST_SUFFIXES, self.take_profiles_from))

        page.text("Force Builder", 34, style="bold", gap=4)
        back = partial(dialogs.after_saving, self._app, self, self._leave)
        page.take_bottom(32, gap=8).buttons(Button("Back", back, "escape"))
        page.take_bottom(32, gap=6).buttons(
            Button("New profile…", partial(self._edit, None)), Button("From a spreadsheet…", pick_sheet)
        )
        self._armies.draw(page, self.draft)

    def _right_page(self, page: Box) -> None:
        fields, draft = self._app.fields, self.draft
        empty = "" if draft.units else "The force has no units yet."
        head = page.row(32, gap=12)
        budget = head.take_right(230, gap=20).labelled("Budget", 66)
        box = head.take_right(220, gap=20).labelled("Temperament", 110)
        choose_temperament(self._app, box, draft.temperament, partial(self._change, "temperament"))
        fields.name(head, "Force name", draft.name, partial(self._change, "name"))
        fields.number(budget, "Budget", draft.budget, 1, 1_000_000, partial(self._change, "budget"))
        page.take_bottom(32, gap=6).buttons(*self._commands(empty))
        about = "The lab fights this force against another, in the background, and gives its score."
        self._trial.draw(page.take_bottom(64, gap=6), draft.units, self._test, about, empty)
        draw_summary(page.take_bottom(96, gap=2), draft, self._rules)
        page.paragraph(refit_notice(self._rules), 14, BLOOD, gap=6)
        if not draft.units:
            advice = "Press Add beside a profile on the left, or let Fill at random choose for you."
            page.paragraph(advice, 18, FADED, "italic")
        for row, (index, unit) in self._units.shown(page, list(enumerate(draft.units)), 43, gap=0):
            self._unit(row, index, unit)

    def _commands(self, empty: str) -> list[Button]:
        app, draft, rules = self._app, self.draft, self._rules
        after_saving = partial(dialogs.after_saving, app, self)
        choose = partial(choose_force, app, rules, "Open which force?", self._open)
        label = "Save and use" if self._use else "Saved" if self._path and not self.unsaved else "Save"
        save = partial(self.save, self._leave if self._use else None)
        roster = partial(printing.roster, app, draft.name, draft.units, rules, draft.budget, draft.paint)
        return [
            Button("Fill at random", self._fill),
            Button("New", partial(after_saving, partial(self._open, ForceDraft(budget=draft.budget)))),
            Button("Open…", partial(after_saving, choose)),
            Button("Paint…", self._paint, barred=empty),
            Button("Print roster", roster, barred=empty),
            Button(label, save, barred=empty, chosen=label != "Saved" and not empty),
        ]

    def _unit(self, row: Box, index: int, unit: Recruit) -> None:
        ui, draft, controls = row.ui, self.draft, row.take_right(344, gap=6).sized(height=27).shifted(0, -3)
        upper, lower = profile_lines(row, unit.profile, draft.paint)
        describe_profile(upper, lower, unit.profile, unit.name)
        size, set_draft = controls.take_left(100), partial(setattr, self, "draft")
        leader, remove = controls.take_right(144, gap=12).columns(2, gap=4)
        self._price(controls, unit)
        if unit.profile.kind != "character":
            largest, resize = self._rules.groups.largest, partial(self._resize, index)
            self._app.fields.number(size, f"Figures {index}", unit.figures, 1, largest, resize)
        if unit.profile.kind == "character" or unit.leader:
            leads, lead = unit.leader or index == self._default_leader(), draft.with_leader(index)
            tip = "With none marked, the character with the best Ini leads."
            ui.button(leader, "Leader", partial(set_draft, lead), chosen=leads, size=14, tip=tip)
        ui.button(remove, "Remove", partial(set_draft, draft.with_unit(index, None)), size=14)

    def _price(self, room: Box, unit: Recruit) -> None:
        """Draws the price that the unit pays, with the other price in small type below."""
        fitted, colonial = both_prices(unit.profile, unit.figures, self._rules)
        pays_fitted = unit.profile.points is None and self._rules.points.pay == "fitted"
        room.shifted(0, -3).label(str(unit.points), 18, style="bold", align="right")
        room.shifted(0, 14).label(colonial if pays_fitted else fitted, 13, FADED, "italic", align="right")
        room.tip(
            f"It pays {unit.points}. Its price is {fitted}, which is what it is worth in the computer's "
            f"battles, or {colonial}, which is a sum of its dice and weapons. House Rules says which is paid."
        )

    def _default_leader(self) -> int | None:
        if any(unit.leader for unit in self.draft.units):
            return None
        units = with_leader([enlist(unit, 0, self._rules) for unit in self.draft.units])
        return next((index for index, unit in enumerate(units) if unit.roster.leader), None)
