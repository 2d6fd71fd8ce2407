"""Each side's name, edge, goal and deployment areas."""

from functools import partial

from pygame import Rect

from skirmish.army.lists import title_of
from skirmish.battle.goals import all_goals
from skirmish.scenario.editing import Thing
from skirmish.table.layout import EDGES, Point
from skirmish.ui.editor.mouse import box_for
from skirmish.ui.editor.tab import Tab
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import labelled
from skirmish.ui.kit.widgets import Ui

_GOALS = {kind: goal.about for kind, goal in all_goals().items()}


class SidesTab(Tab):
    picks = ("area", "crossing")

    def _fill(self, ui: Ui, room: Rect) -> None:
        app, bench, side = self._app, self._bench, self._side_choice(ui)
        setter, goal = partial(self._setter, lambda: bench.document["sides"][self._side]), side["goal"]

        def rename(name: str) -> None:
            with bench.change(("side name", self._side)) as document:
                for part, key in ((document, "stalemate"), (document.get("surprise") or {}, "side")):
                    if part.get(key) == side["name"]:
                        part[key] = name
                side["name"] = name

        app.fields.name(ui, labelled(ui, self._next(ui), "Name", 76), "Side name", side["name"], rename)
        self._prose(ui, "Briefing", side.get("briefing", ""), setter("briefing", True), 7)
        dialogs.chooser(
            app,
            ui,
            labelled(ui, self._next(ui), "Edge", 76),
            "Its own edge",
            {edge: edge.title() for edge in EDGES},
            side["edge"],
            setter("edge"),
        )
        titles = {kind: title_of(kind) for kind in _GOALS}
        dialogs.chooser(
            app,
            ui,
            labelled(ui, self._next(ui), "Goal", 76),
            "Its goal",
            titles,
            goal["kind"],
            lambda kind: setter("goal")({"kind": kind}),
            _GOALS,
        )
        self._words(ui, f"{_GOALS[goal['kind']]}.")
        set_goal = partial(self._setter, lambda: bench.document["sides"][self._side]["goal"])
        if goal["kind"] == "prey":
            app.fields.number(
                ui,
                labelled(ui, self._next(ui), "Figures", 190),
                "Prey",
                goal.get("figures") or 1,
                1,
                2000,
                set_goal("figures", True),
            )
        if goal["kind"] == "cross":
            self._tool(
                ui,
                self._next(ui),
                "Draw the area to cross to",
                lambda stroke: set_goal("area")(box_for(stroke)),
            )
        for key, most in (("luck", 20), ("decoys", 100)):
            app.fields.number(
                ui,
                labelled(ui, self._next(ui), key.title(), 190),
                key.title(),
                side.get(key, 0),
                0,
                most,
                setter(key, True),
            )
        self._row.top += ui.px(8)
        self._tool(
            ui,
            self._next(ui),
            "Draw a deployment area",
            self._draw_area,
            tip="The first replaces the usual strip along its edge.",
        )
        self._words(ui, "Drag an area to move it, and its corners to reshape it.")
        if self._mouse.selected:
            self._delete_button(ui)

    def _draw_area(self, stroke: list[Point]) -> Thing:
        with self._bench.change() as document:
            side = document["sides"][self._side]
            side["deploy"] = [*(side.get("deploy") or ()), box_for(stroke)]
        return Thing("area", len(side["deploy"]) - 1, self._side)
