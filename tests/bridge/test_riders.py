import pytest

from skirmish import api
from skirmish.army.abilities.mounted import Mounted
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.parties import FightSettings, Party
from skirmish.bridge.staging import stage
from skirmish.expedition.rules import encounters
from skirmish.expedition.rules.travel import march_for
from skirmish.rules.files import standard_rules
from tests.bridge.meetings import encounter
from tests.expedition.party import party

FOLLOWERS = [{"role": "askari", "count": 5, "mounted": True}, {"role": "askari", "count": 4}]
RIDERS = {
    "explorer": {"mounted": True},
    "followers": FOLLOWERS,
    "opposition": {"warriors": 12, "mounted": True},
}


def riders(document, side=0):
    units = stage(check_encounter(document), standard_rules(), 1).units
    return {u.name: u.profile.ap for u in units if u.side == side and u.profile.having(Mounted)}


def test_those_who_are_mounted_ride_faster_in_units_of_their_own():
    assert riders(encounter(**RIDERS)) == {"Explorer": 14, "Askaris, mounted": 11}
    assert riders(encounter(**RIDERS), 1)["Chief"] == 13 and not riders(encounter())


@pytest.mark.parametrize("kind", ["camp-attack", "river-ambush"])
def test_the_expedition_does_not_ride_in_camp_or_in_canoes(kind):
    assert not riders(encounter(**RIDERS, kind=kind))


@pytest.mark.parametrize(
    "kind, terrain", [("ambush", "jungle"), ("charge", "mountain"), ("camp-attack", "desert")]
)
def test_every_rider_has_a_fate(kind, terrain):
    document = encounter(**RIDERS, kind=kind, terrain=terrain)
    assert len(api.check_outcome(document, api.resolve(document, seed=2))["fates"]) == 10


def test_only_warriors_are_mounted_by_a_word():
    with pytest.raises(api.BadInput, match="only warriors"):
        check_encounter(encounter(kind="animal", opposition={"animal": "lion", "mounted": True}))


def test_a_party_from_the_form_may_be_mounted():
    assert len(riders(Party(name="Ours", fight=FightSettings(mounted=True)).document())) > 2


@pytest.mark.parametrize(
    "pace, means, rides", [("normal", "mounted", True), ("normal", "foot", False), ("rest", "mounted", False)]
)
def test_an_expedition_sends_its_people_as_they_travel(pace, means, rides):
    game = party(askari=4, horse=8)
    game.player.march = march_for(game, pace, means)
    assert len(riders(encounters.encounter(game, "charge", encounters.Foes(warriors=9)))) == 2 * rides
