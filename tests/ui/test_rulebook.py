import re
from pathlib import Path

import pytest

from skirmish.battle.rules.traits import from_trait
from skirmish.files.folders import shipped
from skirmish.reports.rulebook import chapters_of, manual_page, passages_of, rule_for, section_of
from skirmish.rules.files import changed_rules, shipped_set, standard_rules
from skirmish.rules.ruleset import every_rule
from skirmish.table.table import table_for
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.rulebook.hill_diagrams import building_scene, hill_scene
from tests.staging import patch, scenario, unit
from tests.ui.window import Window


def test_the_manuals_page_is_the_rulebook_under_the_standard_rules():
    page = Path(__file__).parents[2] / "docs" / "rules.md"
    assert page.read_text(encoding="utf-8") == manual_page(), "see docs/architecture.md"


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
        ("soft cover", "Terrain and movement", "tall grass"),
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
        ("a good hit", "Attacks", "full goals of the margin"),
        ("6 figures", "Attacks", "pooled attack"),
        ('within 4.5"', "Hiding, spotting and blinds", "the hider loses"),
        ("higher ground", "Hills and buildings [H]", "1 die more"),
        ("uphill", "Hills and buildings [H]", "extra dice"),
        ("losses", "Courage", "full quarter"),
        ("scouts", "Encounters [H]", "against surprise"),
        ("ignores cover", "Abilities [H]", "no dice for cover"),
        (from_trait("crew 3 of 4", "maxim"), "Abilities [H]", "One gun"),
        (from_trait("Elder near", "steadying"), "Other traits [H]", "unarmed friends"),
        ("Prey", "Attacks", "accuracy"),
        ("a rifle of my own", "Attacks", "accuracy"),
    ],
)
def test_a_modifier_leads_to_its_rule(modifier, chapter, words):
    rule = rule_for(modifier, passages_of(standard_rules()))
    assert rule.chapter == chapter and rule.mentions(words)
    assert rule_for(modifier, passages_of(shipped_set("standard-1"))).chapter == chapter


def test_every_modifier_that_the_engine_names_is_declared_and_leads_to_its_section():
    sources = (Path(__file__).parents[2] / "skirmish" / "battle").rglob("*.py")
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    named = set(re.findall(r'\.plus\(\s*"([^"]+)"', code.casefold()))
    passages = passages_of(standard_rules())
    assert "ganging up" in named and named <= {name for each in passages for name in each.modifiers}
    for rule in every_rule():
        if name := rule.declared.modifier:
            found = rule_for(name, passages)
            assert name in found.modifiers and section_of(found.chapter) == rule.section


def test_every_key_is_declared_in_a_section_that_shows_it():
    sections = {section_of(title) for title in chapters_of(passages_of(standard_rules()))}
    prose = shipped("assets", "rules.md").read_text(encoding="utf-8").split("\n## ")
    for rule in every_rule():
        quoting = [text.lstrip("# ") for text in prose if re.search(rf"{{{rule.heading}\.{rule.key}\b", text)]
        assert rule.section in sections, rule
        assert not quoting or any(text.startswith(rule.section) for text in quoting), rule


def test_terrain_and_keys_with_no_prose_follow_the_rules_in_force():
    passages = passages_of(
        changed_rules({"terrain": {"jungle": "hard"}, "encounters": {"two_groups_from": 7}})
    )
    assert rule_for("hard cover", passages).lead == "Jungle, rocks, thicket, boma, ruins"
    assert "Encounters two groups from = 7" in [each.lead for each in chapters_of(passages)["Encounters [H]"]]


def test_every_chapter_opens_and_a_search_finds_withdrawing(menu):
    window = menu.press("The rules")
    for title, passages in chapters_of(passages_of(standard_rules())).items():
        assert window.pick(section_of(title)).screen.shown == passages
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


@pytest.mark.parametrize("scene_for", [hill_scene, building_scene])
@pytest.mark.parametrize("crest, lee, loophole", [(3, 2, 2), (0, 0, 0), (1, 9, 0.5), (12, 0.5, 10)])
def test_what_a_diagram_calls_seen_is_seen(scene_for, crest, lee, loophole):
    rules = changed_rules({"hills": {"crest": crest, "lee": lee}, "buildings": {"loophole": loophole}})
    scene = scene_for(rules)
    table = table_for(scene.layout, rules)
    assert scene.targets
    for at, seen, words in scene.targets:
        assert table.sees(scene.watcher, at) == seen == ("unseen" not in words), words
