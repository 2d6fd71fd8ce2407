"""The window loses nothing: not to a restart, a second open copy or a name that is spelt alike."""

import json
from dataclasses import replace
from pathlib import Path

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import shipped_forces
from skirmish.bridge.encounter import read_encounter
from skirmish.bridge.printed import printed_seed
from skirmish.expedition import saving
from skirmish.rules.files import changed_rules, standard_rules
from skirmish.rules.house_rules import path_for, save_set
from skirmish.ui import printing
from skirmish.ui.editor.screen import Editor
from skirmish.ui.expedition.orders import CampaignOrders
from skirmish.ui.forces.builder import Builder
from skirmish.ui.matches.match import Match
from skirmish.ui.matches.slots import encounter_slots
from skirmish.ui.menu import Menu
from skirmish.ui.settings import Settings
from tests.files.elsewhere import fight_here, hold_open

TESTS = Path(__file__).parent.parent
RULES = standard_rules()


def copied(name, to):
    to.parent.mkdir(parents=True, exist_ok=True)
    to.write_bytes((TESTS / "kept" / name).read_bytes())
    return to


def quick_pages(monkeypatch):
    """A real page takes seconds to paint. This one shows which table it is of."""
    monkeypatch.setattr("skirmish.reports.setup_sheet.setup_page", lambda made, _: repr(made.terms.layout))


def test_a_printed_fight_keeps_its_table_until_its_outcome_is_in(menu, home, monkeypatch):
    def print_the_fight():
        menu.app.show(Menu(menu.app, RULES))  # all that a restart keeps is on the disk
        menu.frame().press("An expedition's fight").press("To the fight")
        menu.until(lambda: menu.has("With miniatures")).press("With miniatures").press("Print the set-up")
        return menu.press("Close").handed[-1]

    quick_pages(monkeypatch)
    first = print_the_fight()
    sheet = first.read_text("utf-8")
    assert print_the_fight() == first
    menu.press("Enter the losses").press("A draw").press("Record the outcome").press("Leave it as it was")
    assert print_the_fight().read_text("utf-8") != sheet == first.read_text("utf-8")


def test_the_commands_agree_on_a_printed_table(run, tmp_path, monkeypatch):
    quick_pages(monkeypatch)
    fight, seeds = TESTS / "cases" / "faults" / "small-encounter.json", []
    monkeypatch.setattr(
        "skirmish.ui.entry_points.open_encounter", lambda _, __, seed, *more: seeds.append(seed)
    )
    for options in (("--seed", 7), ()):
        assert run("print", "setup", fight, "--out", tmp_path / "a.html", *options).err == ""
    run("encounter", fight)
    run("encounter", fight, "--seed", 8)
    assert seeds == [7, 8] and printed_seed(read_encounter(str(fight)), otherwise=0) == 7


def test_a_printed_page_that_the_user_has_edited_stays(menu):
    printing.reference(menu.app, RULES)
    menu.handed[0].write_text("my notes")
    printing.reference(menu.app, RULES)
    assert menu.handed[0].read_text() == "my notes" and menu.handed[1].stem.endswith("(2)")


def test_two_copies_keep_each_others_options():
    one, other = Settings.load(), Settings.load()
    one.change("speed", "fast")
    one.set_habit("dive", "always")
    other.set_habit("luck", "never")
    other.change("follow", False)
    assert Settings.load() == Settings(speed="fast", follow=False, habits={"dive": "always", "luck": "never"})


def test_damaged_options_are_kept_and_the_sound_ones_still_count(home):
    home.mkdir()
    (home / "settings.json").write_text(damaged := json.dumps({"speed": "warp", "rules": "Club"}))
    Settings.load().change("follow", False)
    assert Settings.load() == Settings(rules="Club", follow=False)
    assert (home / "settings.json.old").read_text() == damaged


def test_one_battle_or_expedition_in_two_copies_is_saved_twice(home):
    slot = copied("battle-1.json", home / "saves" / "a.json")
    one, other = Match.load(slot), Match.load(slot)
    one.set_player(0, "rush")
    other.set_player(0, "random")
    assert [Match.load(match.slot).players[0].level for match in (one, other)] == ["rush", "random"]
    slot = copied("expedition-luck-1.json", home / "expeditions" / "a.json")
    one, other = (CampaignOrders(saving.load(slot), slot, Settings()) for _ in range(2))
    one.give(lambda: one.game.answer("luck"))
    other.save()
    assert [saving.load(orders.slot).player.luck for orders in (one, other)] == [1, 2]


def test_a_finished_battle_stays_if_its_replay_cannot_be_written(home):
    slot = copied("replay-1.json", home / "saves" / "a.json")
    (home / "replays").write_text("in the way")
    Match.load(slot).keep_as_replay()
    assert slot.exists()


def test_a_second_copys_unfinished_fight_is_found_after_the_first_has_ended(home):
    second = copied("battle-1.json", home / "encounters" / "abc (2).json")
    assert encounter_slots("abc") == [second, home / "encounters" / "abc.json"]


def test_a_scenario_that_was_written_by_hand_is_kept_once(menu, home):
    menu.app.show(editor := Editor(menu.app, RULES, menu.app.quit))
    editor.save()
    menu.frame().key("return")
    (path,) = home.glob("scenarios/*")
    path.write_text(mine := f"# my notes\n{path.read_text('utf-8')}", "utf-8")
    editor.open(path)
    for told in (True, False):
        with editor.draft.change() as document:
            document["about"] = f"Changed: {told}"
        editor.save()
        assert menu.frame().key("return").has("Go on") == told
    assert [old.read_text("utf-8") for old in home.glob("scenarios/*.old*")] == [mine]


def test_a_force_that_another_copy_has_saved_is_kept(menu, home):
    draft = ForceDraft.load(shipped_forces()["mirror"], RULES)
    one, other = (Builder(menu.app, RULES, menu.app.quit, replace(draft, budget=n)) for n in (300, 400))
    for builder, budget in ((one, 300), (other, 400), (one, 500)):
        builder.draft = replace(builder.draft, budget=budget)
        builder.save()
        if menu.frame().key("return").has("Replace it"):
            menu.press("Replace it")
    assert [ForceDraft.load(path, RULES).budget for path in sorted(home.glob("forces/*"))] == [500, 300, 400]


def test_house_rules_replace_only_the_set_that_was_opened():
    def paced(pace):
        return changed_rules({"charge": {"pace": pace}})

    kept = []
    opened = save_set(paced(0.6), "Club rules", None, kept.append)
    save_set(paced(0.7), "Club rules", opened, kept.append)
    assert not kept
    save_set(paced(0.8), "Club rules", opened, kept.append)
    assert "0.7" in kept[0].read_text("utf-8") and path_for("club-RULES") == path_for("Club rules")


def test_the_lab_says_which_file_to_close(menu, monkeypatch):
    from skirmish.lab.inputs.listing import shipped_lists
    from skirmish.lab.running.battle_runner import Settings as LabSettings
    from skirmish.ui.kit import dialogs
    from skirmish.ui.lab.screen import LabScreen

    told, tell = [], dialogs.tell
    monkeypatch.setattr(dialogs, "tell", lambda app, *words: told.append(words[1]) or tell(app, *words))
    monkeypatch.setattr(
        "skirmish.ui.lab.screen.Settings", lambda rules, minutes: LabSettings(rules, "rush", games=2)
    )
    fight_here(monkeypatch)
    hold_open(monkeypatch, "prices.toml")
    menu.app.show(lab := LabScreen(menu.app, RULES, menu.app.quit, print))
    lab.open(shipped_lists()["expedition"])
    menu.frame().press("Run").until(lambda: lab.finished).press("Close")
    assert "prices.toml: cannot be written" in told[0] and menu.has("Open the report")
