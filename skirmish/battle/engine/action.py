"""The base classes of actions. Each action is one file in `actions/`, and registers itself."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Self

from skirmish.battle.engine.decisions import Illegal, Question
from skirmish.battle.engine.events import Change, Purpose
from skirmish.battle.engine.position import Position, gap, within
from skirmish.battle.engine.state import Plan
from skirmish.battle.engine.strikes import Special, Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.checks import afford, drilled, require
from skirmish.rules.ruleset import Rules
from skirmish.table.table import SLACK
from skirmish.wording import format_number

Style = Literal["heading", "plain", "grave", "dice"]
Topic = Literal[
    "moving", "shooting", "close combat", "special", "hiding", "bodyguard", "luck", "abilities", "buildings"
]
BY_TAG: dict[str, type["Action"]] = {}


class ChangeWords(NamedTuple):
    line: str  # for the log, with {name}, {was}, {actor}, {lost}, {load} and {orders} filled in
    cry: str = ""  # shown over the unit
    tone: Literal["plain", "good", "bad"] = "plain"
    style: Style = "plain"


class RollWords(NamedTuple):
    name: str
    passed: str = ""
    failed: str = ""
    chance: str = "to pass"  # follows the percentage in a preview


@dataclass(frozen=True)
class Action(ABC):
    """An intent, never a result. Its fields are its JSON."""

    tag: ClassVar[str]  # its name in JSON, which never changes
    title: ClassVar[str]
    key: ClassVar[str] = ""  # the hotkey; an action without one has no button
    advice: ClassVar[str] = ""  # its button's tip, if that is not its line in the printed rules
    order: ClassVar[int] = 1000  # sorts buttons, legal actions and the lines of the reference
    answers: ClassVar[tuple[Question, ...]] = ("act",)
    topic: ClassVar[Topic] = "special"  # its section in the printed rules
    changes: ClassVar[Mapping[Change, ChangeWords]] = {}  # wording for the changes that only it causes
    rolls: ClassVar[Mapping[Purpose, RollWords]] = {}
    is_for_real_tables: ClassVar[bool] = False
    undoes_past_a_roll: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "tag" in vars(cls):
            BY_TAG[cls.tag] = cls

    @classmethod
    def cost(cls, rules: Rules) -> float:
        """The cost in AP, or the minimum if the cost varies."""
        return 0.0

    @classmethod
    def check(cls, position: Position) -> None:
        """Raises `Illegal` if the acting unit cannot take this action, whatever its place or target."""
        return

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        """The actions of this kind that may be legal, the likeliest first."""
        yield cls()

    def is_hopeless(self, position: Position) -> bool:
        """A quick check that this one of the `candidates`, and all that follow it, would be refused."""
        return False

    @abstractmethod
    def plan(self, position: Position) -> Plan:
        """The action's cost and effect. Raises `Illegal` if it is not allowed."""

    @classmethod
    def reference(cls, rules: Rules) -> str:
        """Its line in the printed rules."""
        return ""

    def tip(self, position: Position) -> str:
        return self.advice or self.reference(position.rules)

    def caption(self, position: Position) -> str:
        return self.title

    def cost_words(self, position: Position) -> str:
        return format_number(self.cost(position.rules))

    @classmethod
    def has_button(cls, position: Position) -> bool:
        """Whether to show a button. Among actions that share a key, the last to return True gets it."""
        return bool(cls.key)

    def asks_twice(self, position: Position) -> bool:
        return False

    @property
    def declines(self) -> bool:
        """Whether it is the answer "no"."""
        return False

    @classmethod
    def is_open(cls, position: Position, slack: float = SLACK) -> bool:
        """Whether the acting unit could take it, given the right place and target."""
        if cls.cost(position.rules) > position.turn.ap + slack or cls.tag in position.acting.profile.barred:
            return False
        try:
            cls.check(position)
        except Illegal:
            return False
        return True

    def judged(self, position: Position) -> Plan:
        """The plan, after checking that the acting unit may take the action and can afford it."""
        if why := position.acting.profile.barred.get(self.tag):
            raise Illegal(why)
        self.check(position)
        plan = self.plan(position)
        afford(position, plan.ap)
        return plan


@dataclass(frozen=True)
class Aimed(Action):
    target: str
    natural: ClassVar[int] = 0  # priority as the default action for a click on an enemy
    at_friends: ClassVar[bool] = False

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        return (cls(enemy.id) for enemy in cls.targets(view))

    @classmethod
    def targets(cls, view: View) -> list[Unit]:
        if "targets" not in view.cache:
            unit = view.acting
            view.cache["targets"] = sorted(view.enemies(unit), key=lambda e: (e.hidden, gap(unit, e)))
        return list(view.cache["targets"])

    def reach(self, position: Position) -> float:
        """Inches beyond which no target is legal. An action with a limit must refuse hidden targets too."""
        return math.inf

    def is_hopeless(self, position: Position) -> bool:
        unit = position.acting  # a blind's figures may be set down nearer
        return not (unit.blind or within(unit, position.units[self.target], self.reach(position) + SLACK))

    def approach(self, view: View) -> Action | None:
        """A legal move that would make this action possible, if there is one."""
        return None

    def suits(self, view: View) -> bool:
        """Whether a player who clicks this enemy is likely to mean it, legal or not."""
        return False


@dataclass(frozen=True)
class Attack(Aimed):
    weapon: str = ""  # the first that suits, unless named
    special: ClassVar[Special | None] = None
    shoots: ClassVar[bool] = False

    @classmethod
    def check(cls, position: Position) -> None:
        if cls.special:
            drilled(position.acting, cls.title)

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        profile = view.acting.profile
        names = [weapon.name for weapon in (profile.ranged_weapons if cls.shoots else profile.close_weapons)]
        return (cls(enemy.id, name) for enemy in cls.targets(view) for name in names or [""])

    @classmethod
    def has_enough_figures(cls, rules: Rules, strike: Strike) -> bool:
        return True


@dataclass(frozen=True)
class YesOrNo(Action):
    yes: bool

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        return iter((cls(True), cls(False)))

    @property
    def declines(self) -> bool:
        return not self.yes


@dataclass(frozen=True)
class AtTheTable(Action):
    """What people tell the program of a real table. Slips are easy, so it can be undone past a roll."""

    is_for_real_tables, undoes_past_a_roll, order = True, True, 9500

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        return iter(())

    def plan(self, position: Position) -> Plan:
        require(position.terms.real_table, "That is only for a battle on a real table.")
        return self.plan_at_the_table(position)

    @abstractmethod
    def plan_at_the_table(self, position: Position) -> Plan: ...


def extra_dice(dice: int, roll: str, mind_per_die: int = 0) -> str:
    what = "to hit" if roll == "hit" else "damage"
    if not mind_per_die:
        return f"+{dice} {what}"
    return f"+1 {what} for every {mind_per_die} Mind" + (f", and {dice} more" if dice else "")
