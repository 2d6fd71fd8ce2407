"""Each side's units, and where they start."""

from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import usual_name
from skirmish.army.points import unit_price
from skirmish.scenario.editing import Thing
from skirmish.scenario.writing import Document
from skirmish.ui.editor.tab import Tab
from skirmish.ui.forces.choosing import choose_force, stat_line
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import labelled
from skirmish.ui.kit.widgets import Ui, columns


class UnitsTab(Tab):
    picks = ("unit",)

    def _fill(self, ui: Ui, room: Rect) -> None:
        app, bench, side, catalogue = self._app, self._bench, self._side_choice(ui), self._bench.catalogue
        profiles = {
            name: catalogue.profile(name, bench.rules)
            for name in dict.fromkeys([*bench.document.get("profiles", {}), *catalogue.profiles])
        }

        def add(name: str) -> None:
            self._mouse.selected = bench.add_unit(
                self._side,
                profiles[name],
                1 if profiles[name].kind == "character" else min(6, bench.rules.groups.largest),
                None,
            )

        def add_force(force: ForceDraft, path: Path) -> None:
            gesture = object()
            for unit in force.units:
                bench.add_unit(self._side, unit.profile, unit.figures, None, gesture)

        one, whole = columns(self._next(ui), 2, ui.px(5))
        offer = partial(
            dialogs.pick_one,
            app,
            "Add which unit?",
            {k: p.name for k, p in profiles.items()},
            add,
            {k: stat_line(p) for k, p in profiles.items()},
        )
        ui.button(one, "Add a unit…", lambda: app.open(offer()), size=15)
        ui.button(
            whole,
            "Add a force…",
            partial(choose_force, app, bench.rules, "Add which force?", add_force),
            size=15,
        )
        things = [thing for thing in bench.things("unit") if thing.side == self._side]
        prices = [
            unit_price(profiles[bench.entry(t)["profile"]], bench.figures(t), bench.rules.points)
            for t in things
        ]
        self._words(ui, f"{sum(prices)} points" if things else "This side has no units yet.")
        shelf = Rect(self._row.topleft, (room.width, room.bottom - self._row.top - ui.px(240)))
        for cell, thing in self._list.rows(ui, shelf, ui.px(29), things):
            unit = bench.entry(thing)
            where = (
                "placed"
                if unit.get("at")
                else "reserve"
                if unit.get("arrives") or unit.get("reserve")
                else "deploys"
            )
            note = f"×{bench.figures(thing)}, " * (bench.figures(thing) > 1) + where
            ui.button(
                cell.inflate(0, -ui.px(4)),
                self._name_of(unit),
                partial(setattr, self._mouse, "selected", thing),
                note=note,
                chosen=thing == self._mouse.selected,
                size=15,
            )
        self._row.top = shelf.bottom + ui.px(4)
        if thing_selected := self._mouse.selected:
            self._unit(
                ui, thing_selected, side, profiles[bench.entry(thing_selected)["profile"]].kind == "character"
            )

    def _name_of(self, unit: Document) -> str:
        profile = self._bench.catalogue.profile(unit["profile"], self._bench.rules)
        return str(unit.get("name") or usual_name(unit["id"], unit["profile"], profile))

    def _unit(self, ui: Ui, thing: Thing, side: Document, character: bool) -> None:
        app, bench, unit = self._app, self._bench, self._bench.entry(thing)
        setter = partial(self._setter, partial(bench.entry, thing))
        name, size = (
            (row := self._next(ui)).move_to(width=row.width - ui.px(104) * (not character)),
            Rect(row.right - ui.px(98), row.top, ui.px(98), row.height),
        )
        app.fields.name(ui, name, "Unit name", self._name_of(unit), setter("name", True))
        if not character:
            app.fields.number(
                ui,
                size,
                "Figures",
                bench.figures(thing),
                1,
                bench.rules.groups.largest,
                partial(bench.reform, thing),
            )
        place, deploy = columns(self._next(ui), 2, ui.px(5))
        self._tool(
            ui,
            place,
            "Place it on the table",
            lambda stroke: bench.reform(thing, at=stroke[-1]),
            tip="Then drag it about. Ctrl-drag moves one figure.",
        )
        ui.button(
            deploy,
            "Its player deploys it",
            partial(bench.reform, thing, at=None),
            chosen=not unit.get("at"),
            size=15,
        )
        for keys in (("leader", "hidden", "blind"), ("captive", "afloat")):
            for cell, key in zip(columns(self._next(ui), 3, ui.px(4)), keys, strict=False):
                ui.button(
                    cell,
                    key.title(),
                    partial(setter(key), not unit.get(key)),
                    chosen=bool(unit.get(key)),
                    size=15,
                )
        sides = bench.document["sides"]
        naming = [
            k
            for k, each in enumerate(sides)
            if each["goal"]["kind"] == ("escort" if each is side else "hunt")
        ]
        if naming:
            named = sides[naming[0]]["goal"].get("units") or []
            flipped = [id for id in named if id != unit["id"]] + [unit["id"]] * (unit["id"] not in named)
            mark = partial(
                self._setter(lambda: bench.document["sides"][naming[0]]["goal"], "units"), flipped or None
            )
            ui.button(
                cell.move(cell.width + ui.px(4), 0),
                "Escorted" if naming[0] == thing.side else "Hunted",
                mark,
                chosen=unit["id"] in named,
                size=15,
            )
        if not unit.get("at"):
            box = labelled(ui, self._next(ui), "Comes on in round", 190)
            app.fields.number(
                ui,
                box,
                "Arrives",
                unit.get("arrives") or 1,
                1,
                100,
                lambda round: setter("arrives", True)(round if round > 1 else None),
            )
        self._delete_button(ui)
