import pytest

from skirmish.bridge.contract import check_outcome
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.bridge.tabletop import Tally, endings, outcome_of
from skirmish.files.errors import BadInput
from skirmish.rules.files import standard_rules

PARTY = {
    "format": "skirmish-encounter",
    "version": 1,
    "id": "club",
    "kind": "ambush",
    "terrain": "veldt",
    "explorer": {"talents": {"luck": 1}},
    "followers": [{"role": "askari", "count": 6}, {"role": "bearer", "count": 8}],
    "stores": {"rations": 80},
    "opposition": {"warriors": 12},
}
ENCOUNTER = check_encounter(PARTY)
LOSSES = {"askari-1": {"dead": 1, "wounded": 2}, "bearer-1": {"fled": 2}, "explorer": {"wounded": 1}}


def test_casualties_give_an_outcome_that_the_expedition_accepts():
    staged = stage(ENCOUNTER, standard_rules(), 1)
    outcomes = {
        ending: outcome_of(ENCOUNTER, staged, 1, Tally(ending, 5, 1, LOSSES))
        for ending in endings(staged.terms)
    }
    for outcome in outcomes.values():
        fates = list(check_outcome(ENCOUNTER, outcome)["fates"].values())
        assert [fates.count(fate) for fate in ("fit", "wounded", "dead", "fled")] == [9, 3, 1, 2]
        assert (outcome["luck_spent"], outcome["rounds"], outcome["opposition"]["fit"]) == (1, 5, 12)
    assert outcomes["The expedition beat them off"]["stores_lost"] == {}
    assert outcomes["The expedition was driven off"]["stores_lost"] == {"rations": 20}


@pytest.mark.parametrize(
    ("luck", "losses", "words"), [(2, {}, "more Luck"), (0, {"askari-1": {"dead": 7}}, "cannot lose 7")]
)
def test_an_impossible_tally_is_refused(luck, losses, words):
    with pytest.raises(BadInput, match=words):
        outcome_of(ENCOUNTER, stage(ENCOUNTER, standard_rules(), 1), 1, Tally("A draw", 5, luck, losses))


def test_a_character_who_came_wounded_stays_so_and_drops_nothing_from_his_canoe():
    encounter = check_encounter(
        {
            **PARTY,
            "kind": "river-ambush",
            "explorer": {"id": "burton", "condition": "wounded"},
            "followers": [{"id": "bombay", "role": "sergeant", "condition": "wounded"}],
        }
    )
    staged = stage(encounter, standard_rules(), 1)
    outcome = outcome_of(encounter, staged, 1, Tally("A draw", 5, 0, {}))
    assert outcome["fates"] == {"burton": "wounded", "bombay": "wounded"}
    assert outcome["stores_lost"] == {}
