"""An encounter in the window. Until its outcome is safely kept, the same encounter can be resumed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from skirmish.battle.battle import Battle
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.outcome import conclude
from skirmish.draw.paper import wood
from skirmish.files.errors import BadInput
from skirmish.ui import dialogs, launching
from skirmish.ui.app import App, Screen
from skirmish.ui.match import Match
from skirmish.ui.saves import encounter_slots
from skirmish.ui.widgets import Ui


class EncounterFight(Screen):
    def __init__(
        self,
        app: App,
        encounter: Encounter,
        battle: Battle,
        seats: tuple[str, str],
        keep: Callable[[dict[str, Any]], None],
    ) -> None:
        self._app, self._encounter, self._keep = app, encounter, keep
        self.outcome: dict[str, Any] | None = None
        *used, free = encounter_slots(encounter.digest())
        if not used:
            self._fight(Match.seating(battle, seats, free))
            return
        try:
            saved = Match.load(used[-1])
        except BadInput as error:
            afresh = ("Start afresh", partial(self._fight, Match.seating(battle, seats, free)))
            text = f"{error}\nThe file has been left as it is."
            self._question = dialogs.message(
                app, "The saved fight cannot be opened", text, afresh, ("Quit", app.quit)
            )
        else:
            afresh = ("Start afresh", partial(self._fight, Match.seating(battle, seats, used[-1])))
            text = "You left this encounter unfinished. Starting afresh discards that fight."
            self._question = dialogs.message(
                app, "An unfinished fight", text, ("Resume", partial(self._fight, saved)), afresh
            )
        app.show(self)

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(wood(ui.rect.size))
        self._question(ui)

    def _fight(self, match: Match) -> None:
        launching.launch(self._app, lambda: match, self._app.quit, self._ended, "Back to the expedition")

    def _ended(self, match: Match) -> str:
        self.outcome = conclude(self._encounter, match.battle)
        try:
            self._keep(self.outcome)
        except BadInput as error:
            return f"The outcome was not written: {error} The finished fight is kept, and can be resumed."
        match.forget()
        lost = ", ".join(f"{count} {name}" for name, count in self.outcome["stores_lost"].items())
        return f"Stores lost: {lost or 'none'}."
