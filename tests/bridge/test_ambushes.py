"""What ambushers want, where they lie, what the baggage suffers, and the tricks that must not win."""

import json
from functools import cache

import pytest

from calibration import scripted
from skirmish import api
from skirmish.ai.players import Player
from skirmish.battle.engine.state import Result
from skirmish.battle.records.saves import Recorder, resume
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.bridge.baggage import share_lost
from skirmish.bridge.concluding import conclude
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.files.errors import BadInput
from skirmish.rules.files import shipped_set
from tests.bridge.meetings import encounter
from tests.staging import CASES

THOROUGH = pytest.mark.thorough
ASKARIS = {"role": "askari", "count": 6}
FOREST = json.loads((CASES.parents[1] / "scenarios/encounters/forest-ambush.json").read_text("utf-8"))
# With no rifle, so that the guards are out of range and have no reason to come out.
RESCUE = encounter(
    kind="rescue",
    explorer={"weapon": "musket"},
    followers=[ASKARIS, {"role": "bearer", "count": 4, "held": True}],
)


def staged(seed=1, base="standard", **changes):
    return stage(check_encounter(encounter(**changes)), shipped_set(base), seed)


@cache
def usual(seed, kind="ambush"):
    return staged(seed, kind=kind)


def wanting(want):
    return {"warriors": 16, "wants": want}


@pytest.mark.parametrize(
    ("want", "goal"), [("loads", "raid"), ("captives", "capture"), ("explorer", "take-the-leader")]
)
def test_ambushers_want_what_the_encounter_says_unless_there_are_no_loads(want, goal):
    assert staged(opposition=wanting(want)).terms.sides[1].goal.kind == goal
    ours, theirs = staged(opposition=wanting(want), followers=[]).terms.sides
    assert (ours.goal.kind, ours.goal.loads, theirs.goal.kind) == ("convoy", 0, "take-the-leader")


def test_with_no_bearers_the_soldiers_carry_the_baggage():
    scenario = staged(opposition=wanting("captives"), followers=[ASKARIS])
    assert [unit.id for unit in scenario.units if unit.carrying] == ["askari-1"]
    assert [(side.goal.kind, side.goal.loads) for side in scenario.terms.sides] == [
        ("convoy", 1),
        ("raid", 1),
    ]


def test_a_want_is_refused_outside_an_ambush_and_if_it_is_misspelt():
    with pytest.raises(BadInput, match='only in an "ambush"'):
        staged(kind="charge", opposition=wanting("loads"))
    with pytest.raises(BadInput, match='Did you mean "loads"'):
        staged(opposition=wanting("lods"))


def trap_in(scenario, seed):
    """The end of the column at which the veteran lies in wait."""
    battle = scenario.begin(seed, history=False)
    scripted.play(battle, scripted.veteran, until=lambda: not battle.state.deploying)
    bearers = next(unit for unit in battle.state.on_table(0) if unit.carrying).places[0][0]
    (end,) = {"ahead" if unit.places[0][0] > bearers else "behind" for unit in battle.state.on_table(1)}
    return end


def test_each_want_and_each_trap_is_drawn_for_some_seed():
    assert {usual(seed).terms.sides[1].goal.kind for seed in range(10)} == {
        "raid",
        "capture",
        "take-the-leader",
    }
    assert {trap_in(usual(1), seed) for seed in range(6)} == {"ahead", "behind"}


@pytest.mark.parametrize(
    ("kind", "order", "ends"),
    [
        ("ambush", ["bearer", "askari"], {"ahead"}),
        ("ambush", ["askari", "bearer"], {"ahead", "behind"}),
        ("river-ambush", ["askari", "bearer"], {"ahead"}),
    ],
)
def test_the_veteran_falls_on_an_unguarded_head_but_cannot_be_lured_to_the_tail(kind, order, ends):
    scenario = staged(kind=kind, march={"order": order})
    assert {trap_in(scenario, seed) for seed in range(6)} == ends


def test_nobody_is_far_stronger_than_an_enemy_that_has_yet_to_deploy():
    battle = usual(1, "camp-attack").begin(1)
    assert not any(nerve_of(battle.view(side), side).outnumbers for side in (0, 1))


DROPPED = {"bearer-1": {"carrying": ""}}
RAIDED = {**DROPPED, "warrior-1": {"carrying": "load 1", "status": "safe"}}
IN_HAND = {**DROPPED, "warrior-1": {"carrying": "load 1", "status": "fighting"}}


@pytest.mark.parametrize(
    ("kind", "winner", "ending", "changes", "fates", "share"),
    [
        ("ambush", 0, "goal", {}, {}, 0),
        ("ambush", 0, "goal", DROPPED, {}, 1 / 3),
        ("ambush", 0, "goal", IN_HAND, {}, 1 / 3),
        ("ambush", 0, "goal", {}, {"bearer-1": "captured"}, 1 / 3),
        ("ambush", 0, "losses", DROPPED, {}, 0),
        ("ambush", 0, "losses", IN_HAND, {}, 0),
        ("ambush", 0, "losses", RAIDED, {}, 1 / 3),
        ("camp-attack", 0, "losses", {"warrior-1": {"carrying": "load 1", "status": "captured"}}, {}, 0),
        ("ambush", None, "round-limit", DROPPED, {}, 0),
        ("ambush", None, "round-limit", IN_HAND, {}, 1 / 3),
        ("ambush", 1, "goal", RAIDED | {"bearer-2": {"carrying": ""}}, {}, 1 / 3),
        ("ambush", 1, "losses", {}, {}, 0.25),
        ("ambush", 1, "losses", DROPPED, {"bearer-2": "fled"}, 2 / 3),
        ("camp-attack", 0, "held-out", {}, {}, 0),
        ("camp-attack", 1, "goal", {"warrior-1": RAIDED["warrior-1"]}, {}, 1 / 3),
        ("camp-attack", 1, "losses", {}, {}, 1),
    ],
)
def test_the_baggage_lost_depends_on_who_has_each_load_and_who_keeps_the_field(
    kind, winner, ending, changes, fates, share
):
    state = usual(1, kind).begin(1).state
    units = {unit.roster.id: unit for unit in state.units.values()}
    for id, change in changes.items():
        state.put(units[id].but(**change))
    everyone = {id: (fates.get(id, "fit"),) * unit.roster.figures for id, unit in units.items()}
    state.result = Result(winner, ending, 5, (0, 0), everyone)
    assert share_lost(check_encounter(encounter(kind=kind)), state) == pytest.approx(share)


@pytest.mark.parametrize("bearers", [1, 2, 3, 4, 5, 7, 18])
def test_a_column_must_bring_at_least_half_of_its_loads_through(bearers):
    terms = staged(followers=[ASKARIS, {"role": "bearer", "count": bearers}]).terms
    assert 0 < len(terms.objectives) <= 2 * terms.sides[0].goal.loads


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 6), marks=THOROUGH)])
@pytest.mark.parametrize(
    ("document", "trick"),
    [(FOREST, scripted.soldiers_run), (RESCUE, scripted.never_moves)],
    ids=["run", "sit"],
)
def test_a_trick_does_not_win(document, trick, seeds):
    for seed in seeds:
        scenario = stage(check_encounter(document), shipped_set("standard"), seed)
        scripted.play(battle := scenario.begin(seed, history=False), trick)
        assert battle.result.winner != 0, seed


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 10), marks=THOROUGH)])
def test_a_lone_explorer_does_not_rout_twenty_warriors(seeds):
    alone = json.loads((CASES / "encounter-alone.json").read_text("utf-8"))
    assert "expedition" not in {api.resolve(alone, seed=seed)["winner"] for seed in seeds}


def with_bearers(count, **more):
    return {"followers": [ASKARIS, {"role": "bearer", "count": count, **more}]}


ODD = {
    "nobody": {"followers": []},
    "no bearers": {"followers": [ASKARIS]},
    "one bearer": with_bearers(1) | {"opposition": wanting("captives")},
    "armed bearers": with_bearers(6, weapon="musket") | {"opposition": wanting("captives")},
    "mounted bearers": with_bearers(6, mounted=True) | {"opposition": wanting("loads")},
    "captives": with_bearers(9) | {"opposition": wanting("captives")},
    "a multitude": with_bearers(2000),
    "no canoes": with_bearers(6) | {"kind": "river-ambush", "canoes": 0},
    "a named force": with_bearers(6) | {"opposition": {"force": "mirror"}},
    "a camp": with_bearers(6) | {"kind": "camp-attack"},
    "an empty camp": {"kind": "camp-attack", "followers": []},
}


@THOROUGH
@pytest.mark.parametrize(
    ("base", "levels"),
    [
        ("standard", ("random", "random")),
        ("standard", ("rush", "veteran")),
        ("standard-1", ("veteran", "rush")),
    ],
)
@pytest.mark.parametrize("odd", ODD)
def test_an_odd_encounter_can_be_saved_and_played_to_a_sound_outcome(odd, base, levels):
    document = encounter(**ODD[odd], stores={"rations": 600})
    fight = check_encounter(document)
    battle = stage(fight, shipped_set(base), len(odd)).begin(len(odd))
    players, recorder = [Player.seated(levels[k], battle.seed, k) for k in (0, 1)], Recorder(battle)
    spoils = None
    while decision := battle.decision:
        battle.apply(players[decision.side].choose(battle.view(decision.side)))
        if spoils != (spoils := [(u.carrying, u.status) for u in battle.state.units.values()]):
            again = resume(json.loads(recorder.text()))[0]
            assert (again.state.units, again.decision) == (battle.state.units, battle.decision)
    outcome = api.check_outcome(document, conclude(fight, battle))
    if battle.terms.objectives and (outcome["winner"], outcome["ended_by"]) == ("expedition", "goal"):
        assert outcome["stores_lost"].get("rations", 0) <= 300
