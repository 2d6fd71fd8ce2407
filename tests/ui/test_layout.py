from itertools import pairwise

import pygame
import pytest
from pygame import Rect

from skirmish.ui.kit.dialogs import fitted_sheet
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.scrolling import Scroller
from skirmish.ui.kit.widgets import Ui


def window(scale=1.0):
    return Box(Ui(pygame.Surface((1280, 720)), scale, (-1, -1)))


def test_strips_are_scaled_and_taken_from_the_box():
    page = window(2)
    assert page.take_top(10, gap=5) == Rect(0, 0, 1280, 20)
    assert page.take_bottom(20) == Rect(0, 680, 1280, 40)
    assert page.take_left(50, gap=1) == Rect(0, 30, 100, 650)
    assert page.take_right(40) == Rect(1200, 30, 80, 650)
    assert page == Rect(102, 30, 1098, 650)


@pytest.mark.parametrize("scale", [0.7, 1, 1.35])
def test_columns_end_flush_with_even_gaps(scale):
    cells = window(scale).columns(7, gap=10)
    assert (cells[0].left, cells[-1].right) == (0, 1280)
    assert {b.left - a.right for a, b in pairwise(cells)} == {round(10 * scale)}


def test_shares_are_weights():
    assert [cell.width for cell in window().columns(1, 3, gap=80)] == [300, 900]
    assert [cell.height for cell in window().rows(2, 1, gap=0)] == [480, 240]


def test_a_grid_takes_only_the_rows_that_are_used():
    page = window()
    cells = [cell for _, cell in zip(range(4), page.grid(2, 30, gap=10), strict=False)]
    assert (cells[3], page.top) == (Rect(645, 40, 635, 30), 80)


def test_a_box_that_pygame_copies_still_knows_the_scale():
    assert window(2).move(5, 0).inflate(0, -20).copy().take_top(10) == Rect(5, 10, 1280, 20)


def test_a_paragraph_takes_its_lines_and_stays_in_its_box():
    page = window().sized(200, 100, at="topleft")
    page.paragraph("")
    page.paragraph("One line.")
    assert page.top == 20
    page.paragraph("word " * 500)
    assert 80 < page.top <= 100


def test_a_card_hugs_its_longest_column_and_is_drawn_once():
    page = window()

    def fill(card):
        left, right = card.columns(2)
        left.row(20, gap=0)
        right.row(50, gap=0).tip("Once")
        card.skip_past(left, right)

    page.card(200, fill, "bottomright", margin=10)
    assert [spot.tip for spot in page.ui.spots] == ["", "Once"]
    assert page.ui.spots[0].rect == Rect(1060, 650, 220, 70)


def test_a_list_leaves_room_for_its_bar_only_when_it_scrolls():
    assert [row.width for row, _ in Scroller().shown(window(), "ab")] == [1280, 1280]
    assert [row.width for row, _ in Scroller().shown(window(), range(99), 30, gap=6)] == [1264] * 20


@pytest.mark.parametrize("scale", [0.83, 1, 1.35])
@pytest.mark.parametrize("count", [1, 5])
def test_a_fitted_sheet_is_as_tall_as_its_content(scale, count):
    ui, left_over = window(scale).ui, []

    def fill(page):
        page.stack(Button(str(number), print) for number in range(count))
        left_over.append(page.height)

    fitted_sheet(ui, "Title", 400, fill)
    sheet, *buttons = ui.spots
    assert left_over[-1] == 0
    assert [button.label for button in buttons] == [str(number) for number in range(count)]
    assert all(sheet.rect.contains(button.rect) for button in buttons)
