import pytest

from skirmish.files.sources import source_hash

MODULES = {"a.py": "x = 1\ny = 2\n", "B.py": "z = 3\n", "deep/c.py": "w = 4\n"}


def copy_in(folder, files, newline="\n"):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline=newline)
    return folder


def test_a_copy_has_the_same_hash_on_any_system_whatever_lies_beside_it(tmp_path):
    copy = copy_in(tmp_path / "copy", MODULES, newline="\r\n")
    for litter in ("._a.py", "deep/._c.py", "a - Copy.py", ".#a.py"):
        (copy / litter).write_bytes(b"\x00\x05\x16\x07Mac OS X\xb0\xff")
    assert source_hash(copy) == source_hash(copy_in(tmp_path / "clean", MODULES))
    assert source_hash(copy)[:12] == "2def68f68dd9"


@pytest.mark.parametrize("change", [{"deep/c.py": "w = 5\n"}, {"new.py": ""}, {"a.py": "x = 1y = 2\n"}])
def test_any_change_to_a_module_changes_it(tmp_path, change):
    before = source_hash(copy_in(tmp_path, MODULES))
    assert source_hash(copy_in(tmp_path, change)) != before


def test_a_part_that_is_misnamed_is_not_passed_over():
    with pytest.raises(FileNotFoundError):
        source_hash("table", "tabel")
