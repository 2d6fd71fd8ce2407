"""Writes the output files of a battle played without the window."""

from pathlib import Path

from skirmish.battle.engine.battle import Battle
from skirmish.battle.records.accounts import account_of
from skirmish.battle.records.saves import Recorder
from skirmish.files.writing import write_output


def write_battle_files(battle: Battle, replay: Path | None, report: Path | None) -> None:
    if replay:
        write_output(replay, Recorder(battle).text(), "battle")
    if report:
        from skirmish.reports.battle_report import report_page  # it paints the table, and so loads pygame

        write_output(report, report_page(account_of(battle)), "report")
