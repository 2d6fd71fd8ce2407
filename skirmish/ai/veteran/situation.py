"""The context of one decision for the acting unit: its enemies, its errand and cached attack tables."""

from operator import itemgetter
from typing import Literal, NamedTuple

from skirmish.ai.veteran.attack_tables import HEIGHTS, MELEE, WAYS, with_height
from skirmish.ai.veteran.commander import Aim, aim_of, role_of
from skirmish.ai.veteran.errands import errand_for
from skirmish.ai.veteran.marching import march
from skirmish.ai.veteran.point_values import PointValues, UnitStats
from skirmish.ai.veteran.weights import Weights
from skirmish.battle.actions import kinds_of
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.strikes import Special
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.aiming import height_in_combat
from skirmish.battle.rules.courage import is_timid
from skirmish.battle.rules.hiding import is_silent
from skirmish.table.kernels import Floats
from skirmish.table.placing import least_gap

MOST_ENEMIES = 5  # only the nearest are considered
_PRIORITY = 12.0  # an enemy that is wanted by a goal, or has a load, ranks as this many inches nearer
_SHOTS = kinds_of(Shoot)
_first = itemgetter(0)

Motive = Literal[
    "attack", "stand", "seize", "leave", "land", "move", "move-to-shoot", "move-to-speak", "move-to-hold",
    "move-to-hide", "hide-to-shoot", "walk-up", "pile-in", "break-away", "spot", "hold", "hide", "done",
    "reload", "orders", "move-to-fire", "move-to-beat",
]  # fmt: skip


class Choice(NamedTuple):
    action: Action
    motive: Motive
    target: str = ""  # the enemy that a move is made for
    shortfall: float = 0.0  # points by which its exact score is below its estimate


class Situation:
    def __init__(self, view: View, weights: Weights, aim: Aim | None = None, hides: bool = True) -> None:
        """Unless it `hides`, the player never thinks of hiding in order to shoot."""
        self.view, self.weights, self.rules, self.hides = view, weights, view.rules, hides
        self.unit = unit = view.acting
        self.turn, self.values = view.turn, PointValues(view, view.side, weights)
        self.stats = self.values.stats(unit)
        self.worth = self.stats.worth
        self.enemies = nearest_enemies(view, unit, MOST_ENEMIES)
        self.aim = aim or aim_of(view, weights)
        self.role = role_of(view, unit, self.aim)
        self.march = march(view, unit, weights, self.aim == "withdraw")
        self.errand = None if self.march or unit.roster.decoy else errand_for(view, unit)
        self.hurrying = self.march is not None and (self.march.pressed or not unit.is_armed)
        # The unarmed leave the fighting to others, while there are any.
        self.fights = unit.is_armed or not (
            any(f.is_armed for f in view.on_table(unit.side)) or is_timid(view, unit)
        )
        self._stats: list[UnitStats] | None = None
        self._shots: list[type[Shoot]] | None = None
        self.speeches: dict[str, float] = {}  # the worth of a soliloquy to each enemy, once known
        self.known_tables: dict[Special | None, Floats] = {}

    def can_spare(self, kind: type[Action]) -> bool:
        """Whether the unit may take this action and has its full AP, with no tolerance for rounding."""
        return kind.is_open(self.view, slack=0.0)

    @property
    def shoots_silently(self) -> bool:
        return any(is_silent(self.rules, weapon) for weapon in self.unit.profile.ranged_weapons)

    @property
    def enemy_stats(self) -> list[UnitStats]:
        if self._stats is None:
            self._stats = [self.values.stats(enemy) for _, enemy in self.enemies]
        return self._stats

    @property
    def kinds_of_shot(self) -> list[type[Shoot]]:
        """The kinds of shot that the unit may make and has the AP for."""
        if self._shots is None:
            able = self.unit.profile.ranged_weapons and not self.turn.attacked
            self._shots = [kind for kind in _SHOTS if kind.is_open(self.view)] if able else []
        return self._shots

    def tables(self, special: Special | None = None) -> Floats:
        """Attack tables for the unit against each enemy, then (unless `special`) each enemy against it."""
        if special not in self.known_tables:
            values, us, them = self.values, [self.stats], self.enemy_stats
            pairs = values.pairs(us, them, special) + ([] if special else values.pairs(them, us))
            self.known_tables[special] = values.tables(pairs)
        return self.known_tables[special]

    def blows(self, column: int) -> tuple[list[float], list[float]]:
        """The `MELEE` rows of the unit against one enemy, and of that enemy against it, at their heights."""
        tables, height = self.tables(), height_in_combat(self.view, self.unit, self.enemies[column][1])
        ours, theirs = WAYS * HEIGHTS.index(height), WAYS * HEIGHTS.index(-height)
        reply = tables[len(self.enemies) + column, MELEE, theirs : theirs + WAYS]
        return tables[column, MELEE, ours : ours + WAYS].tolist(), reply.tolist()


def cover_between(position: Position, cover: int, unit: Unit, target: Unit) -> int:
    """A target's cover as `best_at` takes it, with the height of the unit over it."""
    if cover < 0 or not position.table.has_hills:
        return cover
    return with_height(cover, position.level_of(unit) - position.level_of(target))


def nearest_enemies(position: Position, unit: Unit, most: int) -> list[tuple[float, Unit]]:
    """The nearest enemies, each with its distance in inches."""
    bases, ranked = unit.bases, []
    for enemy in position.enemies(unit):
        if not enemy.captive:
            inches = least_gap(bases, enemy.bases)
            rank = inches - _PRIORITY if enemy.roster.wanted or enemy.carrying else inches
            ranked.append((rank, inches, enemy))
    ranked.sort(key=_first)
    return [each[1:] for each in ranked[:most]]
