import pytest

from skirmish import api
from skirmish.bridge.encounter import check_encounter
from tests.bridge.meetings import encounter
from tests.bridge.test_people import askaris, staged, units


def juma(role="askari", **keys):
    return {"id": "juma", "role": role, "called": "Juma", **keys}


def unit_of(id, made):
    return next((unit for unit in made if any(id in people for people in unit.roster.people)), None)


@pytest.mark.parametrize("role", ["askari", "arab", "boer", "mercenary", "bearer"])
def test_a_henchman_is_fielded_as_a_character(role):
    own = juma(role, character=True, attributes={"rs": 1}, traits=["watchful"])
    made = units(followers=[{"role": role, "count": 4}, own])
    hero, group = unit_of("juma", made.values()), made[f"{role}-1"]
    assert (hero.is_character, hero.size, hero.name, group.size) == (True, 1, "Juma", 4)
    assert hero.vit == hero.profile.vit > 1 and hero.profile.rs == group.profile.rs + 1
    assert hero.has("watchful") and not group.has("watchful") and hero.profile.look == group.profile.look


def test_a_wounded_character_fights_on_only_if_armed():
    hurt = {"character": True, "condition": "wounded"}
    hero = unit_of("juma", units(followers=[juma(**hurt)]).values())
    assert hero.vit == hero.profile.vit // 2
    assert unit_of("juma", units(followers=[juma("bearer", **hurt)]).values()) is None


def test_a_bearer_who_is_a_character_carries_no_load():
    made = staged(kind="ambush", followers=[juma("bearer", character=True), {"role": "bearer", "count": 6}])
    assert [unit.id for unit in made.units if unit.carrying] == ["bearer-1", "bearer-2", "bearer-3"]


def test_examples_are_spread_and_each_group_follows_its_own():
    examples = [
        *askaris(1, 90, example=True, traits=["marksman"], attributes={"ag": 2, "ap": -1}),
        *askaris(1, 91, example=True, traits=["watchful"]),
    ]
    made = units(followers=[{"role": "askari", "count": 16}, *examples])
    groups = [made[f"askari-{number}"].profile for number in (1, 2, 3)]
    assert [(each.ag, each.ap, *each.trait_names) for each in groups] == [
        (5, 6, "marksman"),
        (3, 7, "watchful"),
        (3, 7),
    ]


def test_an_example_has_a_figure_of_his_own_in_a_large_party():
    followers = [{"role": "askari", "count": 300}, juma(example=True)]
    roster = unit_of("juma", units(followers=followers, opposition={"warriors": 300}).values()).roster
    assert roster.people[0] == ("juma",) and len(roster.people[1]) > 1


@pytest.mark.parametrize("key", ["character", "example"])
def test_a_crowd_is_not_one_person(key):
    with pytest.raises(api.BadInput, match=f"`{key}` is for one person"):
        check_encounter(encounter(followers=[{"role": "askari", "count": 2, key: True}]))


@pytest.mark.thorough
@pytest.mark.parametrize("kind", ["charge", "ambush", "camp-attack", "river-ambush"])
def test_a_fight_with_such_people_has_a_sound_outcome(kind):
    bearer = {"id": "b", "role": "bearer", "character": True}
    sent = encounter(kind=kind)
    sent["followers"] += [juma(character=True), bearer, *askaris(1, example=True, traits=["marksman"])]
    api.check_outcome(sent, api.resolve(sent, seed=1))
