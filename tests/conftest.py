import json
import os
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from skirmish.cli import main

os.environ["SDL_VIDEODRIVER"] = "dummy"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Tests never touch the player's own saves and settings."""
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """The seeds that the game picks for itself are the same in every run of a test."""
    monkeypatch.setattr("skirmish.dice.streams.secrets", SimpleNamespace(randbelow=Random(1).randrange))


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
