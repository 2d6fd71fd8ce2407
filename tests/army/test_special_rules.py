"""Abilities, factions and idle traits, in the files that designers write."""

from dataclasses import replace

import pytest

from skirmish.army.abilities import ability_in
from skirmish.army.drafts import ForceDraft
from skirmish.army.equipping import given
from skirmish.army.filling import recruit_of
from skirmish.army.lists import rule_of, shipped_catalogue
from skirmish.army.sheets import Questions
from skirmish.files.errors import BadInput
from skirmish.lab.inputs.listing import read_force, read_listing
from skirmish.lab.results.proposed_prices import audited_sheet, proposed_list
from skirmish.lab.statistics.observations import Observations
from skirmish.rules.files import standard_rules
from tests.staging import CASES

RULES, ZULU_WAR = standard_rules(), CASES / "zulu-war.csv"
HEAD = "Name,Kind,AP,S,Ag,M,Rs,Weapons,Traits"


@pytest.fixture
def read(tmp_path):
    def listing_of(text, name="list.csv"):
        (path := tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_listing(path, RULES)

    return listing_of


def abilities(profile):
    return [str(ability) for _, ability in profile.abilities]


def test_the_zulu_war_loads_as_it_was_typed():
    profiles = read_listing(ZULU_WAR, RULES).profiles
    assert {key: abilities(profile) for key, profile in profiles.items() if profile.abilities} == {
        "british-officer": ['orders +2 AP within 6"'],
        "17th-lancers": ["+2 damage on a charge", "mounted"],
        "7-pdr-gun": ['least range 6"', 'blast 3"', "ignores cover", "crew 4", "move or fire"],
        "induna": ['orders +2 AP within 6"'],
        "zulu-musketeers": ["reload 3 AP"],
    }
    assert [profile.faction for profile in profiles.values()] == ["British"] * 5 + ["Zulu"] * 3
    assert str(profiles["24th-foot"].traits[0].bonus) == "+2 to hit when shooting and if it did not move"
    gun, lancers = profiles["7-pdr-gun"], profiles["17th-lancers"]
    assert (gun.kind, gun.slot, gun.weapons[0].range) == ("character", "heavy", 48)
    assert (lancers.kind, lancers.weapons[0].damage, len(lancers.traits)) == ("regular", 1, 2)


def test_all_that_is_made_from_it_keeps_every_ability(read):
    listing = read_listing(ZULU_WAR, RULES)
    result = {
        "fair": 9.0,
        "interval": (8, 10),
        "verdict": "fair",
        "why": "",
        "new_unit_price": 63,
        "figures": 7,
    }
    rows = [
        {"name": p.name, "price": p.points, "new_price": p.points, **result}
        for p in listing.profiles.values()
    ]
    found = {"profiles": rows, "games": 0, "seed": 0, "rules": "standard", "finished": {"even": None}}
    assert read(audited_sheet(listing, listing.sheet, found)).profiles == listing.profiles
    assert read(proposed_list(listing, found), "prices.toml").profiles == listing.profiles
    force = ForceDraft(units=tuple(read_force(str(ZULU_WAR), RULES)[0]))
    assert [*read(force.text(RULES), "force.toml").profiles.values()] == [*listing.profiles.values()]


def test_one_faction_of_a_sheet_is_a_force():
    force, listing = read_force(f"{ZULU_WAR}:zulu", RULES)
    assert listing.name == "Zulu" and [unit.figures for unit in force] == [1, 10, 8]
    with pytest.raises(BadInput, match="british"):
        read_force(f"{ZULU_WAR}:Boers", RULES)


@pytest.mark.parametrize(
    "heads, cells, read_as",
    [
        ("", 'hero,9,3,3,3,3,rifle,"Crew (4), +1 courage"', ["crew 4", "+1 courage"]),
        ("", 'hero,9,3,3,3,3,rifle,"Orders (9"", +3 AP)"', ['orders +3 AP within 9"']),
        ("", "Irregular cavalry,9,3,3,3,3,rifle,", ["mounted"]),
        ("", "cavalry,9,3,3,3,3,rifle,Mounted", ["mounted"]),
        (",Mounted,Crew,Area", "hero,9,3,3,3,3,rifle,,yes,2,Natal", ["mounted", "crew 2"]),
        (",Mounted,Command", "hero,9,3,3,3,3,rifle,,no,8", []),
    ],
)
def test_a_profiles_abilities_need_no_table(read, heads, cells, read_as):
    assert sorted(abilities(read(f"{HEAD}{heads}\nA,{cells}\n").profiles["a"])) == sorted(read_as)


def test_numbers_in_brackets_are_one_profiles_own(read):
    rows = 'A,hero,9,3,3,3,3,,Orders\nB,hero,9,3,3,3,3,,Orders (9")\nC,hero,9,3,3,3,3,,Orders 12\n'
    profiles = read(f"{HEAD}\n{rows}\nTrait,Roll,Dice,When,Points\nOrders,AP,3,friend within 6,10\n").profiles
    assert [abilities(p) for p in profiles.values()] == [[f'orders +3 AP within {n}"'] for n in (6, 9, 12)]
    assert {p.traits[0].points for p in profiles.values()} == {10}


def test_what_the_game_lacks_is_named_with_the_nearest_that_it_has(read):
    guns = "\nWeapon,Range,Damage,Points,Special\nGatling,24,5,40,Jams on a 1\n"
    (note,) = read(f"{HEAD}\nA,hero,9,3,3,3,3,gatling,\n{guns}").notes
    assert '"Jams on a 1" is not an ability' in note and "reload 3 AP" in note and "cell E5" in note
    (note,) = read(f"{HEAD}\nA,hero,9,3,3,3,3,rifle,Stubborn\n").notes
    assert '"stubborn" does nothing' in note and "+2 courage" in note
    with pytest.raises(BadInput, match=r"Canister.*\+2 damage at close range"):
        read('[weapons.gun]\nrange = 9\ndamage = 4\npoints = 5\nabilities = "Canister"', "list.toml")


@pytest.mark.parametrize(
    "table, asked",
    [
        ("Weapon,Range,Damage,Points\nAssegai,6,S+1,3", "Write the whole number, such as 4"),
        ("Weapon,Range,Damage,Points\nGun,30-12,4,3", "must be less than its range"),
        ("Trait,Roll,Dice,When,Points\nFast,AP,2,,3", "cannot give its own unit AP"),
        ("Trait,Roll,Dice,When,Points\nSly,hit,2,at night,3", "unknown condition"),
    ],
)
def test_a_doubt_about_a_rule_is_one_question(read, table, asked):
    with pytest.raises(Questions, match=asked) as raised:
        read(f"{HEAD}\nA,hero,9,3,3,3,3,rifle,\n\n{table}\n")
    assert len(raised.value.questions) == 1


@pytest.mark.parametrize(
    "name, text",
    [
        ("list.csv", f"{HEAD}\nA,hero,9,3,3,3,3,,Fanatic\n\nTrait,Roll,Dice,Points\nFanatic,,,5\n"),
        (
            "list.toml",
            "traits.fanatic = { points = 5 }\n"
            'profiles.a = { kind = "character", ap = 9, s = 3, ag = 3, m = 3, rs = 3, traits = "fanatic" }',
        ),
    ],
)
def test_a_trait_with_a_price_and_no_effect_is_warned_of_and_no_verdict_waits_for_it(read, run, name, text):
    listing = read(text, name)
    (note,) = listing.notes
    assert "costs 5 points but does nothing" in note and "+2 courage" in note
    assert "does nothing" in run("check", listing.path).out
    assert Observations(1, list).unused(listing.profiles["a"]) == []


def test_an_ability_may_be_a_key_in_toml(read):
    text = """
    weapons.gun = { range = 30, damage = 5, points = 9, blast = 2.5, move_or_fire = true, reload = 4 }
    profiles.a = { kind = "character", ap = 9, s = 3, ag = 3, m = 3, rs = 3, weapons = "gun", crew = 5 }
    """
    assert abilities(read(text, "list.toml").profiles["a"]) == [
        'blast 2.5"',
        "move or fire",
        "reload 4 AP",
        "crew 5",
    ]


@pytest.mark.parametrize(
    "typed, read_as",
    [
        ('3" blast', 'blast 3"'),
        ("4 man crew", "crew 4"),
        ("Mounted infantry", "mounted"),
        ("+2 to hit when charged", "+2 to hit when charged"),
        ("+1 resolve", "+1 courage"),
    ],
)
def test_an_ability_is_read_as_it_was_meant(typed, read_as):
    assert str(ability_in(typed)) == read_as


@pytest.mark.parametrize(
    "typed, said",
    [
        ("Orders 2", "could be its reach, or what it gives"),
        ("Aura -1 courage within 6", "fearsome"),
        ("Reload 1 turn", "as in: reload 3 AP"),
        ("+2 dice vs cavalry", "which roll"),
        ("+1 to hit if the target is wounded", "Choose from"),
        ("Dismounted", "second profile"),
    ],
)
def test_one_that_could_be_misread_is_refused(typed, said):
    with pytest.raises(BadInput, match=said):
        ability_in(typed)


def test_a_designers_own_words_hide_no_rule_and_what_cannot_work_is_warned_of(read):
    traits = "Trait,Roll,Dice,Points,Text\nCurse,hit,-1,10,Enemies within 6 get -1 to hit"
    listing = read(f'{HEAD}\nA,hero,9,3,3,3,3,sabre,"Curse, Blast 3"\n\n{traits}\n')
    assert rule_of(listing.profiles["a"].traits[0]) == "−1 to hit."
    assert "for its own rolls" in listing.notes[0] and "no weapon that shoots" in listing.notes[1]


def test_two_things_of_one_name_keep_it_in_a_saved_force(read):
    ours = shipped_catalogue().profile("swivel-gun", RULES)
    theirs = given(replace(ours, name="Mine"), ability_in("blast 2"), ours.weapons[0], RULES)
    force = ForceDraft(units=tuple(recruit_of(profile, 1, RULES) for profile in (theirs, ours)))
    assert [*read(force.text(RULES), "force.toml").profiles.values()] == [theirs, ours]
