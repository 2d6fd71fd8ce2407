import numpy as np
import pytest
import shapely

from skirmish.ai.players import Player
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.files.errors import BadInput
from skirmish.rules.files import changed_rules
from skirmish.table.layout import REGIONS
from skirmish.table.routes import Reach
from skirmish.table.table import SLACK, table_for
from tests.bridge.meetings import encounter
from tests.staging import scenario, unit

THOROUGH = pytest.mark.thorough


def staged(kind, seed, base=1.0):
    fight = encounter(kind=kind, terrain=REGIONS[seed % 5], river=seed % 2 == 1 or kind == "river-ambush")
    if kind == "rescue":
        fight["followers"].append({"role": "bearer", "count": 8 - seed % 7, "held": True})
    if kind == "animal":
        fight["opposition"] = {"animal": "buffalo", "count": 3}
    return stage(check_encounter(fight), changed_rules({"bases": {"width": base}}), seed)


@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 65), marks=THOROUGH)])
def test_prisoners_are_held_inside_a_village_and_can_be_walked_to(seeds):
    for seed in seeds:
        made = staged("rescue", seed, (1.0, 1.0, 2.0)[seed % 3])
        layout, held = made.terms.layout, next(each for each in made.units if each.captive)
        shapes = [(piece.kind, shapely.Polygon(piece.outline)) for piece in layout.pieces]
        bases = shapely.MultiPoint(held.places).buffer(held.radius + 0.8)
        (yard,) = (shape for kind, shape in shapes if kind == "open" and shape.contains(bases))
        inside = [kind for kind, shape in shapes if shape.intersects(yard)]
        assert inside.count("hut") >= 2 and {"boma", "building"} <= {*inside}, seed
        reach = Reach(table_for(layout, made.terms.rules).footing(held.radius), held.places)
        assert reach.costs[:, :8].min() < np.inf, seed


@pytest.mark.parametrize(
    ("kind", "base"),
    [("rescue", 2), ("rescue", 4)]
    + [
        pytest.param(kind, base, marks=THOROUGH)
        for kind in ("charge", "ambush", "camp-attack", "river-ambush", "animal", "rescue")
        for base in (0.25, 1.5, 3)
    ],
)
def test_no_bases_overlap_when_a_fight_starts(kind, base):
    battle, player = staged(kind, 0, base).begin(1), Player.seated("veteran", 1, 0)
    while battle.decision.kind != "activate":
        battle.apply(player.choose(battle.view(battle.decision.side)))
    bases = np.concatenate([each.bases for each in battle.state.units.values() if each.on_table])
    gaps = np.linalg.norm(bases[:, None, :2] - bases[:, :2], axis=2) - bases[:, 2:] - bases[:, 2]
    assert gaps[np.triu_indices(len(bases), 1)].min() >= -SLACK


def test_a_wide_margin_for_contact_lets_no_scenario_overlap_bases():
    with pytest.raises(BadInput, match="overlap"):
        scenario([unit("hero", (10, 10))], [unit("chief", (10.6, 10))], rules={"bases": {"contact": 0.5}})


def test_time_is_with_the_guards_however_few_they_are():
    party = [{"role": "boer", "count": 21}, {"role": "bearer", "count": 3, "held": True}]
    fight = encounter(kind="rescue", followers=party, opposition={"warriors": 5})
    assert stage(check_encounter(fight), changed_rules({}), 1).terms.stalemate == 1
