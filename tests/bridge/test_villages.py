import pytest
import shapely

from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.rules.files import shipped_set, standard_rules
from skirmish.table.layout import REGIONS
from tests.bridge.meetings import encounter


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 46), marks=pytest.mark.thorough)])
@pytest.mark.parametrize("kind", ["charge", "ambush", "camp-attack", "river-ambush"])
def test_a_village_stands_on_its_own_peoples_side(kind, seeds):
    villages = 0
    for seed in seeds:
        fight = check_encounter(encounter(kind=kind, river=True, terrain=REGIONS[seed % len(REGIONS)]))
        staged = stage(fight, shipped_set("standard-1") if seed % 2 else standard_rules(), seed)
        layout, (ours, theirs) = staged.terms.layout, staged.terms.sides
        area = shapely.Polygon(ours.areas[0])
        # Canoes may be ambushed as they draw level with a village on the bank.
        walkers = [unit for unit in staged.units if unit.side == 0 and not (unit.ahead or unit.afloat)]
        column = [at for unit in walkers for at in unit.places]
        front = max(layout.width / 2, area.bounds[2], *(x for x, _ in column))
        for piece in layout.pieces:
            shape = shapely.Polygon(piece.outline)
            of_the_camp = kind == "camp-attack" and shape.distance(area) < 1
            if piece.kind in ("hut", "boma", "crops") and not of_the_camp:
                villages += piece.kind == "hut"
                assert shape.bounds[0] >= front, (seed, piece.kind)
                # Those who attack a camp come at it from the east as well as the north.
                from_the_north = theirs.edge == "north" and kind != "camp-attack"
                assert not from_the_north or shape.bounds[1] > layout.depth / 2, (seed, piece.kind)
    assert villages or len(seeds) < 10
