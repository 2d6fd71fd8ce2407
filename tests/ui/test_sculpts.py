"""The miniatures, and the renderer that draws them."""

import math
from itertools import combinations
from typing import get_args

import numpy as np
import pygame
import pytest

from skirmish.army.looks import DRESSES, FIGURE_LOOKS, HEADGEAR, WEAPON_LOOKS, Paint
from skirmish.draw.camera import OVERHEAD, TILTED
from skirmish.draw.figures.looks import Look, Pose
from skirmish.draw.figures.miniatures import Base, Figure, sprite_of
from skirmish.draw.figures.portraits import portrait
from skirmish.draw.figures.sculpts import figure_sculpt
from skirmish.draw.figures.sprite_cache import SpriteCache
from skirmish.draw.solids import parts
from skirmish.draw.solids.rendering import SUN, render

GREY, RED = parts.Material((150, 150, 150)), parts.Material((220, 0, 0))
ASKARI = Look("askari", "musket")


def picture(subject, scale=24):
    body = sprite_of(subject, scale, TILTED).body.picture
    return body.size, pygame.image.tobytes(body, "RGBA")


@pytest.mark.parametrize(
    ("part", "area", "top"),
    [
        (parts.ball(GREY, (0, 0, 1), 1.0), math.pi, 2),
        (parts.box(GREY, (0, 0, 1), (1, 0.5, 1), 0.6), 2, 2),
        (parts.cone(GREY, (0, 0, 0), (0, 0, 3), 1, 0.5), math.pi, 3),
        (parts.cone(GREY, (-1, 0, 1), (1, 0, 1), 0.5, 0.25), 1.5, 1.5),
        (parts.face(GREY, (0, 0, 1), (2, 0, 1), (0, 1, 1))[0], 1, 1),
    ],
)
def test_each_solid_has_its_true_area_and_height_from_above(part, area, top):
    seen = render(parts.sculpt_of([part]), 40, OVERHEAD)
    assert seen.pixels[..., 3].sum() / 255 / 40**2 == pytest.approx(area, rel=0.02)
    assert seen.heights.max() == pytest.approx(top, abs=0.02)


@pytest.mark.parametrize("order", [1, -1])
def test_the_nearer_solid_hides_the_further(order):
    near, far = parts.ball(RED, (0, TILTED.slant[1], 2), 0.5), parts.ball(GREY, (0, 0, 1), 0.5)
    seen = render(parts.sculpt_of([near, far][::order]), 20, TILTED)
    blue, _, red, _ = seen.pixels[round(-TILTED.height * 20) - seen.top, -seen.left].tolist()
    assert red > 4 * blue


@pytest.mark.parametrize("tilt", [OVERHEAD, TILTED])
def test_a_shadow_falls_on_the_same_ground_in_both_views(tilt):
    seen = render(parts.sculpt_of([parts.ball(GREY, (0, 0, 2), 0.4)]), 30, tilt)
    row, column = np.argwhere(seen.shadow > 128).mean(axis=0) + 0.5
    middle = (column + seen.left) / 30, -(row + seen.top) / 30 / tilt.depth
    assert middle == pytest.approx((-2 * SUN[0], -2 * SUN[1]), abs=0.05)


@pytest.mark.parametrize("name", FIGURE_LOOKS)
def test_every_look_can_take_every_pose(name):
    weapon = WEAPON_LOOKS[FIGURE_LOOKS.index(name) % len(WEAPON_LOOKS)]
    for pose in get_args(Pose):
        sculpt = figure_sculpt(Look(name, weapon), pose, 1)
        assert len(sculpt) > 2 and np.isfinite(sculpt).all() and abs(sculpt[:, 3:12:4]).max() < 3.5


@pytest.mark.parametrize("weapon", ["", *WEAPON_LOOKS])
@pytest.mark.parametrize("mounted", [False, True])
def test_every_weapon_can_be_held_in_every_pose(weapon, mounted):
    for pose in get_args(Pose):
        assert np.isfinite(
            figure_sculpt(Look("warrior", weapon, mounted=mounted, loaded=True), pose, 2)
        ).all()


def test_poses_facings_and_the_figures_of_a_group_all_differ():
    figures = [Figure(ASKARI, 0, pose) for pose in get_args(Pose)]
    figures += [Figure(ASKARI, 4), Figure(ASKARI, variant=1), Figure(ASKARI, variant=2)]
    assert len({picture(figure) for figure in figures}) == len(figures)


def test_one_who_lies_down_is_low():
    def top(pose):
        return render(figure_sculpt(ASKARI, pose, 0), 20, OVERHEAD).heights.max()

    assert max(top("prone"), top("fallen")) < 0.8 < top("captive") < top("crouching") < top("standing")


def test_the_sides_bases_differ_in_shape():
    def filled(side):
        body = sprite_of(Base(side), 30, OVERHEAD).body.picture
        return pygame.mask.from_surface(body).count() / body.get_bounding_rect(128).width ** 2

    assert filled(0) < 0.83 and filled(1) > 0.95


def test_every_choice_of_paint_shows():
    paints = [Paint(dress=name) for name in DRESSES] + [
        Paint(dress="robe", headgear=name) for name in HEADGEAR
    ]
    paints += [Paint(**{part: "purple"}) for part in ("coat", "trim", "hat", "shield")]
    pictures = [picture(Figure(Look("warrior", "spear", paint=paint), 13), 40) for paint in paints]
    same = [
        (a.chosen, b.chosen)
        for (a, x), (b, y) in combinations(zip(paints, pictures, strict=True), 2)
        if x == y
    ]
    assert same == [({"dress": "robe"}, {"dress": "robe", "headgear": "feather"})]  # a warrior's own


def test_a_character_takes_the_colours_and_keeps_its_dress():
    def chief(**paint):
        return picture(Figure(Look("chief", "axe", True, paint=Paint(**paint))))

    assert chief(dress="tunic", headgear="fez") == chief() != chief(coat="green")


def test_a_name_gives_a_face_that_stays():
    def face(name):
        return pygame.image.tobytes(
            portrait.__wrapped__(Look("sergeant", character=True), 0, name, 48), "RGB"
        )

    assert face("Juma") == face("Juma") != face("Bakari")


def test_a_sprite_has_a_stand_in_until_it_is_ready():
    cache, turned = SpriteCache(), Figure(ASKARI, 5)

    def frame(figure):
        cache.begin(20, TILTED)
        sprite = cache.get(figure, "one")
        cache.end()
        return sprite

    first = frame(Figure(ASKARI))
    assert cache.sharp and frame(turned) is first and not cache.sharp
    for job in cache._jobs.values():
        job.result()
    assert pygame.image.tobytes(frame(turned).body.picture, "RGBA") == picture(turned, 20)[1] and cache.sharp
