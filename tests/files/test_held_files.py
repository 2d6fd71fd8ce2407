"""A virus scanner has the file open for a moment, or another program has it for good."""

import errno
import os
import sys
from pathlib import Path

import pytest

from skirmish.files.errors import BadInput
from skirmish.files.sharing import autosave, discard
from skirmish.files.writing import hash_of, replace_file, write_file, write_new
from tests.files.elsewhere import hold_open

SLEEP = "skirmish.files.held_files.sleep"


@pytest.fixture
def save(tmp_path):
    (tmp_path / "saves").mkdir()
    (path := tmp_path / "saves" / "game").write_text("old")
    return path


def beside(save):
    return {path.name: path.read_text() for path in save.parent.iterdir()}


def refuse_at_first(monkeypatch, method, code):
    """Three times for each file that is there."""
    usual, tries = getattr(Path, method), []

    def refusing(path, *arguments, **options):
        tries.append(path)
        if path.parent.name == "saves" and path.exists() and tries.count(path) <= 3:
            raise OSError(code, "The file is being used by another process")
        return usual(path, *arguments, **options)

    monkeypatch.setattr(Path, method, refusing)


def no_links(*paths):
    raise OSError(errno.EINVAL, "Incorrect function")


@pytest.mark.parametrize("code", [errno.EACCES, errno.EBUSY])
@pytest.mark.parametrize(
    ("method", "work", "left"),
    [
        ("replace", lambda save: write_file(save, "new"), {"game": "new"}),
        ("open", lambda save: autosave(save, "new", hash_of("old")), {"game": "new"}),
        ("open", lambda save: replace_file(save, "new", "work"), {"game": "new", "game.old": "old"}),
        ("rename", lambda save: write_new(save, "new"), {"game": "old", "game (2)": "new"}),
        ("unlink", lambda save: write_new(save, "new"), {"game": "old", "game (2)": "new"}),
        ("unlink", lambda save: discard(save, hash_of("old")), {}),
    ],
)
def test_a_file_that_is_held_for_a_moment_is_waited_for(save, monkeypatch, method, work, left, code):
    with monkeypatch.context() as patch:
        patch.setattr(SLEEP, lambda seconds: None)
        if method == "rename":
            patch.setattr(os, "link", no_links)
        refuse_at_first(patch, method, code)
        work(save)
    assert beside(save) == left


def test_a_file_that_stays_held_is_kept_and_stalls_only_the_first_save(save, monkeypatch):
    hold_open(monkeypatch, "game")
    for least, most in ((2, 4), (0.1, 0.2)):
        monkeypatch.setattr(SLEEP, (pauses := []).append)
        with pytest.raises(BadInput, match=r"game: cannot be written.*another program"):
            write_file(save, "new")
        assert least < sum(pauses) < most and beside(save) == {"game": "old"}


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows protects a file that is open")
def test_a_file_that_is_really_open(save, monkeypatch):
    monkeypatch.setattr(SLEEP, lambda seconds: None)
    with save.open() as held:
        with pytest.raises(BadInput, match="another program"):
            write_file(save, "new")
        assert beside(save) == {"game": "old"}
        monkeypatch.setattr(SLEEP, lambda seconds: held.close())
        write_file(save, "new")
    with save.open() as held:
        discard(save, hash_of("new"))
    assert beside(save) == {}
