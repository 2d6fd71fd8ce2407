import json
from collections import Counter

import pytest

from skirmish import api
from skirmish.ai.levels import LEVELS
from skirmish.ai.players import Player, play_out
from skirmish.battle.actions.deploy import Deploy, Ready
from skirmish.battle.actions.order_of_march import OrderOfMarch
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.events import Rolled
from skirmish.battle.engine.judge import legal_actions
from skirmish.battle.engine.position import gap, within
from skirmish.battle.engine.views import entry_seen_by
from skirmish.battle.records.json_forms import action_from, action_json
from skirmish.battle.records.saves import Recorder, resume
from skirmish.battle.rules import column, surprise
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.files.errors import BadInput
from skirmish.reports.setup_sheet import setup_page
from skirmish.rules.files import changed_rules
from tests.bridge.meetings import encounter
from tests.sampling import mostly_thorough

MARCH = {
    "scouts": 2,
    "ahead": 5,
    "scout_dice": 2,
    "guide_dice": 2,
    "search_within": 12,
    "stand_to": "forewarned",
}
BEARERS = ("bearer-1", "bearer-2", "bearer-3")
USUAL = ("guide-1", "askari-1", "explorer", "sergeant-1", *BEARERS, "askari-2")
COLUMNS = [{}, {"kind": "river-ambush", "canoes": 1}, {"kind": "animal", "opposition": {"animal": "lion"}}]


def staged(seed=1, rules=None, **changes):
    in_force = changed_rules({"march": MARCH | (rules or {})})
    return stage(check_encounter(encounter(**changes)), in_force, seed)


def opened(battle):
    """Played on until the first round has begun."""
    players = [Player.seated("veteran", battle.seed, side) for side in (0, 1)]
    while not battle.state.round:
        battle.apply(players[battle.decision.side].choose(battle.view(battle.decision.side)))
    return battle


def rolls(log, purpose):
    return [
        entry.event for entry in log if isinstance(entry.event, Rolled) and entry.event.purpose == purpose
    ]


@pytest.mark.parametrize("changes", COLUMNS)
def test_the_column_decides_first_and_may_simply_be_ready(changes):
    battle = staged(**changes).begin(1)
    assert (battle.decision.kind, battle.decision.side, battle.log) == ("deploy", 0, [])
    assert {battle.state.units[name].status for name in battle.decision.units} == {"placed"}
    assert OrderOfMarch.as_it_stands(battle.view(0)).scouts == ("guide-1",)
    assert next(legal_actions(battle.view(0))) == Ready() and not battle.view(1).on_table(0)
    battle.apply(Ready())
    assert (battle.decision.kind, battle.decision.side) == ("deploy", 1)
    with pytest.raises(Illegal, match="not marching"):
        battle.apply(OrderOfMarch(USUAL))


@pytest.mark.parametrize("changes", mostly_thorough(COLUMNS[::2], COLUMNS[:1]))
def test_with_no_scouts_in_the_rules_the_column_is_fixed(changes):
    scenario = staged(rules={"scouts": 0}, **changes)
    assert scenario == staged(rules={"scouts": 0}, march={"order": ["bearer"]}, **changes)
    assert scenario.terms.column is None and scenario.begin(1).decision.side == 1
    assert all(unit.fighting and not unit.ahead for unit in scenario.units if unit.side == 0)
    assert OrderOfMarch.reference(scenario.terms.rules) == "" and "Order of march" not in setup_page(scenario)


def test_an_order_lays_the_column_out_again_and_can_be_undone():
    battle = staged().begin(1)
    before, order = dict(battle.state.units), OrderOfMarch(USUAL[::-1], ("askari-1", "sergeant-1"))
    battle.apply(action_from(json.loads(json.dumps(action_json(order)))))
    units = sorted(battle.state.on_table(0), key=lambda unit: -unit.places[0][0])
    assert [u.id for u in units] == [
        "sergeant-1",
        "askari-1",
        "askari-2",
        *BEARERS[::-1],
        "explorer",
        "guide-1",
    ]
    assert gap(units[1], units[2]) == pytest.approx(5, abs=1.2)
    battle.undo()
    assert battle.state.units == before


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (OrderOfMarch(USUAL[1:]), "Name each"),
        (OrderOfMarch((*USUAL, "explorer")), "Name each"),
        (OrderOfMarch(USUAL, ("enemy-chief",)), "Only a unit of the column"),
        (OrderOfMarch(USUAL, ("explorer", "explorer")), "twice"),
        (OrderOfMarch(USUAL, ("bearer-1",)), "Unarmed"),
        (OrderOfMarch(USUAL, USUAL[:3]), "No more than 2"),
        (Deploy("explorer", ((2, 2),)), "marches in the column"),
    ],
)
def test_a_bad_order_is_refused(action, why):
    with pytest.raises(Illegal, match=why):
        staged().begin(1).apply(action)


def test_a_lone_explorer_cannot_scout_for_nobody():
    with pytest.raises(Illegal, match="stay with the column"):
        staged(followers=[]).begin(1).apply(OrderOfMarch(("explorer",), ("explorer",)))


def test_a_column_too_long_for_its_table_is_all_placed():
    crowd = [{"role": "sergeant", "count": 50}, {"role": "bearer", "count": 300}]
    party = [unit for unit in staged(followers=crowd).units if unit.side == 0]
    assert len(party) > 50 and {unit.status for unit in party} == {"placed"}


@pytest.mark.parametrize(
    ("scouts", "more"), [([], 0), (["sergeant"], 2), (["guide"], 4), (["guide", "askari"], 6)]
)
def test_scouts_add_their_dice_to_the_roll_that_was_shown(scouts, more):
    battle = staged(march={"scouts": scouts}).begin(1)
    shown = surprise.lookout(battle.view(0))[1]
    assert shown.dice == battle.state.units["guide-1"].profile.m + more
    assert rolls(opened(battle).log, "surprise")[0].throw.pool == shown


def test_the_chances_shown_are_those_of_the_roll():
    battle = staged().begin(1)
    state, (unit, pool), stealth = battle.state, surprise.lookout(battle.state), battle.terms.surprise.stealth
    margins = (state.throw(unit, pool).goals - state.throw(unit, stealth).goals for _ in range(4000))
    rolled = Counter(surprise.readiness(state, margin) for margin in margins)
    assert surprise.chances(battle.view(0)) == pytest.approx(
        {k: n / 4000 for k, n in rolled.items()}, abs=0.03
    )


def test_scouts_search_each_marker_near_them_once_and_a_failure_tells_nothing():
    found = Counter()
    for seed in range(8):
        battle = opened(staged(seed, surprise="startled", explorer={"talents": {"luck": 3}}).begin(seed))
        seen = filter(None, (entry_seen_by(entry, 0, battle.terms.rules) for entry in battle.log))
        searches, view = rolls(seen, "spot"), battle.view(0)
        near = [e.id for e in view.on_table(1) if e.hidden and within(view.units["guide-1"], e, 12)]
        assert sorted(near) == sorted(roll.against.unit for roll in searches if not roll.passed)
        assert all(roll.passed or (roll.against.secret and not roll.against.pool.dice) for roll in searches)
        found.update(roll.passed for roll in searches)
    assert found[True] and found[False]
    assert not rolls(opened(staged(march={"scouts": []}).begin(1)).log, "spot")


@pytest.mark.parametrize(
    ("rule", "result", "holds"),
    [
        ("forewarned", "forewarned", True),
        ("forewarned", "ready", False),
        ("ready", "ready", True),
        ("ready", "startled", False),
        ("never", "forewarned", False),
    ],
)
def test_a_column_that_is_warned_stands_to(rule, result, holds):
    battle = opened(staged(rules={"stand_to": rule}, surprise=result).begin(1))
    holding = {unit.id for unit in battle.state.units.values() if unit.holding}
    assert holding == ({"explorer", "sergeant-1", "askari-1", "askari-2"} if holds else set())


def test_an_order_given_in_play_in_a_save_or_in_the_encounter_starts_the_same_battle():
    march = {"order": ["askari", "bearer", "askari"], "scouts": ["sergeant"]}
    given, played = staged(march=march).begin(4), staged().begin(4)
    order = OrderOfMarch(
        ("askari-1", *BEARERS, "askari-2", "guide-1", "explorer", "sergeant-1"), ("sergeant-1",)
    )
    assert OrderOfMarch.as_it_stands(given.view(0)) == order
    played.apply(order)
    loaded, _ = resume(json.loads(Recorder(played).text()))
    assert loaded.decision == given.decision and loaded.terms == given.terms
    assert opened(given).state.units == opened(played).state.units == opened(loaded).state.units
    assert resume(json.loads(Recorder(played).text()))[0].log == played.log


@pytest.mark.parametrize("level", mostly_thorough(LEVELS, ["veteran", "recruit", "rush"]))
def test_every_level_plays_a_column(level):
    battle = staged(kind="river-ambush", canoes=1).begin(2, history=False)
    assert play_out(battle, (level, level)).rounds and column.in_order(battle.state)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"march": {"order": ["askary"]}}, 'Did you mean "askari"'),
        ({"march": {"order": ["boer"]}}, 'order: nobody in the expedition has the role "boer"'),
        ({"march": {"scouts": ["bearer"]}}, "scouts: unarmed henchmen"),
        ({"march": {"scouts": ["guide", "guide"]}}, 'no other unit of the role "guide"'),
        ({"march": {"scouts": ["guide", "askari", "askari"]}}, "no more than 2"),
        ({"march": {"scouts": []}, "kind": "charge"}, "not a column in a charge"),
    ],
)
def test_a_bad_march_in_an_encounter_is_refused_by_name(changes, why):
    with pytest.raises(BadInput, match=why):
        staged(**changes)


def test_the_key_is_in_the_schema_and_changes_the_digest_only_if_it_says_something():
    plain, empty, given = (
        check_encounter(encounter(**more)).digest() for more in ({}, {"march": {}}, {"march": {"scouts": []}})
    )
    assert plain == empty != given and "march" in api.schema("encounter")["properties"]


def test_the_set_up_sheet_shows_the_column_and_states_the_rule():
    page = setup_page(staged())
    assert "Scouting: A2. Then, from front to rear: A4, A1, A3, A6, A7, A8, A5." in page
    assert "a free Spot at each hidden enemy within 12" in page
