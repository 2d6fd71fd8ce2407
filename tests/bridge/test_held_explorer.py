import pytest

from skirmish import api
from skirmish.battle.rules.spoils import wanted_alive
from skirmish.battle.rules.surprise import lookout
from skirmish.bridge import news, resolving
from skirmish.bridge.contract import check_outcome
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.bridge.tabletop import Tally, outcome_of
from skirmish.reports.setup_sheet import setup_page
from skirmish.rules.files import standard_rules
from tests.bridge.meetings import encounter

ASKARIS = {"role": "askari", "count": 8}
SERGEANT, GUIDE = {"role": "sergeant", "id": "s"}, {"role": "guide", "id": "g"}
JUMA = {"role": "askari", "id": "j", "character": True}
CAPTIVES = {"role": "bearer", "count": 12, "held": True}


def rescue(*followers, warriors=10, **explorer):
    held = {"name": "Mrs Kerr", "sex": "lady", "held": True, **explorer}
    return encounter(kind="rescue", explorer=held, followers=[*followers], opposition={"warriors": warriors})


def staged(sent):
    return stage(check_encounter(sent), standard_rules(), 1)


def test_the_explorer_is_the_prisoner_who_matters():
    made = staged(rescue(ASKARIS, CAPTIVES, talents={"luck": 2}))
    explorer, others = (unit for unit in made.units if unit.captive)
    assert (explorer.name, explorer.profile.look, explorer.is_armed) == ("Mrs Kerr", "lady", False)
    assert made.terms.sides[0].goal.units == (("explorer", "Mrs Kerr"),) and made.terms.sides[0].luck == 2
    assert len({*explorer.places, *others.places}) == 1 + others.size
    state = made.begin(1).state
    assert wanted_alive(state, explorer) and wanted_alive(state, others)


@pytest.mark.parametrize(
    ("characters", "leaders"),
    [([GUIDE, JUMA, SERGEANT], ["s"]), ([GUIDE, JUMA], ["j"]), ([GUIDE], ["g"]), ([], [])],
)
def test_the_best_character_leads_the_rescue(characters, leaders):
    ours = [unit.roster for unit in staged(rescue(ASKARIS, *characters)).units if unit.side == 0]
    assert [roster.people[0][0] for roster in ours if roster.leader] == leaders


def test_a_held_explorer_keeps_no_lookout():
    state = staged(rescue(ASKARIS)).begin(1).state
    state.change("askari-1", places=tuple((2.0, 2.0 + 1.2 * k) for k in range(4)), status="placed")
    assert lookout(state)[0].id == "askari-1"


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        (rescue(ASKARIS) | {"kind": "charge"}, 'only in a "rescue"'),
        (rescue(), "no armed follower is fit"),
        (rescue({"role": "bearer", "count": 5}, SERGEANT | {"condition": "wounded"}), "no armed follower"),
        (rescue(ASKARIS | {"held": True}, GUIDE | {"weapon": "unarmed"}), "no armed follower"),
    ],
)
def test_a_rescue_that_cannot_be_is_refused(sent, why):
    with pytest.raises(api.BadInput, match=why):
        check_encounter(sent)


@pytest.mark.parametrize(
    ("condition", "lost", "fate"),
    [("fit", {}, "fit"), ("wounded", {"fled": 1}, "wounded"), ("fit", {"captured": 1}, "captured")],
)
def test_on_paper_the_explorer_is_freed_or_still_held(condition, lost, fate):
    sent = rescue(ASKARIS, condition=condition)
    fight, made = check_encounter(sent), staged(sent)
    outcome = outcome_of(fight, made, 1, Tally("The expedition was driven off", 4, 0, {"explorer": lost}))
    assert check_outcome(fight, outcome)["fates"]["explorer"] == fate
    with pytest.raises(api.BadInput, match="cannot have fled"):
        check_outcome(fight, outcome | {"fates": outcome["fates"] | {"explorer": "fled"}})


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("soldiers", "warriors", "fate", "told"), [(16, 5, "fit", "1 freed"), (1, 30, "captured", "1 still held")]
)
def test_a_strong_party_frees_the_explorer_and_a_weak_one_does_not(soldiers, warriors, fate, told):
    sent = rescue({"role": "askari", "count": soldiers}, warriors=warriors)
    fight, outcome = check_encounter(sent), api.check_outcome(sent, api.resolve(sent, seed=1))
    assert outcome["fates"]["explorer"] == fate
    assert news.news_of_the_prisoners(fight, outcome) == [f"Of 1 prisoner: {told}."]
    assert "was freed in" in resolving.forecast_lines(fight, resolving.summed_up(fight, [outcome]))[1]
    assert "Mrs Kerr" in setup_page(staged(sent))
