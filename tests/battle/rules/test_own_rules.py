"""What users change without code: traits that add dice, and the switches for owners of the books."""

from dataclasses import replace

import pytest

from skirmish.ai.players import play_out
from skirmish.army.bonuses import ROLLS
from skirmish.army.conditions import CONDITIONS
from skirmish.army.lists import shipped_catalogue
from skirmish.battle.actions.charge import Charge
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.hide import Hide
from skirmish.battle.actions.precision_attack import PrecisionAttack
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.events import Rolled
from skirmish.battle.odds.forecast import forecast_strike
from skirmish.files.models import check
from skirmish.rules.files import standard_rules
from skirmish.scenario.building import build
from skirmish.scenario.file import ScenarioFile
from tests.battle.melee import TERRAIN
from tests.staging import ARMIES, Fight, file_of, patch, shipped, unit


def gifted(
    when, x=30, terrain=(), target="chief", friends=(), action=Shoot, foe=(), round=2, strike=(), **changes
):
    profiles = ARMIES["profiles"] | {"hero": ARMIES["profiles"]["hero"] | {"traits": ["Keen Eye"]}}
    profiles["rider"] = profiles["chief"] | {"traits": ["mounted"]}
    traits = {"keen eye": {"points": 2, "roll": "hit", "dice": 3, "when": when}}
    west = [unit("hero", (10, 10), afloat=changes.pop("afloat", False)), *friends]
    east = [unit(target, (22 if action is Charge else x, 10))]
    fight = Fight(west, east, terrain, profiles=profiles, traits=traits).activate("hero")
    fight.state.round = round
    plan = fight.set("hero", **changes).set(target, **dict(foe)).plan(action(target))
    return "keen eye +3" in str(forecast_strike(plan.then, replace(plan.strike, **dict(strike))).test.pool)


MET = {
    "shooting": {},
    "close-combat": {"action": Charge},
    "charge": {"action": Charge},
    "close-range": {"x": 20},
    "from-hiding": {"hidden": True},
    "in-cover": {"terrain": [patch("scrub", 9, 9, 11, 11)]},
    "near-leader": {"friends": [unit("guard", (10, 14), leader=True)]},
    "prone": {"prone": True},
    "wounded": {"vit": 8},
    "afloat": {"afloat": True, "terrain": [patch("lake", 8, 8, 12, 12)]},
    "against-characters": {},
    "against-groups": {"target": "askari"},
    "against-animals": {"target": "beast"},
    "against-regulars": {"target": "askari"},
    "against-irregulars": {"target": "warrior"},
    "against-mounted": {"target": "rider"},
    "against-prone": {"foe": {"prone": True}},
    "against-broken": {"foe": {"broken": True}},
    "held-shot": {"strike": {"running": "chief"}},
    "striking-back": {"action": Charge, "strike": {"answers": 0}},
    "charged": {"action": Charge, "strike": {"answers": 0, "was_charged": True}},
    "against-cover": {"terrain": [patch("scrub", 29, 9, 31, 11)]},
    "did-not-move": {},
    "half-strength": {"vit": 4},
    "broken": {"broken": True},
    "first-round": {"round": 1},
}
UNMET = {
    "shooting": {"action": Charge},
    "against-characters": {"target": "askari"},
    "did-not-move": {"action": Charge},
    "charged": {"action": Charge},
    "half-strength": {"vit": 5},
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_users_trait_is_a_named_modifier_exactly_when_its_condition_holds(condition):
    unmet = UNMET.get(condition, {})
    assert gifted(condition, **MET[condition]) and not gifted(condition, **unmet)
    assert gifted(f"not {condition}", **unmet) and not gifted(f"not {condition}", **MET[condition])


def test_all_the_conditions_must_hold():
    assert gifted(["shooting", "prone"], prone=True) and not gifted(["shooting", "prone"])


def test_a_trait_reaches_every_kind_of_roll():
    rolls = list(ROLLS)
    traits = {f"t-{roll}": {"points": 0, "roll": roll, "dice": 1} for roll in rolls}
    seen = set()
    for half in (rolls[:7], rolls[7:]):
        gifts = [f"t-{roll}" for roll in half]
        profiles = {
            name: ARMIES["profiles"][name] | {"traits": [*gifts, "bodyguard"]}
            for name in ("hero", "chief", "levy")
        }
        sides = [
            {
                "name": edge,
                "edge": edge,
                "units": [unit(name, id=f"{name}-{edge}", hidden=True) for name in profiles],
            }
            for edge in ("west", "east")
        ]
        table = {
            "table": {"width": 18, "depth": 12},
            "terrain": TERRAIN[:3],
            "surprise": {"side": "west", "stealth": 3},
        }
        made = build(
            check(ScenarioFile, {**ARMIES, "profiles": profiles, "traits": traits, "sides": sides, **table}),
            standard_rules(),
        )
        for seed in range(200):
            if seen >= set(half):
                break
            play_out(battle := made.begin(seed), ("veteran", "random")[:: (-1) ** seed])
            throws = (
                t
                for e in battle.log
                if isinstance(e.event, Rolled)
                for t in (e.event.throw, e.event.against)
                if t
            )
            seen |= {
                why[2:].replace(" ", "-")
                for throw in throws
                for why, _ in throw.pool.parts
                if why.startswith("t ")
            }
    assert seen == set(rolls)


def test_every_shipped_trait_is_described_and_some_profile_has_each_that_adds_dice():
    catalogue = shipped_catalogue()
    used = {trait for profile in catalogue.profiles.values() for trait in profile.traits}
    used |= {name for each in shipped("flying-column").units for name in each.profile.trait_names}
    for name, trait in catalogue.traits.items():
        assert (trait.about or trait.abilities) and (name in used or not trait.dice), name


def by_figure():
    west, east = [unit("askari", *file_of(10, 10, 3))], [unit("warrior", *file_of(24, 10, 8))]
    return Fight(west, east).activate("askari")


def test_figure_by_figure_each_rolls_alone_and_fells_no_more_than_its_sweep():
    rolls = ["411" + "111" + "611", "1" * 15, "6641" + "41111", "1" * 6, (1 + 5 - 2, 2)]
    assert by_figure().do(Shoot("warrior"), *rolls)["warrior"].size == 6


def duel(**rules):
    return Fight(
        [unit("hero", (10, 10))], [unit("chief", (30, 10))], [patch("scrub", 9, 9, 11, 11)], rules=rules
    )


def test_the_vitality_formula():
    assert duel(vitality={"resolve": 0, "strength": 2, "base": 3})["hero"].vit == 11


def test_more_attacks_in_an_activation():
    fight = (
        duel(attack={"per_activation": 2}).activate("hero").do(Shoot("chief")).do(Dive(False), (6, 0), (4, 0))
    )
    fight.refuses(Hide(), "after attacking")
    fight.do(Shoot("chief")).do(Dive(False), (6, 0), (4, 0)).refuses(Shoot("chief"), "only 2 times")


def test_a_special_actions_dice_can_go_to_the_other_roll():
    fight = duel(special={"precision_to": "damage"}).activate("hero").do(PrecisionAttack("chief"))
    assert fight.do(Dive(False), (6, 1), (4, 0), (7, 1), (4, 0))["chief"].vit == 7
