"""The command that writes the manual's figures, and whether they are up to date."""

import pytest

from benchmarks import manual, pages
from benchmarks.estimates import Aim, Estimate, change, mean, ratio, share
from benchmarks.section import Report, Run, Skipped
from skirmish.rules.files import changed_rules, standard_rules


def stale(page, rules):
    stamp = pages.rules_stamp(rules)
    return [
        name for name, text in pages.blocks(page).items() if name not in manual.TIMED and stamp not in text
    ]


def test_every_figure_was_measured_under_the_standard_rules():
    names = stale(pages.PAGE, standard_rules())
    assert not names, f"Run: {manual.COMMAND} --only {' '.join(names)}"


def test_every_marker_names_a_section_and_has_been_filled():
    page, readme = pages.blocks(pages.PAGE), pages.blocks(pages.README)
    assert readme and readme.keys() <= page.keys() <= {*manual.OF_THE_RULES, *manual.TIMED}
    assert all(page.values()) and all(readme.values())


def test_no_figure_is_marked_as_out_of_date():
    docs = [pages.README, *pages.PAGE.parent.glob("*.md")]
    assert [page.name for page in docs if "†" in page.read_text("utf-8")] == []


@pytest.fixture
def docs(tmp_path):
    page, readme = tmp_path / "page.md", tmp_path / "readme.md"
    page.write_text("A\n<!-- a -->old<!-- end -->\nB\n<!-- b -->old<!-- end -->\nC\n", "utf-8")
    readme.write_text("It is <!-- b -->old<!-- end -->.\n", "utf-8")
    return page, readme


@pytest.mark.parametrize(("error", "failed"), [(Skipped("No display."), []), (KeyError("cover"), ["a"])])
def test_a_section_is_written_and_stamped_although_another_is_not(docs, tmp_path, monkeypatch, error, failed):
    def broken(run):
        raise error

    monkeypatch.setitem(manual.OF_THE_RULES, "a", broken)
    monkeypatch.setitem(manual.OF_THE_RULES, "b", lambda run: Report(r"5 \1", f"{run.size(40)} battles", "5"))
    assert manual.measure(["a", "b"], Run(tmp_path, seed=7, scale=0.5), docs) == failed
    text = docs[0].read_text("utf-8")
    assert text.startswith("A\n<!-- a -->old<!-- end -->\nB\n<!-- b -->\n\n5 \\1\n") and text.endswith(
        "\nC\n"
    )
    assert "20 battles, seed 7, rules " in text
    assert docs[1].read_text("utf-8") == "It is <!-- b -->5<!-- end -->.\n"
    assert stale(docs[0], standard_rules()) == ["a"]
    assert stale(docs[0], changed_rules({"shooting": {"soft_cover": 7}})) == ["a", "b"]


@pytest.mark.parametrize(
    ("found", "shown"),
    [
        (share([0, 1] * 50), "50% ± 10"),
        (ratio([(0, 1)] * 100), "0% ± 4"),
        (ratio([(0, 5)] * 100), "0% ± 4"),
        (ratio([(0, 10), (10, 10)] * 50 + [(0, 0)]), "50% ± 10"),  # by battle, not by figure
        (ratio([(0, 0)] * 9), "no case"),
        (mean([4, 6] * 8, ".1f"), "5.0 ± 0.6"),
        (change([1, 1] * 50, [0, 1] * 50), "−50% ± 10"),
        (change([0, 1] * 50, [0, 1] * 50), "+0% ± 4"),
    ],
)
def test_a_margin_comes_from_the_sample(found, shown):
    assert str(found) == shown


def test_an_aim_is_surely_met_or_missed_only_if_the_whole_interval_agrees():
    found = (Estimate(x, x - 0.05, x + 0.05) for x in (0.3, 0.36, 0.39, 0.41, 0.44, 0.5, 0.59, 0.7))
    verdicts = "**missed**, **probably missed**, unclear, unclear, probably met, met, unclear, **missed**"
    assert ", ".join(map(Aim(0.4, 0.6).verdict, found)) == verdicts
    assert Aim(0.4).verdict(share([])) == "unclear"
    assert [Aim(most=0).judge(share([0] * 99 + [x])) for x in (0, 1)] == ["none: met", "none: **missed**"]


def test_a_busy_computer_writes_no_timing(docs, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(manual.TIMED, "a", None)
    monkeypatch.setattr(manual.psutil, "cpu_percent", lambda interval: 50)
    assert manual.measure(["a"], Run(tmp_path), docs) == [] and pages.blocks(docs[0])["a"] == "old"
    assert "Other programs are using the processor" in capsys.readouterr().out


@pytest.mark.thorough
def test_the_sections_that_share_battles_still_run(tmp_path):
    names = ["battles", "scenarios", "mechanics", "encounters", "conduct", "winning"]
    assert manual.measure(names, Run(tmp_path, scale=0.001, jobs=1), None) == []
