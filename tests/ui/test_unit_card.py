import pytest

from skirmish.army.points import refit_notice
from skirmish.ui.kit.widgets import Ui
from tests.staging import Fight, unit
from tests.ui.window import Window

DUST = {"name": "Dust storm", "shooting": {"soft_cover": 6}}


@pytest.mark.parametrize(
    ("rules", "own_price", "warns"),
    [
        (DUST, None, True),
        ({}, None, False),
        (DUST, 50, False),
        (DUST | {"points": {"pay": "colonial"}}, None, False),
    ],
)
def test_a_fitted_price_says_which_rules_it_is_for(slot, monkeypatch, rules, own_price, warns):
    profile = {"kind": "character", "ap": 8, "s": 3, "ag": 3, "m": 3, "rs": 3}
    profiles = {"guest": profile | ({"points": own_price} if own_price else {})}
    fight = Fight(
        [unit("guest", (8, 8))], [unit("guest", (20, 8), id="foe")], rules=rules, profiles=profiles, seed=1
    )
    fight.battle.opening = tuple(fight.state.units.values())
    window, written, text = Window.on(fight.battle, slot, ("human", "human")), [], Ui.text
    monkeypatch.setattr(
        Ui, "text", lambda ui, words, *a, **k: written.append(words) or text(ui, words, *a, **k)
    )
    for name in ("guest", "foe"):
        written.clear()
        window.point(window.at(name))
        said = " ".join(written)
        assert f"{fight[name].roster.points} points" in said and ("Fitted prices" in said) == warns
        assert not warns or refit_notice(fight.battle.terms.rules) in said
