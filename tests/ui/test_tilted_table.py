"""The table as its player sees it: picking, what is kept in view, and the camera."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pygame
import pytest
import shapely

from skirmish.battle.actions.choose_first import ChooseFirst
from skirmish.battle.actions.surrender import Surrender
from skirmish.draw.camera import OVERHEAD, TILTED, Camera
from skirmish.draw.figures.looks import Look
from skirmish.draw.figures.miniatures import Figure, sprite_of
from skirmish.draw.terrain.clearings import Clearing
from skirmish.draw.terrain.relief import LEVEL, relief_of
from skirmish.draw.terrain.table_art import TableArt
from skirmish.table.layout import Layout
from skirmish.ui.battle.board.posing import posed
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.matches import launching
from skirmish.ui.matches.match import Match
from tests.battle.twins import twins
from tests.staging import Fight, file_of, patch, scenario, unit
from tests.ui.test_chores import quiet
from tests.ui.test_terrain_art import box
from tests.ui.window import Window

HILLS = Layout(20, 12, (box("hill", 3, 3, 9, 8), box("hill", 12, 4, 16, 7, level=3)))


def camera_on(layout, tilt=TILTED):
    return Camera((0, 0, 480, 360), layout.centre, 22, tilt, relief_of(layout) if tilt.height else None)


@pytest.mark.parametrize("tilt", [OVERHEAD, TILTED])
def test_a_place_is_picked_where_it_is_drawn_even_behind_a_high_hill(tilt):
    camera, rng = camera_on(HILLS, tilt), Random(1)
    places = [(rng.uniform(-1, 21), rng.uniform(-1, 13)) for _ in range(500)]
    assert max(math.dist(camera.place(camera.pixel(at)), at) for at in places) < 1e-6
    assert camera.pixels(places) == pytest.approx(np.array([camera.pixel(at) for at in places]))


def test_a_hill_is_flat_up_to_its_contour():
    relief = relief_of(HILLS)
    heights = [relief.height_at(at) for at in ((3.1, 5), (6, 7.9), (14, 4.1), (0.5, 11))]
    assert heights == pytest.approx([LEVEL, LEVEL, 3 * LEVEL, 0], abs=0.03)


def test_lines_and_shading_follow_the_ground():
    camera, surface = camera_on(HILLS), pygame.Surface((480, 360))
    pen = TablePen(surface, camera, 1)
    pen.wash((0, 0, 255), 255, shapely.box(0, 5, 20, 6))
    pen.line((255, 0, 0), [(0, 5.5), (20, 5.5)], 3)
    for x in (1, 6, 14):
        below, inside, on = (
            surface.get_at([int(at) for at in camera.pixel((x, y))]) for y in (4.8, 5.15, 5.5)
        )
        assert (below.b, inside.b, on.r) == (0, 255, 255)


def test_tiles_join_into_the_same_picture_as_one_painted_whole():
    layout = replace(HILLS, pieces=(*HILLS.pieces, box("hut", 9, 1, 13, 3), box("jungle", 8, 8, 15, 12)))
    camera, art = camera_on(layout), TableArt(layout)
    tiled, whole = pygame.Surface((480, 360)), pygame.Surface((480, 360))
    art.paint_view(whole, camera)
    while not art.draw(tiled, camera):
        tiled.fill("black")
        pygame.time.wait(5)
    gaps = abs(pygame.surfarray.array3d(tiled).astype(int) - pygame.surfarray.array3d(whole)).max(axis=2)
    assert (gaps > 40).mean() < 0.002


@pytest.mark.parametrize(("y", "fades"), [(6.6, True), (2.4, False)])
def test_a_roof_fades_only_for_a_figure_behind_it(y, fades):
    layout = Layout(20, 12, (box("hut", 8, 3, 12, 6),))
    camera, plain, cleared = camera_on(layout), pygame.Surface((480, 360)), pygame.Surface((480, 360))
    TableArt(layout).paint_view(plain, camera)
    TableArt(layout).paint_view(cleared, camera, [Clearing.about(camera, (10, y), 0.5)])
    chest = [round(at) for at in camera.pixel((10, y), 0.6)]
    assert (plain.get_at(chest) != cleared.get_at(chest)) == fades


@pytest.mark.parametrize("tilted", [True, False])
def test_a_move_onto_a_hill_ends_where_it_was_clicked(slot, tilted):
    fight = Fight([unit("hero", (8, 8))], [unit("chief", (40, 8))], [patch("hill", 10, 4, 16, 12)], seed=1)
    window = Window.on(fight.battle, slot, tilted=tilted)
    window.click(window.pixel((11, 9))).settle()
    assert fight["hero"].places[0] == pytest.approx((11, 9), abs=0.06)


def test_a_figure_is_picked_by_its_body_and_the_nearer_one_wins(slot):
    window, _ = quiet(slot, [unit("hero", (8, 8)), unit("guard", (8, 9.05))], [unit("chief", (20, 8))])
    camera, units = window.screen.viewport.camera, window.screen.orders.view.units

    def picked(place, up):
        return window.point(camera.pixel(place, up)).screen.pointing.figure_under(units)

    assert picked((8, 9.05), 0) == picked((8, 8), 1) == ("hero", 0)
    assert picked((8, 9.05), 1.5) == ("guard", 0) and picked((8, 9.05), 3) is None


def test_keys_turn_the_table_and_hide_the_names(slot):
    window, _ = quiet(slot, [unit("hero", (8, 8))], [unit("chief", (20, 8))])
    assert window.screen.viewport.camera.tilt == TILTED and window.screen.pointing.tags
    window.key("f5").key("f4")
    assert window.screen.viewport.camera.tilt == OVERHEAD and not window.screen.pointing.tags


def test_no_name_covers_a_figure_in_a_crowd(slot):
    west = [unit("askari", *file_of(8 + 1.1 * k, 5, 8), id=f"a{k}") for k in range(3)]
    east = [unit("warrior", *file_of(11.3 + 1.1 * k, 5, 8), id=f"w{k}") for k in range(3)]
    pointing = Window.on(Fight(west, east, seed=1).battle, slot).screen.pointing
    figures = [each.box for each in pointing.standing]
    assert len(pointing.tags) == 6 and all(tag.collidelist(figures) < 0 for tag in pointing.tags.values())


@pytest.mark.parametrize(
    ("state", "pose"),
    [
        ({}, "standing"),
        ({"prone": True}, "prone"),
        ({"broken": True}, "running"),
        ({"holding": "rifle"}, "aiming"),
    ],
)
def test_a_pose_shows_the_state(slot, state, pose):
    window, fight = quiet(slot, [unit("hero", (8, 8))], [unit("chief", (20, 8))])
    [figure] = posed(fight.state, window.screen.animator, fight["hero"].but(**state))
    assert figure.subject.pose == pose and figure.foe is None


def test_figures_in_a_melee_face_those_whom_they_fight(slot):
    window, fight = quiet(slot, [unit("hero", (8, 8))], [unit("warrior", (9, 8), (7, 8), (10.1, 8))])
    figures = list(posed(fight.state, window.screen.animator, fight["warrior"]))
    assert [(each.subject.pose, each.subject.facing, each.foe) for each in figures] == [
        ("striking", 8, (8, 8)),
        ("striking", 0, (8, 8)),
        ("striking", 8, None),
    ]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_table_has_two_thirds_of_the_window_and_no_question_covers_it(slot, size):
    battle = scenario([unit("hero", (8, 8))], [unit("levy", (30, 8))]).begin(1)
    window = Window.on(battle, slot, ("human", "human"), size).frame()
    table = window.screen.viewport.camera.rect
    assert table.width * table.height >= size[0] * size[1] * 2 / 3
    assert window.control("We go first").rect.left > table.right


def test_a_man_is_40_pixels_tall_in_a_fight_however_far_off_the_rest_are(slot):
    west, table = [unit("hero", (40, 40)), unit("guard", (2, 2))], {"width": 96, "depth": 96}
    fight = Fight(west, [unit("levy", (50, 44)), unit("chief", (94, 94))], seed=1, table=table)
    window = Window.on(fight.battle, slot, size=(1920, 1080), follow=True)
    camera = window.frame().until(lambda: not window.screen.viewport.gliding).screen.viewport.camera
    bareheaded = sprite_of(Figure(Look("villager"), variant=1), camera.scale, camera.tilt)
    assert bareheaded.body.picture.get_bounding_rect(128).height >= 40
    assert all(camera.rect.collidepoint(window.at(name)) for name in ("hero", "levy"))


def test_the_camera_stays_put_for_a_new_round_and_glides_when_it_must_move(slot):
    fight = Fight([unit("hero", (20, 20))], [unit("levy", (34, 24))], seed=1)
    window = Window.on(fight.battle, slot, ("human", "human"), follow=True, habits={"first": "always"})
    viewport = window.settle().screen.viewport
    before = viewport.camera
    window.key("w").settle().press("To the table").settle().key("w").settle()
    assert window.battle.state.round == 2 and viewport.camera == before
    viewport.bring_into_view((2, 2))
    viewport.update(1 / 60)
    assert 0 < math.dist(viewport.camera.centre, before.centre) < 3


def test_a_long_briefing_ends_at_a_sentence_and_offers_the_rest(slot):
    side = {"briefing": " ".join(f"Order number {k} is to hold the ford." for k in range(20))}
    battle = scenario([unit("hero")], [unit("levy", (30, 8))], west_side=side).begin(1)
    window = Window.on(battle, slot)
    window.screen.orders.selected = None
    assert window.frame().press("The whole briefing").has("To the table")


@pytest.mark.parametrize("outcome_stands", [False, True])
def test_a_battle_can_be_fought_again_unless_its_outcome_must_stand(menu, slot, outcome_stands):
    match = Match.seating(twins()[0].begin(3), ("human", "rush"), slot)
    launching.launch(menu.app, lambda: match, menu.app.quit, (lambda _: "") if outcome_stands else None)
    menu.into_battle()
    match.seat(0).submit(ChooseFirst(0))
    match.seat(0).submit(Surrender())
    assert menu.until(lambda: menu.has("Look at the table")).has("Fight again") != outcome_stands
    if not outcome_stands:
        menu.press("Fight again").until(lambda: isinstance(menu.screen, BattleScreen))
        again = menu.screen.host
        assert again.battle.opening == match.battle.opening and again.battle.seed != match.battle.seed
        assert not again.battle.result and [again.is_human(side) for side in (0, 1)] == [True, False]


def test_a_figure_steps_behind_itself_only_once_it_has_begun_to_act(slot):
    window, fight = quiet(slot, [unit("hero", (8, 8)), unit("guard", (2, 2))], [unit("chief", (20, 8))])
    assert window.click(window.pixel((8, 9))).click(window.pixel((8, 9.5))).screen.orders.selected == "hero"
    assert fight["hero"].places[0] == (8, 8)
    window.click(window.pixel((10, 8))).settle().click(window.pixel((10, 9.5))).settle()
    assert fight["hero"].places[0] == pytest.approx((10, 9.5), abs=0.06)


@pytest.mark.parametrize("tilted", [True, False])
def test_one_figure_is_dragged_by_its_body_on_a_table_with_hills(slot, tilted):
    west, hill = [unit("askari", (8, 8), (9.2, 8), (10.4, 8))], patch("hill", 11, 4, 16, 12)
    fight = Fight(west, [unit("chief", (40, 8))], [hill], seed=1)
    window = Window.on(fight.battle, slot, tilted=tilted).key("a").frame()
    chest = window.screen.viewport.camera.pixel((10.4, 8), 0.8)
    window.drag(chest, window.screen.viewport.camera.pixel((11.5, 8), 0.8)).frame().key("return").settle()
    assert np.array(fight["askari"].places) == pytest.approx(
        np.array([(8, 8), (9.2, 8), (11.5, 8)]), abs=0.06
    )


@pytest.mark.parametrize("line", [[], [(5, 5)], [(5, 5), (5, 5)], [(5, 5), (5, 5), (5, 5 + 1e-13)]])
def test_a_line_with_no_length_is_at_most_a_dot(line):
    surface = pygame.Surface((480, 360), pygame.SRCALPHA)
    TablePen(surface, camera_on(HILLS), 1).line((255, 0, 0), line, dash=3)
    assert surface.get_bounding_rect().width < 5


def test_a_unit_that_is_chosen_comes_into_view_at_the_players_own_zoom(slot):
    fight = Fight([unit("hero", (8, 8)), unit("guard", (40, 40))], [unit("chief", (20, 8))], seed=1)
    window = Window.on(fight.battle, slot, follow=True).settle()
    viewport = window.screen.viewport
    viewport.zoom(4, window.at("hero"))
    scale = viewport.camera.scale
    window.frame().press("Guard").frame().until(lambda: not viewport.gliding)
    assert viewport.shows([(40, 40)]) and viewport.camera.scale == scale


def test_a_wall_lies_over_the_base_of_one_behind_it_and_not_of_one_before_it():
    layout = Layout(20, 12, (box("building", 6, 3, 14, 9, doors=((7.5, 3),)),))
    camera, art, base = camera_on(layout), TableArt(layout), pygame.Surface((20, 14), pygame.SRCALPHA)
    base.fill("blue")
    while not art.draw(pygame.Surface((480, 360)), camera):
        pygame.time.wait(5)

    def veiled(place):
        blit = base, base.get_rect(center=camera.pixel(place)).topleft
        return bool(art.veils(camera, Clearing.about(camera, place, 0.5), blit, 0.5))

    assert veiled((11, 3.7)) and not veiled((11, 2.3))
