"""Two forces, who plays them, a table, a goal, the rules and a seed."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from skirmish.ai.levels import HUMAN, WITH_TEMPERAMENT
from skirmish.army.drafts import ForceDraft
from skirmish.army.filling import recruit_of
from skirmish.army.forces import broken_limits, shipped_forces
from skirmish.army.points import paid_notice
from skirmish.battlefields.club.fitting import table_for_a_fight
from skirmish.battlefields.generate import TableSpec, generate
from skirmish.dice.streams import fresh_seed
from skirmish.draw.colours import BLOOD, FADED, SIDE_COLOURS
from skirmish.files.errors import BadInput
from skirmish.files.models import check
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import Scenario, build
from skirmish.scenario.file import ScenarioFile, own_scenarios, read_scenario, shipped_scenarios
from skirmish.scenario.pickup import GOALS, Ground, pickup
from skirmish.scenario.writing import Document
from skirmish.table.layout import OPPOSITE, REGIONS, Layout
from skirmish.ui.app import App, Screen
from skirmish.ui.forces.builder import Builder
from skirmish.ui.forces.choosing import choose_force, choose_temperament
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import TablePicture, open_book
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches import seating
from skirmish.ui.miniatures.my_table import MyTable
from skirmish.ui.miniatures.start import for_a_scenario
from skirmish.ui.miniatures.table_editor import TableEditor
from skirmish.ui.pickup.valley_game import keep_table
from skirmish.ui.rules_screen import choose_rules
from skirmish.ui.scenario_book import miniatures_button
from skirmish.wording import counted

_SIZES = {(float(w), float(d)): f'{w}" × {d}"' for w, d in ((36, 36), (48, 36), (48, 48), (72, 48))}
_SOURCES = {
    "generated": "Generated",
    "shipped": "From a scenario",
    "laid": "Laid from tiles",
    "mine": "My table",
}


def _priced(force: ForceDraft, rules: Rules) -> ForceDraft:
    units = (replace(u, points=recruit_of(u.profile, u.figures, rules).points) for u in force.units)
    return replace(force, units=tuple(units))


class Setup(Screen):
    def __init__(self, app: App, rules: Rules, adopt: Callable[[Rules], object], leave: Callback) -> None:
        self._app, self._rules, self._adopt, self._leave = app, rules, adopt, leave
        names = ("expedition-small", "plains-small")
        self.forces = [ForceDraft.load(shipped_forces()[name], rules) for name in names]
        self._seats, self._goal, self._seed = [HUMAN, app.settings.opponent], next(iter(GOALS)), ""
        self._wanted, self._scenario = TableSpec("veldt", 48.0, 36.0), shipped_scenarios()["the-wells"]
        self._laid: Ground | None = None
        self._laid_is_used = False
        self._generate()

    @property
    def unsaved(self) -> str:
        return "the valley that you laid" if self._laid and not self._laid_is_used else ""

    def rescue(self) -> str:
        return keep_table(self._laid.layout) if self._laid and self.unsaved else ""

    def _show_ground(self, source: str, size: TableSpec | Layout, ground: Callable[[], Ground]) -> None:
        self._source = source
        made = self._ground = cache(ground)
        self._picture = TablePicture(size.width, size.depth, lambda: made().layout)

    def _generate(self, **changes: object) -> None:
        wanted = self._wanted = replace(self._wanted, **changes)  # type: ignore[arg-type]
        seed = fresh_seed()
        self._show_ground("generated", wanted, lambda: Ground(generate(wanted, seed).layout))

    def _from_scenario(self, path: Path) -> None:
        def take() -> None:
            file = read_scenario(path)
            layout, self._scenario = file.layout(), path
            ground = Ground(layout, file.sides[0].edge if file.sides else "west")
            self._show_ground("shipped", layout, lambda: ground)

        dialogs.attempt(self._app, "That scenario cannot be read", take)

    def _lay(self) -> None:
        from skirmish.ui.pickup.laying import begin_laying

        def take(ground: Ground) -> None:
            self._laid, self._laid_is_used = ground, False
            self._choose_source("laid")

        names = [force.name for force in self.forces]
        begin_laying(self._app, self._wanted.region, names, [seat == HUMAN for seat in self._seats], take)

    def _choose_mine(self) -> None:
        if mine := MyTable.load():
            self._on_my_table(mine)
        else:
            self._change_mine()

    def _change_mine(self) -> None:
        self._app.show(TableEditor(self._app, self._on_my_table, self._app.step_aside()))

    def _on_my_table(self, mine: MyTable) -> None:
        layout = table_for_a_fight(mine.ground(), TableSpec(self._wanted.region), fresh_seed()).layout
        self._show_ground("mine", layout, lambda: Ground(layout))

    def _choose_source(self, source: str) -> None:
        if source == "generated":
            self._generate()
        elif source == "shipped":
            self._from_scenario(self._scenario)
        elif source == "mine":
            dialogs.attempt(self._app, "Your table cannot be used", self._choose_mine)
        elif laid := self._laid:
            self._show_ground("laid", laid.layout, lambda: laid)
        else:
            self._lay()

    def _take_rules(self, rules: Rules) -> None:
        self._rules = rules
        self._adopt(rules)
        self.forces = [_priced(force, rules) for force in self.forces]

    def document(self) -> Document:
        return pickup(self.forces, self._ground(), self._goal, self._rules)

    def scenario(self) -> Scenario:
        try:
            return build(check(ScenarioFile, self.document()), self._rules)
        except BadInput as error:
            raise BadInput(f"These forces cannot fight this battle: {error}") from None

    def _begin(self) -> None:
        self._laid_is_used |= self._source == "laid"
        seed, seats = int(self._seed) if self._seed else None, (self._seats[0], self._seats[1])
        seating.begin(self._app, self.scenario, seats, seed, self._app.step_aside(), "Back to set-up")

    def _with_miniatures(self) -> None:
        seed = int(self._seed) if self._seed else None
        self._laid_is_used |= self._source == "laid"
        for_a_scenario(self._app, self.scenario, seed, self._app.step_aside(), "Back to set-up")

    def _edit(self) -> None:
        from skirmish.ui.editor.screen import Editor

        document = self.document()
        self._laid_is_used |= self._source == "laid"
        self._app.show(Editor(self._app, self._rules, self._app.step_aside(), document))

    def _type_seed(self, typed: str) -> None:
        self._seed = "".join(letter for letter in typed if letter in "0123456789")

    def draw(self, ui: Ui) -> None:
        app, (left, right) = self._app, open_book(ui, 0.42)
        leave = partial(dialogs.after_saving, app, self, self._leave)
        ui.button(left.take_bottom(30), "Main menu", leave, "escape")
        left.text("Set up a battle", 34, style="bold", gap=2)
        for side in (0, 1):
            self._side(left, side)
        box, goals = left.row().labelled("Goal", 60), {goal: goal for goal in GOALS}
        pick = partial(setattr, self, "_goal")
        dialogs.chooser(app, box, "What are they fighting for?", goals, self._goal, pick, GOALS)
        left.take_top(40, gap=4).paragraph(GOALS[self._goal], 15, FADED, "italic")
        choose = partial(choose_rules, app, self._take_rules)
        dialogs.drop_button(left.row().labelled("Rules", 60), self._rules.name, choose)
        seed, words = left.row().labelled("Seed", 60).columns(2, gap=10)
        app.fields.text(seed, "Seed", self._seed, self._type_seed, 18)
        words.label("Leave it empty for fresh dice.", 15, FADED, "italic")
        profiles = (unit.profile for force in self.forces for unit in force.units)
        left.paragraph(paid_notice(profiles, self._rules), 14, BLOOD)
        self._table(right)

    def _side(self, room: Box, side: int) -> None:
        app, force, role = self._app, self.forces[side], ("Attacker", "Defender")[side]
        if self._laid and self._source == "laid":
            role += f", from the {OPPOSITE[self._laid.edge] if side else self._laid.edge}"
        head, figures = room.take_top(30), sum(unit.figures for unit in force.units)
        head.take_label(f"{force.points} points, {counted(figures, 'figure')}", 17, side="right")
        head.label(role, 21, SIDE_COLOURS[side], "bold")
        row, take = room.row(), partial(self.forces.__setitem__, side)
        build = Button(
            "Build your own", lambda: app.show(Builder(app, self._rules, app.step_aside(), force, take))
        )
        row.take_right(124, gap=6).buttons(build, size=15)
        if self._seats[side] in WITH_TEMPERAMENT:
            box = row.take_right(100, gap=6)
            choose_temperament(
                app, box, force.temperament, lambda name: take(replace(force, temperament=name))
            )
        choose = partial(choose_force, app, self._rules, "Which force?", lambda draft, _: take(draft))
        dialogs.drop_button(row, force.name, choose)
        seat = partial(self._seats.__setitem__, side)
        seating.choose_seat(room.row(seating.HEIGHT), self._seats[side], seat)
        words = room.take_top(38, gap=10)
        if faults := broken_limits(force.units, self._rules.forces):
            words.paragraph(f"Outside the limits: {'; '.join(faults)}.", 15, BLOOD)
        else:
            units = (f"{u.name} ×{u.figures}" if u.figures > 1 else u.name for u in force.units)
            words.paragraph(", ".join(units), 15, FADED)

    def _table(self, room: Box) -> None:
        app, ui = self._app, room.ui
        ui.choice(room.row(gap=8).labelled("Table", 60), _SOURCES, self._source, self._choose_source)
        options = room.row(gap=10)
        if self._source == "generated":
            self._generator_options(options)
        elif self._source == "shipped":
            paths = shipped_scenarios() | own_scenarios()
            names = {path: name.replace("-", " ").capitalize() for name, path in paths.items()}
            dialogs.chooser(app, options, "Whose table?", names, self._scenario, self._from_scenario)
        elif self._source == "mine":
            again = Button("Another", partial(self._choose_source, "mine"))
            options.buttons(again, Button("Change my table", self._change_mine))
        else:
            ui.button(options, "Lay another valley", partial(dialogs.after_saving, app, self, self._lay))
        small, begin = room.take_bottom(40, gap=12).columns(2, gap=8)
        self.busy = self._picture.draw(ui, room)
        edit = Button("Edit or save it", self._edit, tip="Opens it in the scenario editor.")
        small.buttons(miniatures_button(self._with_miniatures), edit, gap=8, size=15)
        ui.button(begin, "Begin the battle", self._begin, "return", chosen=True, size=20)

    def _generator_options(self, row: Box) -> None:
        wanted, chooser = self._wanted, partial(dialogs.chooser, self._app)

        def resize(size: tuple[float, float]) -> None:
            self._generate(width=size[0], depth=size[1])

        region, size, rest = row.columns(1, 1.05, 4, gap=5)
        regions = {name: name.title() for name in REGIONS}
        chooser(region, "Which country?", regions, wanted.region, lambda name: self._generate(region=name))
        chooser(size, "How large?", _SIZES, (wanted.width, wanted.depth), resize)
        flips = {
            "river": "" if wanted.river else "single",
            "trail": not wanted.trail,
            "village": not wanted.village,
        }
        switches = (
            Button(key.title(), partial(self._generate, **{key: value}), chosen=not value)
            for key, value in flips.items()
        )
        again = Button("Another", self._generate, tip="A new table of the same sort.")
        rest.buttons(*switches, again, gap=5, size=15)
