"""A printed card shows a unit as it really is."""

import re

from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.lab.inputs.listing import read_force
from skirmish.reports.roster import roster_page
from skirmish.reports.setup_sheet import setup_page
from skirmish.rules.files import standard_rules
from tests.staging import CASES

RULES = standard_rules()


def card_of(name, page):
    return next(card for card in page.split('<div class="card">')[1:] if re.search(f"<h3>[^<]*{name}", card))


def test_a_rule_that_the_game_lacks_and_a_note_are_printed():
    page = roster_page("Guns", read_force(str(CASES / "faults" / "crank-gun.csv"), RULES)[0], RULES)
    assert "<b>Jams</b> Not simulated." in page and "One per force" in page


def test_the_wounded_are_printed_with_the_vit_that_they_have_and_figures_with_their_names():
    followers = [
        {"id": "s", "role": "sergeant", "name": "Juma", "condition": "wounded"},
        {"id": "a", "role": "askari", "name": "Baraka"},
        {"role": "askari", "count": 3},
    ]
    head = {"format": "skirmish-encounter", "version": 1, "id": "x", "kind": "charge", "terrain": "veldt"}
    people = {"explorer": {"name": "Ada", "condition": "wounded"}, "followers": followers}
    scenario = stage(check_encounter(head | people | {"opposition": {"warriors": 6}}), RULES, 1)
    page = setup_page(scenario, True)
    for name in ("Ada", "Juma"):
        unit, card = next(unit for unit in scenario.units if unit.name == name), card_of(name, page)
        assert 0 < unit.vit < unit.profile.vit and f"<td>{unit.vit}</td></tr>" in card
        assert card.count('class="box"') == unit.vit and f"with {unit.vit} of {unit.profile.vit} Vit" in card
    assert "Baraka" in card_of("Askaris", page) and "wounded" not in card_of("Askaris", page)
