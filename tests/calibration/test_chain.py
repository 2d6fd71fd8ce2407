"""The machinery of the calibration, on stages that fight no battles."""

import operator
import os
import tomllib
from dataclasses import replace

import pytest

from calibration import chain as chains
from calibration.chain import UNKNOWN_ORIGIN, Chain, Options, in_a_new_process
from calibration.stage import Refit, Run, Size, Stage
from calibration.stages import STAGES
from calibration.stamps import read_stamps, stale
from skirmish.files.folders import shipped
from skirmish.rules.files import changed_rules, standard_rules
from skirmish.rules.fitted import rules_digest

RULES, OTHER = standard_rules(), changed_rules({"charge": {"damage": 5}})
FILES = ["a.toml", "b.toml", "c.toml"]
BETTER, SAME = ([1.0] * 12, [0.5, 0.6] * 6), ([1.0] * 12, [0.5, 1.4] * 6)


def test_the_shipped_numbers_are_stamped_for_the_standard_rules():
    folder, files = shipped("profiles", "fitted"), [stage.file for stage in STAGES]
    assert {path.name for path in folder.glob("[!.]*")} == {*files, "stamps.json"}
    problems = stale(folder, files, RULES)
    assert not problems, "\n".join(problems)


class Toy:
    """Each stage's refit is one more than the sum of all the numbers."""

    def __init__(self, folder):
        self.folder, self.ran, self.runs, self.losses, self.stop_at = folder, [], [], {}, None
        for file in FILES:
            (folder / file).write_text("x = 1\n")
        stages = [Stage(file, None, Size(4, 12), Size(40, 120), file == "a.toml") for file in FILES]
        self.chain = Chain(stages, folder, rules_digest(RULES), folder / "cache", self.execute)

    def numbers(self):
        return [tomllib.loads((self.folder / file).read_text())["x"] for file in FILES]

    def execute(self, stage, run):
        if stage.file == self.stop_at:
            raise KeyboardInterrupt
        self.ran.append(stage.file)
        self.runs.append(run)
        return Refit(f"x = {sum(self.numbers()) + 1}\n", *self.losses.get(stage.file, BETTER))

    def run(self, rules=RULES, **options):
        list(replace(self.chain, rules=rules_digest(rules)).run(Options(**options)))
        return read_stamps(self.folder)

    def stale(self, rules=RULES):
        return stale(self.folder, FILES, rules)


@pytest.fixture
def toy(tmp_path):
    return Toy(tmp_path)


def test_each_stage_sees_what_those_before_it_wrote_and_is_stamped(toy):
    assert len(toy.stale()) == 3
    stamps = toy.run(seed=7, full=True, scale=0.5)
    assert toy.ran == FILES and toy.numbers() == [4, 7, 13] and not toy.stale()
    command = "python -m calibration --full --seed 7 --scale 0.5"
    assert stamps["b.toml"]["made"] == {"rules": rules_digest(RULES), "seed": 7, "command": command}
    assert toy.runs[0].size == (20, 60)


def test_only_the_named_files_are_refitted_and_later_ones_go_stale(toy):
    toy.run()
    toy.ran.clear()
    toy.run(seed=2, only=["b.toml"])
    assert toy.ran == ["b.toml"] and [problem.split()[0] for problem in toy.stale()] == ["c.toml"]


def test_battles_are_shared_until_a_file_that_changes_them_is_replaced(toy):
    toy.run()
    assert toy.runs[0].folder != toy.runs[1].folder == toy.runs[2].folder


def test_a_refit_that_is_not_shown_to_be_better_leaves_the_numbers_and_their_origin(toy):
    made = toy.run()["b.toml"]["made"]
    toy.losses["b.toml"] = SAME
    stamp = toy.run(OTHER)["b.toml"]
    assert toy.numbers()[:2] == [25, 7] and not toy.stale(OTHER)
    assert stamp["made"] == made and stamp["checked"]["rules"] == rules_digest(OTHER) != made["rules"]
    assert "not shown to be better" in stamp["checked"]["outcome"] and stamp["checked"]["gain"] == 0.05


def test_a_check_changes_no_number_and_says_what_it_passed_over(toy):
    stamp = toy.run(check=True)["a.toml"]
    assert toy.numbers() == [1, 1, 1] and not toy.stale() and stamp["made"] == UNKNOWN_ORIGIN
    assert "the refit was better" in stamp["checked"]["outcome"] and stamp["checked"]["gain"] == 0.45


@pytest.mark.parametrize(
    ("old", "new", "better"),
    [
        (*BETTER, True),
        (*SAME, False),
        (*BETTER[::-1], False),
        ([1] * 12, [1] * 12, False),
        ([1, 1], [0, 0], False),
        ([1] * 12, [0.2, 1.15] * 6, False),  # luck would gain as much one time in 45
    ],
)
def test_a_gain_must_be_more_than_luck(old, new, better):
    assert Refit("", old, new).is_better is better


def test_a_stopped_run_resumes_and_a_finished_one_does_nothing(toy):
    toy.stop_at = "b.toml"
    with pytest.raises(KeyboardInterrupt):
        toy.run()
    assert len(toy.stale()) == 2
    toy.stop_at = None
    assert toy.run() == toy.run() and toy.ran == FILES and toy.numbers() == [4, 7, 13]


def test_a_stop_between_a_file_and_its_stamp_loses_nothing(toy, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(chains, "write_stamp", lambda *_: 1 / 0)
        toy.run()
    assert toy.run()["a.toml"]["made"]["seed"] == 1 and toy.ran == FILES and toy.numbers() == [4, 7, 13]


def test_other_rules_make_every_stamp_stale_and_the_message_gives_the_command(toy):
    toy.run()
    words = "was last checked under other rules. Run: python -m calibration"
    assert toy.stale(OTHER) == [f"{file} {words}" for file in FILES]
    assert not toy.stale(changed_rules({"name": "Ours", "formula": {"group_shot": 200}}))


def test_an_edited_number_makes_its_stamp_and_later_ones_stale_and_loses_its_origin(toy):
    toy.run()
    (toy.folder / "b.toml").write_text("x = 7.0  # only a comment\n")
    assert not toy.stale()
    (toy.folder / "b.toml").write_text("x = 8\n")
    edited, later = toy.stale()
    assert edited.startswith("b.toml has been edited") and later.startswith("c.toml was checked before")
    toy.losses["b.toml"] = SAME
    assert toy.run()["b.toml"]["made"] == UNKNOWN_ORIGIN and toy.ran == [*FILES, "b.toml", "c.toml"]


def test_battles_that_were_fought_before_a_stop_are_not_fought_again(tmp_path):
    run, played, broken = Run(Size(3, 3), 1, tmp_path, jobs=1), [], [2]

    def play(seed):
        if seed in broken:
            raise KeyboardInterrupt
        played.append(seed)
        return seed * 10

    with pytest.raises(KeyboardInterrupt):
        run.results(play, [(0,), (1,), (2,)])
    broken.clear()
    assert run.results(play, [(2,), (1,), (0,)]) == [20, 10, 0] and played == [0, 1, 2]


def test_no_run_tries_a_refit_on_battles_that_any_run_fits_to(tmp_path):
    runs = [Run(Size(100, 100), seed, tmp_path) for seed in (1, 2, 3)]
    assert len({seed for run in runs for seed in (*run.fit_seeds, *run.trial_seeds)}) == 600


@pytest.mark.thorough
def test_a_stage_runs_in_a_process_of_its_own(tmp_path):
    stage = Stage("a.toml", operator.call, Size(1, 1), Size(1, 1))
    assert in_a_new_process(stage, os.getpid) != os.getpid()
