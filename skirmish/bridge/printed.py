"""Remembers the table of a fight that has been printed for miniatures, until its outcome is in."""

from contextlib import suppress
from pathlib import Path

from skirmish.bridge.encounter import Encounter
from skirmish.dice.streams import check_seed
from skirmish.files.folders import user_folder
from skirmish.files.reading import read_text
from skirmish.files.writing import make_folder, write_file


def _note(encounter: Encounter) -> Path:
    return user_folder() / "encounters" / f"{encounter.digest()[:20]}.seed"


def printed_seed(encounter: Encounter, otherwise: int) -> int:
    with suppress(ValueError):  # which BadInput is too
        return check_seed(int(read_text(_note(encounter))))
    return otherwise


def remember_table(encounter: Encounter, seed: int) -> None:
    make_folder(_note(encounter).parent)
    write_file(_note(encounter), f"{seed}\n")


def forget_table(encounter: Encounter, seed: int) -> None:
    """A fight on some other table leaves the printed one waiting."""
    if printed_seed(encounter, -1) == seed:
        with suppress(OSError):
            _note(encounter).unlink()
