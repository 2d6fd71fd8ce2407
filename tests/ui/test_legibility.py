"""What the battle window writes is whole, uncovered and true."""

from itertools import groupby
from types import SimpleNamespace

import pygame
import pytest

from skirmish.battle.actions.surrender import Surrender
from skirmish.draw.colours import GOLD, INK
from skirmish.ui.battle.board import board
from skirmish.ui.battle.board.field_picture import FieldPicture
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.battle.panels import panel
from skirmish.ui.battle.panels.log_page import LogPage
from skirmish.ui.battle.panels.nerve_gauge import draw_gauges
from skirmish.ui.battle.panels.odds_card import format_ap
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.lettering import rendered
from skirmish.ui.kit.widgets import Ui
from tests.staging import Fight, file_of, patch, unit
from tests.ui.test_chores import quiet


@pytest.fixture
def written(monkeypatch):
    """Where each piece of text was last drawn."""
    boxes, text = {}, Ui.text

    def noting(ui, words, *args, **named):
        boxes[words] = text(ui, words, *args, **named)
        return boxes[words]

    monkeypatch.setattr(Ui, "text", noting)
    return boxes


def test_the_log_stays_in_view_below_the_odds(slot, written):
    window, _ = quiet(slot, [unit("hero", (8, 8))], [unit("warrior", *file_of(15, 8, 6))])
    window.click(window.pixel((9, 8))).settle().point(window.pixel((9, 12)))
    line = written[window.screen.animator.story.passages[-1].text]
    before = window.app.surface.subsurface(line).copy()
    assert window.point(window.at("warrior")).frame().screen._board.aimed
    assert window.app.surface.subsurface(line).copy().get_buffer().raw == before.get_buffer().raw


def test_the_caption_leaves_a_name_in_the_corner_uncovered(slot, monkeypatch):
    window, _ = quiet(slot, [unit("hero", (8, 8))], [unit("chief", (3, 20))])
    captions, draw = [], board._draw_caption
    monkeypatch.setattr(board, "_draw_caption", lambda *args: captions.append(draw(*args)) or captions[-1])
    viewport = window.screen.viewport
    viewport.zoom(3)
    viewport.pan(*(viewport.camera.frame[k] + (60, -8)[k] - window.at("chief")[k] for k in (0, 1)))
    window.frame().point(viewport.camera.rect.center)
    name = window.screen.pointing.tags["chief"]
    assert captions[-1].move_to(topleft=viewport.camera.rect.topleft).colliderect(name)
    assert not captions[-1].colliderect(name)


@pytest.mark.parametrize("scale", [1, 1.5])
def test_a_full_line_of_the_log_stops_short_of_its_plus(written, scale):
    ui = Ui(pygame.Surface((320 * scale, 200 * scale)), scale, (0, 0))
    LogPage().draw(Box(ui), [SimpleNamespace(text="i " * 90, style="plain", side=0, dice=["6"])])
    sign = written.pop("+")
    assert sign.left - max(line.right for line in written.values()) >= 8 * scale


def test_watch_keeps_its_place_from_one_unit_to_the_next(slot):
    west = [unit("hero", (8, 8)), unit("levy", (2, 2), (2, 3.2))]
    window, _ = quiet(slot, west, [unit("chief", (15, 8))])
    place = window.press("Hero").control("Watch").rect
    assert window.press("Levy").frame().control("Watch").rect == place
    assert window.press("More…").frame().control("Watch").rect == place


def test_a_long_cost_is_written_in_full(slot, written):
    window, _ = quiet(slot, [unit("lion", (8, 8))], [unit("chief", (16.5, 8))])
    window.click(window.at("chief")).frame()
    orders = window.screen.orders
    cost = max((format_ap(orders.acting.turn.ap - way.ap_left) for way in orders.offer.ways), key=len)
    assert len(cost) == 4 and written[cost].width == rendered(cost, 15, INK).width


@pytest.mark.parametrize(("ap", "pips", "words"), [(2.82, 2, "2.8"), (2.99, 2, "2.9"), (3 - 1e-9, 3, "3")])
def test_no_more_ap_are_shown_than_are_left(written, ap, pips, words):
    ui = Ui(pygame.Surface((320, 22)), 1, (0, 0))
    panel._action_points(Box(ui), Fight([unit("hero", (8, 8))], [unit("chief", (15, 8))])["hero"], ap)
    runs = groupby(ui.surface.get_at((x, 11))[:3] for x in range(320))
    assert [colour for colour, _ in runs].count(GOLD) == pips and f"{words} AP" in written


def test_the_last_sheet_explains_a_raised_breaking_point(slot, written):
    east = [unit("warrior", *file_of(15, 2, 10))]
    window, fight = quiet(slot, [unit("hero", (8, 8))], east)
    fight.do(Surrender())
    window.until(lambda: window.has("Figure by figure"))
    said = " ".join(written)
    assert said.count("Far stronger, so its breaking point rose to") == 1 and "to 8 fighters lost" in said


@pytest.mark.parametrize("y", [6, 15.5, 16, 16.5])
def test_the_last_picture_takes_in_a_leader_at_its_edge(slot, y):
    window, fight = quiet(slot, [unit("hero", (8, y), leader=True)], [unit("chief", (20, 12))])
    picture = FieldPicture(window.screen._art, window.screen.animator, fight.state)
    _, middle = picture._framing((15, 12), 15, 6)
    assert middle - 6 < y - fight["hero"].radius and y + 2 < middle + 6 and abs(middle - 12) < 2


def test_a_line_of_fire_joins_figures_that_see_each_other(slot, monkeypatch):
    east = [unit("warrior", (16, 8), (17, 10), (18, 12))]
    window, _ = quiet(slot, [unit("askari", (8, 8))], east, [patch("hut", 12, 6, 14, 9.4)])
    previews, line = [], TablePen.line

    def noting(pen, colour, places, *args, **named):
        previews.extend([tuple(places)] * (colour == GOLD and len(places) == 2))
        line(pen, colour, places, *args, **named)

    monkeypatch.setattr(TablePen, "line", noting)
    window.press("Shoot").point(window.at("warrior")).frame()
    assert set(previews) == {((8, 8), (18, 12))}
    window.app.settings.speed, animator = "normal", window.screen.animator
    window.click(window.at("warrior")).until(lambda: any(each.kind == "shot" for each in animator.effects))
    assert [(each.at, each.to) for each in animator.effects if each.kind == "shot"] == [((8, 8), (18, 12))]


@pytest.mark.parametrize(
    ("acted", "words"),
    [
        ((), "beaten, barring a rally"),
        (("askari",), "beaten if still so after round 5"),
        (("askari", "hero"), "beaten when the round ends"),
    ],
)
def test_a_side_is_flatly_called_beaten_only_when_it_is_sure(written, acted, words):
    fight = Fight([unit("hero", (8, 4)), unit("askari", *file_of(8, 8, 6))], [unit("chief", (30, 8))])
    fight.set("askari", broken=True, routed=True).state.round = 5
    for name in acted:
        fight.set(name, done=True)
    pygame.font.init()
    draw_gauges(Box(Ui(pygame.Surface((1280, 24)), 1, (0, 0))), fight.battle.view(0), 0, False)
    assert words in written


def test_options_says_that_its_level_is_not_the_one_in_play(slot, written):
    window, _ = quiet(slot, [unit("hero", (8, 8))], [unit("chief", (20, 8))])
    window.press("Menu").press("Options").frame()
    assert "Next opponent" in written
    assert any("already in play keeps its level" in spot.tip for spot in window.app.ui.spots)
