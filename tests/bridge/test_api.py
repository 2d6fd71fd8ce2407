import io
import json
import re
import sys

import jsonschema
import pytest

from skirmish import api
from skirmish.battle.engine.battle import Battle
from skirmish.battle.rules.giving_way import nerve_of
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.parties import Party
from skirmish.bridge.staging import stage
from skirmish.files.folders import shipped
from skirmish.rules.files import standard_rules
from tests.battle.test_random_play import play_checking
from tests.sampling import mostly_thorough
from tests.staging import CASES

KINDS = ["charge", "ambush", "camp-attack", "river-ambush"]
ANIMALS = ["lion", "elephant", "buffalo", "hippo", "crocodile"]


def encounter(kind="charge", foes=12, explorer=(), **more):
    heads = {role: more.pop(role, count) for role, count in {"askari": 6, "bearer": 6}.items()}
    return {
        "format": "skirmish-encounter",
        "version": 1,
        "id": "test",
        "kind": kind,
        "terrain": "veldt",
        "explorer": dict(explorer),
        "followers": [{"role": role, "count": count} for role, count in heads.items()],
        "opposition": {"warriors": foes} if isinstance(foes, int) else foes,
        **more,
    }


def staged(document, seed=1):
    return stage(check_encounter(document), standard_rules(), seed)


def figures(made, side, **facts):
    units = [u for u in made.units if u.side == side and not (u.roster.decoy or u.roster.late)]
    return sum(u.size for u in units if all(getattr(u.roster, key) == value for key, value in facts.items()))


@pytest.mark.parametrize(
    ("kind", "terrain"),
    mostly_thorough(
        zip(KINDS, ["desert", "jungle", "mountain", "swamp"], strict=True), [("river-ambush", "swamp")]
    ),
)
def test_each_kind_has_a_surprise_roll_and_keeps_the_invariants(kind, terrain):
    made = staged(encounter(kind, 20, {"talents": {"luck": 2, "soldier": 1}}, terrain=terrain, river=True))
    assert made.terms.layout.region == terrain and any(p.kind == "river" for p in made.terms.layout.pieces)
    assert any(u.roster.leader for u in made.units if u.side == 1)
    assert any(u.afloat for u in made.units) == (kind == "river-ambush")
    assert any(u.roster.decoy for u in made.units) == ("ambush" in kind)
    for levels in (("veteran", "random"), ("random", "veteran")):
        assert play_checking(made, levels, 1).state.readiness


@pytest.mark.parametrize("animal", ANIMALS)
def test_each_animal_reaches_the_table_and_nobody_is_taken_prisoner(animal):
    made = staged(encounter("animal", {"animal": animal, "count": 2}))
    battle = play_checking(made, ("veteran", "veteran"), 1)
    assert all(u.status != "absent" for u in battle.state.units.values() if not u.roster.decoy)
    assert not any("captured" in fates for fates in battle.result.fates.values())


@pytest.mark.parametrize(
    ("askari", "bearer", "foes"),
    mostly_thorough(
        [(0, 0, 200), (10, 0, 2000), (8, 150, 40), (1000, 1000, 2000), (2000, 0, 1)],
        [(0, 0, 200), (1000, 1000, 2000)],
    ),
)
@pytest.mark.parametrize("kind", mostly_thorough(["ambush", "camp-attack"], ["ambush"]))
def test_any_party_gets_one_fate_for_each_id(kind, askari, bearer, foes):
    document = encounter(kind, foes, askari=askari, bearer=bearer, stores={"rations": 500})
    made, outcome = staged(document), api.resolve(document, seed=1)
    assert max(figures(made, 0), figures(made, 1)) <= 80
    assert figures(made, 0, role="askari") >= min(askari, 11)
    assert api.check_outcome(document, outcome) == outcome
    assert (len(outcome["fates"]), sum(outcome["opposition"].values())) == (1 + askari + bearer, foes)
    jsonschema.validate(outcome, api.schema("outcome"))


def test_the_sides_keep_their_proportion_as_scaling_begins():
    for askari, foes in ((30, 60), (31, 62), (45, 90), (500, 1000)):
        made = staged(encounter(askari=askari, bearer=0, foes=foes))
        assert (figures(made, 0, role="askari"), figures(made, 1)) == pytest.approx((30, 61), abs=2)


def test_named_people_are_fielded_one_for_one():
    followers = [
        {"role": "askari", "count": 900},
        {"id": "tom", "name": "Tom", "role": "askari"},
        {"id": "s", "role": "sergeant"},
    ]
    made = staged(encounter(foes=900, followers=followers))
    assert {("explorer",), ("tom",), ("s",)} <= {
        people for u in made.units if not u.roster.late for people in u.roster.people
    }


def test_talents_reach_the_tabletop():
    roles = [
        {"role": role, "count": 1} for role in ("sergeant", "chief", "mercenary", "boer", "arab", "bearer")
    ]
    made = staged(
        encounter(
            explorer={"leadership": 2, "talents": {"luck": 3, "soldier": 1, "hunter": 1, "doctor": 1}},
            followers=roles,
        )
    )
    by_role = {unit.roster.role: unit for unit in made.units if unit.side == 0}
    assert (by_role["explorer"].profile.rs, by_role["explorer"].profile.trait_names) == (6, {"hunter"})
    assert (made.terms.sides[0].luck, len(made.terms.surprise.second_chances)) == (3, 2)
    assert by_role["sergeant"].profile.trait_names == {"bodyguard", "loyal"}
    assert by_role["chief"].profile.trait_names == {"loyal", "steadying"}
    kinds = {
        role: (by_role[role].profile.kind, by_role[role].profile.slot)
        for role in ("boer", "mercenary", "arab")
    }
    assert kinds == {
        "boer": ("regular", "elite"),
        "mercenary": ("regular", "elite"),
        "arab": ("irregular", "troops"),
    }
    leader = staged(encounter(explorer={"speciality": "doctor"})).units[0]
    assert (leader.profile.rs, leader.profile.vit, leader.has("doctor")) == (5, 9, True)


def test_luck_is_spent_in_an_automatic_battle_and_reported():
    lucky = encounter("ambush", 40, {"talents": {"luck": 3}})
    assert 0 < max(api.resolve(lucky, seed=seed)["luck_spent"] for seed in range(3)) <= 3


def test_the_optional_keys():
    followers = [
        {"role": "askari", "count": 8, "weapon": "Rifle"},
        {"role": "bearer", "count": 10},
        {"id": "hurt", "role": "askari", "condition": "wounded"},
    ]
    document = encounter(
        "river-ambush",
        {"force": "mirror-half"},
        {"condition": "wounded"},
        followers=followers,
        canoes=1,
        surprise="caught",
    )
    made, outcome = staged(document), api.resolve(document, seed=1)
    by_role = {unit.roster.role: unit for unit in made.units if unit.side == 0}
    assert (by_role["explorer"].vit, by_role["askari"].profile.ranged_weapons[0].name) == (4, "rifle")
    assert (by_role["askari"].size, by_role["askari"].afloat, by_role["bearer"].afloat) == (4, True, False)
    assert (outcome["surprise"], sum(outcome["opposition"].values())) == ("caught", 12)
    assert outcome["fates"]["hurt"] in ("wounded", "captured") and outcome["fates"]["explorer"] != "fit"


def test_a_lost_camp_loses_all_the_baggage():
    outcome = api.resolve(encounter("camp-attack", 60, askari=1, stores={"gifts": 9}, pack_animals=4), seed=1)
    assert outcome["ended_by"] == "nobody-left"  # raiders who win by their goal take only two loads
    assert (outcome["winner"], outcome["stores_lost"], outcome["pack_animals_lost"]) == (
        "opposition",
        {"gifts": 9},
        4,
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda o: o.update(encounter_hash="0"), "another encounter"),
        (lambda o: o["fates"].pop("askari-2"), "has no fate"),
        (lambda o: o["fates"].update(stranger="fit"), "never sent"),
        (lambda o: o["fates"].update(explorer="mislaid"), "explorer"),
        (lambda o: o.update(luck_spent=1), "more Luck"),
        (lambda o: o.update(stores_lost={"rum": 1}), "rum"),
        (lambda o: o.update(version=2), "Upgrade"),
    ],
)
def test_a_bad_or_foreign_outcome_is_refused_and_changes_nothing(spoil, cause):
    party = Party(name="Ours")
    outcome = api.resolve(party.document(), seed=1)
    spoil(outcome)
    with pytest.raises(api.BadInput, match=cause):
        party.update(outcome)
    assert party == Party(name="Ours", id=party.id)


def test_applying_an_outcome_twice_equals_once():
    party = Party(name="Ours")
    outcome = api.resolve(party.document(), seed=1) | {"from a later version": True}
    party.update(outcome)
    once = party.model_copy(deep=True)
    with pytest.raises(api.BadInput):
        party.update(outcome)
    assert party == once != Party(name="Ours")


@pytest.mark.thorough
def test_a_forecast_adds_up_and_more_askaris_win_more_often():
    few, many = (api.forecast(encounter(askari=count, foes=20), games=16, seed=1) for count in (1, 30))
    assert sum(many["winner"].values()) == pytest.approx(1) and sum(
        many["followers"]["askari"].values()
    ) == pytest.approx(30, abs=0.01)
    assert few["winner"]["expedition"] + 0.25 < many["winner"]["expedition"]


def test_the_samples_fit_the_schema(run):
    schema = run("schema", "encounter").json
    for path in [*CASES.glob("encounter-*.json"), *shipped("scenarios", "encounters").iterdir()]:
        jsonschema.validate(json.loads(path.read_text(encoding="utf-8")), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(encounter("picnic"), schema)


def test_standard_input_gives_what_the_api_does(run, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(encounter()).encode("utf-8-sig")))
    )
    assert run("encounter", "-", "--auto", "--seed", 4, "--json").json == api.resolve(encounter(), seed=4)


@pytest.mark.parametrize(
    "call",
    [
        lambda: api.resolve(encounter(), seed=-1),
        lambda: api.resolve({"meta": {1, 2}}),
        lambda: api.resolve(None),
        lambda: api.schema("x"),
        lambda: api.forecast(encounter(), games=0),
        lambda: api.forecast(encounter(), jobs=0),
    ],
)
def test_a_bad_argument_is_bad_input(call):
    with pytest.raises(api.BadInput):
        call()


def test_the_documented_example_runs(capsys):
    (example,) = re.findall(
        r"```python\n(.*?)```", shipped("docs", "encounters.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec(example, {})
    assert "won" in capsys.readouterr().out


def test_an_explorer_who_comes_wounded_is_not_lost_to_a_small_party_before_it_begins():
    made = staged(encounter("charge", 3, {"condition": "wounded"}, followers=[]))
    assert nerve_of(Battle.begin(made.terms, made.units, 1).state, 0)[:4] == (0, 1, 0, 0)


def test_a_named_force_with_no_marked_leader_is_led_by_its_best_character(tmp_path):
    (force := tmp_path / "band.toml").write_text(
        'units = [{ profile = "chief" }, { profile = "warrior", figures = 5 }]', encoding="utf-8"
    )
    made = staged(encounter("charge", {"force": str(force)}))
    assert [unit.is_character for unit in made.units if unit.side == 1 and unit.roster.leader] == [True]
