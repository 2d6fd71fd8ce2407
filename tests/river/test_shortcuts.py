import pytest

from skirmish.dice.streams import Stream
from skirmish.river.laying import LAYOUTS, begin, lay_valley
from skirmish.river.shortcuts import Shortcuts
from skirmish.river.windows import fullest, windows


def decisions(layout):
    valley, chance = begin(layout, 1, land=4), Stream(1)
    while valley.decision:
        yield valley.decision
        valley.apply(chance.choice(valley.decision.choices))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_shortcut_answers_only_what_it_names(layout):
    for decision in decisions(layout):
        forced, claim = len(decision.choices) == 1, decision.question == "claim"
        one_square = decision.question == "lay" and len({laid.cell for laid in decision.choices}) == 1
        for shortcuts, after_a_shortcut, answers in (
            (Shortcuts(False, True, True), True, False),
            (Shortcuts(True), True, forced),
            (Shortcuts(True, turning=True), True, forced or one_square),
            (Shortcuts(True, passing=True), True, forced or claim),
            (Shortcuts(True, passing=True), False, forced),
        ):
            answer = shortcuts.answer(decision, Stream(1), after_a_shortcut)
            assert answer in (["pass"] if claim else decision.choices) if answers else answer is None


def test_the_fullest_window_needs_three_river_tiles_and_has_no_better():
    laid = lay_valley("single", 1, land=4).laid
    assert fullest(laid[:2], 4) is None
    assert len(fullest(laid, 4).tiles) == max(len(window.tiles) for window in windows(laid, 4, 4))
