import pytest

from skirmish.bridge import muster
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.news import news_of_their_chief
from skirmish.bridge.staging import stage
from skirmish.rules.files import standard_rules
from tests.bridge.meetings import encounter


@pytest.mark.parametrize("kind", ["charge", "ambush"])
@pytest.mark.parametrize("warriors", [1, 2, 5])
def test_a_named_chief_is_one_of_even_the_smallest_band(tmp_path, kind, warriors):
    named = check_encounter(encounter(kind=kind, opposition={"warriors": warriors, "leader": "Mirambo"}))
    foes = [unit for unit in stage(named, standard_rules(), 1).units if unit.side and not unit.roster.decoy]
    assert [unit.name for unit in foes if unit.roster.role == "chief"] == ["Mirambo"]
    assert sum(unit.size for unit in foes) == warriors
    unnamed = check_encounter(encounter(kind=kind, opposition={"warriors": warriors}))
    assert not any(unit.is_character for unit in muster.opposition(unnamed, standard_rules(), tmp_path))


def test_a_fit_chief_is_not_called_unhurt():
    fight = check_encounter(encounter(opposition={"warriors": 9, "leader": "Mirambo"}))
    (news,) = news_of_their_chief(fight, {"opposition_leader": "fit"})
    assert news == "Their chief, Mirambo, is fit to fight again."
