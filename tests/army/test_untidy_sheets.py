"""A sheet is understood or questioned, and never misread."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from skirmish.army.forces import load_force
from skirmish.army.sheets import Questions, read_sheet
from skirmish.files.errors import BadInput
from skirmish.files.spreadsheets import workbooks
from skirmish.lab.inputs.listing import read_listing
from skirmish.lab.results.proposed_prices import audited_sheet
from skirmish.rules.files import standard_rules

FAULTS = Path(__file__).parent.parent / "cases" / "faults"
DICE = "AP,S,Ag,M,Rs"


@pytest.fixture
def read(tmp_path):
    def sheet_of(text, **answers):
        (path := tmp_path / "list.csv").write_text(
            text.replace("DICE", DICE).replace("@", "8,3,3,2,3"), "utf-8"
        )
        return read_sheet(path, standard_rules(), answers)

    return sheet_of


def summary(sheet):
    return [(p.name, p.kind, p.weapons, p.points) for p in sheet.file.profiles.values()]


def workbook(path, rows, merges=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    book.save(path)
    return path


SUDAN = [
    ("Lieutenant", "character", ["revolver"], 70),
    ("Privates", "regular", ["rifle"], 14),
    ("Ansar", "irregular", ["spear"], 9),
]
SIZED = [
    ("Major Thorne", "character", ["revolver", "sabre"], 75),
    ("Line Company", "regular", ["rifle", "bayonet"], 14),
    ("Levy", "regular", ["musket"], 8),
    ("Hill Spears", "regular", ["spear"], 9.5),
    ("Bowmen", "regular", ["bow"], 9),
]
SAMPLES = {
    "two-headers-names-are-prices.csv": SUDAN,
    "two-headers-refused.csv": SUDAN,
    "merged.xlsx": [
        (name, "irregular", ["spear"], n) for name, n in (("Warrior", 8), ("Levy", 6), ("Youth", 5))
    ],
    "size-in-name.csv": SIZED,
    "count-before-weapon.csv": SIZED,
    "weapon-stats-in-brackets.csv": SIZED,
    "descriptive-columns.csv": [
        ("Reed warden", "character", [], 50),
        ("Sergeant Amory", "character", [], 110),
    ],
    "same-name-in-two-factions.csv": [
        ("Captain (Lake traders)", "character", [], 60),
        ("Captain (Hill clans)", "character", [], 55),
    ],
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_read_as_its_author_meant(name):
    assert summary(read_sheet(FAULTS / name, standard_rules())) == SAMPLES[name]


WARNINGS = {
    "squad-points.csv": ["seems to be for the whole unit", '--column "Cost=figure-points"'],
    "descriptive-columns.csv": ['"Class" is not used', '"Skill" is not used'],
    "vit-30.csv": ["Vit of 30", "fitted price counts it"],
}


@pytest.mark.parametrize("name", WARNINGS)
def test_what_was_assumed_is_said(run, name):
    ran = run("points", FAULTS / name)
    assert ran.code == 0 and all(words in ran.err for words in WARNINGS[name])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("cp1250.csv", "Save the file as UTF-8"),
        ("open-quote.csv", "cell J2: the quotation mark"),
        ("inches-in-m.csv", "M is Mind here, not Move"),
    ],
)
def test_a_sample_is_questioned(run, name, words):
    ran = run("points", FAULTS / name)
    assert ran.code == 2 and words in ran.err and not ran.out


LEVY = [("Levy", "irregular", ["spear"], 8)]
SAME_LEVY = {
    "words split over two rows": "Unit,Troop,Action,Strength,Agility,Mind,Resolve,Weapons,Points\n"
    "Name,Type,Points,,,,,,each\nLevy,irr,@,spear,8",
    "full names over short ones": "Name,Kind,Action Points,Strength,Agility,Mind,Resolve,Weapons,Cost\n"
    ",,DICE,,\nLevy,irr,@,spear,8",
    "units below": "Name,Kind,DICE,Weapons,Cost\n,,,(d6),(d6),(d6),(d6),,(pts)\nLevy,irr,@,spear,8",
    "groups of headings": "Unit,,Dice,,,,,Weapons,,Points,\nName,Type,DICE,Ranged,Melee,Each,Unit\n"
    "Levy,irr,@,-,spear,8,80",
    "three rows of headings": "Unit,Type,Dice,,,,,Weapons,Pts\n,,Body,,,Wits\n,,DICE\nLevy,irr,@,spear,8",
    "a gap in the headings": "Unit,Type,Weapons,Pts,Dice\n\n,,,,DICE\nLevy,irr,spear,8,@",
    "a number of figures": "Name,Kind,No. of figures,DICE,Weapons,Pts/unit\nLevy,irr,10,@,spear,80",
    "a price in money": "Name,Kind,Price (£),DICE,Weapons,Pts\nLevy,Group (irregular),£2.50,@,spear,8",
    "numbered weapons": "Name,Kind,DICE,Weapon 1,Weapon 2,Pts\nLevy,irr,@,,spear,8",
    "a weapon on the row below": "Name,Kind,DICE,Weapons,Pts\nLevy,irr,@,,8\n,,,,,,,spear,",
    "a weapon among the traits": "Name,Kind,DICE,Special,Pts\nLevy,irr,@,spear,8",
    "headings of its own": "Name,Role,DICE,Carries,Pts\nLevy,Irregulars,@,spears,8",
    "a section for a kind": "Name,DICE,Weapons,Pts\nIRREGULARS\nLevy,@,spear,8",
    "a title for a kind": "Irregular troops\nName,DICE,Weapons,Pts\nLevy,@,spear,8",
    "a price for the squad": "Name,Kind,Figs,DICE,Weapons,Squad cost\nLevy,irr,x10,@,Spears x10,80",
    "a total beside the price": "Name,Kind,Qty,DICE,Weapons,Pts,Total\nLevy,irr,10,@,Spears (10),8,80",
    "columns about other things": "Unit,Name,Class,Kind,Size,Value,Skills,Paints,DICE,Weapons,Pts\n"
    "3rd,Levy,poor,irr,Large,high,4,a third,@,spear,8",
    "a remark beyond the headings": "Name,Kind,DICE,Weapons,Pts,\nLevy,irr,@,spear,8,check this",
    "a note of several lines": 'Name,Kind,DICE,Weapons,Pts,Notes\nLevy,irr,@,spear,8,"One,\nand ""two"""',
    "such a note before the numbers": 'Name,Notes,Kind,DICE,Weapons,Pts\nLevy,"One\ntwo",irr,@,spear,8',
    "colour codes": "Name,Kind,DICE,Weapons,Pts\n\x1b[31mLevy\x1b[0m\x07,irr,@,spear,8",
    **{
        f"the size in {name}": f'Name,Kind,DICE,Weapons,Points per unit\n"{name}",irr,@,spear,80'
        for name in (
            "Levy (10)",
            "Levy x10",
            "Levy - 10",
            "10x Levy",
            "10 × Levy",
            "Levy (10 men)",
            "Levy, 10 figures",
        )
    },
}


@pytest.mark.parametrize("text", SAME_LEVY.values(), ids=SAME_LEVY)
def test_an_untidy_sheet_reads_like_a_clean_one(read, text):
    assert summary(read(text)) == LEVY


def test_a_number_in_a_name_is_not_always_a_size(read):
    names = ["Askaris (1)", "Askaris (2)", "24th Foot", "2/24 Foot", "7 pdr crew", "Levy (1879)"]
    sheet = read("Name,Kind,DICE\n" + "".join(f"{name},regular,@\n" for name in names))
    assert [p.name for p in sheet.file.profiles.values()] == names and not sheet.figures


def test_rows_are_told_apart_by_section_and_a_ditto_repeats_the_cell_above(read):
    sheet = read("Name,Kind,DICE,Weapons\nBritish\nScout,irr,@,rifle\nZulus\nScout,ditto,@,〃")
    assert summary(sheet) == [
        (f"Scout ({side})", "irregular", ["rifle"], None) for side in ("British", "Zulus")
    ]


def test_millimetres_and_centimetres_become_inches(read):
    profiles = read_sheet(FAULTS / "base-in-mm.csv", standard_rules()).file.profiles
    assert [p.base for p in profiles.values()] == [1.57, 0.98]
    sheet = read("Name,DICE,Base (mm)\nA,@,25\nB,@,5 cm\n\nWeapon,Range in cm,Damage,Points\nGun,61,4,9")
    assert [p.base for p in sheet.file.profiles.values()] == [0.98, 1.97]
    assert sheet.file.weapons["gun"].range == 24.02


QUESTIONS = {
    'Name,DICE,Weapons,Pts\nA,@,"rifle, sabre,60': "cell G2: the quotation mark",
    'Name,DICE,Notes\nA,@,"Old Bill\nB,@,shoots 24"\nC,@,': "cell G2: the quotation mark",
    'Name,Weapons,DICE\nA,"rifle,@\nB,"bow, club",@': "cell B2: the quotation mark",
    'Name,DICE,Notes\nA,@,"Old Bill\nB,8,3d,3d,2d,3d,shoots 24"': "cell G2: the quotation mark",
    "Name,DICE,Weapons,Traits,Pts,Notes\nA,@,revolver, sabre,,60": '"sabre" is a weapon among the traits',
    "Name,DICE,Equipment\nA,@,pith helmet": '--column "Equipment=ignore"',
    "Name,DICE,Base\nA,@,25": 'write "25mm"',
    "Name,DICE\nA,8,3,3,15cm,3": "M is Mind here",
    "Name,AP,S,Ag,M (move),Rs\nA,8,3,3,6,3": "no column for Mind",
    'Name,DICE,Weapons\nA,@,"Rifle (30"", D5), sabre"': '(30", D5)": the weapon rifle has a range of 24"',
    'Name,DICE,Weapons\nA,@,"Jezail (30"", D5)"': 'In "Jezail (30", D5)": unknown weapon',
    'Name,Figures,DICE,Weapons\nA,5,@,"4x rifle, 1x maxim"': '"1x maxim" is not one for each of 5',
    "Name,Figures,DICE\nLevy x8,10,@": "its name says 8 figures, and this says 10",
    "Name,DICE\n10 Spearmen,@": "if the number counts its figures",
    "Name,Kind,DICE,Points per unit\nLevy,irr,@,80": "give its number under Figures",
    "Name,Type,DICE\nA,Cavalry,@\nB,Wizard,@": '--column "Type=ignore"',
    "Name,DICE,,Weapon,Range,Damage,Points\nA,@,,Gun,20,4,9": "a table of weapons stands beside",
}


@pytest.mark.parametrize("text", QUESTIONS, ids=list(QUESTIONS.values()))
def test_a_doubt_is_a_question(read, text):
    with pytest.raises(Questions) as asked:
        read(text)
    assert QUESTIONS[text] in str(asked.value)


def test_every_problem_is_reported_in_one_run_and_each_only_once(read):
    with pytest.raises(Questions) as asked:
        read(
            "Name,Kind,DICE,Wepons,Pts\n"
            "A,wizard,8,x,3,,3,riffle,lots\n"
            'B,regular,@,"rifle,9\n'
            "C,regular,8,3,3,3,99,riffle,9\nD,regular,@,gun,9\n"
            "\nWeapon,Range,Damage,Points\nGun,far,4,9"
        )
    cells = sorted(question.split()[1].strip(":") for question in asked.value.questions)
    assert cells == ["B2", "B8", "D2", "F2", "G4", "H1", "H2", "H3", "I2"]
    assert "The same goes for cell H4 (C)" in str(asked.value)


def prices(ran):
    return [row["price"] for row in ran.json]


def test_a_flag_says_what_a_column_means(run, tmp_path):
    sheet = FAULTS / "squad-points.csv"
    assert prices(run("points", sheet, "--json", "--column", "Cost=figure-points")) == [75, 70, 80, 95, 45]
    ran = run("points", sheet, "--json", "--column", "J1=Points per unit")
    assert prices(ran) == [75, 14, 8, 9.5, 9] and "seems" not in ran.err
    for wrong, words in (
        ("Cots=ignore", '"cost"'),
        ("Cost=unit-pionts", '"unit-points"'),
        ("Cost", "a meaning"),
    ):
        for command in (("points", sheet), ("lab", "duel", sheet, "expedition")):
            ran = run(*command, "--column", wrong)
            assert ran.code == 2 and words in ran.err


def test_answers_make_sense_of_headings_in_another_language(read):
    text = "Nom,PA,Force,Agilité,Esprit,Volonté\nChef,9,4,3,2,5"
    with pytest.raises(Questions) as asked:
        read(text)
    assert [column.name for column in asked.value.columns] == text.split()[0].split(",")
    answers = {"Nom": "name", "PA": "ap", "Force": "s", "Agilité": "ag", "Esprit": "m", "Volonté": "rs"}
    chef = read(text, **answers).file.profiles["chef"]
    assert (chef.ap, chef.s, chef.ag, chef.m, chef.rs) == (9, 4, 3, 2, 5)


def test_an_answer_wins_over_a_heading(read):
    sheet = read('Name,DICE,Wits\nA,8,3,3,6",3,2', Wits="m")
    assert sheet.file.profiles["a"].m == 2


@pytest.mark.parametrize("scale", [0.4, 1, 10])
@pytest.mark.parametrize("whole", [False, True])
def test_squad_prices_are_known_on_any_scale(read, scale, whole):
    rows = [("Major", "hero", 1, 45), ("Line", "reg", 5, 9), ("Levy", "irr", 10, 7), ("Guard", "reg", 8, 12)]
    lines = [
        f"{n},{kind},{size},@,spear,{scale * each * (size if whole else 1):g}" for n, kind, size, each in rows
    ]
    sheet = read("\n".join(["Name,Kind,Models,DICE,Weapons,Cost", *lines]))
    assert [p.points for p in sheet.file.profiles.values()] == pytest.approx([scale * row[3] for row in rows])
    assert any("whole unit" in note for note in sheet.notes) == whole


def test_squad_prices_with_no_sizes_are_warned_of(read):
    assert "add a column of Figures" in read("Name,Kind,DICE,Cost\nA,hero,@,40\nB,reg,@,70").notes[0]


def test_a_sheet_is_a_force_for_a_roster(run, tmp_path):
    assert run("print", "roster", FAULTS / "squad-points.csv", "--out", tmp_path / "r.html").code == 0
    assert "365 points, 31 figures" in (tmp_path / "r.html").read_text("utf-8")


def test_an_audited_sheet_gives_fair_prices_for_what_its_own_prices_buy():
    listing = read_listing(FAULTS / "squad-points.csv", standard_rules())
    result = {
        "fair": 9.0,
        "interval": [8.0, 10.0],
        "verdict": "fair",
        "why": "",
        "new_price": 9,
        "new_unit_price": 63,
        "figures": 7,
    }
    found = {"profiles": [{"name": p.name, **result} for p in listing.profiles.values()]}
    rows = list(csv.DictReader(io.StringIO(audited_sheet(listing, listing.sheet, found).decode("utf-8-sig"))))
    assert [row["Fair price"] for row in rows] == ["9", "45", "90", "90", "45", ""]


def test_a_force_may_call_a_profile_by_its_name_as_typed(tmp_path):
    (tmp_path / "mine.csv").write_text(f"Name,Kind,{DICE}\nLevy [10],irr,8,3,3,2,3")
    for name in ("Levy", "Levy [10]"):
        (tmp_path / "f.toml").write_text(
            f'lists = "mine.csv"\nunits = [{{ profile = "{name}", figures = 5 }}]'
        )
        assert load_force(tmp_path / "f.toml", standard_rules())[0].profile.name == "Levy"


def test_merged_headings_and_a_profile_over_two_rows(tmp_path):
    rows = [
        ["Zulu War"],
        ["Name", "Kind", "Dice", None, None, None, None, "Weapons", None, "Pts"],
        [None, None, *DICE.split(",")],
        ["Induna", "hero", 9, 4, 4, 4, 5, "javelin", "club", 60],
        [*[None] * 7, "spear"],
        ["Irregular foot"],
        ["Youth", "irr", 7, 2, 3, 2, 2, None, "spear", 5],
    ]
    merges = [
        "A1:J1",
        "A2:A3",
        "B2:B3",
        "C2:G2",
        "H2:I3",
        "J2:J3",
        "A6:J6",
        *(f"{c}4:{c}5" for c in "ABCDEFGJ"),
    ]
    sheet = read_sheet(workbook(tmp_path / "list.xlsx", rows, merges), standard_rules())
    assert summary(sheet) == [
        ("Induna", "character", ["javelin", "club", "spear"], 60),
        ("Youth", "irregular", ["spear"], 5),
    ]


def with_more_rows(path, rows):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(b"</sheetData>", rows + b"</sheetData>"))
    return path


@pytest.mark.parametrize("chunk", [1_000_000, 997])
def test_empty_formatted_rows_never_reach_the_parser(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(workbooks, "_CHUNK", chunk)
    (path := tmp_path / "long.xlsx").write_bytes((FAULTS / "merged.xlsx").read_bytes())
    empty = b"".join(
        b'<row r="%d" customFormat="1"><c r="A%d" s="0"/></row>' % (k, k) for k in range(5, 150_000)
    )
    sheet = read_sheet(with_more_rows(path, empty), standard_rules())
    assert summary(sheet) == SAMPLES["merged.xlsx"] and len(sheet.book.packed) < 50_000
    with pytest.raises(BadInput, match="at most 5000 rows"):
        read_sheet(
            with_more_rows(path, b'<row r="150000"><c r="A150000"><v>1</v></c></row>'), standard_rules()
        )
