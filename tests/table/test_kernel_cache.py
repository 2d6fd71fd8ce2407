"""A kernel is made afresh for each use here, as it is in each run of the program."""

import errno
import os
import shutil

import pytest

from skirmish.table.kernels import kernel


def treble(number):
    return 3 * number


def compilations(*numbers):
    made = kernel(treble)
    assert [made(number) for number in numbers] == [3 * number for number in numbers]
    return sum(made.stats.cache_misses.values())


def flip_a_bit_of_the_machine_code(kept):
    at = kept.index(b"\x7fELF") + 200 if b"\x7fELF" in kept else len(kept) // 4
    return kept[:at] + bytes([kept[at] ^ 1]) + kept[at + 1 :]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.table.kernels.cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_each_signature_is_compiled_once():
    assert [compilations(2), compilations(2.5, 2), compilations(2, 2.5)] == [1, 1, 0]


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda kept: b"", id="empty"),
        pytest.param(lambda kept: kept[:20], id="barely begun"),
        pytest.param(lambda kept: kept[:-1], id="cut short"),
        pytest.param(lambda kept: bytes(len(kept)), id="zeroed"),
        pytest.param(flip_a_bit_of_the_machine_code, id="one bit"),
    ],
)
def test_a_damaged_file_is_compiled_again_and_mended(cache, damage):
    compilations(2)
    [path] = files_in(cache)
    path.write_bytes(damage(path.read_bytes()))
    assert [compilations(2), compilations(2)] == [1, 0]


def test_a_file_with_another_signatures_code_is_not_believed(cache):
    compilations(2, 2.5)
    shutil.copy(*files_in(cache))
    assert compilations(2, 2.5) == 1


def test_a_file_that_can_be_neither_read_nor_replaced_stops_nothing(cache):
    compilations(2)
    [path] = files_in(cache)
    path.unlink()
    path.mkdir()
    assert compilations(2) == 1


def refuse(code):
    def refusing(*_, **__):
        raise OSError(code, os.strerror(code))

    return refusing


def test_a_full_disk_stops_nothing_and_leaves_nothing(cache, monkeypatch):
    monkeypatch.setattr(os, "fsync", refuse(errno.ENOSPC))
    assert compilations(2) == 1 and not files_in(cache)


def test_a_folder_that_is_lost_during_a_run_stops_nothing(cache):
    made = kernel(treble)
    shutil.rmtree(cache)
    cache.touch()
    assert made(2) == 6


def test_kernels_work_where_no_folder_can_be_made(cache, monkeypatch):
    monkeypatch.setattr(os, "makedirs", refuse(errno.EROFS))
    assert compilations(2) == 1 and not cache.exists()
