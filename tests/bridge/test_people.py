"""Names, what experience has made of people, their deeds, and their rescue."""

import json

import pytest

from skirmish import api
from skirmish.battle.engine.events import Hurt
from skirmish.battle.records.accounts import account_of
from skirmish.bridge import resolving
from skirmish.bridge.concluding import conclude
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.reports.battle_report import report_page
from skirmish.rules.files import standard_rules
from tests.bridge.meetings import encounter


def askaris(count, start=0, **keys):
    return [
        {"id": f"a{k}", "role": "askari", "called": f"Juma {k}", **keys} for k in range(start, start + count)
    ]


def staged(**changes):
    return stage(check_encounter(encounter(**{"kind": "charge", **changes})), standard_rules(), 1)


def units(**changes):
    return {unit.id: unit for unit in staged(**changes).units}


def test_a_characters_changes_and_traits_are_in_its_profile():
    old_hand = {"id": "s", "role": "sergeant", "attributes": {"rs": 2, "ap": -1}, "traits": ["Marksman"]}
    plain, changed = units(), units(followers=[old_hand], explorer={"attributes": {"ag": -1}})
    was, now = plain["sergeant-1"].profile, changed["sergeant-1"].profile
    assert (now.rs - was.rs, now.ap - was.ap, now.vit - was.vit) == (2, -1, 2)
    assert now.trait_names - was.trait_names == {"marksman"}
    assert changed["explorer"].profile.ag == plain["explorer"].profile.ag - 1


@pytest.mark.parametrize(("veterans", "agility"), [(2, [3, 3]), (3, [4, 3]), (6, [4, 3]), (9, [4, 4])])
def test_old_hands_stand_together_and_a_group_has_what_half_of_it_has(veterans, agility):
    followers = askaris(12 - veterans) + askaris(veterans, 20, attributes={"ag": 1}, traits=["watchful"])
    groups = [unit for unit in units(followers=followers).values() if unit.roster.role == "askari"]
    assert [group.profile.ag for group in groups] == agility
    assert [group.has("watchful") for group in groups] == [ag == 4 for ag in agility]


def test_hundreds_who_are_only_called_something_are_scaled_as_the_nameless_are():
    foes = {"warriors": 300}
    nameless = units(followers=[{"role": "askari", "count": 300}], opposition=foes)
    named = units(followers=askaris(300), opposition=foes)
    assert [unit.size for unit in named.values()] == [unit.size for unit in nameless.values()]
    assert named["askari-1"].roster.name_of(0).startswith("Juma 0 and ")


def test_names_change_no_die_and_the_deeds_add_up_to_the_harm_that_was_done():
    sent = encounter(kind="charge", followers=askaris(10))
    battle = resolving.fought(staged(followers=askaris(10)), 1)
    outcome = api.resolve(sent, seed=1)
    assert outcome == conclude(check_encounter(sent), battle)
    nameless = api.resolve(encounter(kind="charge", followers=[{"role": "askari", "count": 10}]), seed=1)
    assert list(nameless["fates"].values()) == list(outcome["fates"].values())
    hurts = [entry.event for entry in battle.log if isinstance(entry.event, Hurt)]
    harm = sum(hurt.lost for hurt in hurts if battle.state.units[hurt.unit].side == 1)
    assert sum(deeds.get("wounds", 0) for deeds in outcome["deeds"].values()) == harm > 0
    best = max(
        (id for id in outcome["deeds"] if id != "explorer"), key=lambda id: outcome["deeds"][id]["wounds"]
    )
    assert f"<td>Juma {best[1:]}</td>" in report_page(account_of(battle, [0]))
    with pytest.raises(api.BadInput, match='deeds: "nobody" was never sent'):
        api.check_outcome(sent, outcome | {"deeds": {"nobody": {"wounds": 1}}})


def test_a_people_fights_in_its_own_way_under_its_own_leader():
    foes = units(opposition={"warriors": 20, "way": "muskets", "leader": "Chief Nyoro"})
    assert foes["enemy-chief"].name == "Chief Nyoro"
    assert sum(unit.size for unit in foes.values() if unit.roster.role == "musketeer") > 9


@pytest.mark.parametrize(("warriors", "soldiers", "fate"), [(5, 16, "fit"), (30, 1, "captured")])
def test_prisoners_are_freed_by_a_strong_party_and_kept_from_a_weak_one(warriors, soldiers, fate):
    followers = askaris(soldiers) + askaris(3, 50, held=True)
    sent = encounter(kind="rescue", followers=followers, opposition={"warriors": warriors})
    outcome = api.check_outcome(sent, api.resolve(sent, seed=2))
    assert [outcome["fates"][f"a{k}"] for k in (50, 51, 52)] == [fate] * 3


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"kind": "rescue"}, "a rescue needs somebody"),
        ({"followers": askaris(1, held=True)}, "no other fight has any"),
        ({"followers": askaris(1, traits=["marksmen"])}, "marksman"),
        ({"followers": askaris(1, attributes={"ag": 9})}, "ag"),
        ({"followers": [{"role": "askari", "count": 3, "called": "Juma"}]}, "for one person"),
        ({"kind": "animal", "opposition": {"animal": "lion", "way": "bows"}}, "only warriors"),
    ],
)
def test_a_key_that_makes_no_sense_is_refused(changes, why):
    with pytest.raises(api.BadInput, match=why):
        check_encounter(encounter(**changes))


def test_a_forecast_gives_the_enemys_losses():
    foes = api.forecast(encounter(opposition={"warriors": 6}), games=2, seed=1)["opposition"]
    assert sum(foes.values()) == 6 and foes["fit"] < 6


def test_an_automatic_fight_leaves_a_replay_and_a_report(run, tmp_path):
    (sent := tmp_path / "fight.json").write_text(json.dumps(encounter(opposition={"warriors": 6})))
    replay, report = tmp_path / "replay.json", tmp_path / "report.html"
    outcome = run(
        "encounter", sent, "--auto", "--seed", 1, "--json", "--replay", replay, "--report", report
    ).json
    assert api.resume(replay).result["rounds"] == outcome["rounds"]
    assert "Round 1" in report.read_text(encoding="utf-8")
    assert api.resolve(json.loads(sent.read_text()), seed=1, replay=replay) == outcome
