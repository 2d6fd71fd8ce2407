"""How an encounter's people are drawn up, and what leaving the field costs them."""

import pytest

from skirmish import api
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.rules.files import shipped_set
from tests.bridge.meetings import encounter


def staged(base="standard", **changes):
    return stage(check_encounter(encounter(**changes)), shipped_set(base), 1)


@pytest.mark.parametrize(
    ("base", "askaris", "groups"),
    [("standard", 6, [6]), ("standard", 7, [3, 4]), ("standard", 20, [5] * 4), ("standard-1", 8, [4, 4])],
)
def test_askaris_form_groups_of_six_at_most_and_ambushed_bearers_form_three(base, askaris, groups):
    followers = [{"role": "askari", "count": askaris}, {"role": "bearer", "count": 10}]
    units = staged(base, followers=followers).units
    assert [unit.size for unit in units if unit.roster.role == "askari"] == groups
    assert [unit.size for unit in units if unit.roster.role == "bearer"] == [3, 3, 4]


@pytest.mark.parametrize("warriors", [3, 9, 16, 40])
def test_an_ambush_comes_in_two_waves_and_says_so(warriors):
    made = staged(opposition={"warriors": warriors})
    foes = [unit for unit in made.units if unit.side == 1 and not unit.roster.decoy]
    later = [unit for unit in foes if unit.status == "reserve"]
    assert sum(unit.size for unit in foes) == warriors
    assert any(not unit.is_character for unit in foes if unit not in later)
    assert {unit.roster.arrives for unit in later} == ({3} if warriors > 9 else set())
    assert ("round 3" in made.terms.sides[0].briefing) == bool(later) == bool(made.terms.sides[1].reinforced)


def test_under_the_first_rules_an_ambush_is_all_there_and_half_must_get_through():
    made = staged("standard-1")
    assert all(unit.status != "reserve" for unit in made.units)
    assert made.terms.sides[0].goal.share == 0.5


@pytest.mark.parametrize(("base", "free"), [("standard", False), ("standard-1", True)])
def test_walking_away_from_a_charge_is_not_free(base, free):
    battle = api.begin_encounter(encounter(kind="charge", stores={"rations": 100}), seed=1, rules=base)
    while seat := battle.deciding:
        view = seat.view()
        if view["decision"]["kind"] != "act":
            seat.submit(seat.choice("veteran"))
        elif seat.side == 1:
            seat.submit({"action": "end-activation"})
        else:
            out = next((action for action in seat.actions() if action["action"] == "leave"), None)
            seat.submit(out or seat.move_towards(0, 18, view["ap"]) or {"action": "end-activation"})
    outcome = battle.outcome()
    assert outcome["ended_by"] == "withdrawal"
    assert (set(outcome["fates"].values()) == {"fit"}) == free
    assert outcome["stores_lost"] == {} if free else outcome["stores_lost"]["rations"] >= 25


@pytest.mark.parametrize(
    ("askaris", "foes", "wins_at_time"),
    [
        (1, {"warriors": 6}, 1),
        (1, {"warriors": 5}, None),
        (11, {"warriors": 3}, 0),
        (11, {"animal": "lion"}, None),
    ],
)
def test_at_three_to_one_the_larger_side_wins_when_time_runs_out(askaris, foes, wins_at_time):
    party = [{"role": "askari", "count": askaris}, {"role": "bearer", "count": 9}]
    fight = {"kind": "animal" if "animal" in foes else "charge", "followers": party, "opposition": foes}
    assert staged(**fight).terms.stalemate == wins_at_time
    assert staged("standard-1", **fight).terms.stalemate is None


def test_a_lone_explorer_does_not_beat_a_war_band_on_points():
    fight = encounter(kind="charge", followers=[], opposition={"warriors": 12})
    outcomes = [api.resolve(fight, seed=seed, rules={"ending": {"rounds": 3}}) for seed in range(4)]
    timed = [outcome for outcome in outcomes if outcome["ended_by"] == "round-limit"]
    assert any(outcome["opposition"]["fit"] < 12 for outcome in timed)
    assert {api.check_outcome(fight, outcome)["winner"] for outcome in timed} == {"opposition"}
