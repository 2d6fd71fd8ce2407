"""Whoever opens an unfinished battle gets a seat, and never the record."""

from pathlib import Path

import pytest

from skirmish import api
from skirmish.ai.players import play_out
from skirmish.battle.engine.views import ONLOOKER
from skirmish.battle.records.accounts import read_account
from skirmish.battle.records.saves import Recorder
from skirmish.ui.matches.match import Match
from tests.battle.twins import step_together, twins
from tests.remote.tables import agreed, small

CASES = Path(__file__).parent.parent / "cases" / "faults"
COMPUTER = {"level": "rush", "stream": {"seed": 1, "draws": 0}}


@pytest.mark.parametrize(
    ("notes", "side"),
    [
        ({"players": [None, COMPUTER]}, 0),
        pytest.param({"players": [COMPUTER, COMPUTER], "owners": [0]}, 0, marks=pytest.mark.thorough),
        ({"hosted": {"own_side": 0}}, 0),
        ({"players": [None, None]}, ONLOOKER),
        pytest.param({"players": [COMPUTER, COMPUTER]}, ONLOOKER, marks=pytest.mark.thorough),
        pytest.param({"hosted": {"own_side": None}}, ONLOOKER, marks=pytest.mark.thorough),
    ],
)
def test_no_command_tells_twins_apart_or_gives_the_seed(run, tmp_path, notes, side):
    battles, shown = [twin.begin(987123) for twin in twins()], []
    while battles[0].state.round < 2:
        step_together(battles)
    for battle in battles:
        (file := tmp_path / "battle.json").write_text(Recorder(battle).text(notes), encoding="utf-8")
        page = tmp_path / f"{len(shown)}.html"
        assert run("print", "report", file, "--out", page).code == 0
        shown.append(run("replay", file, "--json").out + run("check", file).out + page.read_text("utf-8"))
        account = read_account(file)
        assert (account.as_seen_by(1).seat.side, account.record) == (side, None)
    assert shown[0] == shown[1] and "987123" not in shown[0] and "Blind 1" in shown[0]


def test_at_one_screen_neither_sides_blinds_are_printed(run, tmp_path):
    battle = twins()[0].begin(1)
    for owners, shown in (([1], True), ([0, 1], False)):
        (file := tmp_path / "battle.json").write_text(Recorder(battle).text({"owners": owners}), "utf-8")
        run("print", "report", file, "--out", page := tmp_path / f"{shown}.html")
        assert ("<td>Lion</td>" in page.read_text("utf-8")) == shown


def test_the_seed_is_given_only_when_the_battle_is_over(run, tmp_path):
    assert run("replay", CASES / "solo-mid-battle.json", "--json").json["seed"] is None
    match = Match.load(CASES / "solo-mid-battle.json")
    play_out(match.battle, ("rush", "rush"))
    match.save_to(over := tmp_path / "over.json")
    assert run("replay", over, "--json").json["seed"] == match.battle.seed


@pytest.mark.parametrize("play_on", [Match.load, api.resume])
def test_a_hosted_battle_cannot_be_played_on_as_a_copy(tmp_path, play_on):
    hosted = agreed(small(), tmp_path / "hosted.json", own_side=0)
    with pytest.raises(api.BadInput, match="being played online"):
        play_on(hosted.slot)


def test_handing_over_at_one_screen_shows_nobody_the_others_side(tmp_path):
    match = Match.seating(twins()[0].begin(1), ("human", "human"), tmp_path / "battle.json")
    for side in (0, 1):
        match.set_player(side, "rush")
        assert read_account(match.slot).seat.side == ONLOOKER and Match.load(match.slot).has_secrets
    assert Match.load(match.slot).sides[0] == 1
