"""Each side's name, edge, goal and deployment areas."""

import math
from functools import partial

from skirmish.army.lists import title_of
from skirmish.army.temperaments import STEADY
from skirmish.battle.goals import all_goals
from skirmish.scenario.editing import Thing
from skirmish.scenario.writing import Document
from skirmish.table.layout import EDGES, Point
from skirmish.ui.editor.mouse import box_for
from skirmish.ui.editor.tab import Tab, advise, next_row
from skirmish.ui.forces.choosing import choose_temperament
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box

_GOALS = {kind: goal.about for kind, goal in all_goals().items()}


class SidesTab(Tab):
    picks = ("area", "crossing")

    def draw(self, page: Box) -> None:
        side, setter = self._side_choice(page), partial(self._setter, self._current_side)
        self._fields.name(next_row(page, "Name", 76), "Side name", side["name"], self._rename)
        self._prose(page, "Briefing", side.get("briefing", ""), setter("briefing", True), 144)
        box, edges = next_row(page, "Edge", 76), {edge: edge.title() for edge in EDGES}
        dialogs.chooser(self._app, box, "Its own edge", edges, side["edge"], setter("edge"))
        self._goal(page, side["goal"])
        for key, most in (("luck", 20), ("decoys", 100)):
            box = next_row(page, key.title())
            self._fields.number(box, key.title(), side.get(key, 0), 0, most, setter(key, True))
        box = next_row(page, "Temperament")
        choose_temperament(self._app, box, side.get("temperament", STEADY), setter("temperament"))
        page.skip(8)
        tip = "The first replaces the usual strip along its edge."
        self._tool(next_row(page), "Draw a deployment area", self._draw_area, tip)
        advise(page, "Drag an area to move it, and its corners to reshape it.")
        if self._mouse.selected:
            self._delete_button(page)

    def _current_side(self) -> Document:
        side: Document = self._draft.document["sides"][self._side]
        return side

    def _rename(self, name: str) -> None:
        with self._draft.change(("side name", self._side)) as document:
            side = self._current_side()
            for part, key in ((document, "stalemate"), (document.get("surprise") or {}, "side")):
                if part.get(key) == side["name"]:
                    part[key] = name
            side["name"] = name

    def _goal(self, page: Box, goal: Document) -> None:
        def pick(kind: str) -> None:
            self._setter(self._current_side, "goal")({"kind": kind})

        box, titles = next_row(page, "Goal", 76), {kind: title_of(kind) for kind in _GOALS}
        dialogs.chooser(self._app, box, "Its goal", titles, goal["kind"], pick, _GOALS)
        advise(page, f"{_GOALS[goal['kind']]}.")
        setter = partial(self._setter, lambda: self._current_side()["goal"])
        rule = all_goals()[goal["kind"]]
        if "figures" in rule.keys:
            box, name = next_row(page, "Figures"), "Captives" if rule.takes_captives else "Prey"
            self._fields.number(box, name, goal.get("figures") or 1, 1, 2000, setter("figures", True))
        stores = sum(bool(entry.get("stores")) for entry in self._draft.document["objectives"])
        if "loads" in rule.keys and stores:
            loads = goal.get("loads") or (math.ceil(stores / 2) if rule.marches else stores)
            self._fields.number(next_row(page, "Loads"), "Loads", loads, 1, stores, setter("loads", True))
        if goal["kind"] == "hold":
            box = next_row(page, "Points to win (0: none)")
            self._fields.number(box, "Points to win", goal.get("points") or 0, 0, 100_000, self._set_points)
        if goal["kind"] == "cross":
            set_area = setter("area")
            self._tool(next_row(page), "Draw the area to cross to", lambda stroke: set_area(box_for(stroke)))

    def _set_points(self, points: int) -> None:
        with self._draft.change(("points to win", self._side)):
            goal = self._current_side()["goal"]
            goal.pop("points", None)
            if points:  # a file says that there is no target by leaving the key out
                goal["points"] = points

    def _draw_area(self, stroke: list[Point]) -> Thing:
        with self._draft.change() as document:
            side = document["sides"][self._side]
            side["deploy"] = [*(side.get("deploy") or ()), box_for(stroke)]
        return Thing("area", len(side["deploy"]) - 1, self._side)
