import gc
import json
import os
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from skirmish.ai.master.rollouts import Effort
from skirmish.cli import main

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "none"  # as on a computer with no audio device
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the cores are busy with other tests
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each child process compiles the source again
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run the longest tests")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("thorough") and not config.getoption("--thorough"):
            item.add_marker(pytest.mark.skip(reason="it is long, and needs --thorough"))


def pytest_collection_finish():
    """Spares the search for cycles the libraries' many objects, which stay to the end anyway."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@pytest.fixture(autouse=True)
def hasty_master(monkeypatch):
    """Its strength is for the benchmarks."""
    monkeypatch.setattr("skirmish.ai.master.rollouts.USUAL", Effort(depth=1, heats=(1,)))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Tests never touch the player's own saves and settings."""
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def no_fsync(monkeypatch):
    """It matters only in a power cut, and a battle is saved at every action."""
    monkeypatch.setattr(os, "fsync", lambda file: None)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """The seeds that the game picks for itself are the same in every run of a test."""
    monkeypatch.setattr("skirmish.dice.streams.secrets", SimpleNamespace(randbelow=Random(1).randrange))
    monkeypatch.setattr("skirmish.remote.fair_dice.secrets", SimpleNamespace(randbits=Random(1).getrandbits))


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def run(capsys):
    def run_command(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Ran(stopped.value.code or 0, *capsys.readouterr())

    return run_command
