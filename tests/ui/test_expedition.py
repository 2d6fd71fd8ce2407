from itertools import combinations

import pygame
import pytest

from skirmish import api
from skirmish.dice.streams import Stream
from skirmish.expedition import audit, companions, hexes, saving
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.computer.autopilot import play_rivals
from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.rules.finds import chart_finds
from skirmish.expedition.rules.peoples import Meet
from skirmish.expedition.state import Find, Hex
from skirmish.expedition.tables import standard_tables
from skirmish.expedition.umpire import Umpire
from skirmish.ui.display import shut
from skirmish.ui.expedition import chart_labels, previews
from skirmish.ui.expedition.screen import ExpeditionScreen
from skirmish.ui.kit.waiting import Waiting
from skirmish.ui.kit.widgets import Ui
from tests.expedition.party import HERE, E, do, explorer, held, marching, neighbours, party, with_companions
from tests.ui.window import Window


def on_the_chart(game, slot, size=(1280, 720)):
    window = Window(size)
    window.app.show(ExpeditionScreen(window.app, game, slot, window.app.quit))
    return window.frame().frame()


def click_hex(window, hex):
    pixel = tuple(map(round, window.screen.chart.pixel(hex)))
    return window.point(pixel).click(pixel).settle()


def test_from_the_menu_to_the_interior_and_back_in_again(menu, home):
    menu.press("The Nile expedition").type("Explorer 1", "Zoë <b>").press("Roll again").press("Begin")
    game = menu.screen.game
    menu.press("Choose a port").pick("Boma").press("By canoe").press("Done").settle().press("Go on")
    assert game.player.explorer.name == "Zoë <b>" and held(game)["canoe"] and held(game)["rations"] > 50
    upstream = next(hex for hex, down in game.chart.flows.items() if down == game.player.at)
    click_hex(menu, upstream)
    assert (game.player.at, game.player.march.means) == (upstream, "canoe")
    (slot,) = (home / "expeditions").iterdir()
    menu.press("Leave").press(slot.stem)
    assert menu.screen.game is not game and menu.screen.game.state == game.state
    assert menu.press("Leave").press("Main menu").press("Continue").screen.game.state == game.state


def test_the_sheet_bars_what_cannot_be_paid_for_and_asks_before_it_is_thrown_away(slot):
    game = party()
    game.player.trail.pop()
    window = on_the_chart(game, slot).press("Outfit").type("askari", "500")
    assert "That costs" in window.control("Done").barred
    window.press("Back to the chart").press("Stay").type("askari", "4").type("rations", "0")
    window.press("Fill the room with food").press("Done")
    assert held(game)["askari"] == 4 and held(game)["rations"] + held(game)["gifts"] == 10 * (
        held(game)["bearer"] + 1
    )


def test_a_long_way_over_mapped_country_takes_one_click(slot):
    game = party(tables={"dangers": {"strikes_on": {"normal": 0}}}, bearer=4, rations=40)
    path = [HERE + step for step in range(1, 6)]
    game.chart.hexes |= {hex: Hex("veldt", entered=True) for hex in path}
    month = game.player.month
    click_hex(on_the_chart(game, slot), path[-1])
    assert (game.player.at, game.player.month) == (path[-1], month + 2)
    assert saving.load(slot).state == game.state


def test_what_will_be_left_is_said_before_the_click_and_follows_the_standing_order(slot):
    game = party(bearer=3, rations=30, gifts=30)
    window = on_the_chart(game, slot).press("Standing orders").press("Canoes, then gifts").press("Done")
    assert "Too much to carry: leaves 20 gifts." in dict(previews.preview(game, E, "normal", "foot").lines)
    click_hex(window, E)
    assert held(game)["gifts"] == 10


def test_somebody_is_left_from_his_own_page_and_only_after_a_question(slot):
    game = with_companions(party(askari=6))
    name = companions.present(game)[1].name
    window = on_the_chart(game, slot).press(name).press("Leave him here").press("Keep him")
    assert held(game) == {"askari": 6}
    window.press("Leave him here").press("Leave him")
    assert [person.name for person in game.player.people.values() if not person.item] == [name]


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720), (1920, 1080)])
def test_a_card_leaves_the_party_in_view_and_no_tooltip_hides_its_buttons(slot, size):
    game = neighbours(
        with_companions(party(askari=6, guide=1)), sort="fishers", want="cloth", way="bows", known_to=[0]
    )
    window = on_the_chart(game, slot, size)
    before = window.screen.chart.pixel(HERE)
    marching(game)._do(Meet())
    window.settle()
    party_at, buttons = (
        window.screen.chart.pixel(HERE),
        [window.control(o.label) for o in game.question.options],
    )
    assert window.app.ui.spot_at(party_at) is None and buttons[0].barred
    below = window.app.surface.subsurface(buttons[1].rect).copy()
    window.point(buttons[0].rect.center).frame().frame()
    assert pygame.image.tobytes(
        window.app.surface.subsurface(buttons[1].rect), "RGB"
    ) == pygame.image.tobytes(below, "RGB")
    game.state.pause, game.state.agenda = None, []
    assert window.settle().screen.chart.pixel(HERE) == before


def test_resting_until_well_takes_one_click(slot):
    tables = {"dangers": {"strikes_on": {"rest": 0}}, "recovery": {"dies_on": 0, "recovers_on": 12}}
    game = neighbours(party(tables=tables, sick_bearer=6, rations=200), friends=[0])
    month = game.player.month
    on_the_chart(game, slot).press("Rest until well").settle()
    assert held(game) == {"bearer": 6, "rations": game.player.count("rations")}
    assert game.player.month > month + 1


def test_all_the_ports_come_into_view_once_a_journey_is_published(slot):
    game = party(rations=5)
    game.player.trail.append(game.player.trail[0])
    game.player.notes.append(Find("a", HERE, "land", "Open veldt", 1))
    window = on_the_chart(game, slot).press("Sail for Europe").settle().press("Go on").frame()
    assert not window.screen.chart.is_whole
    assert window.press("Publish everything").settle().screen.chart.is_whole


def test_a_player_is_told_of_a_bad_month_before_the_next_one_plays(slot):
    game = party(rivals=1, bearer=4, tables={"dangers": {"strikes_on": {"rest": 0}}})
    game.state.players[1].month = game.player.month
    window = on_the_chart(game, slot).press("Rest a month").settle()
    assert game.state.turn == 1 and window.has("Go on")


def test_names_on_a_crowded_chart_keep_clear_of_each_other(slot, monkeypatch):
    game, written, placed = party(), {}, chart_labels.placed
    for number, hex in enumerate(hexes.around(HERE)):
        neighbours(game, at=hex, name=f"Wanyamwezi {number}")
    game.chart.hexes[HERE].finds.append(Find("a", HERE, "source", "The source of the Nile", 9))

    def watched(*arguments):
        for label, box in placed(*arguments):
            written[label.words] = box
            yield label, box

    monkeypatch.setattr(chart_labels, "placed", watched)
    on_the_chart(game, slot)
    assert written.keys() >= {"source of the Nile", *(f"Wanyamwezi {number}" for number in range(6))}
    assert not any(one.colliderect(other) for one, other in combinations(written.values(), 2))


def attacked():
    game = marching(party(explorer(luck=1), askari=6, bearer=4, rations=30))
    game._do(FightStep("charge", Foes(warriors=6)))
    return game


@pytest.mark.thorough
def test_a_fight_left_in_mid_battle_is_resumed_from_the_save_and_carries_back_once(slot):
    saving.save(attacked(), slot)
    window = on_the_chart(saving.load(slot), slot).press("Fight on the tabletop")
    window.until(lambda: window.has("Play the expedition")).press("Play the expedition").into_battle()
    window.until(lambda: window.has("Ready")).press("Ready").settle()
    played = len(window.battle.log)
    shut()
    window = on_the_chart(game := saving.load(slot), slot)
    assert not window.has("Roll on the quick table")
    window.press("Return to the battle").until(lambda: window.has("Resume")).press("Resume")
    window.until(lambda: hasattr(window.screen, "host"))
    assert len(window.battle.log) >= played
    window.screen.host.set_player(0, "veteran")
    window.app.open(None)
    window.until(lambda: window.has("Back to the expedition")).press("Back to the expedition").frame().press(
        "Go on"
    )
    assert (game.player.career.battles, game.question.kind, audit.faults(game)) == (1, "aftermath", [])
    assert saving.load(slot).state == game.state


@pytest.mark.parametrize("way", ["Resolve it automatically", "Roll on the quick table"])
def test_a_fight_can_be_settled_at_once(slot, way):
    game = attacked()
    window = on_the_chart(game, slot)
    window.app.settings.habits["chart-luck"] = "never"
    window.press(way).until(lambda: window.has("Go on"))
    assert game.player.career.battles == 1


def test_never_asking_about_luck_in_battle_leaves_it_on_offer_on_the_chart(slot):
    game = party(bearer=4, rations=30)
    window = on_the_chart(game, slot)
    window.app.settings.habits["luck"] = "never"
    window.key("r").settle()
    assert game.offers == "ask"


def test_explorers_who_share_the_screen_share_no_remembered_answers(slot):
    game = marching(party(askari=6, rations=30, rivals=1))
    game._do(FightStep("charge", Foes(warriors=6)))
    window = on_the_chart(game, slot)
    window.app.settings.habits = {"first": "always"}
    window.press("Fight on the tabletop").until(lambda: window.has("Play the expedition"))
    assert window.press("Play the expedition").into_battle().screen.orders.habits.habit("first") == "ask"


def test_an_explorer_cannot_take_the_enemys_side_against_his_own_party(slot):
    window = on_the_chart(attacked(), slot)
    window.press("Fight on the tabletop").until(lambda: window.has("Play the expedition"))
    assert not window.has("Play the opposition")


def test_an_automatic_fight_is_shown_without_a_touch_and_can_be_watched(slot):
    game = attacked()
    window = on_the_chart(game, slot).press("Resolve it automatically")
    window.until(lambda: not window.app.needs_frame)
    assert window.has("Battle report") and not window.has("March on")
    window.press("Watch it").until(lambda: not isinstance(window.screen, ExpeditionScreen | Waiting))
    window.frame().key("escape").frame().press("Go on").frame()
    assert window.press("Journal").press("Battles").has("Watch it")


def test_a_hexs_slip_never_lies_on_the_card(slot, monkeypatch):
    window, sheets = on_the_chart(attacked(), slot), []
    card = window.control("Fight on the tabletop").rect
    monkeypatch.setattr(
        Ui, "sheet", lambda ui, rect, floats=True, solid=True: sheets.append((rect.copy(), solid))
    )
    window.point((card.right, card.top - 120))
    (slip,), cards = [rect for rect, solid in sheets if not solid], [rect for rect, solid in sheets if solid]
    assert not slip.colliderect(next(rect for rect in cards if rect.contains(card)))


def test_quiet_months_in_the_blank_pass_in_one_click(slot):
    quiet = {"dangers": {"strikes_on": {"normal": 0}}, "lost": {"country": {"veldt": 0}}}
    game = party(tables=quiet | {"decks": {"terrain": [{"terrain": "veldt"}]}}, bearer=9, rations=90)
    game.chart.hexes |= {hex: Hex("veldt", entered=True) for hex in hexes.around(HERE) if hex != E}
    month = game.player.month
    click_hex(on_the_chart(game, slot), HERE + 3)
    assert (game.player.at, game.player.month) == (HERE + 3, month + 3)


def test_a_great_find_has_its_page_and_can_be_named(slot):
    game = party(askari=2)
    window = on_the_chart(game, slot)
    window.screen.orders.give(
        lambda: chart_finds(Umpire(game, {}, "never"), [Find("a", HERE, "city", "The Lost City", 8)])
    )
    window.settle().press("Name it").type("Name", "<b>Ophir").press("Name it so").frame()
    assert saving.load(slot).chart.names == {"a": "<b>Ophir"}
    name = game.player.people[2].name
    window.press("People").press(name).press("The dead").press("Back to the chart")


def test_a_game_that_cannot_be_saved_says_so_and_is_not_left_unasked(home):
    home.write_text("in the way")
    window = on_the_chart(party(rations=5), home / "a.json").press("Rest a month")
    assert "not saved" in window.screen.orders.unsaved
    window.app.open(None)
    window.screen.refuse("Something else.")
    assert window.frame().press("Leave").has("Stay") and window.app.running


def test_a_bad_file_gets_its_message_and_the_game_goes_on(menu, tmp_path):
    (path := tmp_path / "a.json").write_text("{}")
    menu.press("The Nile expedition").post(pygame.DROPFILE, file=str(path)).frame().press("Close")
    assert menu.has("Begin")


@pytest.mark.parametrize(
    ("size", "seed"), [((1280, 720), 1), pytest.param((1920, 1080), 2, marks=pytest.mark.thorough)]
)
def test_two_players_click_their_way_to_a_final_score(slot, size, seed):
    game = Campaign.begin(
        [explorer(luck=2, know=1), explorer("lady", name="Kerr")], seed, 1, standard_tables(), {}
    )
    window, dice = on_the_chart(game, slot, size), Stream(seed)
    first = ("Go on", "Leave them", "Boma", "Done", "Roll on the quick table", "Choose a port")
    for _ in range(400):
        assert all(window.app.ui.rect.contains(spot.rect) for spot in window.app.ui.spots)
        if window.has("Look at the chart"):
            break
        homeward = ("Sail for Europe", "Head for port") * (
            len(game.player.trail) > 5 or game.player.month > 9
        )
        if label := next(filter(window.has, (*first, *homeward)), None):
            window.press(label).settle()
        elif game.question:
            window.key(dice.choice("12")).settle()
        elif dice.uniform() < 0.1:
            window.key("r").settle()
        else:
            click_hex(window, dice.choice(hexes.around(game.player.at)))
    assert game.is_over and audit.faults(game) == []
    window.press("Look at the chart").press("Journal")
    for part in ("With every roll", "Notes to publish", "Scores", "Back to the chart"):
        window.press(part)


def test_a_way_into_the_blank_takes_no_long_way_round_and_warns_of_strangers():
    game, beyond = party(), hexes.around(E)[1]
    ring = [
        hex for hex in {far for near in hexes.around(HERE) for far in hexes.around(near)} if hex != beyond
    ]
    west = hexes.around(HERE)[4]
    for hex in (west, *(hex for hex in ring if hexes.distance(hex, HERE) == 2)):
        game.chart.hexes[hex] = Hex("veldt", entered=True)
    assert previews.preview(game, beyond, "normal", "foot").path == [E, beyond]
    lines = previews.preview(neighbours(game, at=west), hexes.around(west)[4], "normal", "foot").lines
    assert any("through Kasenga, where you have no friends" in text for text, _ in lines)


def test_a_find_in_a_half_mapped_lake_is_said_to_wait_for_it():
    game = party()
    game.chart.hexes[E] = Hex("lake")
    chart_finds(Umpire(game, {}, "never"), [Find("source:Limpopo", E, "source", "The source", 4)])
    assert game.state.journal[-1].text == "The source: 7 to publish, once its lake is fully mapped."
    do(game, "publish", answers={1: "all"})
    assert game.player.score == 0 and "cannot be published until its lake" in game.state.journal[-1].text


def test_under_other_rules_the_odds_come_from_real_battles_behind_the_window(slot, monkeypatch):
    monkeypatch.setattr("skirmish.ui.expedition.trial_battles.BATTLES", 2)
    game = marching(party(askari=4, rations=10))
    game.rules = {"name": "Short", "ending": {"rounds": 1}}
    game._do(FightStep("charge", Foes(warriors=4)))
    window = on_the_chart(game, slot)
    assert window.has("Resolve it automatically") and not window.has("Roll on the quick table")
    wins = sum(game.trial_winner(game.question, number) == "expedition" for number in range(2))
    assert window.settle().screen._trials.words.endswith(f"wins in {wins} of 2 trial battles.")


def test_under_other_rules_a_rival_fights_a_real_battle_behind_the_window_even_from_a_save(slot):
    game = marching(party(askari=4, rations=10, rivals=1))
    game.rules, game.player.style = api.rules_in_full({"name": "Short", "ending": {"rounds": 1}}), "careful"
    game._do(FightStep("charge", Foes(warriors=4)))
    play_rivals(game)
    saving.save(game, slot)
    game = saving.load(slot)
    assert game.question.kind == "fight"
    window = on_the_chart(game, slot).until(lambda: not game.player.style)
    assert isinstance(window.screen, ExpeditionScreen) and saving.load(slot).state == game.state
    assert any('under the rules "Short"' in entry.text for entry in game.state.journal)
