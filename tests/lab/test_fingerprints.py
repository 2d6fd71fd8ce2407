from pathlib import Path

import skirmish
from skirmish.lab.running.fingerprints import ENGINE, fingerprint


def test_a_change_deep_in_any_of_the_engines_packages_changes_its_fingerprint(tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.__file__", str(tmp_path / "__init__.py"))
    for package in ENGINE:
        (tmp_path / package).mkdir(parents=True)
    (tmp_path / "arithmetic.py").touch()
    marks = {fingerprint.__wrapped__(*ENGINE)}
    for package in ENGINE:
        (folder := tmp_path / package / "inner" / "innermost").mkdir(parents=True)
        (folder / "rule.py").write_text("DICE = 2", "utf-8")
        marks.add(fingerprint.__wrapped__(*ENGINE))
    assert len(marks) == 1 + len(ENGINE)


def test_each_of_the_engines_packages_is_there():
    assert all((Path(skirmish.__file__).parent / package / "__init__.py").is_file() for package in ENGINE)
