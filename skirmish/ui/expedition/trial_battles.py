"""Estimates a fight's odds from background battles, for rules that the quick table does not fit."""

from concurrent.futures import Future
from functools import partial

from skirmish.expedition.campaign import Campaign
from skirmish.expedition.rules.quick import verdict
from skirmish.expedition.state import Question
from skirmish.files.errors import BadInput
from skirmish.ui.kit.waiting import in_background

BATTLES = 20


class TrialBattles:
    """Runs one battle at a time, so that the work stops soon after the question is answered."""

    def __init__(self, game: Campaign, question: Question) -> None:
        self._game, self.question = game, question
        self._winners, self._trouble = list[str](), ""
        self._battle: Future[str] | None = None

    @property
    def busy(self) -> bool:
        return len(self._winners) < BATTLES and not self._trouble

    def update(self) -> None:
        if self._battle and self._battle.done():
            try:
                self._winners.append(self._battle.result())
            except BadInput as error:
                self._trouble = f"There are no odds for this fight: {error}"
            self._battle = None
        if self.busy and not self._battle:
            self._battle = in_background(partial(self._game.trial_winner, self.question, len(self._winners)))

    @property
    def words(self) -> str:
        assert self.question.encounter is not None
        if self._trouble or not self._winners:
            return self._trouble or "Working out the odds from real battles…"
        outcome = verdict(self.question.encounter, "expedition")
        score = f"{self._winners.count('expedition')} of {len(self._winners)}"
        opening = "Under these rules" if self.question.kind == "fight" else "If you fight,"
        return f"{opening} {outcome} in {score} trial battles{' so far…' if self.busy else '.'}"
