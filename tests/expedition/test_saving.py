import json
from copy import deepcopy

import pytest

from skirmish.dice.streams import Stream
from skirmish.expedition import audit, saving
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.computer.autopilot import Autopilot
from skirmish.expedition.steps import KINDS
from skirmish.expedition.tables import changed_tables
from skirmish.expedition.umpire import QuestionAsked
from skirmish.files.errors import BadInput
from skirmish.rules.files import changed_rules
from tests.expedition.party import explorer, party
from tests.expedition.random_player import any_order
from tests.sampling import mostly_thorough


def rivals(seed):
    explorers = [
        explorer("lady", luck=9, know=9, name="Zoë"),
        explorer(soldier=1, luck=3),
        explorer(speciality="journalist"),
    ]
    hostile = changed_tables(
        {"policies": {policy: {"charge": 8} for policy in ("armed", "fortify", "withdraw")}}
    )
    return Campaign.begin(explorers, seed, 3, hostile, {"name": "Standard"})


@pytest.mark.thorough
def test_saving_and_loading_at_every_decision_equals_unbroken_play():
    games, asked = [rivals(5), rivals(5)], set()
    pilots = [Autopilot(game, "reckless", quick=True) for game in games]
    for number in range(150):
        if games[0].is_over:
            break
        for game, pilot in zip(games, pilots, strict=True):
            game.offers = "always" if number % 3 else "ask"
            pilot.decide()
        asked.add(games[0].question and games[0].question.kind)
        games[0].__dict__ = saving.restore(json.loads(json.dumps(saving.document_of(games[0])))).__dict__
    assert asked >= {"luck", "know", "policy", "fight"}
    assert saving.document_of(games[0]) == saving.document_of(games[1])


@pytest.mark.parametrize("seed", mostly_thorough(range(4), [1]))
def test_any_orders_at_all_keep_the_game_sound_and_no_step_changes_the_chart_before_it_asks(
    seed, monkeypatch
):
    def watched(rule):
        def run(step, umpire):
            near = [umpire.chart.hexes.get(hex) for hex in (*umpire.player.trail[-1:], vars(step).get("to"))]
            marks = (len(umpire.chart.hexes), len(umpire.chart.published), len(umpire.chart.flows))
            before = deepcopy(near)
            try:
                rule(step, umpire)
            except QuestionAsked:
                assert near == before
                assert marks == (
                    len(umpire.chart.hexes),
                    len(umpire.chart.published),
                    len(umpire.chart.flows),
                )
                raise

        return run

    for kind in KINDS.values():
        monkeypatch.setattr(kind, "run", watched(kind.run))
    game, dice = rivals(seed), Stream(seed)
    for number in range(1200):
        game.offers, written = (
            dice.choice(("always", "always", "ask")),
            (len(game.state.journal), game.state.dice.draws),
        )
        if not any_order(game, dice):
            assert written == (len(game.state.journal), game.state.dice.draws)
        if number % 50 == 0:
            assert audit.faults(game) == []
    assert sum(player.expeditions for player in game.state.players) > 3


def test_a_save_holds_its_own_tables_and_rules(tmp_path):
    tables = changed_tables({"name": "Cheap", "prices": {"boer": 75}})
    saving.save(
        Campaign.begin([explorer()], 1, 1, tables, {"name": "Club", "ending": {"rounds": 5}}),
        tmp_path / "a.json",
    )
    game = saving.load(tmp_path / "a.json")
    rules = changed_rules({"name": "Club", "ending": {"rounds": 5}}).model_dump()
    assert (game.tables, game.rules) == (tables, rules)
    assert json.loads((tmp_path / "a.json").read_text())["rules"] == rules


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda text: text[:5000], "not valid JSON"),
        (lambda text: text.replace('"version":4', '"version":5', 1), "Upgrade skirmish"),
        (lambda text: text.replace('"rations":7', '"rations":70'), "damaged"),
        (lambda text: '{"format": "other"}', "not a saved expedition"),
    ],
)
def test_a_damaged_save_is_refused_and_left_as_it_is(tmp_path, spoil, why):
    saving.save(party(rations=7), path := tmp_path / "a.json")
    path.write_text(text := spoil(path.read_text()))
    with pytest.raises(BadInput, match=why):
        saving.load(path)
    assert path.read_text() == text


def test_a_save_that_an_editor_has_laid_out_anew_still_opens(tmp_path, run):
    game = party(explorer(name="Zoë"), rations=7)
    text = json.dumps(saving.document_of(game), indent=1, ensure_ascii=False, sort_keys=True)
    (path := tmp_path / "a.json").write_text(text, encoding="utf-16", newline="\r\n")
    assert saving.load(path).state == game.state
    assert run("check", path, "--json").json["kind"] == "saved expedition"
