"""The expedition's pictures."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from skirmish.draw.colours import INK
from skirmish.draw.plates import SUBJECTS, plate

SMALL = (140, 60)


def difference(one, other):
    """The mean, over every pixel, in levels of 255."""
    return np.abs(pygame.surfarray.array3d(one).astype(int) - pygame.surfarray.array3d(other)).mean()


def test_every_subject_has_a_picture_of_its_own():
    pictures = [plate(subject, SMALL) for subject in SUBJECTS]
    assert {picture.size for picture in pictures} == {SMALL}
    assert min(difference(*pair) for pair in combinations(pictures, 2)) > 10


def test_a_plate_is_kept_and_comes_out_the_same_when_drawn_again():
    kept = plate("victory", SMALL)
    assert plate("victory", SMALL) is kept
    assert difference(kept, plate.__wrapped__("victory", SMALL)) == 0


@pytest.mark.parametrize("subject", ["source", "death", "captivity"])
def test_the_lady_changes_the_explorer_and_leaves_the_scenery(subject):
    assert 0 < difference(plate(subject, SMALL), plate(subject, SMALL, lady=True)) < 1


@pytest.mark.parametrize("size", [(1, 1), (61, 90), (200, 20)])
def test_any_shape_is_filled_to_its_ruled_border(size):
    picture = plate("defeat", size)
    assert picture.size == size
    assert picture.get_at((size[0] - 1, size[1] - 1))[:3] == INK
