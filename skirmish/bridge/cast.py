"""What every kind of encounter is staged from: the units, their loads, and the terms common to all."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from shapely import LineString

from skirmish.battle.engine.terms import Column, Goal, Objective, Side, Surprise, Terms
from skirmish.battle.engine.units import Unit
from skirmish.battlefields.generate import Battlefield, TableSpec
from skirmish.bridge import column, muster
from skirmish.bridge.encounter import Encounter
from skirmish.bridge.ground import suited_to
from skirmish.bridge.muster import EXPEDITION, OPPOSITION
from skirmish.dice.pools import Pool
from skirmish.dice.streams import Stream, derive
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import decoy
from skirmish.table.layout import Layout, Point
from skirmish.table.table import SLACK

Maker = Callable[[TableSpec, int], Battlefield]
_SPARE_ROUNDS = 2
_LOAD_WITHIN = 1.5  # inches from which a load is picked up


class Cast:
    def __init__(self, encounter: Encounter, rules: Rules, seed: int, folder: Path, make: Maker) -> None:
        self._make = make
        self.made: Battlefield | None = None
        self._usual_length = 0.0  # of the table, if a club's is used instead
        self.encounter, self.rules, self._seed = encounter, rules, derive(seed, "encounter")
        everyone = [*muster.expedition(encounter, rules), *muster.opposition(encounter, rules, folder)]
        self.party, self.foes = ([u for u in everyone if u.side == k and not u.roster.late] for k in (0, 1))
        self.reserves = [unit for unit in everyone if unit.roster.late]
        self._temperament, self._paint = muster.temperament_and_paint(encounter, folder)

    def field(self, width: float, depth: float, head: float = 0.0, **features: Any) -> Battlefield:
        """`head` is how far east the head of a column starts."""
        features.setdefault("river", "single" if self.encounter.river else "")
        spec = TableSpec(self.encounter.terrain, width, depth, **features)
        field = self.made = self._make(suited_to(self.encounter.ground, spec, head), self._seed)
        self._usual_length = width * field.is_a_clubs
        # No missionary has been here yet, so such a building is a thatched long house.
        pieces = tuple(replace(p, look="") if p.look == "mission" else p for p in field.layout.pieces)
        return replace(field, layout=replace(field.layout, pieces=pieces))

    def terms(
        self,
        name: str,
        layout: Layout,
        ours: Side,
        theirs: Side,
        rounds: int = 0,
        flags: tuple[Objective, ...] = (),
    ) -> Terms:
        foes = self.encounter.opposition
        called = foes.name or (
            f"{foes.animal.title()}{'s' if foes.heads > 1 else ''}" if foes.animal else "Warriors"
        )
        figures = [max(1, sum(unit.size for unit in units)) for units in (self.party, self.foes)]
        theirs = replace(theirs, temperament=self._temperament, paint=self._paint)
        sides = (
            replace(
                ours, name="Expedition", luck=self.encounter.explorer.talents.luck, most_figures=figures[0]
            ),
            replace(theirs, name="Opposition" if called == "Expedition" else called, most_figures=figures[1]),
        )
        scale = muster.scale_of(self.encounter)
        about = f"Each armed figure stands for about {scale:.2g} people." if scale >= 1.05 else ""
        if self.reserves:
            about += " More are on their way, and will come on as others fall."
        return Terms(
            name,
            layout,
            self.rules,
            sides,
            rounds or self.rules.ending.rounds,
            flags,
            about.strip(),
            self._surprise(),
            self._far_the_stronger(),
        )

    def on_the_march(
        self, terms: Terms, way: Column, units: list[Unit], walkers: Sequence[Unit] = ()
    ) -> tuple[Terms, list[Unit]]:
        if not (self.rules.march.scouts and units):
            return terms, [*column.fixed(terms, way, units), *walkers]
        terms = replace(terms, column=way)
        return terms, column.drawn_up(terms, units, list(walkers), self.encounter.march)

    def as_a_convoy(self) -> tuple[Goal, tuple[Objective, ...]]:
        """Gives a load to each group of bearers, or else of soldiers. Returns the goal, and the loads."""
        groups = [unit for unit in self.party if not unit.is_character]
        bearers = [unit for unit in groups if unit.roster.role == "bearer"] or groups
        names = {unit.id: f"load {number}" for number, unit in enumerate(bearers, 1)}
        self.party = [unit.but(carrying=names.get(unit.id, "")) for unit in self.party]
        loads = tuple(self.load(name, (0.0, 0.0), len(names), baggage=True) for name in names.values())
        needed = math.ceil(len(loads) * self.rules.march.through - SLACK)
        return Goal("convoy", "east", loads=needed, units=((self.party[0].id, self.party[0].name),)), loads

    def load(self, name: str, at: Point, loads: int, baggage: bool = False) -> Objective:
        points = max(1, sum(unit.roster.points for unit in self.party) // (2 * loads))
        return Objective(name, at, _LOAD_WITHIN, points, stores=True, baggage=baggage)

    def wanted(self, convoy: Goal, loads: int) -> tuple[str, Goal]:
        """What ambushers are after. Where there are no loads, it is the explorer."""
        drawn = Stream(derive(self._seed, "wants")).choice(list(Counter(muster.tables()["wants"]).elements()))
        want = (self.encounter.opposition.wants or drawn) if loads else "explorer"
        bearers = sum(unit.size for unit in self.party if unit.carrying and unit.is_follower)
        if want == "captives" and bearers:
            return want, Goal("capture", "south", figures=bearers // 2 + 1)
        if want != "explorer":
            return "loads", Goal("raid", "south", loads=loads // 2 + 1)
        self.party[0] = self.party[0].but(roster=replace(self.party[0].roster, wanted=True))
        return want, Goal("take-the-leader", units=convoy.units)

    def in_hiding(self, units: list[Unit]) -> list[Unit]:
        blinds = [
            u if u.afloat else u.but(blind=True, hidden=True, radius=self.rules.bases.width / 2)
            for u in units
        ]
        return blinds + [decoy(number, OPPOSITION, self.rules) for number in range(1, 3 + len(units) // 3)]

    def rounds_to_go(self, way: LineString) -> int:
        """A round limit that lets the slowest unit at the column's tail get through with rounds to spare."""
        wading = 4 if self.encounter.river or self.encounter.opposition.animal else 0
        length = max(way.length, self._usual_length)  # a short table must leave time to stand and fight
        return math.ceil((length + wading) / min(unit.profile.ap for unit in self.party)) + _SPARE_ROUNDS

    def _far_the_stronger(self) -> int | None:
        """The side, if any, that so outnumbers the other that it keeps the field when time runs out."""
        odds, everyone = self.rules.encounters.too_many, [*self.party, *self.foes, *self.reserves]
        if not odds or any(unit.has("animal") for unit in self.foes):
            return None
        armed = [sum(unit.size for unit in everyone if unit.side == k and unit.is_armed) for k in (0, 1)]
        return next((k for k in (0, 1) if armed[k] >= odds * max(1, armed[1 - k])), None)

    def _surprise(self) -> Surprise:
        encounter, dice = self.encounter, muster.tables()["stealth"]
        animal = encounter.opposition.animal
        stealth = Pool.of("Stealth", dice["animals"][animal] if animal else dice["kinds"][encounter.kind])
        mercenary = any(person.role == "mercenary" for person in encounter.people())
        soldier = encounter.explorer.talents.soldier and not encounter.explorer.held
        chances = {"the Soldier talent": soldier, "a mercenary": mercenary}
        stealth = stealth.plus(encounter.terrain, dice["terrain"][encounter.terrain])
        if higher := encounter.ground.high_ground:
            stealth = stealth.plus("high ground", dice["high_ground"][higher])
        return Surprise(
            EXPEDITION,
            stealth,
            tuple(name for name in chances if chances[name]),
            encounter.surprise,
        )
