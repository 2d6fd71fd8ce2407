import io
import sys
from pathlib import Path

import pytest

from skirmish.cli import main
from skirmish.files.errors import BadInput
from skirmish.files.reading import read_text, read_toml

FAULTS = Path(__file__).parent.parent / "cases" / "faults"
SHEET = "Name,Kind,AP,S,Ag,M,Rs,Weapons\n{},regular,7,3,3,2,4,rifle\n"
NAMES = [
    *((name, "cp1252") for name in ("Señor Díaz", "Légionnaire", "Jäger", "O’Brien", "Capitão", "Großer")),
    ("Żołnierz", "cp1250"),
    ("Střelec", "cp1250"),
    ("Сибирские стрелки", "cp1251"),
    ("Сибирские стрелки", "koi8-r"),
    ("さむらいの足軽", "cp932"),
    ("Légionnaire", "mac-roman"),
    ("a +AGEAYg- b ~{<:Ky~}", "ascii"),
    *(("é", code) for code in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
]


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(tmp_path, name, encoding):
    (path := tmp_path / "list.csv").write_bytes(SHEET.format(name).encode(encoding))
    assert read_text(path) == SHEET.format(name)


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


def test_signs_that_a_code_page_lacks_are_spelt_plainly(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    for name in ("village", FAULTS / "cp1250.csv"):
        with pytest.raises(SystemExit):
            main(["points", str(name)])
    sys.stdout.flush()
    text = sys.stdout.buffer.getvalue().decode("cp1252")
    assert "irregular (-4)" in text and "Zolnierz" in text and "?" not in text
