"""Hands a campaign's fight to the tabletop, as `skirmish encounter` would for any other program."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from skirmish.battle.records.accounts import read_account
from skirmish.bridge.encounter import Encounter, check_encounter
from skirmish.bridge.outcome import Outcome
from skirmish.bridge.printed import as_printed
from skirmish.expedition.state import FightRecord
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.writing import make_folder
from skirmish.rules.files import changed_rules
from skirmish.scenario.building import Scenario
from skirmish.ui import printing
from skirmish.ui.app import App
from skirmish.ui.expedition.orders import CampaignOrders
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Callback
from skirmish.ui.matches import launching
from skirmish.ui.matches.slots import REPLAYS, encounter_slots, hosted_encounter, new_slot


def _encounter(orders: CampaignOrders) -> Encounter:
    assert orders.game.question and orders.game.question.encounter
    return check_encounter(orders.game.question.encounter)


def is_begun(orders: CampaignOrders) -> bool:
    digest = _encounter(orders).digest()
    return len(encounter_slots(digest)) > 1 or hosted_encounter(digest).exists()


def _failed(app: App, back: Callback, error: BadInput) -> None:
    back()
    dialogs.tell(app, "That fight cannot be staged", f"{error}\nNothing has been changed.")


def on_the_tabletop(app: App, orders: CampaignOrders, back: Callback) -> None:
    assert orders.game.question
    question, replay = orders.game.question, _replay_slot(orders)

    def prepare() -> tuple[Encounter, Scenario]:
        encounter = _encounter(orders)
        return encounter, as_printed(encounter, changed_rules(orders.game.rules), question.seed)

    def keep(outcome: Outcome) -> None:
        if orders.game.question is question:
            orders.give(partial(orders.game.report, outcome, replay.name))
        else:
            orders.save()
        if orders.unsaved or orders.game.question is question:  # raise to keep the battle
            raise BadInput(orders.unsaved or orders.notice)

    def show(prepared: tuple[Encounter, Scenario]) -> None:
        from skirmish.ui.encounter.choice_screen import FightChoice

        shared = orders.game.is_shared
        FightChoice(app, *prepared, question.seed, keep, back, replay, shared, own_party=True).begin()

    app.show(Waiting(prepare, show, partial(_failed, app, back)))


def automatically(app: App, orders: CampaignOrders, back: Callback) -> None:
    replay = _replay_slot(orders)

    def fight() -> tuple[Mapping[str, Any], str]:
        try:
            make_folder(replay.parent)
            return orders.game.automatic_outcome(replay), replay.name
        except BadInput:  # a replay that cannot be kept must not hold up the game
            return orders.game.automatic_outcome(), ""

    def report(result: tuple[Mapping[str, Any], str]) -> None:
        orders.give(partial(orders.game.report, *result))
        back()

    app.show(Waiting(fight, report, partial(_failed, app, back)))


def for_a_rival(app: App, orders: CampaignOrders, back: Callback, leave: Callback) -> None:
    def report(outcome: Mapping[str, Any]) -> None:
        if orders.give(partial(orders.game.report, outcome)):
            back()
        else:
            _failed(app, leave, BadInput(orders.notice))

    app.show(Waiting(orders.game.automatic_outcome, report, partial(_failed, app, leave)))


def _replay_slot(orders: CampaignOrders) -> Path:
    player = orders.game.player
    return new_slot(f"{player.explorer.name}, fight {len(player.fought) + 1}", REPLAYS)


def replay_choices(app: App, fight: FightRecord, then: Callback | None = None) -> list[tuple[str, Callback]]:
    """Replay and report choices, if the fight has a replay. `then` is called on return from the replay."""
    path, screen = user_folder() / REPLAYS / Path(fight.replay).name, app.screen

    def come_back() -> None:
        app.show(screen)
        if then:
            then()

    def report() -> None:
        dialogs.attempt(app, "That battle cannot be opened", lambda: printing.report(app, read_account(path)))

    watch = partial(launching.watch, app, path, come_back)
    return [("Watch it", watch), ("Battle report", report)] if path.is_file() else []
