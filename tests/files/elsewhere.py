"""Stand-ins for what lies outside a test: another program that has a file open, and the lab's processes."""

from concurrent.futures import Future
from pathlib import Path

from skirmish.lab.running.worker_task import fight


def hold_open(monkeypatch, name):
    """As Excel does on Windows."""
    usual = Path.replace

    def replace(self, target):
        if Path(target).name == name:
            raise PermissionError(13, "Access is denied")
        return usual(self, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr("skirmish.files.held_files.sleep", lambda seconds: None)


def fight_here(monkeypatch):
    """Real battles, without the seconds that a worker takes to start."""

    def submit(workers, pairs, rules, level):
        (future := Future()).set_result(fight(pairs, rules, level))
        return future

    monkeypatch.setattr("skirmish.lab.running.workers.Workers.submit", submit)
