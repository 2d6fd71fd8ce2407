"""EditorMouse a campaign's fight to the tabletop, as `skirmish encounter` would for any other program."""

from functools import partial
from typing import TYPE_CHECKING

from skirmish.files.errors import BadInput
from skirmish.ruleset import changed_rules
from skirmish.ui.app import App
from skirmish.ui.expedition.pilot import Pilot
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Deed
from skirmish.ui.matches.slots import encounter_slots

if TYPE_CHECKING:
    from skirmish.bridge.encounter import Encounter
    from skirmish.bridge.outcome import Outcome
    from skirmish.scenario.building import Scenario


def _encounter(pilot: Pilot) -> "Encounter":
    from skirmish.bridge.encounter import check_encounter

    assert pilot.game.question and pilot.game.question.encounter
    return check_encounter(pilot.game.question.encounter)


def is_begun(pilot: Pilot) -> bool:
    return len(encounter_slots(_encounter(pilot).digest())) > 1


def _failed(app: App, back: Deed, error: BadInput) -> None:
    back()
    app.open(dialogs.message(app, "That fight cannot be staged", f"{error}\nNothing has been changed."))


def on_the_tabletop(app: App, pilot: Pilot, back: Deed) -> None:
    assert pilot.game.question
    question = pilot.game.question

    def prepare() -> tuple["Encounter", "Scenario"]:
        from skirmish.bridge.staging import stage

        return _encounter(pilot), stage(
            _encounter(pilot), changed_rules(dict(pilot.game.rules)), question.seed
        )

    def keep(outcome: "Outcome") -> None:
        if pilot.game.question is question:
            pilot.order(partial(pilot.game.report, outcome))
        else:
            pilot.save()
        if pilot.unsaved or pilot.game.question is question:  # so that the finished battle is kept
            raise BadInput(pilot.unsaved or pilot.notice)

    def show(prepared: tuple["Encounter", "Scenario"]) -> None:
        from skirmish.ui.encounter.choice_screen import FightChoice

        FightChoice(app, *prepared, question.seed, keep, back).begin()

    app.show(Waiting(prepare, show, partial(_failed, app, back)))


def automatically(app: App, pilot: Pilot, back: Deed) -> None:
    def report(outcome: object) -> None:
        assert isinstance(outcome, dict)
        pilot.order(partial(pilot.game.report, outcome))
        back()

    app.show(Waiting(pilot.game.automatic_outcome, report, partial(_failed, app, back)))
