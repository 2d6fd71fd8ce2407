import numpy as np
import pytest

from skirmish.battle.engine.views import entry_seen_by
from skirmish.battle.records.narration import tell
from skirmish.battle.records.scene import Scene
from skirmish.battle.rules.walking import Walk
from skirmish.scenario.file import shipped_scenarios
from skirmish.table.placing import distances
from tests.battle.melee import melee, next_action, seated
from tests.sampling import mostly_thorough
from tests.staging import shipped

MOST_DECISIONS = 3000


def check_invariants(state):
    assert state.activation is None or state.activation.ap >= 0
    walking = {step.unit for step in state.agenda if isinstance(step, Walk)}  # it may be passing a friend
    standing = [unit for unit in state.units.values() if unit.on_table and unit.id not in walking]
    if standing:
        bases = np.concatenate([unit.bases for unit in standing])
        gaps = distances(bases, bases) - bases[:, 2:] - bases[:, 2]
        assert not np.triu(gaps < -1e-4, 1).any(), "bases overlap"
    for unit in standing:
        assert all(state.footing(unit).has_room(place) for place in unit.places)
        assert len(unit.places) == (1 if unit.blind else unit.size) > 0
        assert not (unit.hidden and unit.fighting and state.in_contact(unit))
    for unit in state.units.values():
        assert sorted([*unit.figures, *(figure for figure, _ in unit.fallen)]) == list(
            range(unit.roster.figures)
        )
        assert 0 <= unit.vit <= unit.profile.vit


def play_checking(made, levels, seed):
    battle = made.begin(seed)
    players, scenes, told = (
        seated(battle, levels),
        [Scene(battle.terms, battle.opening, k) for k in (0, 1)],
        0,
    )
    for _ in range(MOST_DECISIONS):
        check_invariants(battle.state)
        for scene in scenes:
            for seen in filter(
                None, (entry_seen_by(each, scene.side, made.terms.rules) for each in battle.log[told:])
            ):
                assert all(line.text for line in tell(scene, seen))
                scene.apply(seen)
            on_show = {name: unit for name, unit in scene.units.items() if unit.status != "absent"}
            assert on_show == {n: u for n, u in battle.view(scene.side).units.items() if u.status != "absent"}
        told = len(battle.log)
        if battle.result:
            sent = {unit.roster.id: unit.roster.figures for unit in made.units if not unit.roster.decoy}
            assert {name: len(fates) for name, fates in battle.result.fates.items()} == sent
            return battle
        battle.apply(next_action(battle, players))
    pytest.fail("the battle did not end")


@pytest.mark.parametrize(
    "levels",
    [
        ("random", "random"),
        ("veteran", "random"),
        pytest.param(("random", "veteran"), marks=pytest.mark.thorough),
        ("veteran",) * 2,
        ("rush", "recruit"),
        pytest.param(("recruit", "rush"), marks=pytest.mark.thorough),
    ],
)
@pytest.mark.parametrize("initiative", ["alternate", "order"])
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 8), marks=pytest.mark.thorough)])
def test_a_crowded_battle_keeps_the_invariants(levels, initiative, seeds):
    made = melee(initiative=initiative)
    for seed in seeds:
        play_checking(made, levels, seed)


@pytest.mark.parametrize(
    "name", mostly_thorough(shipped_scenarios(), ["jungle-ambush", "the-mission", "man-eaters"])
)
@pytest.mark.parametrize("level", ["random", pytest.param("veteran", marks=pytest.mark.thorough)])
def test_every_shipped_scenario_keeps_them(name, level):
    play_checking(shipped(name), (level, level), 1)
