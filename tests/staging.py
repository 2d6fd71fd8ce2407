"""Small battles for tests, with dice that fail on a missing, unused or wrongly sized roll."""

import tomllib
from pathlib import Path

import pytest

from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.move import Move
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.decisions import Decision, Illegal
from skirmish.battle.engine.judge import judge
from skirmish.battle.engine.state import State
from skirmish.battle.records.narration import tell
from skirmish.battle.records.scene import Scene
from skirmish.battle.rules.deployment import RollForDeployment, set_up
from skirmish.dice.streams import Stream
from skirmish.files.models import check
from skirmish.rules.files import changed_rules, standard_rules
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import build, load_scenario
from skirmish.scenario.file import ScenarioFile, find_scenario

CASES = Path(__file__).parent / "cases"

# Their own, so that tuning the shipped lists changes no test.
ARMIES = tomllib.loads("""
[weapons]
rifle = { range = 24, damage = 5, accuracy = 1, points = 12 }
musket = { range = 16, damage = 4, points = 6 }
bow = { range = 14, damage = 3, points = 4, look = "bow" }
sabre = { damage = 1, sweep = 2, points = 4 }
spear = { damage = 1, points = 2 }

[profiles]
hero = { kind = "character", ap = 10, s = 4, ag = 5, m = 5, rs = 5, weapons = ["rifle", "sabre"] }
chief = { kind = "character", ap = 8, s = 4, ag = 4, m = 3, rs = 4, weapons = ["spear"] }
guard = { kind = "character", ap = 8, s = 5, ag = 3, m = 2, rs = 4, weapons = "spear", traits = "bodyguard" }
doctor = { kind = "character", ap = 6, s = 2, ag = 2, m = 4, rs = 2, traits = ["doctor"] }
lion = { kind = "character", ap = 12, s = 6, ag = 4, m = 1, rs = 4, weapons = "spear", traits = "fearsome" }
canoe = { kind = "character", ap = 8, s = 3, ag = 2, m = 2, rs = 3, traits = ["canoe"] }
beast = { kind = "character", ap = 9, s = 4, ag = 3, m = 1, rs = 4, weapons = "spear", traits = "animal" }
bull = { kind = "character", ap = 9, s = 4, ag = 3, m = 1, rs = 4, traits = ["animal", "vengeful"] }
hippo = { kind = "character", ap = 9, s = 4, ag = 3, m = 1, rs = 4, traits = ["animal", "amphibious"] }
stalker = { kind = "character", ap = 9, s = 4, ag = 5, m = 4, rs = 4, weapons = "rifle", traits = "hunter" }
elder = { kind = "character", ap = 6, s = 3, ag = 2, m = 3, rs = 4, traits = ["loyal", "steadying"] }
pathfinder = { kind = "character", ap = 9, s = 3, ag = 3, m = 3, rs = 3, traits = "jungle craft" }
askari = { kind = "regular", ap = 7, s = 3, ag = 3, m = 2, rs = 4, weapons = ["musket"] }
warrior = { kind = "irregular", ap = 8, s = 3, ag = 3, m = 2, rs = 3, weapons = ["spear"] }
archer = { kind = "irregular", ap = 8, s = 2, ag = 3, m = 3, rs = 3, weapons = ["bow"] }
levy = { kind = "irregular", ap = 7, s = 3, ag = 3, m = 2, rs = 1, weapons = ["musket"] }
bearer = { kind = "irregular", ap = 6, s = 3, ag = 2, m = 2, rs = 2 }
""")


def unit(profile, *at, **more):
    return {"profile": profile, **({"at": [list(place) for place in at]} if at else {}), **more}


def file_of(x, y, count, step=1.5):
    """Places in a line running north."""
    return [(x, y + step * k) for k in range(count)]


def patch(kind, x0, y0, x1, y1):
    return {"kind": kind, "outline": [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]}


def hill(x0, y0, x1, y1, level=1):
    return patch("hill", x0, y0, x1, y1) | {"level": level}


def house(x0, y0, x1, y1, *doors):
    return patch("building", x0, y0, x1, y1) | {"doors": [list(door) for door in doors]}


def scenario(west, east, terrain=(), rules=None, west_side=(), east_side=(), **more):
    """Under the standard rules. `rules` is another set, or changes to them."""
    sides = [
        {"name": "West", "edge": "west", "units": west, **dict(west_side)},
        {"name": "East", "edge": "east", "units": east, **dict(east_side)},
    ]
    file = check(ScenarioFile, {**ARMIES, "terrain": list(terrain), "sides": sides, **more})
    return build(file, rules if isinstance(rules, Rules) else changed_rules(rules or {}))


def shipped(name, **changes):
    return load_scenario(find_scenario(name), changed_rules(changes) if changes else standard_rules())


class Script:
    """A roll is (dice, goals), or its faces as text."""

    def __init__(self):
        self.rolls, self.draws = [], 0

    def roll(self, dice):
        assert self.rolls, f"an unscripted roll of {dice} dice"
        self.draws += 1
        roll = self.rolls.pop(0)
        if isinstance(roll, str):
            faces = [int(face) for face in roll]
        else:
            size, goals = roll
            faces = ([6] * (goals // 2) + [4] * (goals % 2) + [1] * size)[:size]
            assert goals <= 2 * size
        assert len(faces) == dice, f"{dice} dice were rolled for {roll}"
        return tuple(faces)


class Fight:
    """A battle in its first round, with West to choose a unit. With a seed, the dice are real."""

    def __init__(self, west, east, terrain=(), seed=None, **more):
        made = scenario(west, east, terrain, **more)
        self.dice = Script() if seed is None else Stream(seed)
        state = State(made.terms, set_up(made.units), self.dice)
        state.round = 1
        state.order = tuple(state.units)
        self.battle = Battle(state, 0, state.units.values(), [])

    @property
    def state(self):
        return self.battle.state

    @property
    def asked(self):
        return self.battle.decision.kind

    @property
    def ap(self):
        return self.state.turn.ap

    @property
    def changes(self):
        """Those that the last action brought about."""
        return [event.change for event in self.events if hasattr(event, "change")]

    def __getitem__(self, name):
        return self.state.units[name]

    def set(self, name, **changes):
        self.state.put(self[name].but(**changes))
        self.battle._views = {}
        return self

    def activate(self, name, *rolls):
        """Out of turn if need be."""
        self.state.activation = None
        self.state.decision = Decision("activate", self[name].side, (name,))
        self.set(name, done=False)
        return self.do(Activate(name), *rolls)

    def do(self, action, *rolls):
        self.state.dice.rolls = list(rolls)
        self.events = [entry.event for entry in self.battle.apply(action)]
        assert not self.state.dice.rolls, f"unused rolls: {self.state.dice.rolls}"
        return self

    def repeat(self, action, times):
        """Yields after each try, which starts from the units as they now are."""
        units, acting = list(self.state.units.values()), self.state.turn.unit
        for _ in range(times):
            for each in units:
                self.state.put(each)
            yield self.activate(acting).do(action)

    def told(self, style=None):
        """The log so far, as West reads it."""
        scene, lines = Scene(self.battle.terms, self.battle.opening, 0), []
        for entry in self.battle.log:
            lines += [line.text for line in tell(scene, entry) if style in (None, line.style)]
            scene.apply(entry)
        return lines

    def step(self, dx, dy=0.0):
        """The move that shifts the whole acting unit."""
        return Move(tuple(((x, y), (x + dx, y + dy)) for x, y in self.state.acting.places))

    def plan(self, action):
        return judge(self.battle.view(self.battle.decision.side), action)

    def refuses(self, action, reason):
        before = (dict(self.state.units), self.state.activation, self.state.decision, len(self.battle.log))
        with pytest.raises(Illegal, match=reason):
            self.battle.apply(action)
        assert before == (self.state.units, self.state.activation, self.state.decision, len(self.battle.log))


def begun(west, east, *rolls, terms=lambda terms: terms, **more):
    """From the very start, with scripted dice."""
    made, fight = scenario(west, east, **more), Fight.__new__(Fight)
    state = State(terms(made.terms), set_up(made.units), Script())
    state.dice.rolls = list(rolls)
    state.then(RollForDeployment())
    fight.battle = Battle(state, 0, made.units, [])
    assert not state.dice.rolls
    return fight
