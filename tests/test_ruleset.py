"""Every key of the rules file changes what happens in at least one of these probes."""

import re
import tomllib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from skirmish import api
from skirmish.army.forces import broken_limits, load_force, shipped_forces
from skirmish.battle.engine.events import Rolled
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.files.errors import BadInput
from skirmish.files.models import check
from skirmish.rules.files import (
    FIRST_SET,
    SHIPPED_SETS,
    changed_rules,
    load_rules,
    rules_as_toml,
    shipped_set,
    standard_rules,
)
from skirmish.rules.ruleset import TERRAIN_KINDS, Rules
from skirmish.table.layout import Layout, Piece
from skirmish.table.table import table_for
from tests.actions import a
from tests.bridge.meetings import encounter
from tests.staging import ARMIES, Fight, file_of, hill, house, patch, scenario, unit

STANDARD = standard_rules().model_dump(exclude={"name", "formula"})
FIRST = shipped_set(FIRST_SET).model_dump()
FAR = unit("doctor", (45, 45))
BUSH = patch("scrub", 18, 4, 26, 16)
LINE = unit("askari", *file_of(10, 10, 4))
HERO = unit("hero", (10, 10))
YES = {"dive": a.Dive(True), "held-shot": a.HeldShot(True), "first": a.ChooseFirst(0)}


def played(west, east, *actions, terrain=(), changes=(), seeds=(0,), **more):
    """A probe: the dice, AP, places and refusals that some actions lead to, but none of the words."""

    def probe(rules):
        for seed in seeds:
            fight = Fight(west, east, terrain, seed, rules=rules, **more)
            for name, change in dict(changes).items():
                fight.set(name, **change)
            for action in actions:
                if not fight.battle.result:
                    yield _try(fight, action)
            rolls = [entry.event for entry in fight.battle.log if isinstance(entry.event, Rolled)]
            yield [(r.throw.faces, r.throw.goals, r.against and r.against.faces, r.passed) for r in rolls]
            yield [
                (u.places, u.fallen, u.vit, u.status, u.hidden, u.broken, u.ap_lost)
                for u in fight.state.units.values()
            ]
            yield fight.battle.result

    return probe


def _try(fight, action):
    try:
        if isinstance(action, str):
            fight.activate(action) if action in fight.state.units else None
        else:
            fight.do(fight.step(*action) if isinstance(action, tuple) and fight.state.activation else action)
        while (decision := fight.battle.decision) and decision.kind in (*YES, "bodyguard"):
            fight.do(YES.get(decision.kind) or a.Guard(decision.units[0]))
    except a.Illegal:
        return "refused"
    return fight.state.activation and fight.ap


def ground(rules):
    for kind in TERRAIN_KINDS:
        table = table_for(Layout(20, 20, (Piece(kind, ((5, 0), (8, 0), (8, 20), (5, 20))),)), rules)
        line = ((4.0, 5.0), (12.0, 5.0))
        yield table.tape_cost(line), table.sees(*line), table.cover_from((6.5, 5.0), (12.0, 5.0))
        yield table.footing(0.5, afloat=True).cost(((6.0, 5.0), (6.0, 9.0)))


def prices(rules):
    force = load_force(shipped_forces()["mirror"], rules)
    yield (
        [recruit.points for recruit in force],
        scenario([unit("levy")], [FAR], rules=rules).units[0].roster.points,
    )
    made = scenario([unit("askari", figures=8)], [FAR], rules=rules)
    yield made.terms.sides[0].areas, made.terms.rounds


def limits(rules):
    force = load_force(shipped_forces()["mirror"], rules)
    force += [replace(force[2], profile=replace(force[2].profile, slot=slot)) for slot in ("elite", "heavy")]
    yield len(broken_limits(force, rules.forces)), len(broken_limits(force[:1], rules.forces))
    yield broken_limits(force[:2], rules.forces)


def openings(rules):
    battle = scenario([unit("askari")], [unit("chief", (5.0, 5.0))], rules=rules).begin(1)
    try:
        battle.apply(a.Deploy("askari", ((7.5, 5.0),)))
        yield battle.apply(a.Ready()) and battle.decision.kind
    except a.Illegal:
        yield "refused"
    ordered = rules.model_copy(update={"round": rules.round.model_copy(update={"initiative": "order"})})
    yield (
        scenario([unit("doctor", (5, 5))], [unit("chief", (20, 10), blind=True)], [BUSH], ordered)
        .begin(1)
        .state.order
    )


def surprises(rules):
    made = scenario([HERO], [FAR], rules=rules, surprise={"side": "West", "stealth": 7})
    for state in (made.begin(seed).state for seed in range(8)):
        yield state.readiness, state.units["hero"].ap_lost


def encounters(rules):
    """Whole fights, by a player that does not read the rules, so that only their effect can tell."""
    for kind, seed in product(("ambush", "charge"), range(5)):
        battle = api.begin_encounter(
            encounter(kind=kind, stores={"rations": 100}), seed=seed, rules=rules.model_dump()
        )
        while seat := battle.deciding:
            seat.submit(seat.choice("rush"))
        yield battle.outcome() | {"rules": ""}


def pursuits(rules):
    west = [unit("askari", *file_of(1, 10, 6)), unit("bearer", *file_of(1, 30, 8))]
    fight = Fight(west, [unit("warrior", (40, 10))], seed=1, rules=rules).set("bearer", status="safe")
    fight.activate("askari").do(next(a.Leave.candidates(fight.battle.view(0))))
    yield fight.battle.result


def musters(rules):
    party = [{"role": "askari", "count": 6}, {"role": "bearer", "count": 6}]
    staged = stage(check_encounter(encounter(explorer={"leadership": 6}, followers=party)), rules, 1)
    yield staged.terms.sides[0].goal, staged.terms.stalemate, [(u.size, u.profile.m) for u in staged.units]


MANY = range(12)
PROBES = [
    played(
        [unit("officer", (10, 10)), unit("askari", (10, 12)), unit("levy", (12, 10))],
        [unit("chief", (40, 40))],
        *("officer", a.GiveOrders("askari"), a.GiveOrders("levy")),
        profiles=ARMIES["profiles"]
        | {"officer": ARMIES["profiles"]["hero"] | {"m": 4, "abilities": "orders"}},
    ),
    prices,
    limits,
    openings,
    ground,
    surprises,
    played([HERO], [unit("chief", (20, 10))], "hero", a.Shoot("chief"), a.Shoot("chief")),
    played(
        [HERO],
        [FAR],
        "hero",
        a.Seize(),
        west_side={"goal": "raid"},
        objectives=[{"at": [11, 10], "stores": True}],
    ),
    played(
        [HERO, unit("doctor", (13.5, 10), id="held", captive=True)],
        [FAR],
        "hero",
        (1,),
        "held",
        west_side={"goal": "rescue"},
    ),
    played([unit("pathfinder", (19, 10))], [FAR], "pathfinder", (2,), terrain=[BUSH]),
    played([unit("stalker", (10, 10))], [unit("beast", (15, 10))], "stalker", a.Shoot("beast"), seeds=MANY),
    played(
        [unit("bull", (10, 10))],
        [unit("chief", (11, 10))],
        "bull",
        a.Fight("chief"),
        changes={"bull": {"vit": 3}},
    ),
    played(
        [unit("bearer", (10, 10)), unit("elder", (14, 10)), unit("hero", (5, 40))],
        [FAR],
        "bearer",
        changes={"bearer": {"broken": True}},
    ),
    played(
        [unit("askari", (11, 10), afloat=True)],
        [FAR],
        "askari",
        a.Land(),
        terrain=[patch("river", 9, 0, 13, 48)],
    ),
    played(
        [HERO],
        [unit("warrior", (20, 10), afloat=True)],
        "hero",
        a.Shoot("warrior"),
        terrain=[patch("river", 18, 0, 22, 48)],
        seeds=MANY,
    ),
    played(
        [LINE],
        [unit("warrior", *file_of(20, 10, 8))],
        "askari",
        a.Shoot("warrior"),
        terrain=[patch("scrub", 19, 0, 21, 17)],
        seeds=MANY,
    ),
    played(
        [LINE],
        [unit("chief", (20, 10))],
        "askari",
        a.PrecisionAttack("chief"),
        terrain=[patch("rocks", 19, 9, 21, 11)],
        changes={"askari": {"prone": True}},
    ),
    played(
        [LINE],
        [unit("chief", (15, 10)), unit("levy", (15, 20)), FAR],
        "askari",
        a.ConcentratedFire("chief"),
        changes={"chief": {"vit": 1}},
        seeds=MANY,
    ),
    played(
        [LINE, unit("guard", (12, 10))],
        [unit("bearer", (11, 10))],
        "askari",
        a.MeasuredStrike("bearer"),
        changes={"bearer": {"prone": True}},
        seeds=MANY,
    ),
    played([HERO], [unit("chief", (11.005, 10))], "hero", a.Fight("chief"), a.BreakAway(), (-2,)),
    played([LINE], [unit("chief", (11, 10))], "askari", (-2,)),
    played(
        [HERO],
        [unit("chief", (24, 10)), unit("guard", (24, 12))],
        "hero",
        a.Charge("chief"),
        "hero",
        seeds=MANY,
    ),
    played([HERO], [unit("chief", (14, 10))], "hero", a.Charge("chief")),
    played([HERO], [unit("chief", (24, 10)), unit("guard", (24, 12))], "hero", a.Shoot("chief")),
    played(
        [HERO],
        [unit("askari", (20, 10), hidden=True)],
        "hero",
        (4,),
        a.Spot("askari"),
        a.Spot("askari"),
        terrain=[BUSH],
        seeds=MANY,
    ),
    played(
        [HERO],
        [unit("askari", (20, 10))],
        "askari",
        a.StandUp(),
        a.Hide(),
        a.Shoot("hero"),
        terrain=[BUSH],
        changes={"askari": {"prone": True}},
    ),
    played(
        [unit("hero", (17.5, 10))],
        [unit("askari", (20, 10), figures=9, blind=True)],
        "Blind 1",
        (0, 0.5),
        (0, 2),
        a.ShowItself(),
        terrain=[BUSH],
    ),
    played([HERO], [FAR], "hero", a.Spot("Blind 1"), terrain=[BUSH], east_side={"decoys_at": [[20, 10]]}),
    played([LINE], [unit("chief", (17, 10)), FAR], "askari", a.Hold(), "chief", a.Charge("askari")),
    played(
        [HERO, unit("askari", (18, 10))],
        [unit("chief", (24, 10)), FAR],
        "hero",
        a.Hold(),
        "chief",
        a.Charge("askari"),
        seeds=MANY,
    ),
    played(
        [HERO],
        [unit("levy", *file_of(17, 10, 4)), unit("chief", (20, 10))],
        "hero",
        a.Soliloquy("levy"),
        seeds=MANY,
    ),
    played([HERO], [unit("levy", (17, 10))], "hero", a.Soliloquy("levy"), seeds=MANY),
    played([LINE], [FAR], "askari", changes={"askari": {"broken": True}}, seeds=MANY),
    played([unit("askari", *file_of(10, 10, 5, 2.5))], [FAR], "askari", (1,)),
    played([unit("askari", *file_of(10, 10, 7, 2.5))], [FAR], "askari", (1,)),
    played(
        [HERO],
        [unit("askari", (20, 10), figures=9, blind=True)],
        "Blind 1",
        a.ShowItself(),
        terrain=[patch("scrub", 19.6, 0, 20.4, 20)],
    ),
    played(
        [LINE],
        [unit("lion", (17, 10)), FAR],
        "askari",
        a.Hold(),
        "lion",
        a.Charge("askari"),
        changes={"lion": {"vit": 1}},
        seeds=MANY,
    ),
    played(
        [HERO],
        [FAR, unit("warrior", (30, 30))],
        a.Surrender(),
        changes={"warrior": {"figures": (), "fallen": ((0, (1, 1)),), "status": "down"}},
        seeds=MANY,
    ),
    played(
        [HERO],
        [unit("warrior", (15, 10))],
        "hero",
        a.Shoot("warrior"),
        changes={"hero": {"vit": 4}},
        seeds=MANY,
    ),
    played(
        [HERO],
        [unit("warrior", (15, 10), (15, 11)), FAR],
        "hero",
        a.Shoot("warrior"),
        a.EndActivation(),
        changes={"warrior": {"done": True}, "doctor": {"done": True}},
        seeds=MANY,
        rounds=1,
    ),
    played(
        [HERO],
        [unit("bearer", (15, 10), (15, 11)), unit("askari", (30, 30), (30, 31))],
        "hero",
        a.EndActivation(),
        changes={"askari": {"status": "fled"}, "bearer": {"done": True}},
    ),
    played(
        [HERO],
        [unit("levy", (15, 10)), unit("askari", (30, 30))],
        "hero",
        a.EndActivation(),
        changes={"askari": {"status": "fled"}, "levy": {"done": True}},
    ),
    played([HERO], [unit("archer", (20, 10), hidden=True)], "archer", a.Shoot("hero"), terrain=[BUSH]),
    played(
        [unit("bearer", (10, 10)), unit("hero", (10, 20), leader=True)],
        [FAR],
        *("bearer", a.Seize(), a.DropLoad(), "bearer"),
        west_side={"goal": "convoy"},
        objectives=[{"at": [11, 10], "stores": True}],
    ),
    *(
        played(
            [HERO], [unit("askari", (x, 10))], "hero", a.Shoot("askari"), a.Charge("askari"), terrain=ground
        )
        for x, ground in (
            (17, [hill(14.5, 0, 30, 20)]),
            (20, [hill(0, 0, 12, 20), patch("hut", 17, 8, 18.5, 12)]),
            (20, [house(18.5, 6, 26, 14, (26, 10))]),
        )
    ),
    played(
        [HERO],
        [unit("askari", (15, 10))],
        "hero",
        a.Charge("askari"),
        terrain=[hill(12, 0, 30, 20)],
        seeds=MANY,
    ),
    played(
        [unit("warrior", (19.3, 9.47), (19.3, 10.53))],
        [unit("hero", (20.15, 10))],
        *("warrior", a.Fight("hero")),
        terrain=[house(20, 6, 26, 14, (20, 10))],
    ),
    played(
        [unit("warrior", *file_of(18.7, 8, 3))],
        [unit("askari", *file_of(22, 8, 4, 1.2))],
        *("warrior", a.SetFire(), a.EndActivation(), *["askari", a.EndActivation()] * 2),
        *("warrior", a.EndActivation()),
        terrain=[house(20, 6, 26, 14, (26, 10))],
        seeds=MANY,
    ),
    pursuits,
    musters,
    encounters,
]


@cache
def usual(probe, base):
    return list(probe(shipped_set(base)))


def in_range(changes, base):
    with suppress(BadInput):
        yield changed_rules({"base": base, **changes})


def differs(probe, rules, base="standard"):
    try:
        return list(probe(rules)) != usual(probe, base)
    except BadInput:  # such as a group that is now too large
        return True


def other_values(heading, key):
    if isinstance(value := STANDARD[heading][key], str):
        return [FIRST[heading][key], "order", "hard", "open", "hit", "damage"]
    return [0, value + 1, value * 3, 1, 0.25, 0.001]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("heading", "key"), [(heading, key) for heading in STANDARD for key in STANDARD[heading]]
)
def test_every_key_changes_behaviour(heading, key):
    """Under one set or the other, since some keys matter only while a switch is on."""
    changed = [
        (rules, base)
        for value, base in product(other_values(heading, key), SHIPPED_SETS)
        if value != (FIRST if base == FIRST_SET else STANDARD)[heading][key]
        for rules in in_range({heading: {key: value}}, base)
    ]
    assert any(differs(probe, *trial) for trial, probe in product(changed, PROBES))


@pytest.mark.thorough
def test_the_probes_notice_nothing_when_nothing_changes():
    same = changed_rules({"base": "standard", "name": "Same"})
    assert not any(differs(probe, same) for probe in PROBES)


def test_every_key_is_written_with_its_mark():
    lines = rules_as_toml(standard_rules()).splitlines()
    keys = [line for line in lines if re.match(r"[\w-]+ =", line) and not line.startswith("name")]
    assert len(keys) == sum(map(len, STANDARD.values()))
    assert all(re.search(r"# \[[CSH]\] \S", line) for line in keys)


def test_rules_that_lack_a_key_do_not_take_todays_value():
    values = shipped_set(FIRST_SET).model_dump()
    del values["groups"]["attack"]
    with pytest.raises(BadInput, match="groups, attack: is missing"):
        check(Rules, values)


def test_a_misspelt_switch_is_named():
    with pytest.raises(BadInput, match=r'charge, goes_to: .* Did you mean "damage"'):
        changed_rules({"charge": {"goes_to": "damge"}})


def test_written_rules_are_read_back(tmp_path):
    rules = changed_rules({"name": "Ours", "charge": {"damage": 3, "pace": 1 / 3}, "initiative": "Order"})
    (tmp_path / "ours.toml").write_text(rules_as_toml(rules), encoding="utf-8")
    assert load_rules(tmp_path / "ours.toml") == rules
    assert tomllib.loads(rules_as_toml(rules))["round"]["initiative"] == "order"


def test_changed_rules_never_pass_for_the_standard_ones(tmp_path):
    (tmp_path / "club.toml").write_text("[shooting]\nap = 4\n", encoding="utf-8")
    assert load_rules(tmp_path / "club.toml").name == "House rules (club)"
