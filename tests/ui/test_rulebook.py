from pathlib import Path

import pytest

from skirmish.reports.rulebook import as_markdown, chapters_of, passages_of, rule_for
from skirmish.rules.files import changed_rules, shipped_set, standard_rules
from skirmish.ui.battle.screen import BattleScreen
from tests.staging import patch, scenario, unit
from tests.ui.window import Window


def test_the_manuals_page_is_the_rulebook_under_the_standard_rules():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    assert page.read_text(encoding="utf-8") == as_markdown(standard_rules()), "see docs/architecture.md"


def test_it_has_the_numbers_in_force_and_puts_changed_switches_first():
    changes = {
        "name": "*Club* | <b>\n# night",
        "shooting": {"hard_cover": 4},
        "round": {"initiative": "order"},
    }
    passages = passages_of(changed_rules(changes))
    assert "hard: +4 dice" in rule_for("hard cover", passages).text
    assert passages[0].lead == "Round initiative = order" and passages[1].chapter == "The rules"
    assert any(each.mentions('"*Club* | <b> # night"') for each in passages)


@pytest.mark.parametrize(
    ("modifier", "chapter", "words"),
    [
        ("soft cover", "Terrain and movement", "scrub"),
        ("prone", "Terrain and movement", "fewer to hit"),
        ("prone", "Terrain and movement", "2 dice more against shots"),
        ("close range", "Attacks", "50%"),
        ("prone target", "Attacks", "+1 against"),
        ("from hiding", "Attacks", "1 die"),
        ("friends in contact", "Attacks", "up to 2"),
        ("ganging up", "Attacks", "beyond the first"),
        ("charge", "Attacks", "2 dice"),
        ("Dive!", "Special actions", "go prone"),
        ("Precision Attack", "Special actions", "Mind"),
        ("hunter", "Other traits [H]", "animals"),
        ("a rifle of my own", "Attacks", "accuracy"),
    ],
)
def test_a_modifier_leads_to_its_rule(modifier, chapter, words):
    rule = rule_for(modifier, passages_of(standard_rules()))
    assert rule.chapter == chapter and rule.mentions(words)
    assert rule_for(modifier, passages_of(shipped_set("standard-1"))).chapter == chapter


def test_every_chapter_opens_and_a_search_finds_withdrawing(menu):
    window = menu.press("The rules")
    for title, passages in chapters_of(passages_of(standard_rules())).items():
        assert window.pick(title.partition(" [")[0]).screen.shown == passages
    assert "Withdrawing" in [each.lead for each in window.type("Find", "withdraw edge").screen.shown]


def test_a_click_on_a_modifier_opens_its_rule_and_the_attack_waits(slot):
    battle = scenario([unit("hero", (8, 8))], [unit("levy", (22, 8))], [patch("scrub", 21, 6, 24, 10)]).begin(
        1
    )
    window = Window.on(battle, slot, habits={"first": "always"}, seats=("human", "human"))
    while window.frame().screen.orders.side or not window.screen.live:
        window.key("w")
    window.click(window.at("levy"))
    window.point(window.control("Shoot").rect.center).frame().press("soft cover")
    assert window.screen.marked.mentions("soft: +1 die")
    assert isinstance(window.key("escape").screen, BattleScreen) and window.has("Do it")
