"""Stand-ins for what lies outside a test: another program that has a file open, and the lab's processes."""

from concurrent.futures import Future
from pathlib import Path

from skirmish.lab.fighting import fight


def hold_open(monkeypatch, name):
    """As Excel does on Windows."""
    usual = Path.replace

    def replace(self, target):
        if Path(target).name == name:
            raise PermissionError(13, "Access is denied")
        return usual(self, target)

    monkeypatch.setattr(Path, "replace", replace)


def fight_here(monkeypatch):
    """Real battles, without the seconds that a worker takes to start."""

    def submit(workers, bouts, rules, level):
        (future := Future()).set_result(fight(bouts, rules, level))
        return future

    monkeypatch.setattr("skirmish.lab.workers.Workers.submit", submit)
