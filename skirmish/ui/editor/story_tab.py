"""The title, the length of the battle, and its objectives."""

from functools import partial

from pygame import Rect

from skirmish.scenario.editing import Thing, tidy
from skirmish.table.layout import Point
from skirmish.ui.editor.tab import Tab
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import labelled
from skirmish.ui.kit.widgets import Ui, columns


class StoryTab(Tab):
    picks = ("objective",)

    def _fill(self, ui: Ui, room: Rect) -> None:
        app, bench, document = self._app, self._bench, self._bench.document
        setter = partial(self._setter, lambda: bench.document)
        app.fields.name(
            ui, labelled(ui, self._next(ui), "Title", 60), "Title", document["name"], setter("name", True)
        )
        self._prose(ui, "About", document.get("about", ""), setter("about", True), 10)
        app.fields.number(
            ui,
            labelled(ui, self._next(ui), "Rounds", 190),
            "Rounds",
            document.get("rounds") or bench.rules.ending.rounds,
            1,
            100,
            setter("rounds", True),
        )
        winners = {None: "the better score", **{side["name"]: side["name"] for side in document["sides"]}}
        dialogs.chooser(
            app,
            ui,
            labelled(ui, self._next(ui, 14), "At time, won by", 126),
            "If time runs out, who wins?",
            winners,
            document.get("stalemate"),
            setter("stalemate"),
        )
        for cell, (name, stores) in zip(
            columns(self._next(ui, 10), 2, ui.px(5)),
            (("Add a flag", False), ("Add stores", True)),
            strict=True,
        ):
            self._tool(ui, cell, name, partial(self._add_objective, stores))
        if (thing := self._mouse.selected) is None:
            self._words(
                ui,
                "A flag scores each round for a side whose goal is Hold. "
                "Stores are for a side whose goal is Raid.",
            )
            return
        entry, set_it = bench.entry(thing), partial(self._setter, partial(bench.entry, thing))
        app.fields.text(
            ui,
            labelled(ui, self._next(ui), "Name", 60),
            "Objective name",
            entry.get("name", ""),
            lambda name: set_it("name", True)(name or None),
        )
        app.fields.number(
            ui,
            labelled(ui, self._next(ui), "Points", 190),
            "Points",
            entry.get("points", 10),
            0,
            10_000,
            set_it("points", True),
        )
        app.fields.number(
            ui,
            labelled(ui, self._next(ui), "Held within, in inches", 190),
            "Within",
            round(entry.get("within", 3)),
            1,
            48,
            set_it("within", True),
        )
        self._delete_button(ui)

    def _add_objective(self, stores: bool, stroke: list[Point]) -> Thing:
        """Sides that have no goal yet take the one that scores it."""
        with self._bench.change() as document:
            document["objectives"].append({"at": tidy(stroke[-1]), "stores": stores})
            kind, goals = "raid" if stores else "hold", [side["goal"] for side in document["sides"]]
            if not any(goal["kind"] == kind for goal in goals):
                for goal in goals[: 1 if stores else 2]:
                    goal["kind"] = kind if goal["kind"] == "defeat" else goal["kind"]
        return Thing("objective", len(document["objectives"]) - 1)
