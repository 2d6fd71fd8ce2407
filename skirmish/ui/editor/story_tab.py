"""The title, the length of the battle, and its objectives."""

from functools import partial

from skirmish.scenario.editing import Thing, tidy
from skirmish.table.layout import Point
from skirmish.ui.editor.tab import Tab, advise, next_row
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box

_ABOUT_OBJECTIVES = "A flag scores each round for a side whose goal is Hold. Stores are for Raid and Convoy."


class StoryTab(Tab):
    picks = ("objective",)

    def draw(self, page: Box) -> None:
        document, setter = self._draft.document, partial(self._setter, lambda: self._draft.document)
        title = next_row(page, "Title", 60)
        self._fields.name(title, "Title", document["name"], setter("name", True))
        self._prose(page, "About", document.get("about", ""), setter("about", True), 204)
        rounds = document.get("rounds") or self._draft.rules.ending.rounds
        self._fields.number(next_row(page, "Rounds"), "Rounds", rounds, 1, 100, setter("rounds", True))
        winners = {None: "the better score", **{side["name"]: side["name"] for side in document["sides"]}}
        box, winner = next_row(page, "At time, won by", 126), document.get("stalemate")
        dialogs.chooser(self._app, box, "If time runs out, who wins?", winners, winner, setter("stalemate"))
        page.skip(9)
        flag, stores = page.row(28, gap=10).columns(2)
        self._tool(flag, "Add a flag", partial(self._add_objective, False))
        self._tool(stores, "Add stores", partial(self._add_objective, True))
        if self._mouse.selected:
            self._objective(page, self._mouse.selected)
        else:
            advise(page, _ABOUT_OBJECTIVES)

    def _objective(self, page: Box, thing: Thing) -> None:
        entry, setter = self._draft.entry(thing), partial(self._setter, partial(self._draft.entry, thing))
        box, name, rename = next_row(page, "Name", 60), entry.get("name", ""), setter("name", True)
        self._fields.text(box, "Objective name", name, lambda typed: rename(typed or None))
        points, within = entry.get("points", 10), round(entry.get("within", 3))
        self._fields.number(next_row(page, "Points"), "Points", points, 0, 10_000, setter("points", True))
        box = next_row(page, "Held within, in inches")
        self._fields.number(box, "Within", within, 1, 48, setter("within", True))
        self._delete_button(page)

    def _add_objective(self, stores: bool, stroke: list[Point]) -> Thing:
        """Adds an objective. If no goal would score it, sides with the default goal get one that does."""
        with self._draft.change() as document:
            document["objectives"].append({"at": tidy(stroke[-1]), "stores": stores})
            kind, goals = "raid" if stores else "hold", [side["goal"] for side in document["sides"]]
            if not any(goal["kind"] in (kind, "convoy" if stores else kind) for goal in goals):
                for goal in goals[: 1 if stores else 2]:
                    goal["kind"] = kind if goal["kind"] == "defeat" else goal["kind"]
        return Thing("objective", len(document["objectives"]) - 1)
