"""The ways to fight an encounter, all from the same start. Until its outcome is kept, it can be resumed."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from skirmish.ai.levels import HUMAN
from skirmish.army.abilities.mounted import Mounted
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.terms import Terms
from skirmish.battlefields.club.fitting import table_for_a_fight
from skirmish.battlefields.club.table import ClubTable
from skirmish.bridge import resolving
from skirmish.bridge.concluding import conclude
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.printed import forget_table, printed_seed, remember_table
from skirmish.bridge.staging import stage
from skirmish.draw.colours import FADED, SIDE_COLOURS
from skirmish.files.errors import BadInput
from skirmish.scenario.building import Scenario
from skirmish.table.layout import Layout
from skirmish.ui import printing
from skirmish.ui.app import App, Dialog, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import TablePicture, open_book
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.matches import launching
from skirmish.ui.matches.match import Match
from skirmish.ui.matches.slots import encounter_slots, hosted_encounter
from skirmish.wording import counted

_REHEARSALS = 60


class FightChoice(Screen):
    def __init__(
        self,
        app: App,
        encounter: Encounter,
        staged: Scenario,
        seed: int,
        keep: Callable[[Outcome], None],
        leave: Callback,
        replay: Path | None = None,
        shared: bool = False,
        folder: Path = Path(),
        own_party: bool = False,
    ) -> None:
        """`replay` is where to save the replay, and `folder` where a force that the encounter names is.

        `shared` is whether several people use the screen. A campaign's `own_party` cannot be played against.
        """
        self._folder, self._own_party = folder, own_party
        self._app, self._encounter, self._seed = app, encounter, seed
        self._keep, self._leave, self._replay, self._shared = keep, leave, replay, shared
        self.outcome: Outcome | None = None
        self._staged = staged
        self._show_table(staged.terms)
        self._rehearsed: list[Outcome] | None = None
        self._rehearsing: Future[None] | None = None
        self._open = True
        self._question: Dialog | None = None  # cannot be dismissed, or a saved fight might be lost
        *self._used, self._slot = encounter_slots(encounter.digest())
        self._hosted_slot = hosted_encounter(encounter.digest())
        self._seats: tuple[str, str] | None = None
        self._discarded: str | None = None  # checksum of the saved fight that a fresh start may replace

    def begin(self, seats: tuple[str, str] | None = None, resumes: bool = False) -> None:
        """With `seats`, the way to fight has been chosen already. If it `resumes`, it does so unasked."""
        self._seats, self._resumes = seats, resumes
        self._show()
        self._unless_hosted(self._offer_to_resume if self._used else self._start_afresh)

    def _unless_hosted(self, then: Callback) -> None:
        """Every way to fight passes here, or a fight that any window has hosted would have two outcomes."""
        if not self._hosted_slot.exists():
            then()
            return
        text = "You began this fight with a friend online. Starting afresh discards it for both of you."
        answers = ("Carry on online", partial(self._host, 0)), ("Start afresh", self._discard_hosted)
        self._ask("An unfinished fight", text, *answers, ("Not now", self._leave))

    def _ask(self, title: str, text: str, *answers: dialogs.Answer) -> None:
        self._question = dialogs.message(self._app, title, text, *answers)

    def _discard_hosted(self) -> None:
        from skirmish.remote.server import discard_unless_live

        discard = partial(discard_unless_live, self._hosted_slot)
        if dialogs.attempt(self._app, "It cannot be discarded", discard):
            self.begin(self._seats)

    def _offer_to_resume(self) -> None:
        afresh = ("Start afresh", self._start_afresh)
        try:
            saved = Match.load(self._used[-1])
        except BadInput as error:
            text = f"{error}\nThe file has been left as it is."
            self._ask("The saved fight cannot be opened", text, afresh)
            return
        self._slot, self._discarded = self._used[-1], saved.seen
        if self._resumes:
            self._launch(lambda: saved)
            return
        self._show_table(saved.battle.terms)
        text = "You left this encounter unfinished. Starting afresh discards that fight."
        self._ask("An unfinished fight", text, ("Resume", partial(self._launch, lambda: saved)), afresh)

    def _start_afresh(self) -> None:
        self._question = None
        self._show_table(self._staged.terms)
        if self._seats:
            self._fight(self._seats)

    def _show(self) -> None:
        self._app.show(self)
        self._open = True

    def close(self) -> None:
        self._open = False

    def update(self, seconds: float) -> None:
        if self._rehearsing and self._rehearsing.done():
            self._rehearsing.result()  # re-raises any error from the forecast

    def draw(self, ui: Ui) -> None:
        terms, (left, right) = self._terms, open_book(ui, 0.36)
        self._buttons(left.take_bottom(198, gap=6))
        left.text(terms.name, 34, style="bold", gap=2)
        for side, words in enumerate(self._forces()):
            left.text(terms.sides[side].name, 20, SIDE_COLOURS[side], "bold")
            share = left.sized(height=112, at="topleft")  # so that a long list leaves room for the rest
            share.paragraph(words, 17)
            left.skip(120 - share.height / ui.scale)
        left.paragraph(f"{terms.sides[0].briefing} {terms.about}", 16, FADED, "italic")
        if lines := self._forecast_lines():
            forecast = right.take_bottom(23 * (1 + len(lines) // 2), gap=10)
            forecast.text(lines[0], 19, style="bold")
            for line, cell in zip(lines[1:], forecast.grid(2, 19, gap=4), strict=False):
                cell.label(line)
        rehearsing = self._rehearsed is not None and len(self._rehearsed) < _REHEARSALS
        self.busy = self._picture.draw(ui, right) or rehearsing
        if self._question:
            ui.veil()
            self._question(ui)

    def _buttons(self, room: Box) -> None:
        computer = self._app.settings.opponent
        ways = {
            "Play the expedition": (HUMAN, computer),
            "Play the opposition": (computer, HUMAN),
            "Two players": (HUMAN, HUMAN),
            "Watch": (computer, computer),
        }
        if self._own_party:
            del ways["Play the opposition"]
        first, *others = (Button(label, partial(self._fight, seats)) for label, seats in ways.items())
        room.row(34, gap=7).buttons(replace(first, key="return", chosen=True), size=19)
        done = "" if self._rehearsed is None else "The forecast is under the table."
        forecast = "" if done else f"Fights it {_REHEARSALS} times with other dice, to show your chances."
        at_once = "The computer plays both sides, and shows the result."
        miniatures = "Fight it on your own table, with the computer as umpire and opponent, or on paper."
        others += [
            Button("Resolve at once", partial(self._launch, self._resolved), tip=at_once),
            Button("Forecast", self._forecast, barred=done, tip=forecast),
            Button("With miniatures", self._with_miniatures, tip=miniatures),
        ]
        for button, cell in zip(others, room.grid(2, 34, gap=7), strict=False):
            cell.buttons(button)
        online = Button("With a friend online", self._online)
        room.row(34).buttons(online, Button("Not now", self._leave), gap=7)

    def _online(self) -> None:
        sides = {side: self._staged.terms.sides[side].name for side in (0, 1)}
        self._unless_hosted(partial(dialogs.pick_one, self._app, "Which side is yours?", sides, self._host))

    def _host(self, side: int) -> None:
        from skirmish.ui.remote.hosting import host

        host(self._app, lambda: self._staged, side, self._hosted_slot, self._leave, self._kept)

    def _forces(self) -> tuple[str, str]:
        encounter, foes = self._encounter, self._encounter.opposition
        roles = Counter("prisoner" if person.held else person.role for person in encounter.people())
        explorer = encounter.explorer.name + " (a prisoner)" * encounter.explorer.held
        ours = [explorer, *(_heads(count, role) for role, count in roles.items())]
        luck = encounter.explorer.talents.luck
        theirs = Counter[str]()
        for unit in self._staged.units:
            if unit.side == 1 and foes.force:
                theirs[unit.name] += unit.size
        seen = ", ".join(f"{name} ×{count}" for name, count in theirs.items())
        seen = seen or _heads(foes.heads, foes.animal or "warrior")
        we = ", ".join(ours) + self._mounts(0)
        return f"{we}. Luck {luck}." if luck else f"{we}.", f"{seen}{self._mounts(1)}."

    def _mounts(self, side: int) -> str:
        units = [unit for unit in self._staged.units if unit.side == side and not unit.roster.decoy]
        riding = [unit.profile.having(Mounted) for unit in units]
        return ", all mounted" if all(riding) else ", some mounted" if any(riding) else ""

    def _forecast_lines(self) -> list[str]:
        if not self._rehearsed:
            return [] if self._rehearsed is None else ["Forecasting…"]
        forecast = resolving.summed_up(self._encounter, list(self._rehearsed))
        return resolving.forecast_lines(self._encounter, forecast)

    def _forecast(self) -> None:
        rehearsed = self._rehearsed = list[Outcome]()

        def rehearse() -> None:
            for outcome in resolving.rehearsals(self._encounter, self._staged, self._seed, _REHEARSALS):
                rehearsed.append(outcome)
                if not self._open:
                    return

        self._rehearsing = in_background(rehearse)

    def _with_miniatures(self) -> None:
        from skirmish.ui.miniatures.start import MiniaturesStart, OnPaper

        app, encounter, seed = self._app, self._encounter, self._seed

        def restage(club: ClubTable | Layout) -> Scenario:
            return stage(
                encounter, self._staged.terms.rules, seed, self._folder, partial(table_for_a_fight, club)
            )

        def print_it(staged: Scenario) -> None:
            def as_printed() -> Scenario:
                remember_table(encounter, seed, staged)
                self._staged = staged
                self._show_table(staged.terms)
                return staged

            printing.setup(app, staged.terms.name, as_printed, True)

        def fight(staged: Scenario, seats: tuple[str, str]) -> None:
            self._launch(lambda: self._seated(staged.begin(seed), seats))

        is_settled = encounter.table is not None or printed_seed(encounter, -1) == seed
        paper = OnPaper(print_it, self._enter_losses)
        start = MiniaturesStart(app, self._staged, fight, paper, self._show, restage, is_settled)
        self._unless_hosted(partial(app.show, start))

    def _enter_losses(self, staged: Scenario) -> None:
        from skirmish.ui.encounter.tally_screen import TallyScreen

        def keep(outcome: Outcome) -> None:
            self._keep(outcome)
            forget_table(self._encounter, self._seed)
            self.outcome = outcome
            self._app.behind.pop()
            self._leave()

        self._app.show(
            TallyScreen(self._app, self._encounter, staged, self._seed, keep, self._app.step_aside())
        )

    def _show_table(self, terms: Terms) -> None:
        self._terms, layout = terms, terms.layout
        self._picture = TablePicture(layout.width, layout.depth, lambda: layout)

    def _fight(self, seats: tuple[str, str]) -> None:
        self._launch(lambda: self._seated(self._staged.begin(self._seed), seats))

    def _resolved(self) -> Match:
        return self._seated(resolving.fought(self._staged, self._seed), resolving.VETERANS)

    def _seated(self, battle: Battle, seats: tuple[str, str]) -> Match:
        match = Match.seating(battle, seats, self._slot)
        match.seen = self._discarded
        if self._shared:
            match.habits = [{}, {}]
        return match

    def _launch(self, make: Callable[[], Match]) -> None:
        label = "Back to the expedition"
        self._unless_hosted(partial(launching.launch, self._app, make, self._leave, self._ended, label))

    def _ended(self, match: Match) -> str:
        try:
            return self._kept(match)
        except BadInput as error:
            return f"The outcome was not written: {error} The finished fight is kept, and can be resumed."

    def _kept(self, match: Match) -> str:
        self.outcome = outcome = conclude(self._encounter, match.battle)
        self._keep(outcome)
        match.keep_as_replay(self._replay)
        forget_table(self._encounter, self._seed)
        lost = ", ".join(f"{count} {name}" for name, count in outcome["stores_lost"].items())
        scaled = any(len(people) > 1 for unit in match.battle.opening for people in unit.roster.people)
        notes = [f"Stores lost: {lost}."] if lost else []
        if scaled:
            notes.append("Some of these figures stand for several people.")
        return " ".join(notes)


def _heads(count: int, role: str) -> str:
    one = {"boer": "Boer", "arab": "Arab askari", "chief": "bearer chief"}.get(role, role)
    return counted(count, one, "mercenaries" if role == "mercenary" else "")
