"""Sections, hidden cells, prices, counts and rules as designers type them: read rightly, or questioned."""

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from skirmish.army.lists import rule_of
from skirmish.army.sheets import Questions
from skirmish.lab.inputs.listing import read_force, read_listing
from skirmish.lab.results.proposed_prices import proposed_list
from skirmish.rules.files import changed_rules, standard_rules
from tests.staging import CASES

RULES, FAULTS = standard_rules(), CASES / "faults"


def spelt_out(text):
    return text.replace("DICE", "AP,S,Ag,M,Rs").replace("@", "8,3,3,2,3").replace("|", "\n")


@pytest.fixture
def read(tmp_path):
    """A bar ends a line. Several texts are the tabs of a workbook, which `change` may format."""

    def listing_of(text="", tabs=None, change=None, answers=None, rules=RULES):
        if not (tabs or change):
            (path := tmp_path / "list.csv").write_text(spelt_out(text), "utf-8")
            return read_listing(path, rules, answers)
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in (tabs or {"Army": text}).items():
            tab = book.create_sheet(name)
            for row in spelt_out(rows).split("\n"):
                tab.append([int(cell) if cell.isdigit() else cell or None for cell in row.split(",")])
        if change:
            change(book.worksheets[0])
        book.save(path := tmp_path / "list.xlsx")
        return read_listing(path, rules, answers)

    return listing_of


def asked(read, *arguments, **options):
    with pytest.raises(Questions) as raised:
        read(*arguments, **options)
    (question,) = raised.value.questions
    return question


def sorts(listing):
    return [
        " ".join(filter(None, (p.faction, p.kind, *(str(each) for _, each in p.abilities))))
        for p in listing.profiles.values()
    ]


def test_sections_for_sorts_of_unit_are_one_army():
    listing = read_listing(FAULTS / "sections.csv", RULES)
    assert sorts(listing) == ["character", "regular", "regular", "regular mounted", "irregular"]
    assert not any("passed over" in note for note in listing.notes)


HEAD = "Unit,Figures,DICE"
TITLES = {
    "character": [
        "HQ",
        "Heroes & Leaders",
        "Officers",
        "--- CHARACTERS ---",
        "1. Command",
        "Personalities (1-3)",
    ],
    "regular": [
        "Core",
        "1st Platoon",
        "Riflemen",
        "Line Infantry",
        "Elites",
        "Heavy Support",
        "Rank and File",
        "Dismounted cavalry",
    ],
    "irregular": ["Irregulars:", "Native irregular infantry", "# Irregular foot", "IRREGULARS,0-3 units"],
    "regular mounted": [
        "Light Horse",
        "Mounted Infantry",
        "Camel Corps",
        "Lancers",
        "Cavalry (fast but brittle)",
        "== Cavalry ==",
        "Cavalry 0-2",
    ],
    "irregular mounted": ["Irregular Cavalry", "Cavalry (irregular)", "Horse - Irregulars"],
    "regular crew 4": ["Artillery", "GUNS", "Horse Artillery"],
}


@pytest.mark.parametrize("sort, title", [(sort, title) for sort in TITLES for title in TITLES[sort]])
def test_a_title_says_the_sort_of_its_rows(read, sort, title):
    row = f"B,{1 if sort == 'character' else 4},@"
    for text in (
        f"My list||{HEAD}|Troops|A,4,@||{title}|{row}",
        f"Troops|{HEAD}|A,4,@|{title}||{HEAD}|{row}",
    ):
        assert sorts(read(text)) == ["regular", sort]


BOTH = ["British regular", "British regular mounted", "Zulu irregular"]


@pytest.mark.parametrize(
    "text",
    [
        f"Zulu War|{HEAD}|British|Infantry|A,4,@|Cavalry|B,4,@|Zulu|Irregulars|C,4,@",
        f"{HEAD}|British Infantry|A,4,@|British Cavalry|B,4,@|Faction: Zulu|Irregulars|C,4,@",
        f"{HEAD}|Foot - British|A,4,@|Cavalry (British)|B,4,@|Faction: Zulu|Irregulars|C,4,@",
        f"Role,{HEAD},Side|Foot,A,4,@,British|Cavalry,B,4,@,BRITISH|Irregular foot,C,4,@,Zulu",
        f"{HEAD},Side|Oddments|A,4,@,British|Cavalry|B,4,@|Irregulars|C,4,@,Zulu",
        {"British": f"1879|{HEAD}|A,4,@|Horse|B,4,@", "Zulu": f"1879|{HEAD}|Irregulars|C,4,@"},
        {
            "Foot": f"{HEAD}|British|A,4,@",
            "Horse": f"{HEAD}|British|B,4,@",
            "Irregulars": f"{HEAD}|Zulu|C,4,@",
        },
    ],
)
def test_factions_and_sorts_may_both_have_sections_or_tabs(read, text):
    assert sorts(read(text) if isinstance(text, str) else read(tabs=text)) == BOTH


def test_tabs_for_sorts_of_unit_are_one_army(read):
    names = ("Leaders", "Battleline", "Cavalry", "Irregular Foot", "Sheet5")
    tabs = {name: f"Page {k}|{HEAD}|U{k},{4 if k else 1},@" for k, name in enumerate(names[:4])}
    tabs[names[4]] = f"{HEAD}|U5,4,@"
    assert sorts(read(tabs=tabs)) == ["character", "regular", "regular mounted", "irregular", "regular"]


@pytest.mark.parametrize(
    "text, words",
    [
        (f"{HEAD}|Leaders|A,1,@|Oddments|B,4,@", 'cell A4: "Oddments" could be a faction'),
        (f"{HEAD}|Big Wigs|A,1,@|The Rest|B,4,@", 'cell A2: "Big Wigs" could be a faction'),
        (
            {"Cavalry": f"{HEAD}|A,4,@", "Oddments": f"{HEAD}|B,4,@"},
            'the tab "Oddments": "Oddments" could be',
        ),
        ({"Boers": f"{HEAD}|A,4,@|Oddments|B,4,@", "Zulu": f"{HEAD}|C,4,@"}, '"Oddments" could be a faction'),
        (f"{HEAD}|Cavalry & Artillery|A,4,@|B,4,@", "does not say which row is which"),
    ],
)
def test_a_title_with_two_readings_is_a_question(read, text, words):
    assert words in (asked(read, text) if isinstance(text, str) else asked(read, tabs=text))


ARMED = "Name,Kind,DICE,Weapons|A,regular,@,kaskara||"


def test_a_reach_is_no_range():
    (weapon,) = read_listing(FAULTS / "reach.csv", RULES).profiles["swords"].weapons
    assert (weapon.range, weapon.damage) == (None, 2)


@pytest.mark.parametrize(
    "table, inches",
    [
        ('Weapon,Class,Range,Damage|Kaskara,Close combat,2",S+2', None),
        ("Weapon,Used in,Range,Damage|Kaskara,HtH,1,2", None),
        ('Weapon,Range,Damage|Kaskara,Melee (1"),2', None),
        ('Weapon,Range,Damage|Kaskara,Reach 2",2', None),
        ("Weapon,Range,Damage|Kaskara,CC,2", None),
        ("Weapon,Range,Damage,Special|Kaskara,1,2,Melee", None),
        ("Melee weapons|Weapon,Range,Damage|Kaskara,1,2", None),
        ("Weapon,Range,Damage|Ranged|Gun,20,4|Close combat|Knife,1,1|Kaskara,25mm,2", None),
        ("Melee Weapon,Range,Damage|Kaskara,1,2", None),
        ("Weapon,Type,Range,Damage|Kaskara,Thrown,3,2", 3),
        ("Weapon,Reach,Damage|Kaskara,24,2", 24),
        ("Weapon,Type,Max range,Damage|Kaskara,Rifle,24,2", 24),
    ],
)
def test_a_weapon_is_for_close_combat_wherever_the_sheet_says_so(read, table, inches):
    (weapon,) = read(ARMED + table).profiles["a"].weapons
    assert (weapon.range, weapon.damage) == (inches, 2)


SQUAD = "Name,Kind,DICE,Weapons|A,regular,@,"
QUESTIONS = {
    ARMED + 'Weapon,Range,Damage|Kaskara,1",2': 'cell B5 (Kaskara): 1" could be a reach',
    ARMED + "Weapon,Range,Damage|Kaskara,2,S+2": "could be a reach",
    ARMED + "Weapon,Type,Range,Damage|Kaskara,Melee,6,2": "both for close combat and for shooting",
    ARMED + "Weapon,Range,Damage|Kaskara,Melee / 6,2": "both for close combat and for shooting",
    ARMED + "Weapon,Type,Range,Damage|Kaskara,Melee or thrown,2,2": "both for close combat",
    ARMED + "Weapon,Type,Range,Damage|Kaskara,Ranged,,2": "it has no Range",
    ARMED + "Weapon,Short,Long,Damage|Kaskara,12,24,2": "it has no Range",
    **{
        f'{SQUAD}"{weapons}"': "is not one for each of 7 figures"
        for weapons in (
            "rifle, 1x maxim",
            "rifle, maxim (1)",
            "rifle + 1 maxim",
            "rifle, Maxim X2",
            "1xmaxim",
        )
    },
    "Name,Kind,DICE,Weapons,Support weapon|A,regular,@,rifle,maxim": "may arm only some figures",
    **{
        f'Name,Kind,DICE|"{name}",regular,@': "two numbers"
        for name in (
            "5 x Foot (9)",
            "5x Foot [9]",
            "5 Lancers (9)",
            "2 x 5 Lancers",
            "Foot x5 - 9",
            "2x Foot (8 men)",
        )
    },
    **{
        f"Name,Kind,DICE|{name},regular,@": "if the number counts its figures"
        for name in ("10 Spearmen", "Levy (5-10)", "Levy (2x5)", "Levy 10 men", "Levy (8) (120)")
    },
    "Name,Kind,DICE|5x Levy (45 pts),regular,@": "its name holds a price",
    "Name,DICE,Old cost,Playtest cost|A,@,4,5": '"Old cost" (G1) or "Playtest cost" (H1)',
    "Name,DICE,Points,New points|A,@,4,5": '"Points" (G1) or "New points" (H1)',
    "Name,DICE,Upgrade cost|A,@,4": '--column "Upgrade cost=points"',
    "Name,DICE,weapon_1,weapon_2|A,@,rifle,zzz": '--column "weapon_2=ignore"',
    'Name,DICE,Traits|A,@,"+1 to hit, only against cavalry"': 'unknown trait "only against cavalry"',
    'Name,DICE,Traits|A,@,"+1 to hit, Hussars only"': 'unknown trait "Hussars only"',
    f"Section,{HEAD}|Cavalry,A,4,@|,B,4,@": "could mean the same as above",
    f"Category,{HEAD}|Cavalry,A,4,@|Elite,B,4,@": '"Elite" is not a kind',
    "Name,DICE,Rating|A,@,4": '--column "Rating=points"',
    "Name,DICE,Traits|A,@,Orders 2": "could be its reach",
}


@pytest.mark.parametrize("text", QUESTIONS)
def test_a_cell_with_two_readings_is_one_question(read, text):
    assert QUESTIONS[text] in asked(read, text)


@pytest.mark.parametrize(
    "name, words",
    [
        ("one-gun.csv", 'cell H2 (Section): "1x maxim" is not one for each'),
        ("two-numbers.csv", "cell A2 (5 x Fusiliers (9)): its name has two numbers"),
        ("price-heading-2.csv", '"Start Price" (J1) or "Current Price*" (K1) or "License Price" (L1)'),
        ("lost-quote.csv", 'cell A4: the quotation mark before "Hill_Spears" is not closed'),
    ],
)
def test_a_sample_is_one_question(name, words):
    assert words in asked(read_listing, FAULTS / name, RULES)


@pytest.mark.parametrize("name", ["5xLevy", "x5 Levy", "5×Levy", "5 x Levy (5)"])
def test_a_count_in_a_name(read, name):
    assert [*read(f"Name,Kind,DICE|{name},regular,@").sizes.values()] == [5]


@pytest.mark.parametrize(
    "columns, cells",
    [
        *(
            (heading, "12")
            for heading in ("ap_cost", "pointsCost", "Base Cost", "Gold", "Punkte", "basecost", "PPM")
        ),
        ("Victory points,List price,RRP price", "3,12,20"),
        ("Old points,Points", "9,12"),
        ("squad_pts_total", "48"),
    ],
)
def test_the_one_likely_price_is_read(read, columns, cells):
    assert read(f"{HEAD},{columns}|A,4,@,{cells}").profiles["a"].points == 12


def test_the_samples_prices_are_their_designers(read):
    assert [p.points for p in read_listing(FAULTS / "price-heading.csv", RULES).profiles.values()] == [
        52,
        14,
        5,
        7,
    ]
    text = "Name,DICE,Points,New points|A,@,4,5"
    for heading, price in (("Points", 4), ("New points", 5)):
        assert read(text, answers={heading: "points"}).profiles["a"].points == price


@pytest.mark.parametrize(
    "null", ["null", "NULL", "NaN", "\\N", "(none)", "undefined", '""""""', '"""null"""']
)
def test_a_programs_word_for_nothing_is_an_empty_cell(read, null):
    text = f"Name,Kind,DICE,Vit,Weapon 1,Weapon 2,Traits,Pts|A,reg,@,{null},rifle,{null},{null},{null}"
    assert read(text).profiles == read("Name,Kind,DICE,Weapons|A,reg,@,rifle").profiles


def test_text_that_is_quoted_twice():
    major = read_listing(FAULTS / "quoted-null.csv", RULES).profiles["major-thorne"]
    assert [item.name for item in major.gear] == ["revolver", "tactician", "orator"]


def test_any_one_lost_quote_is_one_question(read):
    rows = ["Name,Notes,DICE,Weapons,Pts", "A,,@,big gun,9", "", "Weapon,Range,Damage", "Big gun,20,4"]
    quoted = (",".join(f'"{cell}"' for cell in spelt_out(row).split(",")) if row else "" for row in rows)
    text = "\n".join(quoted)
    assert read(text).profiles["a"].longest_range == 20
    for at in (at for at, letter in enumerate(text) if letter == '"'):
        line = text.count("\n", 0, at) + 1
        question = asked(read, text[:at] + text[at + 1 :])
        assert f"{line}: the quotation mark" in question


def test_a_quote_lost_before_a_list_of_weapons(read):
    assert 'cell I2: the quotation mark after "sabre"' in asked(read, f'{SQUAD}rifle, sabre"')


def test_nicknames_and_inches_are_no_lost_quotes(read):
    listing = read('Name,DICE,Traits|Jack "the Bull",@,Orders 6"|"Mad" Mike,@,')
    assert len(listing.profiles) == 2 and sorts(listing)[0].endswith('within 6"')


THREE = "Name,Kind,DICE,Weapons,Points,Old|A,reg,@,rifle,9,1|Cavalry|B,reg,@,spear,8,1|C,reg,@,bow,7,1"
STRUCK = Font(strike=True)


def hide(dimensions, *which):
    return lambda tab: [setattr(getattr(tab, dimensions)[each], "hidden", True) for each in which]


def strike(*cells):
    return lambda tab: [setattr(tab[cell], "font", STRUCK) for cell in cells]


def test_hidden_and_struck_rows_are_left_out():
    listing = read_listing(FAULTS / "hidden-rows.xlsx", RULES)
    assert [*listing.profiles] == ["fusiliers", "captain"]
    assert "A3 (Dropped levy): the row is struck" in listing.notes[0] and "A4" in listing.notes[1]


@pytest.mark.parametrize(
    "change",
    [
        hide("row_dimensions", 3, 4),  # as a filter does, with the title that C stands under
        lambda tab: tab.row_dimensions.group(4, 4, hidden=True),
        strike("A4"),
        lambda tab: tab.__setitem__("A4", CellRichText(TextBlock(InlineFont(strike=True), "B"))),
    ],
)
def test_a_row_that_is_put_away_is_left_out(read, change):
    listing = read(THREE, change=change)
    assert [*listing.profiles] == ["a", "c"] and sorts(listing) == ["regular", "regular mounted"]
    assert any("cell A4 (B)" in note and "left out" in note for note in listing.notes)


def test_a_hidden_column_or_tab_is_left_out_unless_it_alone_says_something(read):
    listing = read(THREE.replace("Old", "Cost"), change=hide("column_dimensions", "J"))
    assert listing.profiles["a"].points == 9 and '"Cost" is hidden' in listing.notes[0]
    for change in (hide("column_dimensions", "I"), strike("I1")):
        assert '--column "Points=points"' in asked(read, THREE, change=change)
        assert read(THREE, change=change, answers={"Points": "points"}).profiles["a"].points == 9
        assert read(THREE, change=change, answers={"Points": "ignore"}).profiles["a"].points is None

    def hide_the_second(tab):
        tab.parent.worksheets[1].sheet_state = "hidden"

    listing = read(tabs={"New": THREE, "Old": f"{HEAD}|D,4,@"}, change=hide_the_second)
    assert len(listing.profiles) == 3 and 'the tab "Old": it is hidden' in listing.notes[0]


def test_a_cell_that_is_struck_through_in_a_live_row_is_a_question(read):
    partly = CellRichText(TextBlock(InlineFont(strike=True), "rifle, "), "bow")
    for change in (strike("H2"), lambda tab: tab.__setitem__("H2", partly)):
        assert "cell H2 (A): has text that is struck through" in asked(read, THREE, change=change)


def test_a_first_draft_loads_with_its_rules():
    force, listing = read_force(f"{FAULTS / 'sudan-as-first-typed.xlsx'}:Mahdists", RULES)
    assert [unit.leader for unit in force] == [True, False, False, False]
    assert sorts(listing)[1] == "Mahdists irregular +2 courage"
    gun = read_listing(listing.path, RULES).profiles["gardner-gun"]
    assert rule_of(gun.traits[0]) == 'Not simulated. Its note says: "Jams on two 1s"'


@pytest.mark.parametrize(
    "headings", ["Rule,Effect", "Special Rule,Description", "Ability,Text", "Trait,Notes", "Name,Effect"]
)
def test_rules_that_have_only_their_text(read, headings):
    rules = "Steady,+1 die for courage|Sly,+1 to hit. Only at night|Keen edge,+1 damage|Shield,A big one"
    text = f'Name,DICE,Weapons,Traits|A,@,axe,"Steady, Sly, Shield, Hit and run"||{headings}|{rules}'
    profile = read(f"{text}||Weapon,Range,Damage,Special|Axe,Melee,2,Keen edge").profiles["a"]
    assert [str(each) for _, each in profile.abilities] == ["+1 damage", "+1 courage"]
    assert [(t.name, t.dice) for t in profile.traits[1:]] == [("sly", 0), ("shield", 1), ("hit-and-run", 0)]


def test_a_sentence_alone_in_its_cell_is_kept(read):
    (trait,) = (
        read("Name,DICE,Traits|A,@,May reroll one die (once a turn) when it has not moved")
        .profiles["a"]
        .traits
    )
    assert "(once a turn)" in rule_of(trait) and rule_of(trait).startswith("Not simulated")


def test_a_weapon_needs_points_only_where_they_are_paid(read):
    text, colonial = (
        ARMED + "Weapon,Range,Damage|Kaskara,Melee,2",
        changed_rules({"points": {"pay": "colonial"}}),
    )
    assert read(text).profiles and "it needs Points" in asked(read, text, rules=colonial)


def test_proposed_prices_keep_sizes_and_name_their_rules(tmp_path):
    listing = read_listing(FAULTS / "gun-sizes.csv", RULES)
    rows = [
        row | {"verdict": "fair", "new_price": row["price"], "new_unit_price": 63}
        for row in listing.rows(RULES)
    ]
    found = {"profiles": rows, "games": 10, "seed": 1, "rules": "Thursday club", "finished": {"even": None}}
    text = proposed_list(listing, found)
    (tmp_path / "prices.toml").write_text(text, "utf-8")
    again = read_listing(tmp_path / "prices.toml", RULES)
    assert again.rows(RULES) == listing.rows(RULES) and again.sizes == {"deck-gun": 4, "sailors": 10}
    assert "Rules: Thursday club" in again.file.about
