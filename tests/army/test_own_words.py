"""A row's own words against its columns and its section, and the advice on words that we lack."""

import pytest
from openpyxl.worksheet.dimensions import ColumnDimension

from skirmish.army.lists import rule_of, shipped_catalogue
from skirmish.army.nearest import nearest_to
from skirmish.files.errors import BadInput
from skirmish.lab.inputs.listing import read_listing
from tests.army.test_two_readings import ARMED, FAULTS, HEAD, RULES, SQUAD, asked, read, sorts

__all__ = ["read"]
NOTED = ARMED + "Weapon,Range,Damage,Notes|Kaskara,"
QUESTIONS = {
    **{
        f'Unit,Qty,DICE|"{name}",{figures},@': f"its name says 10 figures, and this says {figures}. Give"
        for figures in (1, 4)
        for name in ("Foot [10]", "Foot (10)", "Foot - 10", "10 Sepoys", "Foot (10) old", "Foot x10 (old)")
    },
    "Unit,Qty,DICE|Sepoys 10,1,@": "its name says 10 figures",
    NOTED + "4,2,Melee only": 'If it is only for close combat, write "Melee" here',
    NOTED + "4,2,Fights in melee from the second rank": "cell D5 speaks of close combat",
    ARMED + "Weapon,Range,Damage,Melee?|Kaskara,5,2,Y": "both for close combat",
    ARMED + "Weapon,Reach,Damage|Kaskara,4,2": "could be a reach",
    ARMED + "Weapon,Reach,Damage|Kaskara,4,S+2": 'Write "Melee" here',
    NOTED + "4,S+2": 'For close combat, write "Melee" in cell B5',
    **{f"{NOTED}{bands},2": "write only the longest" for bands in ("12/24", "6in / 12in", "6-12-24")},
    f"{HEAD}|Native Levies|A,4,@|B,4,@": 'cell A2: "Native Levies" could be regulars or irregulars',
    f"{HEAD}|Cavalry|A,4,@|24th Foot,4,@": "its name says that it is on foot",
    f"{HEAD}|Cavalry|A,4,@|B,4,@||Porters,4,@": "an empty row parts it from the cavalry",
    f"{HEAD}|Faction: Zulu|A,4,@|Z,1,@|Faction: Boer|B,4,@|Oddments|C,4,@": '"Oddments" could be a faction',
    SQUAD + "sword": 'The nearest that the game has is "sabre"',
    SQUAD + "Lances": 'The nearest that the game has is "spear"',
    SQUAD + "pistol": 'The nearest that the game has is "revolver"',
    SQUAD + "riffle": 'Did you mean "rifle"',
    SQUAD + "zzz": "Choose from: bayonet, bow",
}


@pytest.mark.parametrize("text", QUESTIONS)
def test_what_is_in_doubt_is_one_question(read, text):
    assert QUESTIONS[text] in asked(read, text)


def test_a_number_that_agrees_or_plainly_counts_nothing_is_no_question(read):
    rows = "Foot (1),8,@|Foot (2),8,@|Levy (5-10),8,@|Guard (12),8,@,12|8 Sepoys,8,@|Sowars [8],8 men,@"
    assert list(read(f"{HEAD},Points|{rows}").sheet.figures.values()) == [8] * 6


@pytest.mark.parametrize(
    "cells, inches",
    [("2,2,Melee only", None), ("1,2,Long. Close combat", None), ("24,2,Cannot be used in melee", 24)],
)
def test_a_weapons_notes_may_say_what_it_is_for(read, cells, inches):
    assert read(NOTED + cells).profiles["a"].weapons[0].range == inches


@pytest.mark.parametrize(
    "rows, sort",
    [
        ("Cavalry|Hussars (dismounted),4,@", "regular"),
        ("Cavalry|Dragoons on foot,4,@", "regular"),
        ("Cavalry|Hussars,4,@,Dismounted", "regular"),
        ("Cavalry|Hussars,4,@,May fight dismounted", "regular mounted"),
        ("Cavalry|Mounted Infantry,4,@", "regular mounted"),
        ("Infantry|Scouts (mounted),4,@", "regular mounted"),
        ("Regulars|Scouts (irregular),4,@", "irregular"),
        ("Irregular Native Levies|Friendlies,4,@", "irregular"),
    ],
)
def test_a_rows_own_words_come_before_its_section(read, rows, sort):
    assert sorts(read(f"{HEAD},Notes|{rows}")) == [sort]


def test_unknown_titles_and_tabs_are_plainly_said_to_be_factions(read):
    for listing in (
        read(f"{HEAD}|Old Sweats|A,4,@|Oddments|B,4,@"),
        read(tabs={"Old Sweats": f"{HEAD}|A,4,@", "Oddments": f"{HEAD}|B,4,@"}),
    ):
        notes = " ".join(listing.notes)
        assert '"Oddments" is read as a faction' in notes and "sets factions against each other" in notes


def test_a_file_of_any_kind_gets_the_nearest_weapon():
    with pytest.raises(BadInput, match='"sabre"'):
        shipped_catalogue().weapon("cutlass")


def test_leader_is_a_mark_and_no_missing_rule(read):
    listing = read_listing(FAULTS / "sudan-as-first-typed.xlsx", RULES)
    assert not [note for note in listing.notes if '"leader"' in note]
    (mark,) = (trait for trait in listing.profiles["emir"].traits if trait.name == "leader")
    assert "initiative" in rule_of(mark) and "simulated" not in rule_of(mark)
    assert "marks the character who leads" in read("Name,Kind,DICE,Traits|A,regular,@,Leader").notes[0]


@pytest.mark.parametrize("rule", ["Unreliable", "Scatters", "No armour", "Immune to fear", "Explodes on a 1"])
def test_no_rule_is_offered_where_none_is_near(rule):
    assert nearest_to(rule) == ""


def test_a_row_whose_height_is_left_out_is_a_question(read):
    def flatten(tab):
        tab.row_dimensions[3].height = 0  # which openpyxl does not write

    assert "row 3 has no height" in asked(read, f"{HEAD}|A,4,@|B,4,@", change=flatten)


def test_a_row_or_column_that_is_dragged_shut_is_hidden(read):
    def shut(tab):
        tab.row_dimensions[3].height = 0.1
        tab.column_dimensions["I"] = ColumnDimension(tab, "I", width=0.01)

    listing = read(f"{HEAD},Points,Cost|A,4,@,9,5|B,4,@,9,5", change=shut)
    assert {key: profile.points for key, profile in listing.profiles.items()} == {"a": 9}
