import pytest

from skirmish.ui.kit.text_editing import TextEdit, cleaned, line_starts


def test_the_caret_moves_by_letters_and_words_and_stops_at_the_ends():
    edit = TextEdit("Zoe\u0308's  men, on")
    assert edit.stepped(-1).caret == 0
    assert edit.moved_to(2).stepped(1).caret == 4, "an accent goes with its letter"
    stops = [(edit := edit.stepped(1, by_word=True)).caret for _ in range(4)]
    stops += [(edit := edit.stepped(-1, by_word=True)).caret for _ in range(4)]
    assert stops == [6, 11, 15, 15, 13, 8, 0, 0]


def test_a_selection_is_replaced_erased_or_left_by_either_end():
    edit = TextEdit("the old ford").with_word_selected(5)
    assert edit.selected == "old"
    assert edit.inserted("new", 40) == TextEdit("the new ford", 7, 7)
    assert edit.erased(-1) == edit.erased(1) == TextEdit("the  ford", 4, 4)
    assert (edit.stepped(-1).span, edit.stepped(1).span) == ((4, 4), (7, 7))


def test_only_what_is_inserted_is_cut_to_the_limit():
    assert TextEdit("ad", 1, 1).inserted("bcxyz", 4).text == "abcd"
    too_long = TextEdit("abcdef", 6, 6)
    assert (too_long.inserted("gh", 5).text, too_long.erased(-1).text) == ("abcdef", "abcde")


def test_pasted_text_becomes_one_clean_paragraph():
    assert cleaned("\ufeffone\r\n\r\ntwo\tthree\x1b\x00\u202e می\u200cشود\n") == "one two three می\u200cشود"


@pytest.mark.parametrize(
    "text, starts",
    [("", [0]), ("ab cd ef", [0, 6]), ("a bcdefghijklm n", [0, 2, 7, 12]), ("abcde  f", [0, 7])],
)
def test_lines_break_after_spaces_or_within_an_overlong_word(text, starts):
    assert line_starts(text, lambda line: len(line) <= 5) == starts
