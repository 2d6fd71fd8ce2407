import math
import re
import tomllib
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random

import openpyxl
import pytest

from skirmish.army.abilities import ability_in
from skirmish.army.ability import KINDS
from skirmish.army.forces import broken_limits
from skirmish.army.formula import worth_of
from skirmish.army.formula.terms import BASES, TERMS
from skirmish.army.lists import shipped_catalogue, with_ability
from skirmish.army.points import DEAREST, colonial_price, figure_price, fitted_price, unit_price
from skirmish.army.profiles import Profile, Trait, Weapon
from skirmish.army.wishes import Wish, granted
from skirmish.files.errors import BadInput
from skirmish.lab.experiments.formula import on_our_scale
from skirmish.lab.experiments.made_up import made_up
from skirmish.lab.results.calculator import calculator
from skirmish.rules import house_rules
from skirmish.rules.files import changed_rules, load_rules, rules_as_toml, standard_rules
from tests.sampling import mostly_thorough

RULES, OURS = standard_rules(), shipped_catalogue()
COLONIAL = changed_rules({"points": {"pay": "colonial"}})
ASKARI, WARRIOR, CHIEF = (OURS.profile(name, RULES) for name in ("askari", "warrior", "chief"))
MADE_UP = [made_up(Random(seed), RULES) for seed in range(150)]


def worth(profile, figures=7, rules=RULES):
    return worth_of(profile, 1 if profile.kind == "character" else figures, rules).total


def is_figurehead(profile):
    return worth_of(profile, 1, RULES).parts[-1][0] == "its Resolve, as a leader"


def having(profile, words):
    return replace(profile, traits=with_ability(profile.traits, ability_in(words), OURS, RULES))


def armed(profile, **changes):
    return replace(profile, weapons=(replace(profile.weapons[0], **changes), *profile.weapons[1:]))


def test_the_shipped_formula_is_whole_and_within_its_bounds():
    assert RULES.formula.keys() == TERMS.keys()
    assert all(term.least <= RULES.formula[name] <= term.most for name, term in TERMS.items())


def test_a_fit_is_brought_to_the_shipped_scale_so_that_budgets_keep_their_meaning():
    doubled = RULES.formula | {name: 2 * RULES.formula[name] for name in BASES}
    assert on_our_scale(doubled, RULES) == pytest.approx(RULES.formula, rel=0.001)


def test_no_shipped_profile_has_a_price_set_by_hand():
    assert not any(entry.adjustment or entry.points for entry in OURS.profiles.values())


@pytest.mark.parametrize("key", ["ap", "s", "ag", "m", "rs", "vit"])
def test_more_of_an_attribute_is_never_cheaper(key):
    for profile in (each for each in MADE_UP if getattr(each, key)):
        worths = [worth(replace(profile, **{key: value})) for value in (1, 2, 3, 5, 8, 13, 21, 40)]
        never_rolled = key == "rs" and "loyal" in profile.trait_names
        assert worths == sorted(worths) and (worths[0] < worths[-1] or never_rolled or is_figurehead(profile))


@pytest.mark.parametrize("key", ["range", "damage", "accuracy", "sweep"])
def test_a_better_weapon_is_never_cheaper(key):
    for profile in (each for each in MADE_UP if each.weapons[0].range):
        worths = [worth(armed(profile, **{key: value})) for value in (1, 2, 4, 9, 30, 90)]
        assert worths == sorted(worths) and (worths[0] < worths[-1] or is_figurehead(profile))


def test_a_figurehead_pays_for_the_side_that_its_resolve_keeps_in_the_field():
    feeble = replace(CHIEF, ap=5, s=1, ag=1, m=1, vit=2, weapons=())
    dice = [worth(replace(feeble, rs=rs)) / RULES.formula["leading"] for rs in (3, 4, 5, 6, 7)]
    assert dice[0] < 1 and dice[1:] == pytest.approx([1, 2, 3, 3])
    assert worth_of(replace(feeble, rs=6), 1, changed_rules({"ending": {"per_resolve": 0}})).total < 16


def test_weak_hands_count_for_less_than_a_club_and_strong_ones_for_as_much():
    def with_a_club(profile):
        return replace(profile, weapons=(*profile.weapons, Weapon("club", None, 0)))

    weak = replace(WARRIOR, s=3, weapons=(Weapon("pistol", 4.0, 1),))
    strong = replace(weak, s=4)
    assert worth(weak) < 0.9 * worth(with_a_club(weak)) and worth(strong) == worth(with_a_club(strong))


@pytest.mark.parametrize(("version", "then"), [(1, [11.72, 31.06, 7.74, 77]), (2, [16.55, 39.03, 11.02, 58])])
def test_a_saved_formula_gives_the_prices_that_it_gave(version, then):
    rules = load_rules(Path(__file__).parents[1] / "kept" / f"formula-{version}.toml")
    prices = [
        fitted_price(OURS.profile(name, rules), rules) for name in ("askari", "boer", "archer", "chief")
    ]
    assert prices == then


def test_a_formula_of_the_last_release_may_change_one_term_and_is_saved_as_it_was(tmp_path):
    rules = changed_rules({"formula": {"group_shot_hit": 2.5}})
    assert rules.formula["character_shot"] == 40.09 and "under_fire" not in rules.formula
    (path := tmp_path / "ours.toml").write_text(rules_as_toml(rules), encoding="utf-8")
    assert load_rules(path).formula == rules.formula


@pytest.mark.parametrize(
    ("changes", "dearer", "cheaper"),
    [
        ({"shooting": {"prone": 0}}, "boer", "warrior"),
        ({"charge": {"damage": 5}}, "warrior", "archer"),
        ({"special": {"concentrated_dice": 0}}, "archer", "askari"),
        ({"courage": {"numbers_cap": 1}}, "askari", "warrior"),
    ],
)
def test_prices_follow_house_rules_without_a_refit(changes, dearer, cheaper):
    rules = changed_rules(changes)
    up, down = (worth(it := OURS.profile(name, RULES), rules=rules) / worth(it) for name in (dearer, cheaper))
    assert up > 1.03 * down


@pytest.mark.parametrize("changes", [{"dice": {"one_goal_from": 3}}, {"courage": {"goals": 3}}])
def test_a_rule_that_touches_everyone_leaves_budgets_their_meaning(changes):
    profiles = (ASKARI, WARRIOR, CHIEF)
    before, after = (
        sum(worth(p, rules=rules) for p in profiles) for rules in (RULES, changed_rules(changes))
    )
    assert after == pytest.approx(before, rel=0.15)


def test_a_horse_takes_little_off_a_characters_price():
    assert worth(having(CHIEF, "mounted")) > 0.88 * worth(CHIEF)


def test_a_larger_group_costs_more_but_less_for_each_figure():
    for profile in (ASKARI, WARRIOR):
        prices = [unit_price(profile, figures, RULES) for figures in range(1, 11)]
        assert prices == sorted(set(prices)) and prices[9] < 2 * prices[4]


@pytest.mark.parametrize("profiles", mostly_thorough([8, 40], [8]))
def test_no_further_weapon_or_shipped_trait_makes_it_cheaper(profiles):
    feeble = [Weapon("pea-shooter", 1.0, 0, -9), Weapon("feather", None, 0, -9)]
    traits = [OURS.trait(name, RULES) for name in OURS.traits if name != "mounted"]
    for profile in MADE_UP[:profiles]:
        for weapon in feeble:
            assert worth(replace(profile, weapons=(*profile.weapons, weapon))) >= worth(profile)
        for trait in traits:
            assert worth(replace(profile, traits=(*profile.traits, trait))) >= worth(profile)


def test_what_a_file_says_its_gear_costs_is_nothing_to_the_fitted_price():
    cheat = replace(armed(ASKARI, points=0), traits=(Trait("cowardly", -1000),))
    assert fitted_price(cheat, RULES) == fitted_price(ASKARI, RULES)
    assert colonial_price(cheat, RULES) < colonial_price(ASKARI, RULES)


@pytest.mark.parametrize("words", ["-9 defence when afloat", "-3 to hit on a charge", "-9 to spot"])
def test_a_drawback_that_can_be_played_round_earns_nothing(words):
    assert worth(having(ASKARI, words)) == worth(ASKARI)


def test_dice_cost_the_same_however_they_are_written():
    assert worth(having(ASKARI, "+2 to hit when shooting")) == worth(armed(ASKARI, accuracy=2))
    for always in ("not afloat", "not wounded", "not striking back"):
        assert worth(having(ASKARI, f"+2 to hit {always}")) == worth(having(ASKARI, "+2 to hit"))
    assert worth(ASKARI) < worth(having(ASKARI, "+2 to hit when afloat")) < worth(having(ASKARI, "+2 to hit"))


def test_resolve_that_is_never_rolled_earns_no_discount():
    loyal = replace(ASKARI, traits=(OURS.trait("loyal", RULES),))
    assert worth(replace(WARRIOR, rs=1)) == worth(WARRIOR)
    assert worth(replace(loyal, rs=1)) == worth(replace(loyal, rs=3)) > worth(replace(ASKARI, rs=5))


@pytest.mark.parametrize("kind", KINDS)
def test_every_ability_has_a_term(kind):
    changed = having(ASKARI, kind.example())
    assert worth(changed) != worth(ASKARI) and not worth_of(changed, 7, RULES).beyond


def test_beyond_its_range_the_price_says_so_and_errs_high():
    def step(key, low, high):
        return worth(replace(CHIEF, **{key: high})) / worth(replace(CHIEF, **{key: low}))

    assert worth_of(replace(CHIEF, vit=30), 1, RULES).beyond == ["Vit 30 is over 24"]
    assert step("vit", 24, 48) > 1.3 * step("vit", 12, 24) and step("s", 7, 8) > 1.1 * step("s", 6, 7)
    assert step("ap", 1, 5) == 1 and worth_of(replace(CHIEF, ap=1), 1, RULES).beyond == ["AP 1 is under 5"]
    monster = armed(replace(CHIEF, ap=100, s=40, ag=40, m=40, rs=40, vit=200), damage=40, accuracy=40)
    assert fitted_price(monster, RULES) == DEAREST
    assert not any(worth_of(profile, 1, RULES).beyond for profile in MADE_UP)


def test_a_switch_makes_forces_pay_the_colonial_price_and_a_stated_price_wins():
    assert (
        figure_price(ASKARI, COLONIAL) == figure_price(ASKARI, changed_rules({"base": "standard-1"})) == 11.0
    )
    assert figure_price(ASKARI, RULES) == fitted_price(ASKARI, RULES) == fitted_price(ASKARI, COLONIAL)
    assert {unit_price(replace(ASKARI, points=3.5), 3, rules) for rules in (RULES, COLONIAL)} == {11}
    assert fitted_price(replace(ASKARI, adjustment=10), RULES) == pytest.approx(
        fitted_price(ASKARI, RULES) + 2
    )


def test_points_gives_both_prices_and_warns_beyond_the_range(run, tmp_path):
    (path := tmp_path / "mine.csv").write_text(
        "Name,Kind,Figures,AP,S,Ag,M,Rs,Vit,Weapons\nOx,character,1,8,4,4,3,4,30,sabre\n"
        "Man,character,1,8,4,4,3,4,8,sabre\nFew,regular,3,7,3,3,2,4,,musket\n"
    )
    ran = run("points", path, "--json")
    ox, man, few = ran.json
    assert ox["points"] == man["points"] == 63 and ox["price"] == ox["fitted"] > 1.15 * man["fitted"]
    assert (ox["beyond"], man["beyond"]) == (["Vit 30 is over 24"], []) and "errs high" in ran.err
    assert few["figures"] == 3 and few["fitted"] > fitted_price(ASKARI, RULES)
    assert run("points", path, "--json", "--rules", "standard-1").json[0]["price"] == 63


def test_a_force_that_the_fitted_prices_put_over_its_budget_opens_and_says_so(run, tmp_path):
    (path := tmp_path / "old.toml").write_text(
        'budget = 250\nunits = [{ profile = "boer", figures = 10 }, { profile = "askari", figures = 7 }]'
    )
    ran = run("check", path)
    assert ran.code == 0 and re.search(r"over its budget of 250 .* Colonial prices it costs 225", ran.out)
    assert "over its budget" not in run("check", path, "--rules", "standard-1").out
    run("print", "roster", path, "--out", page := tmp_path / "roster.html")
    assert "over its budget" in page.read_text("utf-8") and "Colonial 148" in page.read_text("utf-8")


def test_a_formula_stays_with_its_house_rules(home, tmp_path):
    rules = changed_rules({"name": "Ours", "formula": {"Group Shot": 2 * RULES.formula["group_shot"]}})
    assert fitted_price(ASKARI, rules) > 1.5 * fitted_price(ASKARI, RULES)
    assert house_rules.save_set(rules, "Ours") == rules
    (path := tmp_path / "ours.toml").write_text(rules_as_toml(rules), encoding="utf-8")
    assert load_rules(path) == rules and "formula" not in tomllib.loads(rules_as_toml(RULES))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ({"group_shoot": 1}, "group.shot"),
        ({"bow": 0}, "bow"),
        ({"bow": "x"}, "bow"),
        ({"mind": 9000}, "mind"),
    ],
)
def test_a_mistake_in_a_formula_is_named(formula, words):
    with pytest.raises(BadInput, match=words):
        changed_rules({"formula": formula})


def test_no_formula_that_a_file_may_hold_overflows():
    rules = changed_rules({"formula": dict.fromkeys(TERMS, 1000)})
    assert all(0 < fitted_price(profile, rules) <= DEAREST for profile in MADE_UP[:30])


@pytest.mark.parametrize("base", mostly_thorough(["standard", "standard-1"], ["standard"]))
def test_the_workbook_works_out_the_same_prices(base):
    rules = changed_rules({"base": base})
    book = openpyxl.load_workbook(BytesIO(calculator(rules)))

    odds = dict(zip("abcde", book["Odds"].iter_cols(min_row=2, values_only=True), strict=True))

    def value(cell):
        if not str(cell.value).startswith("="):
            return cell.value
        text = re.sub(
            r"Numbers!\$B\$(\d+)", lambda at: str(book["Numbers"][f"B{at[1]}"].value), cell.value[1:]
        )
        assert len(cell.value) <= 8192  # the most that Excel takes
        text = re.sub(r"Odds!\$([A-Z])\$2:\$[A-Z]\$\d+", lambda at: f"odds['{at[1].lower()}']", text)
        text = re.sub(r"\b[A-Z]+\d+\b", lambda at: repr(value(book["Prices"][at[0]])), text)
        functions = {"MAX": max, "MIN": min, "IF": lambda holds, so, otherwise: so if holds else otherwise}
        functions |= {"LN": math.log, "EXP": math.exp, "INT": math.floor, "odds": odds}
        functions |= {"INDEX": lambda column, row: column[int(row) - 1]}
        return eval(text.replace("=", "==").replace("^", "**"), functions)

    rows = list(book["Prices"].iter_rows(min_row=2, max_row=7))
    for row in rows:
        plain = replace(profile := OURS.profile(row[0].value, RULES), traits=())
        plain = armed(plain, look="") if profile.weapons[0].look == "bow" else plain
        assert value(row[15]) == pytest.approx(worth(plain, rules=rules))
    # A user types other numbers in, some of them outside the spans that the formula was fitted on.
    chance, row = Random(1), rows[0]
    for kind in ("character", "regular", "irregular") * 10:
        size, ap, *dice = (chance.randint(1, most) for most in (26, 16, 9, 9, 9, 9))
        shot = (chance.randint(1, 60), chance.randint(1, 12), chance.randint(-2, 3), chance.randint(1, 7))
        blow = (chance.randint(0, 4), chance.randint(0, 3), chance.randint(1, 7))
        for cell, typed in zip(row[1:], (kind, size, ap, *dice, *shot, *blow), strict=False):
            cell.value = typed
        profile = Profile("", kind, ap, *dice, size, 1.0, (Weapon("gun", *shot), Weapon("club", None, *blow)))
        assert value(row[15]) == pytest.approx(worth(profile, size, rules))


@pytest.mark.parametrize("budget", [120, 250, 2000])
def test_wishes_are_granted_within_the_budget_and_the_limits(budget):
    for profile in MADE_UP[:30]:
        force = granted([Wish(profile, 10, any_slot=True), Wish(WARRIOR, 4)], budget, RULES)
        assert sum(unit.points for unit in force) <= budget and not broken_limits(force, RULES.forces)
    assert len(granted([Wish(WARRIOR, 1, any_slot=True)], budget, RULES)) == 7


def test_a_wish_for_characters_leaves_room_for_the_fewest_henchmen_that_are_legal():
    rules = changed_rules({"forces": {"retinue_share": 1}})
    force = granted([Wish(CHIEF, 1), Wish(WARRIOR, 1, 0)], 3 * unit_price(CHIEF, 1, RULES) + 15, rules)
    assert [unit.figures for unit in force] == [1, 1, 8]
