import io
import json
import sys
from pathlib import Path

import pytest

from skirmish.bridge.encounter import check_encounter, read_encounter
from skirmish.cli import main
from skirmish.files.errors import BadInput
from skirmish.files.folders import files_in
from skirmish.files.reading import read_json, read_text, read_toml

FAULTS = Path(__file__).parent.parent / "cases" / "faults"
SHEET = "Name,Kind,AP,S,Ag,M,Rs,Weapons\n{},regular,7,3,3,2,4,rifle\n"
NAMES = [
    *(
        (name, "utf-8")
        for name in ("Señor Díaz", "O’Brien", "Żołnierz", "Сибирские стрелки", "さむらいの足軽")
    ),
    ("Сибирские стрелки", "utf-16-le"),
    ("a +AGEAYg- b ~{<:Ky~}", "ascii"),
    *(("é", code) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
]


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(tmp_path, name, encoding):
    (path := tmp_path / "list.csv").write_bytes(SHEET.format(name).encode(encoding))
    assert read_text(path) == SHEET.format(name)


OLD_NAMES = {
    "cp1252": ("Muñoz", "Peña", "Hélène", "Niccolò", "Cœur", "Ærø", "Jäger", "O’Brien"),
    "cp1250": ("Żołnierz", "Černý", "Gdańsk", "Šimić", "Győző"),
    "cp1251": ("Казаки", "Есаул", "Пётр", "Ян"),
    "mac-roman": ("Díaz", "Muñoz"),
    "cp850": ("Légionnaire",),
}


@pytest.mark.parametrize("text", [SHEET, 'a = 1\nname = "{}"', '{{\n"name": "{}"}}'])
def test_a_name_in_an_old_code_page_is_never_guessed_at(tmp_path, text):
    for encoding, names in OLD_NAMES.items():
        for name in names:
            (path := tmp_path / "old").write_bytes(text.format(name).encode(encoding))
            with pytest.raises(BadInput, match=r"(?s)line 2 .*\?.*Save the file as UTF-8"):
                read_text(path)


@pytest.mark.parametrize("name", ["munoz-cp1252.toml", "kazaki-cp1251.toml"])
def test_such_a_force_is_not_called_sound(run, name):
    ran = run("check", FAULTS / name)
    assert ran.code == 2 and "line 3" in ran.err and "UTF-8" in ran.err


def test_a_letter_far_into_a_long_file_is_read(tmp_path):
    (path := tmp_path / "long.json").write_text(text := '{"a": 1}, ' * 700_000 + "Żołnierz", "utf-8")
    assert read_text(path, 10**8)[-20:] == text[-20:]


@pytest.mark.parametrize(
    "line", ["{} = 1", "[{}]", "[[ {} ]]", "x = {{ {} = 1 }}", "x = {{ y = 1, {} = 1 }}"]
)
@pytest.mark.parametrize("part", ["a", '"a\\" b" ', "'a'"])
def test_a_key_of_thousands_of_parts_is_refused(tmp_path, line, part):
    (path := tmp_path / "deep.toml").write_text("# deep\n" + line.format(".".join([part] * 20_000)))
    with pytest.raises(BadInput, match=r"line 2: a key has more than the limit"):
        read_toml(path)


def test_many_full_stops_in_prose_are_no_key(tmp_path):
    (path := tmp_path / "prose.toml").write_text(f'about = "{"Go on, now. " * 50}{"." * 50}"\na.b.c = 1')
    assert read_toml(path)["a"] == {"b": {"c": 1}}


@pytest.mark.parametrize(
    ("command", "name", "content", "words"),
    [
        (["points"], "list.pdf", b"%PDF-1.4\n\0\xff", "this is a PDF"),
        (["check"], "list.docx", b"PK\3\4\0\0", "this is a word processor's document"),
        (["print", "roster"], "list.json", b'{"units": []}', "this is a JSON file"),
        (["simulate"], "list.csv", SHEET.encode(), "this is a spreadsheet"),
        (["encounter", "--auto"], "fight.toml", b'kind = "ambush"', "this is a TOML file"),
        (["points"], "list.toml", b"name: x", "not valid TOML"),
    ],
)
def test_a_file_of_another_kind_is_called_that(run, tmp_path, command, name, content, words):
    (tmp_path / name).write_bytes(content)
    ran = run(*command, tmp_path / name)
    assert ran.code == 2 and words in ran.err


CODES = "\x1b[2J\x1b]0;title\x07\x9b31m\u202e"
IN_TOML = "".join(f"\\u{ord(code):04x}" for code in CODES)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("name.csv", SHEET.format(f"A{CODES}")),
        ("weapon.csv", SHEET.format("A").replace("rifle", f"gun{CODES}")),
        ("heading.csv", SHEET.format("A").replace("Weapons", f"X{CODES}")),
        ("name.toml", f'[profiles."a{IN_TOML}"]\nkind = "regular"\nap = 7\ns = 3\nag = 3\nm = 2\nrs = 4'),
        ("key.toml", f'"a{IN_TOML}" = 1'),
        ("torn.toml", f"a{CODES}"),
    ],
)
@pytest.mark.parametrize("command", ["points", "check"])
def test_no_escape_code_reaches_the_terminal(run, tmp_path, command, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    ran = run(command, tmp_path / name)
    assert ran.out + ran.err and not set("\x1b\x07\x9b\u202e") & set(ran.out + ran.err)


def test_codes_are_dropped_from_every_key_and_text_but_ids_go_back_as_they_came(tmp_path):
    def document(codes):
        kept = {"id": CODES, "fates": {CODES: "fit"}, "meta": {CODES: [CODES]}}
        return {f"a{codes}": [f"b{codes}", {"c": f"{codes}d\te"}], **kept}

    (tmp_path / "a.json").write_text(json.dumps(document(CODES + "\ud800")))
    assert read_json(tmp_path / "a.json") == document("")
    (tmp_path / "a.toml").write_text(f'"a{IN_TOML}" = ["b{IN_TOML}"]')
    assert read_toml(tmp_path / "a.toml") == {"a": ["b"]}
    (tmp_path / "a.toml").write_text(f'a = 1\n"a{IN_TOML}" = 2')
    with pytest.raises(BadInput, match="given twice"):
        read_toml(tmp_path / "a.toml")


def test_a_stores_name_loses_its_codes_when_a_program_hands_it_over_too():
    path = FAULTS / "escape-in-stores.json"
    for encounter in (read_encounter(str(path)), check_encounter(json.loads(path.read_text()))):
        assert encounter.stores == {"rations": 100} and encounter.followers[0].id == "a\x1b[31mRED"


def test_what_macos_leaves_beside_a_file_is_not_listed(tmp_path):
    for name in ("army.toml", "._army.toml", "._gone.toml", "~$army.toml"):
        (tmp_path / name).write_bytes(b"\0\5\26\7Mac OS X")
    assert files_in(tmp_path, ".toml") == {"army": tmp_path / "army.toml"}


def test_signs_that_a_code_page_lacks_are_spelt_plainly(monkeypatch, tmp_path):
    (tmp_path / "list.csv").write_text(SHEET.format("Żołnierz"), "utf-8")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    for name in ("village", tmp_path / "list.csv"):
        with pytest.raises(SystemExit):
            main(["points", str(name)])
    sys.stdout.flush()
    text = sys.stdout.buffer.getvalue().decode("cp1252")
    assert "irregular (-4)" in text and "Zolnierz" in text and "?" not in text


@pytest.mark.parametrize("gap", ["\n", "\r\n", "\t", "\x85", "\u2028"])
def test_a_stores_name_is_one_line(gap):
    document = json.loads((FAULTS / "escape-in-stores.json").read_text())
    assert check_encounter(document | {"stores": {f"red{gap}cloth": 5}}).stores == {"red cloth": 5}
