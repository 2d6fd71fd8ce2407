"""Each side's units, and where they start."""

from functools import partial
from pathlib import Path

from skirmish.army.drafts import ForceDraft, side_entries
from skirmish.army.forces import usual_name
from skirmish.army.points import paid_notice, unit_price
from skirmish.army.profiles import Profile
from skirmish.scenario.editing import Thing
from skirmish.scenario.writing import Document
from skirmish.ui.editor.tab import Tab, advise, next_row
from skirmish.ui.forces.choosing import choose_force, stat_line
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button


class UnitsTab(Tab):
    picks = ("unit",)

    def draw(self, page: Box) -> None:
        draft, catalogue = self._draft, self._draft.catalogue
        self._side_choice(page)
        names = dict.fromkeys([*draft.document.get("profiles", {}), *catalogue.profiles])
        profiles = {name: catalogue.profile(name, draft.rules) for name in names}
        add_force = partial(choose_force, self._app, draft.rules, "Add which force?", self._add_force)
        add_unit = partial(self._choose_unit, profiles)
        next_row(page).buttons(Button("Add a unit…", add_unit), Button("Add a force…", add_force), size=15)
        things = [thing for thing in draft.things("unit") if thing.side == self._side]
        profile_of = {thing: profiles[draft.entry(thing)["profile"]] for thing in things}
        points = sum(unit_price(profile_of[t], draft.figures(t), draft.rules) for t in things)
        advise(page, f"{points} points" if things else "This side has no units yet.")
        advise(page, paid_notice(profile_of.values(), draft.rules))
        details = page.take_bottom(236)
        for row, thing in self._list.shown(page, things, 25, gap=4):
            name, chosen = self._name_of(draft.entry(thing)), thing == self._mouse.selected
            select = partial(setattr, self._mouse, "selected", thing)
            page.ui.button(row, name, select, note=self._note_on(thing), chosen=chosen, size=15)
        if selected := self._mouse.selected:
            self._unit(details, selected, profile_of[selected])

    def _choose_unit(self, profiles: dict[str, Profile]) -> None:
        def add(name: str) -> None:
            figures = 1 if profiles[name].kind == "character" else min(6, self._draft.rules.groups.largest)
            self._mouse.selected = self._draft.add_unit(self._side, profiles[name], figures, None)

        names = {key: profile.name for key, profile in profiles.items()}
        notes = {key: stat_line(profile) for key, profile in profiles.items()}
        dialogs.pick_one(self._app, "Add which unit?", names, add, notes)

    def _add_force(self, force: ForceDraft, path: Path) -> None:
        gesture = object()
        for unit in force.units:
            self._draft.add_unit(self._side, unit.profile, unit.figures, None, gesture)
        with self._draft.change(gesture) as document:
            side = document["sides"][self._side]
            side |= side_entries(force.temperament, force.paint) | side

    def _note_on(self, thing: Thing) -> str:
        unit, figures = self._draft.entry(thing), self._draft.figures(thing)
        unplaced = "reserve" if unit.get("arrives") or unit.get("reserve") else "deploys"
        where = "placed" if unit.get("at") else unplaced
        return f"×{figures}, {where}" if figures > 1 else where

    def _name_of(self, unit: Document) -> str:
        profile = self._draft.catalogue.profile(unit["profile"], self._draft.rules)
        return str(unit.get("name") or usual_name(unit["id"], unit["profile"], profile))

    def _unit(self, page: Box, thing: Thing, profile: Profile) -> None:
        ui, draft, unit = page.ui, self._draft, self._draft.entry(thing)
        setter, reform = partial(self._setter, partial(draft.entry, thing)), partial(draft.reform, thing)
        row = next_row(page)
        size = None if profile.kind == "character" else row.take_right(98, gap=6)
        self._fields.name(row, "Unit name", self._name_of(unit), setter("name", True))
        if size:
            self._fields.number(size, "Figures", draft.figures(thing), 1, draft.rules.groups.largest, reform)
        place, deploy = next_row(page).columns(2)
        tip = "Then drag it about. Ctrl-drag moves one figure."
        self._tool(place, "Place it on the table", lambda stroke: reform(at=stroke[-1]), tip)
        placed = bool(unit.get("at"))
        ui.button(deploy, "Its player deploys it", partial(reform, at=None), chosen=not placed, size=15)
        cells = page.grid(3, 28, gap=5)
        for key in ("leader", "hidden", "blind", "captive", "afloat"):
            on = bool(unit.get(key))
            ui.button(next(cells), key.title(), partial(setter(key), not on), chosen=on, size=15)
        self._goal_mark(next(cells), thing)
        if not placed:
            box, arrive = next_row(page, "Comes on in round"), setter("arrives", True)
            arrives = unit.get("arrives") or 1
            self._fields.number(box, "Arrives", arrives, 1, 100, lambda at: arrive(at if at > 1 else None))
        self._delete_button(page)

    def _goal_mark(self, box: Box, thing: Thing) -> None:
        """A control to name the unit in a goal, shown if its own side escorts or the other side hunts."""
        goals = [side["goal"] for side in self._draft.document["sides"]]
        kinds, unit_id = ("hunt", "escort"), self._draft.entry(thing)["id"]
        naming = (k for k, goal in enumerate(goals) if goal["kind"] == kinds[k == thing.side])
        if (side := next(naming, None)) is None:
            return
        named = goals[side].get("units") or []
        flipped = [other for other in named if other != unit_id] if unit_id in named else [*named, unit_id]
        set_units = self._setter(lambda: self._draft.document["sides"][side]["goal"], "units")
        label = "Escorted" if side == thing.side else "Hunted"
        box.ui.button(box, label, partial(set_units, flipped or None), chosen=unit_id in named, size=15)
