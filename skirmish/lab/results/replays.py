"""Fights the typical battles of an audit once more, to save them for watching."""

from pathlib import Path
from urllib.parse import quote

from skirmish.files.errors import BadInput
from skirmish.files.folders import file_name, numbered
from skirmish.files.writing import make_folder, replace_file
from skirmish.lab.results.formatting import Found
from skirmish.lab.running.battle_pairs import BattlePair
from skirmish.lab.running.battle_runner import Settings

_MOST = 16


def write_replays(found: Found, settings: Settings, out: Path) -> None:
    """Gives each profile's most one-sided meetings a `replay` and a `page`, and its others None for both."""
    rows = found.get("profiles", [found]) if found["command"] in ("audit", "price") else []
    meetings = [
        (k, row["name"], met)
        for row in rows
        for key in ("beats", "loses_to")
        for k, met in enumerate(row[key])
    ]
    written = dict[frozenset[str], Found]()
    for k, name, met in sorted(meetings, key=lambda each: (each[0], -abs(each[2]["score"] - 0.5))):
        both = frozenset((name, met["enemy"]))
        if both not in written and k == 0 and len(written) < _MOST:
            names = (name, met["enemy"]) if met["score"] > 0.5 else (met["enemy"], name)
            paths = numbered(out / "replays" / f"{file_name(' v '.join(names))}.json")
            taken = {each["replay"].casefold() for each in written.values()}
            path = next(path for path in paths if str(path).casefold() not in taken)
            try:
                pair, seat = met["replay"]
                written[both] = _write(pair, seat, settings, path)
            except BadInput as error:
                found.setdefault("file_notes", []).append(str(error))
        met |= written.get(both, {"replay": None, "page": None})


def _write(pair: BattlePair, seat: int, settings: Settings, path: Path) -> Found:
    from skirmish.ai.players import play_out
    from skirmish.battle.records.accounts import account_of
    from skirmish.battle.records.saves import Recorder
    from skirmish.lab.running.worker_task import battle_for
    from skirmish.reports.battle_report import report_page

    battle = battle_for(pair, seat, settings.rules, history=True)
    play_out(battle, (settings.level, settings.level))
    make_folder(path.parent)
    replace_file(path, Recorder(battle).text(), "battle")
    replace_file(page := path.with_suffix(".html"), report_page(account_of(battle)), "report")
    return {"replay": str(path), "page": quote(f"{path.parent.name}/{page.name}")}
