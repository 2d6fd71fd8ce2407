"""Two forces, who plays them, a table, a goal, the rules and a seed."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from pygame import Rect

from skirmish.ai.levels import HUMAN, LEVELS, SEATS
from skirmish.army.drafts import ForceDraft
from skirmish.army.filling import recruit_of
from skirmish.army.forces import broken_limits, shipped_forces
from skirmish.battlefields.generate import Wanted, generate
from skirmish.dice.streams import fresh_seed
from skirmish.draw.colours import BLOOD, FADED, SIDE_COLOURS
from skirmish.files.errors import BadInput
from skirmish.files.models import check
from skirmish.ruleset import Rules
from skirmish.scenario.building import Scenario, build
from skirmish.scenario.file import ScenarioFile, own_scenarios, read_scenario, shipped_scenarios
from skirmish.scenario.pickup import GOALS, Ground, pickup
from skirmish.scenario.writing import Document
from skirmish.table.layout import OPPOSITE, REGIONS
from skirmish.ui import printing
from skirmish.ui.app import App, Screen
from skirmish.ui.forces.builder import Builder
from skirmish.ui.forces.choosing import choose_force
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import Plate, labelled, open_book
from skirmish.ui.kit.widgets import Deed, Ui, columns
from skirmish.ui.matches import launching
from skirmish.ui.pickup.rescue import keep_table
from skirmish.ui.rules_screen import choose_rules

_SIZES = {
    (36.0, 36.0): '36" × 36"',
    (48.0, 36.0): '48" × 36"',
    (48.0, 48.0): '48" × 48"',
    (72.0, 48.0): '72" × 48"',
}
_SOURCES = {"generated": "Generated", "shipped": "From a scenario", "laid": "Laid from tiles"}


class Setup(Screen):
    def __init__(self, app: App, rules: Rules, adopt: Callable[[Rules], object], leave: Deed) -> None:
        self._app, self._rules, self._adopt, self._leave = app, rules, adopt, leave
        self.forces = [
            ForceDraft.load(shipped_forces()[name], rules) for name in ("expedition-small", "plains-small")
        ]
        self._seats, self._goal, self._seed = [HUMAN, LEVELS[0]], next(iter(GOALS)), ""
        self._wanted, self._scenario = Wanted("veldt", 48.0, 36.0), shipped_scenarios()["the-wells"]
        self._laid: Ground | None = None
        self._laid_is_used = False
        self._generate()

    @property
    def unsaved(self) -> str:
        return "the valley that you laid" * (self._laid is not None and not self._laid_is_used)

    def rescue(self) -> str:
        return keep_table(self._laid.layout) if self._laid and self.unsaved else ""

    def _show_ground(self, source: str, width: float, depth: float, ground: Callable[[], Ground]) -> None:
        self._source = source
        made = self._ground = cache(ground)
        self._plate = Plate(width, depth, lambda: made().layout)

    def _generate(self, **changes: object) -> None:
        wanted = self._wanted = replace(self._wanted, **changes)  # type: ignore[arg-type]
        seed = fresh_seed()
        self._show_ground(
            "generated", wanted.width, wanted.depth, lambda: Ground(generate(wanted, seed).layout)
        )

    def _from_scenario(self, path: Path) -> None:
        def take() -> None:
            file = read_scenario(path)
            layout, self._scenario = file.layout(), path
            self._show_ground(
                "shipped",
                layout.width,
                layout.depth,
                lambda: Ground(layout, file.sides[0].edge if file.sides else "west"),
            )

        dialogs.attempt(self._app, "That scenario cannot be read", take)

    def _lay(self) -> None:
        from skirmish.ui.pickup.laying import begin_laying

        def take(ground: Ground) -> None:
            self._laid, self._laid_is_used = ground, False
            self._choose_source("laid")

        names = [force.name for force in self.forces]
        begin_laying(self._app, self._wanted.region, names, [seat == HUMAN for seat in self._seats], take)

    def _choose_source(self, source: str) -> None:
        if source == "generated":
            self._generate()
        elif source == "shipped":
            self._from_scenario(self._scenario)
        elif laid := self._laid:
            self._show_ground("laid", laid.layout.width, laid.layout.depth, lambda: laid)
        else:
            self._lay()

    def _take_rules(self, rules: Rules) -> None:
        self._rules = rules
        self._adopt(rules)
        self.forces = [
            replace(
                force,
                units=tuple(
                    replace(u, points=recruit_of(u.profile, u.figures, rules).points) for u in force.units
                ),
            )
            for force in self.forces
        ]

    def document(self) -> Document:
        return pickup(self.forces, self._ground(), self._goal, self._rules)

    def scenario(self) -> Scenario:
        try:
            return build(check(ScenarioFile, self.document()), self._rules)
        except BadInput as error:
            raise BadInput(f"These forces cannot fight this battle: {error}") from None

    def _begin(self) -> None:
        self._laid_is_used |= self._source == "laid"
        seed = int(self._seed) if self._seed else None
        launching.begin(
            self._app,
            self.scenario,
            (self._seats[0], self._seats[1]),
            seed,
            self._app.step_aside(),
            "Back to set-up",
        )

    def _edit(self) -> None:
        from skirmish.ui.editor.screen import Editor

        document = self.document()
        self._laid_is_used |= self._source == "laid"
        self._app.show(Editor(self._app, self._rules, self._app.step_aside(), document, is_saved=False))

    def draw(self, ui: Ui) -> None:
        app, (left, right) = self._app, open_book(ui, 0.42)
        row, step = Rect(left.left, 0, left.width, ui.px(30)), ui.px(37)
        y = ui.text("Set up a battle", left.topleft, 34, style="bold").bottom + ui.px(2)
        for side in (0, 1):
            y = self._side(ui, row.move(0, y), side)
        dialogs.chooser(
            app,
            ui,
            labelled(ui, row.move(0, y), "Goal", 60),
            "What are they fighting for?",
            {goal: goal for goal in GOALS},
            self._goal,
            partial(setattr, self, "_goal"),
            GOALS,
        )
        ui.paragraph(
            GOALS[self._goal], Rect(left.left, y + ui.px(35), left.width, ui.px(40)), 15, FADED, "italic"
        )
        y += ui.px(80)
        dialogs.drop_button(
            ui,
            labelled(ui, row.move(0, y), "Rules", 60),
            self._rules.name,
            partial(choose_rules, app, self._take_rules),
        )
        seed, words = columns(labelled(ui, row.move(0, y + step), "Seed", 60), 2, ui.px(10))
        app.fields.text(
            ui,
            seed,
            "Seed",
            self._seed,
            lambda typed: setattr(self, "_seed", "".join(c for c in typed if c in "0123456789")),
            18,
        )
        ui.text("Leave it empty for fresh dice.", words.midleft, 15, FADED, "italic", "midleft")
        ui.button(
            row.move(0, left.bottom - row.height),
            "Main menu",
            partial(dialogs.after_saving, app, self, self._leave),
            "escape",
        )
        self._table(ui, right)

    def _side(self, ui: Ui, row: Rect, side: int) -> int:
        app, force, edge = (
            self._app,
            self.forces[side],
            self._laid.edge if self._laid and self._source == "laid" else "",
        )
        role = ("Attacker", "Defender")[side] + (
            f", from the {OPPOSITE[edge] if side else edge}" if edge else ""
        )
        ui.text(role, row.midleft, 21, SIDE_COLOURS[side], "bold", "midleft")
        ui.text(
            f"{force.points} points, {sum(unit.figures for unit in force.units)} figures",
            row.midright,
            17,
            anchor="midright",
        )
        choose, change = (
            Rect(row.left, row.bottom, row.width - ui.px(130), row.height),
            Rect(row.right - ui.px(124), row.bottom, ui.px(124), row.height),
        )
        take = partial(self.forces.__setitem__, side)
        dialogs.drop_button(
            ui,
            choose,
            force.name,
            partial(choose_force, app, self._rules, "Which force?", lambda draft, _: take(draft)),
        )
        ui.button(
            change,
            "Build your own",
            lambda: app.show(Builder(app, self._rules, app.step_aside(), force, take)),
            size=15,
        )
        ui.choice(
            row.move(0, row.height + ui.px(36)),
            SEATS,
            self._seats[side],
            partial(self._seats.__setitem__, side),
        )
        faults = broken_limits(force.units, self._rules.forces)
        words = (
            f"Outside the limits: {'; '.join(faults)}."
            if faults
            else ", ".join(u.name + f" ×{u.figures}" * (u.figures > 1) for u in force.units)
        )
        ui.paragraph(
            words, Rect(row.left, row.top + ui.px(102), row.width, ui.px(38)), 15, BLOOD if faults else FADED
        )
        return row.top + ui.px(150)

    def _table(self, ui: Ui, room: Rect) -> None:
        app, row, wanted = self._app, Rect(room.topleft, (room.width, ui.px(30))), self._wanted
        ui.choice(labelled(ui, row, "Table", 60), _SOURCES, self._source, self._choose_source)
        options = row.move(0, ui.px(38))
        if self._source == "generated":
            region, size, *switches, again = columns(options, 6, ui.px(5))
            dialogs.chooser(
                app,
                ui,
                region,
                "Which country?",
                {name: name.title() for name in REGIONS},
                wanted.region,
                lambda name: self._generate(region=name),
            )
            dialogs.chooser(
                app,
                ui,
                size.inflate(ui.px(4), 0),
                "How large?",
                _SIZES,
                (wanted.width, wanted.depth),
                lambda size: self._generate(width=size[0], depth=size[1]),
            )
            flips = {
                "river": "" if wanted.river else "single",
                "trail": not wanted.trail,
                "village": not wanted.village,
            }
            for cell, (key, value) in zip(switches, flips.items(), strict=True):
                ui.button(
                    cell, key.title(), partial(self._generate, **{key: value}), chosen=not value, size=15
                )
            ui.button(again, "Another", self._generate, size=15, tip="A new table of the same sort.")
        elif self._source == "shipped":
            names = {
                path: name.replace("-", " ").capitalize()
                for name, path in (shipped_scenarios() | own_scenarios()).items()
            }
            dialogs.chooser(app, ui, options, "Whose table?", names, self._scenario, self._from_scenario)
        else:
            ui.button(options, "Lay another valley", partial(dialogs.after_saving, app, self, self._lay))
        foot = Rect(room.left, room.bottom - ui.px(40), room.width, ui.px(40))
        self.busy = self._plate.draw(
            ui, Rect(room.left, options.bottom + ui.px(10), room.width, foot.top - options.bottom - ui.px(22))
        )
        small, begin = columns(foot, 2, ui.px(8))
        sheet, edit = columns(small, 2, ui.px(8))
        ui.button(
            sheet,
            "Print the set-up",
            partial(printing.setup, app, self._goal, self.scenario),
            size=15,
            tip="The map and both sides' cards, for a real table.",
        )
        ui.button(edit, "Edit or save it", self._edit, size=15, tip="Opens it in the scenario editor.")
        ui.button(begin, "Begin the battle", self._begin, "return", chosen=True, size=20)
