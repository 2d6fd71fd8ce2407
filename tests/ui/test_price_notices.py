"""Every screen that shows a fitted price says so when it was fitted to other rules."""

from functools import partial

import pytest

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import shipped_forces
from skirmish.files.errors import BadInput
from skirmish.lab.running.battle_runner import Settings
from skirmish.remote import forces
from skirmish.remote.hosted import HostedBattle
from skirmish.remote.server import Server
from skirmish.rules.files import changed_rules, standard_rules
from skirmish.scenario.building import load_scenario
from skirmish.scenario.file import shipped_scenarios
from skirmish.ui.kit.widgets import Ui
from tests.remote.tables import ANY_PORT
from tests.test_other_rules import DUST

NOTICE = "Fitted prices are for the rules Standard, not these. Refit them in the Points Lab"


@pytest.fixture(params=[False, True], ids=["standard", "dust"])
def changed(request, menu):
    menu.screen.rules = changed_rules(DUST) if request.param else standard_rules()
    return request.param


def shows_notice(window):
    """Whether the whole notice is drawn in front: in the dialog, if one is open."""
    drawn, draw = [], Ui.text
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Ui, "text", lambda ui, text, *a, **k: drawn.append(text) or draw(ui, text, *a, **k))
        (window.app.dialog or window.screen.draw)(window.app.ui)
    return NOTICE in " ".join(drawn)


@pytest.mark.parametrize("path", [("Open…",), ("New profile…", "Add a weapon…")], ids=["forces", "weapons"])
def test_a_list_with_prices(menu, changed, path):
    menu.enter("Forces")
    for label in path:
        menu.press(label)
    assert menu.app.dialog and shows_notice(menu) == changed


def editor(menu):
    menu.screen._edit(shipped_scenarios()["mirror"])
    return menu.until(lambda: menu.has("Play it"))


def test_the_editors_totals(menu, changed):
    assert shows_notice(editor(menu)) == changed


@pytest.mark.thorough
def test_the_labs_answer_about_balance(menu, changed, monkeypatch):
    monkeypatch.setattr("skirmish.ui.lab.balance_screen.Settings", partial(Settings, level="rush", games=20))
    assert shows_notice(editor(menu).press("Balance").settle()) == changed


def test_the_lobby_and_its_refusal_of_a_dear_force(menu, changed, slot):
    rules = menu.screen.rules
    scenario = load_scenario(shipped_scenarios()["mirror"], rules)
    server = Server(HostedBattle.begin(scenario, slot), ANY_PORT)
    menu.enter("Play online").type("Invitation", str(server.hosted.invitation(0))).key("return")
    shown = shows_notice(menu.until(lambda: menu.has("Agree, and begin")))
    menu.press("Leave")
    server.stop()
    force = forces.as_sent(ForceDraft.load(shipped_forces()["expedition-small"], rules), rules)
    with pytest.raises(BadInput, match="the most is 1") as refusal:
        forces.with_force(scenario, 0, force, 1)
    assert shown == (NOTICE in str(refusal.value)) == changed
