import json
import math
from functools import cache

import pytest
import shapely

from skirmish import api
from skirmish.ai.hints import hint
from skirmish.ai.players import Player, play_out
from skirmish.ai.veteran import instincts, natures
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.engine import events as e
from skirmish.battle.engine.position import gap
from skirmish.battle.records.saves import Recorder, resume
from skirmish.bridge.concluding import conclude
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.rules.files import standard_rules
from skirmish.table.layout import REGIONS
from tests.bridge.meetings import encounter

SEEDS = range(5)


def meeting(animal, seed, count=1):
    opposition = {"animal": animal, "count": count}
    return encounter(kind="animal", terrain=REGIONS[seed % len(REGIONS)], opposition=opposition)


@cache
def staged(animal, seed, count=1):
    return stage(check_encounter(meeting(animal, seed, count)), standard_rules(), seed)


def turns(battle, party="veteran"):
    """Plays on, and gives each action of an animal with the view in which it was chosen."""
    players = [Player.seated("veteran" if party == "still" else party, battle.seed, 0)]
    players.append(Player.seated("veteran", battle.seed, 1))
    while decision := battle.decision:
        view, acts = battle.view(decision.side), decision.kind == "act"
        stands = acts and decision.side == 0 and party == "still"
        action = EndActivation() if stands else players[decision.side].choose(view)
        if acts and decision.side == 1 and not view.acting.roster.decoy:
            yield view, action
        battle.apply(action)


def events(battle, kind):
    return [entry.event for entry in battle.log if isinstance(entry.event, kind)]


def blows(battle):
    struck = (event.strike for event in events(battle, e.Attacked))
    return [s for s in struck if battle.state.units[s.attacker].side == 1 and s.answers is None]


def in_water(battle, unit):
    water = [shapely.Polygon(p.outline) for p in battle.terms.layout.pieces if p.kind in ("river", "lake")]
    return shapely.union_all(water).dwithin(shapely.Point(unit.places[0]), 0.2)


def test_the_lion_springs_from_hiding_on_the_weak_and_leaves_with_its_meal():
    victims = []
    for seed in SEEDS:
        battle = staged("lion", seed).begin(seed)
        list(turns(battle, "still"))
        assert not [
            r for r in events(battle, e.Revealed) if r.unit == "lion-1" and r.why in ("seen", "chose")
        ]
        victims += [strike.target for strike in blows(battle)[:1]]
        if any(unit.fallen for unit in battle.state.units.values() if unit.side == 0):
            assert (battle.result.winner, battle.result.ending) == (1, "goal")
    assert sum(victim in ("bearer-1", "guide-1") for victim in victims) >= len(SEEDS) - 1


def test_the_elephant_makes_for_groups_and_does_not_turn_away_of_its_own_will():
    on_groups = []
    for seed in SEEDS:
        battle = staged("elephant", seed).begin(seed)
        for view, action in turns(battle, "still"):
            assert action.tag in ("charge", "fight", "move", "end-activation", "stand-up")
            if isinstance(action, Charge):
                on_groups.append(view.units[action.target].size > 1)
                groups = [u for u in view.enemies(view.acting) if u.size >= 4]
                assert on_groups[-1] or all(gap(view.acting, group) > 3 for group in groups)
    assert any(on_groups)


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 14])  # on one table in eight, time runs out first
def test_a_party_that_leaves_the_buffalo_be_passes_unharmed(seed):
    battle = staged("buffalo", seed, 2).begin(seed)
    assert {action for _, action in turns(battle)} == {EndActivation()}
    assert (battle.result.winner, battle.result.ending) == (0, "goal") and not events(battle, e.Attacked)
    document = meeting("buffalo", seed, 2)
    assert api.check_outcome(document, conclude(check_encounter(document), battle))["ended_by"] == "goal"


def test_the_buffalo_goes_for_whoever_wounded_it():
    avenged = 0
    for seed in range(10):
        battle = staged("buffalo", seed % len(SEEDS)).begin(seed)
        for view, action in turns(battle, "rush"):
            if view.acting.grudge and not view.in_contact(view.acting) and not view.turn.attacked:
                culprit = view.units[view.acting.grudge[0]]
                happened = [entry.event for entry in battle.log]
                hurt = max(
                    k for k, x in enumerate(happened) if isinstance(x, e.Hurt) and x.unit == "buffalo-1"
                )
                last = [x for x in happened[:hurt] if isinstance(x, e.Attacked)][-1]
                assert culprit.id == last.strike.attacker
                if culprit.fighting and not view.turn.moved_ap:
                    assert culprit.name in instincts.instinct(view).title
                    avenged += action != EndActivation()
        assert resume(json.loads(Recorder(battle).text()))[0].state.units == battle.state.units
    assert avenged


@pytest.mark.parametrize("animal", ["hippo", "crocodile"])
def test_a_swimmer_waits_hidden_in_the_water_ahead_of_a_party_that_keeps_away(animal):
    hidden = 0
    for seed in SEEDS:
        document = meeting(animal, seed) | {"march": {"scouts": []}}
        battle = stage(check_encounter(document), standard_rules(), seed).begin(seed)
        list(turns(battle, "still"))
        beast = battle.state.units[f"{animal}-1"]
        assert in_water(battle, beast) and not blows(battle)
        assert beast.places[0][0] > max(x for unit in battle.state.on_table(0) for x, _ in unit.places)
        hidden += beast.hidden
    assert hidden >= len(SEEDS) - 1


def test_the_hippo_attacks_at_its_crossing_and_does_not_chase():
    attacks = 0
    for seed in SEEDS:
        battle = staged("hippo", seed).begin(seed)
        for view, _ in turns(battle):
            assert math.dist(view.acting.places[0], natures.crossing(view, 1)) <= instincts.TERRITORY + 4
        attacks += len(blows(battle))
    assert attacks


def test_the_crocodile_strikes_only_at_those_who_step_near():
    inches = [
        gap(view.acting, view.units[action.target])
        for seed in SEEDS
        for view, action in turns(staged("crocodile", seed).begin(seed))
        if action.tag in ("charge", "fight")
    ]
    assert inches and max(inches) <= instincts.LUNGE + 0.01


def test_a_hint_gives_the_animals_own_reason():
    view, action = next(turns(staged("buffalo", 0).begin(0)))
    assert (hint(view).action, hint(view).title) == (action, "Buffalo: graze")


@pytest.mark.thorough
@pytest.mark.parametrize("animal", ["lion", "elephant", "buffalo", "hippo", "crocodile"])
def test_any_number_of_animals_find_room_and_give_a_sound_outcome(animal):
    for seed in range(15):
        document = meeting(animal, seed, count := (1, 3, 8)[seed % 3])
        battle = staged(animal, seed, count).begin(seed, history=False)
        assert play_out(battle, ("random" if seed % 2 else "veteran", "veteran")).rounds
        assert api.check_outcome(document, conclude(check_encounter(document), battle))


def test_no_bearer_is_led_up_to_a_crocodile_while_there_are_guns_to_deal_with_it():
    struck = [
        view.units[action.target].is_armed
        for seed in SEEDS
        for view, action in turns(staged("crocodile", seed).begin(seed))
        if action.tag in ("charge", "fight")
    ]
    assert all(struck)
