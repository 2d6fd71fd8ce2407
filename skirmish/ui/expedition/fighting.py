"""Hands a campaign's fight to the tabletop, as `skirmish encounter` would for any other program."""

from functools import partial
from typing import TYPE_CHECKING

from skirmish.files.errors import BadInput
from skirmish.rules_files import changed_rules
from skirmish.ui.app import App
from skirmish.ui.expedition.orders import Orders
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Deed
from skirmish.ui.matches.slots import encounter_slots

if TYPE_CHECKING:
    from skirmish.bridge.encounter import Encounter
    from skirmish.bridge.outcome import Outcome
    from skirmish.scenario.building import Scenario


def _encounter(orders: Orders) -> "Encounter":
    from skirmish.bridge.encounter import check_encounter

    assert orders.game.question and orders.game.question.encounter
    return check_encounter(orders.game.question.encounter)


def is_begun(orders: Orders) -> bool:
    return len(encounter_slots(_encounter(orders).digest())) > 1


def _failed(app: App, back: Deed, error: BadInput) -> None:
    back()
    app.open(dialogs.message(app, "That fight cannot be staged", f"{error}\nNothing has been changed."))


def on_the_tabletop(app: App, orders: Orders, back: Deed) -> None:
    assert orders.game.question
    question = orders.game.question

    def prepare() -> tuple["Encounter", "Scenario"]:
        from skirmish.bridge.staging import stage

        encounter = _encounter(orders)
        return encounter, stage(encounter, changed_rules(orders.game.rules), question.seed)

    def keep(outcome: "Outcome") -> None:
        if orders.game.question is question:
            orders.give(partial(orders.game.report, outcome))
        else:
            orders.save()
        if orders.unsaved or orders.game.question is question:  # so that the finished battle is kept
            raise BadInput(orders.unsaved or orders.notice)

    def show(prepared: tuple["Encounter", "Scenario"]) -> None:
        from skirmish.ui.encounter.choice_screen import FightChoice

        FightChoice(app, *prepared, question.seed, keep, back).begin()

    app.show(Waiting(prepare, show, partial(_failed, app, back)))


def automatically(app: App, orders: Orders, back: Deed) -> None:
    def report(outcome: object) -> None:
        assert isinstance(outcome, dict)
        orders.give(partial(orders.game.report, outcome))
        back()

    app.show(Waiting(orders.game.automatic_outcome, report, partial(_failed, app, back)))
