from dataclasses import replace

import numpy as np
import pygame
import pytest

from skirmish.draw.camera import TILTED, Camera
from skirmish.draw.fire import draw_fire
from skirmish.draw.terrain.hills import Hills, level_marks
from skirmish.draw.terrain.planting import plant
from skirmish.draw.terrain.table_art import TableArt
from skirmish.rules.files import standard_rules
from skirmish.table.buildings import buildings_of
from skirmish.table.layout import REGIONS, Layout, Piece
from skirmish.table.table import table_for
from tests.staging import patch, scenario, unit
from tests.ui.window import Window

SCALE = 16


def box(kind, x0, y0, x1, y1, **more):
    return Piece(kind, ((x0, y0), (x1, y0), (x1, y1), (x0, y1)), **more)


def painted(*pieces, region="veldt"):
    """Grey levels, indexed east and north."""
    picture = TableArt(Layout(20, 12, pieces, region)).picture(SCALE)
    return pygame.surfarray.array3d(picture).mean(axis=2)[:, ::-1]


def part(greys, x0, y0, x1, y1):
    return greys[round(x0 * SCALE) : round(x1 * SCALE), round(y0 * SCALE) : round(y1 * SCALE)]


STEPS = tuple(box("hill", 5 * level, 0, 20, 12, level=level) for level in (1, 2, 3))
HOUSE = box("building", 6, 3, 14, 9, doors=((10, 3),))


@pytest.mark.parametrize("region", REGIONS)
def test_higher_ground_is_lighter_and_its_contour_is_dark(region):
    hilly = painted(*STEPS, region=region)
    gain = hilly / painted(region=region)
    tops = [np.median(part(gain, x + 1.5, 4, x + 3.5, 10)) for x in (0, 5, 10, 15)]
    assert min(np.diff(tops)) > 0.04
    for x in (5, 10, 15):
        across = part(hilly, x - 0.5, 4, x + 0.5, 10).mean(axis=1)
        assert across.argmin() in (7, 8) and across.min() < 0.7 * np.median(across)


def test_split_pieces_are_painted_as_one():
    hills = box("hill", 2, 1, 9, 11), box("hill", 8, 1, 18, 11)
    rooms = box("building", 6, 3, 12, 9, doors=((10, 3),)), box("building", 12, 3, 14, 9)
    whole, split = painted(box("hill", 2, 1, 18, 11), HOUSE), painted(*hills, *rooms)
    for seam in ((7.5, 9.8, 9.5, 10.8), (11.5, 4, 12.5, 8)):
        assert abs(part(whole - split, *seam)).mean() < 3


def test_each_terrace_is_marked_with_its_own_level():
    layout = Layout(20, 12, (*STEPS, box("building", 5.5, 0, 9, 5, doors=((7, 5),))))
    table, marks = table_for(layout, standard_rules()), list(level_marks(layout))
    assert {level for _, level in marks} == {1, 2, 3}
    assert all(table.level_at(at) == level and table.building_at(at) is None for at, level in marks)


def test_nothing_grows_or_is_painted_on_a_floor():
    over = box("jungle", 0, 0, 20, 12), box("trail", 0, 5, 20, 7), box("ruins", 11, 2, 16, 8)
    assert not part(painted(HOUSE, *over[:2]) - painted(HOUSE), 9, 5.5, 13, 8).any()
    layout = Layout(20, 12, (HOUSE, *over))
    assert not [p for p in plant(layout, Hills(layout).banks()) if 6 < p.x < 14 and 3 < p.y < 9]


def test_a_door_is_a_gap_in_the_wall_and_a_building_may_lack_one():
    def through_the_doorway(house):
        picture = pygame.Surface((20 * SCALE, 12 * SCALE))
        camera = Camera((0, 0, *picture.size), (10, 6), SCALE, TILTED)
        TableArt(Layout(20, 12, (house,))).paint_view(picture, camera)
        return sum(picture.get_at([round(at) for at in camera.pixel((10.2, 3), 0.15)])[:3]) / 3

    assert through_the_doorway(HOUSE) > through_the_doorway(replace(HOUSE, doors=())) + 25


def test_a_courtyard_is_left_open():
    sides = ((4, 1, 16, 3), (4, 9, 16, 11), (4, 1, 6, 11), (14, 1, 16, 11))
    ring = painted(*(box("building", *side, look="mission") for side in sides), region="jungle")
    assert part(ring, 8, 5, 12, 7).mean() < 140 < part(ring, 7, 1.4, 13, 2.4).mean()


def test_a_blaze_has_far_more_flame_than_a_new_fire_and_leaves_the_door_in_view():
    def flames(ablaze):
        surface = pygame.Surface((20 * SCALE, 12 * SCALE))
        draw_fire(surface, Camera((0, 0, *surface.size), (10, 6), SCALE), *buildings_of([HOUSE]), ablaze, 0)
        red, _, blue = pygame.surfarray.array3d(surface).astype(int).transpose(2, 0, 1)
        return (red - blue > 180)[:, ::-1]

    assert flames(True).sum() > 4 * flames(False).sum() > 0
    assert not part(flames(True), 9.6, 2.5, 10.4, 3.5).any()


@pytest.mark.parametrize("lit, ablaze", [(1, False), (-1, True)])
def test_the_board_shows_a_fire(slot, monkeypatch, lit, ablaze):
    drawn, house = [], patch("building", 20, 6, 26, 10) | {"doors": [[20, 8]]}
    monkeypatch.setattr("skirmish.ui.battle.board.fires.draw_fire", lambda *given: drawn.append(given[2:4]))
    window = Window.on(scenario([unit("hero", (8, 8))], [unit("levy", (40, 8))], [house]).begin(1), slot)
    units = window.settle().screen.animator.scene.units
    assert not drawn
    units["hero"] = units["hero"].but(fires=((0, lit),))
    window.frame()
    assert drawn[-1] == (window.battle.state.table.buildings[0], ablaze)
