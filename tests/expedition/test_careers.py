import json

import pytest

from skirmish.expedition import audit, saving
from skirmish.expedition.computer.autopilot import Autopilot
from skirmish.expedition.computer.careers import new_career
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules.careers import FaceRetirement, Publish
from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.state import Find, Hex
from skirmish.expedition.tables import standard_tables
from skirmish.files.errors import BadInput
from tests.expedition.party import HERE, E, begin, do, explorer, held, marching, names, neighbours, party
from tests.sampling import mostly_thorough


def with_notes(game, points, hex=HERE):
    find = Find(f"{hex}:land", hex, "land", "Veldt", points)
    game.chart.hexes.setdefault(hex, Hex("veldt", entered=True)).finds.append(find)
    game.player.notes.append(find)
    return game


@pytest.mark.parametrize(("points", "cards"), [(4, 1), (5, 2), (9, 2), (20, 5)])
def test_one_card_for_coming_home_and_one_for_every_five_points(points, cards):
    game = with_notes(party(), points)
    assert do(game, "publish", answers={1: "all"}) == [FaceRetirement(cards)]
    assert (game.player.score, game.player.notes) == (points, [])


@pytest.mark.parametrize(
    ("made", "face", "retires"), [(1, 1, True), (1, 2, False), (3, 3, True), (3, 4, False), (6, 6, True)]
)
def test_an_explorer_retires_on_a_die_of_the_expeditions_made_or_less(made, face, retires):
    game = party(length=0)
    game.player.update_career(expeditions=made)
    assert names(do(game, "face_retirement", face, cards=0)) == ["retire" if retires else "pass_turn"]


def test_a_successor_has_the_donations_and_unpublished_finds_are_lost():
    game = with_notes(party(), 10)
    do(game, "go_home")
    do(game, "publish", answers={1: "all"})
    purse = game.player.count("money")
    begin(with_notes(game, 7, E), "face_retirement", 1, 0, 0, 0, cards=3)
    old, new = game.player.careers
    assert (old.fate, new.fate, game.player.score) == ("retired", "active", 10)
    assert game.player.count("money") == purse + 3 * game.tables.decks.funding[0].money
    assert (game.is_blank(E), game.is_blank(HERE), game.player.notes) == (True, False, [])


def test_of_two_rivals_the_first_to_publish_scores_and_a_death_erases_nothing_that_the_other_knows():
    game = with_notes(with_notes(party(rivals=1), 3), 5, E)
    game.state.players[1].notes = list(game.player.notes)
    do(game, "death", how="dies")
    assert not game.is_blank(E)
    game.player.notes, game.state.turn = [game.state.players[1].notes[0]], 1
    do(game, "publish", answers={1: "all"})
    game.state.turn = 0
    do(game, "publish")
    assert [player.score for player in game.state.players] == [0, 8]


def test_whoever_is_furthest_behind_in_time_plays_next():
    game = party(rivals=2, rations=5)
    game.state.players[1].month = 9
    game.camp()
    assert game.state.turn == 2


def test_captivity_passes_without_a_click():
    game = marching(with_notes(party(bearer=3), 4))
    begin(game, "capture", 3, 3, 6)
    assert (bool(game.port), held(game), len(game.unpublished())) == (True, {}, 1)


def fighting(**more):
    game = neighbours(
        party(explorer(luck=2), askari=6, sergeant=1, bearer=8, sick_bearer=1, rations=50, **more), 9
    )
    marching(game)._do(FightStep("charge", Foes(warriors=9), at_home=True))
    return game


def test_an_outcome_carries_back_exactly_once():
    game = fighting()
    outcome = dict(game.automatic_outcome())
    fates = {
        "askari-1": "dead",
        "askari-2": "wounded",
        "bearer-1": "fled",
        "bearer-2": "captured",
        "sergeant-1": "fled",
    }
    outcome |= {"winner": "expedition", "luck_spent": 1, "stores_lost": {"rations": 20}}
    outcome["fates"] = (
        dict.fromkeys(outcome["fates"], "fit") | fates | {"explorer": "wounded", "sick-bearer-1": "wounded"}
    )
    game = saving.restore(json.loads(json.dumps(saving.document_of(game))))
    game.report(outcome)
    after = {"askari": 4, "sick askari": 1, "sergeant": 1, "bearer": 6, "sick bearer": 1, "rations": 30}
    assert (held(game), game.player.luck, game.player.sick, game.player.career.battles) == (after, 1, True, 1)
    with pytest.raises(BadInput, match="No fight is waiting"):
        game.report(outcome)
    assert held(game) == after and audit.faults(game) == []


def test_a_foreign_or_damaged_outcome_changes_nothing():
    game = fighting()
    before, own = saving.document_of(game), game.automatic_outcome()
    for outcome in (fighting(guide=1).automatic_outcome(), own | {"luck_spent": 3}, own | {"fates": {}}, {}):
        with pytest.raises(BadInput):
            game.report(outcome)
    assert saving.document_of(game) == before


def test_battles_are_fought_under_the_campaigns_house_rules():
    game = fighting()
    game.rules = {"name": "Short", "ending": {"rounds": 1}}
    outcome = game.automatic_outcome()
    assert (outcome["rules"], outcome["rounds"]) == ("Short", 1)


@pytest.mark.parametrize("style", ["careful", "reckless"])
@pytest.mark.parametrize("at_least", mostly_thorough([3, 20], [3]))
def test_careers_end_and_always_add_up(style, at_least):
    survived = set()
    for seed in range(20):
        if seed >= at_least and survived == {"retired", "dead"}:
            break
        game = new_career(seed, standard_tables(), {})
        pilot = Autopilot(game, style, quick=True)
        for decision in range(2000):
            if game.is_over or decision % 10 == 0:
                assert audit.faults(game) == [], seed
            if game.is_over:
                break
            pilot.decide()
        assert game.is_over
        survived.add(game.player.career.fate)
    assert survived == {"retired", "dead"}


def test_the_command_gives_the_same_careers_on_any_number_of_cores(run):
    arguments = ("expedition", "--auto", "--games", 4, "--seed", 3, "--combat", "Quick", "--json")
    careers = run(*arguments, "--jobs", 1).json
    assert careers == run(*arguments, "--jobs", 2).json
    assert all(career.keys() >= {"expeditions", "battles", "points", "survived"} for career in careers)
    assert len(careers) == 4 and len({career["points"] for career in careers}) > 1


@pytest.mark.thorough
def test_without_the_quick_table_it_fights_through_the_bridge(run, monkeypatch):
    from skirmish import api

    fought, resolve = [], api.resolve
    monkeypatch.setattr(
        api, "resolve", lambda encounter, **more: fought.append(encounter) or resolve(encounter, **more)
    )
    careers = run("expedition", "--auto", "--games", 2, "--seed", 1, "--style", "reckless", "--json").json
    assert 0 < len(fought) == sum(career["battles"] for career in careers)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[prices]\nboers = 75", 'prices: unknown key "boers". Did you mean "boer"?'),
        ("[europe]\npassage = -1", "europe, passage: must be at least 0"),
        ("[europe]\npassage = 9000", "nobody could raise it"),
        ('[water]\nper_hex = ["1/0"]', "a fraction such as"),
        ("[decks]\nfunding = []", "needs at least 1"),
        ('[decks]\ndisasters = [{ text = "x", effect = "desert" }]', "whom for desert"),
        ('[map]\nports = [{ name = "Atlantis", at = [-15, -20] }]', "out at sea"),
        ('[map]\nports = [{ name = "A", at = [45, 10] }, { name = "a", at = [6, 5] }]', "the same name"),
        ("[map]\nknown_north_of = -10", "must end in a blank hex"),
        ("[quick]\nodds = [1]", "6 columns, and 2 are needed"),
        ("prices = 4", "must be a table"),
    ],
)
def test_bad_tables_are_refused_by_name(run, tmp_path, text, why):
    (path := tmp_path / "mine.toml").write_text(text)
    ran = run("expedition", "--auto", "--tables", path)
    assert ran.code == 2 and why in ran.err and "mine.toml" in ran.err


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("[movement]\ncanoe = 2", "rules file"),
        ("[movement]\ncanoe = { normal = 5 }", "file of expedition tables"),
        ("[movement]\nunknown = 3", "file of expedition tables"),
    ],
)
def test_check_tells_tables_from_rules_under_a_heading_that_both_have(run, tmp_path, text, kind):
    (path := tmp_path / "mine.toml").write_text(text)
    assert run("check", path, "--json").json["kind"] == kind


def test_the_tables_can_be_written_out_changed_and_used(run, tmp_path):
    path, arguments = (
        tmp_path / "rich.toml",
        ("expedition", "--auto", "--seed", 4, "--combat", "quick", "--json"),
    )
    run("expedition", "--write-tables", path)
    usual = run(*arguments).json
    assert run(*arguments, "--tables", path).json == usual
    assert run("check", path, "--json").json["kind"] == "file of expedition tables"
    path.write_text("[Points]\nLand = 100")
    rich = run(*arguments, "--tables", path).json[0]
    assert rich["tables"] == "Own tables (rich)" and rich["points"] > usual[0]["points"] + 100
    assert run("check", path, "--json").json["kind"] == "file of expedition tables"


def test_a_rivals_unpublished_hex_must_be_explored_afresh_and_its_worth_is_told():
    game = with_notes(party(rivals=1, rations=9), 5, E)
    game.state.players[1].notes, game.player.notes = game.player.notes, []
    move = game.preview(E, "normal", "foot")
    assert (move.cost, move.exploring, move.needs) == (2, True, 2)
    do(game, "arrive", to=E, exploring=True, new=False)
    assert "worth 5 points to the first to publish" in game.state.journal[-1].text
    game.player.trail.append(HERE)
    assert game.preview(E, "normal", "foot").cost == 1


def test_a_rivals_published_hex_is_mapped_for_everyone():
    game = with_notes(party(rivals=1, rations=9), 5, E)
    game.chart.published[game.player.notes.pop().id] = 1
    assert game.preview(E, "normal", "foot")[:4] == (1, False, False, 0)


def test_a_rival_buys_no_canoes_for_a_river_that_is_mapped_to_its_end():
    for seed in range(8):
        game = new_career(seed, standard_tables(), {})
        game.sail("Khartoum")
        near = (hex for hex in game.geography.land if distance(hex, game.player.at) <= 4)
        game.chart.hexes |= {hex: Hex("veldt") for hex in near if game.is_blank(hex)}
        Autopilot(game, "careful", quick=True).decide()
        assert game.player.count("askari") and not game.player.count("canoe")


def test_a_patron_waits_for_a_book_that_is_held_back():
    game = party()
    with_notes(game, 8)
    game.player.commission = 0
    game._do(Publish())
    assert "takes away" in game.question.options[0].note
    game.answer("none")
    assert game.player.commission == 0 and game.player.score == 0
