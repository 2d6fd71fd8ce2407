import datetime

import openpyxl
import pytest

from skirmish.army.forces import load_force
from skirmish.army.sheets import read_sheet
from skirmish.files.errors import BadInput
from skirmish.files.folders import shipped
from skirmish.rules.files import standard_rules

ROWS = [
    ["Name", "AP", "S", "Ag", "M", "Rs", "Vit", "Weapons", "Points"],
    ["Señor Díaz", 10, 4, 5, 5, 5, 9, "rifle + sabre", 80],
    ["Askari", 7, 3, 3, 2, 4, None, "musket", 9.5],
]


def as_text(rows, separator=",", end="\n"):
    return "".join(separator.join("" if cell is None else str(cell) for cell in row) + end for row in rows)


def workbook(path, *tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(tabs):
        tab = book.create_sheet(f"Tab {number + 1}")
        for row in rows:
            tab.append(row)
    book.save(path)
    return path


@pytest.fixture
def read(tmp_path):
    def read_sheet_of(content, name="list.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sheet(path, standard_rules())

    return read_sheet_of


def test_a_plain_sheet(read):
    sheet = read(as_text(ROWS))
    hero, askari = sheet.file.profiles.values()
    assert (hero.name, hero.kind, hero.ag, hero.vit, hero.weapons, hero.points) == (
        "Señor Díaz",
        "character",
        5,
        9,
        ["rifle", "sabre"],
        80,
    )
    assert (askari.kind, askari.vit, askari.points) == ("regular", None, 9.5)
    assert sheet.notes == [
        'cell G3 (Askari): it is taken to be a group of regulars. If not, put "irregular" under Kind.'
    ]


FULL_NAMES = [
    "Unit",
    "Action Points",
    "STRENGTH",
    "Agility (dice)",
    " mind ",
    "Resolve",
    "V",
    "Weapon(s)",
    "Pts.",
]
VARIANTS = {
    "semicolons and decimal commas": as_text(ROWS, ";").replace("9.5", "9,5"),
    "tabs in UTF-16": as_text(ROWS, "\t", "\r\n").encode("utf-16"),
    "a mark of byte order": as_text(ROWS).encode("utf-8-sig"),
    "an exponent": as_text(ROWS).replace("80", "8.00E+01"),
    "old Mac line ends": as_text(ROWS, end="\r"),
    "a stated separator": "sep=|\n" + as_text(ROWS, "|"),
    "a title and empty rows": "My army, second try\n\n,,,\n" + as_text(ROWS, end="\n\n"),
    "full names": as_text([FULL_NAMES, *ROWS[1:]]),
    "columns in another order": as_text([row[::-1] for row in ROWS]),
    "an empty first column": as_text([[None, *row] for row in ROWS]),
    "a header twice, a section and a total": as_text(
        [*ROWS[:2], ["Troops"], ROWS[0], ROWS[2], ["Total", *[None] * 7, 89.5]]
    ),
    "dice and dashes": as_text(
        [
            ROWS[0],
            ["Señor Díaz", "10 AP", "4D", "5d6", "5.0", 5, 9, "Rifle and Sabre", "80 pts"],
            ["Askari", 7, 3, 3, 2, 4, "–", "Muskets", 9.5],
        ]
    ),
}


@pytest.mark.parametrize("content", VARIANTS.values(), ids=VARIANTS)
def test_a_sheet_as_people_keep_it_reads_like_a_clean_one(read, content):
    assert read(content).file.profiles == read(as_text(ROWS)).file.profiles


def test_a_workbook_reads_the_same_and_may_define_weapons_on_another_tab(read, tmp_path):
    rows = [["My army"], [], *ROWS, ["Gunner", 6, 3, 3, 3, 3, 6, "Rocket tube", 70]]
    path = workbook(
        tmp_path / "list.xlsx",
        [["Notes"]],
        rows,
        [["Weapon", "Range", "Damage", "Points"], ["Rocket tube", '30"', 7, 20]],
    )
    sheet = read_sheet(path, standard_rules())
    assert read(as_text(ROWS)).file.profiles.items() <= sheet.file.profiles.items()
    assert sheet.file.weapons["rocket-tube"].range == 30


def test_with_no_vit_stated_every_row_is_a_character(read):
    assert {p.kind for p in read(as_text([row[:6] for row in ROWS])).file.profiles.values()} == {"character"}


def test_a_stated_vit_is_used_with_a_warning_and_ini_is_not(read):
    sheet = read("Name,AP,S,Ag,M,Rs,Ini,Vit,Colour\nOgre,8,4,3,2,4,9,12,red\n")
    assert sheet.file.profiles["ogre"].vit == 12
    assert [note.split(":")[0] for note in sheet.notes] == ["cell I1", "cell G2 (Ogre)", "cell H2 (Ogre)"]


HEAD = "Name,Kind,AP,S,Ag,M,Rs,Vit,Weapons,Traits,Points\n"
FAULTS = {
    HEAD + "A,,8,3,x,3,3": 'cell E2 (A): "x" is not a number',
    HEAD + "A,,8,3,,3,3": "cell E2 (A): Agility is missing",
    HEAD + "A,,8,3,3.5,3,3": "cell E2 (A): must be a whole number",
    HEAD + "A,,8,3,99,3,3": "cell E2 (A): ",
    HEAD + "A,wizard,8,3,3,3,3": 'cell B2 (A): "wizard" is not a kind',
    HEAD + "A,regular,8,3,3,3,3,6": "cell H2 (A): a group has no Vit",
    HEAD + "A,,8,3,3,3,3,,riffle": 'cell I2 (A): unknown weapon "riffle". Did you mean "rifle"?',
    HEAD + "A,,8,3,3,3,3,,rifle,sheild": 'cell J2 (A): unknown trait "sheild". Did you mean "shield"?',
    HEAD + 'A,,8,3,3,3,3,,,,"1,200"': 'cell K2 (A): "1,200" could be thousands or decimals',
    HEAD + "A,,8,3,3,3,3,,,,0": "cell K2 (A): ",
    HEAD + "A,,8,3,3,3,3,,,,9,5": 'cell L2: "5" has no heading',
    HEAD + ",,8,3,3,3,3": "cell A2: the row has no name",
    HEAD + "A,,8,3,3,3,3\na,,8,3,3,3,3": "cell A3 (a): the name is also in cell A2",
    "Name,AP,S,Strength,Ag,M,Rs\n": 'cell D1: "Strength" means the same as cell C1',
    "Name,AP,S,Ag,M\nA,8,3,3,3": "no column for Resolve",
    "Name,AP,S,Ag,M,Rs,Wepons\n": 'cell G1: unknown column "Wepons"',
    "just some words\n": "no profiles were found",
    HEAD + "A,,8,3,3,3,3\n" * 6000: "at most 5000 rows",
    b"PK\3\4 torn": "not an xlsx workbook",
    b"\xd0\xcf\x11\xe0 old": "Save a copy",
}


@pytest.mark.parametrize(("content", "words"), FAULTS.items(), ids=list(FAULTS.values()))
def test_a_fault_names_its_cell(read, content, words):
    with pytest.raises(BadInput) as fault:
        read(content)
    assert words in str(fault.value) and "list.csv" in str(fault.value)


@pytest.mark.parametrize(
    ("value", "words"),
    [("=2+2", "formula with no saved value"), (datetime.date(2026, 3, 4), "the date 2026-03-04")],
)
def test_a_cell_that_a_spreadsheet_has_spoiled_is_not_guessed_at(tmp_path, value, words):
    path = workbook(tmp_path / "list.xlsx", [ROWS[0], ["A", 8, 3, value, 3, 3]])
    with pytest.raises(BadInput, match=f"cell D2.*{words}"):
        read_sheet(path, standard_rules())


def test_a_force_borrows_profiles_and_prices_from_a_sheet(tmp_path):
    (tmp_path / "mine.csv").write_text(as_text(ROWS), "utf-8")
    (tmp_path / "force.toml").write_text('lists = "mine.csv"\nunits = [{ profile = "askari", figures = 5 }]')
    assert load_force(tmp_path / "force.toml", standard_rules())[0].points == 48


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_the_template_is_sound_in_each_form_and_never_overwrites(run, tmp_path, suffix):
    path = tmp_path / f"mine.{suffix}"
    assert run("lab", "template", path).code == 0
    ran = run("points", path, "--json")
    assert ran.json == run("points", shipped("profiles", "template.csv"), "--json").json and not ran.err
    assert run("check", path).code == 0 and run("lab", "template", path).code == 2


def test_points_itemises_every_kind_of_file(run, tmp_path):
    (tmp_path / "mine.csv").write_text(as_text(ROWS), "utf-8")
    for name in (tmp_path / "mine.csv", "caravan", "mirror-half", "man-eaters", "the-wells"):
        rows = run("points", name, "--json").json
        assert len(rows) >= 2
        for row in rows:
            assert (
                row["points"] == sum(item["points"] for item in row["items"])
                and row["ini"] == row["ag"] + row["m"]
            )
            assert {"name": f"Agility {row['ag']}", "points": 4 * row["ag"]} in row["items"]
