"""What the player has chosen so far: a unit, a command, waypoints. It reads only that side's view."""

from collections.abc import Callable
from dataclasses import dataclass

import shapely

from skirmish.ai.veteran.deploying import deployment_of
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.surrender import Surrender
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.decisions import Question
from skirmish.battle.engine.judge import refusal
from skirmish.battle.engine.position import gap
from skirmish.battle.engine.seat import Seat
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.deployment import may_be_placed
from skirmish.battle.rules.movement import ap_for_moving
from skirmish.dice.streams import Stream
from skirmish.play import intents
from skirmish.play.attack_options import AttackOption, attacks_on, best_of
from skirmish.play.commands import Command, commands_for
from skirmish.play.ground import fire_warning, will_burn
from skirmish.play.intents import Intent
from skirmish.play.move_outlines import outlines_of
from skirmish.play.standing_orders import AutoOrders, Standing
from skirmish.table.layout import Point
from skirmish.ui.settings import Habits

_LEAST_STEP = 0.5  # the least AP that counts as a move


@dataclass
class Offer:
    enemy: str
    ways: tuple[AttackOption, ...]
    shown: AttackOption  # the best, until the player points at another. It is marked unless it loses


@dataclass(eq=False)
class OrderInput:
    seat: Seat
    auto: AutoOrders
    habits: Habits
    refuse: Callable[[str], None]
    chance: Callable[[], Stream]
    enabled: Callable[[], bool]  # whether the screen is ready for orders

    carries_groups = False  # a group that is dragged keeps the grip, or else it gathers round the pointer

    def __post_init__(self) -> None:
        self.side = self.seat.side
        self.selected: str | None = None
        self.suggested = False  # the unit was selected automatically
        self.offer: Offer | None = None
        self.command: Command | None = None
        self.waypoints: list[Point] = []
        self.draft: list[Point] | None = None  # each figure's end, while they are arranged one by one
        self.in_hand: dict[tuple[str, bool], str] = {}  # weapon, by (unit, whether ranged)
        self.acting: View | None = None  # with the selected unit activated, or as if it were
        self.commands: list[Command] = []
        self._refreshed_for: View | None = None
        self._next_selected: str | None = None  # the unit to select at the next chance
        self._to_redeploy: list[str] = []
        self._cached_intent: tuple[object, Intent | None] = (None, None)

    @property
    def live(self) -> bool:
        """Whether the person at the screen may give orders."""
        return self.asked is not None and not self.seat.waiting and self.enabled()

    @property
    def view(self) -> View:
        return self.seat.view()

    @property
    def asked(self) -> Question | None:
        return self.view.decision.kind if self.view.decision else None

    @property
    def unit(self) -> Unit | None:
        return self.view.units.get(self.selected or "")

    @property
    def choices(self) -> tuple[str, ...]:
        """The units that a click would select."""
        decision = self.view.decision
        return decision.units if decision and decision.kind in ("deploy", "activate") else ()

    @property
    def choosing_a_friend(self) -> bool:
        return self.command is not None and self.command.at_friends

    @property
    def marching(self) -> bool:
        """Whether the order of march is being decided."""
        column = self.view.terms.column
        return self.asked == "deploy" and column is not None and column.side == self.side

    @property
    def may_place(self) -> bool:
        """Whether any unit is to be set down in the side's area."""
        return self.asked == "deploy" and any(may_be_placed(self.view.units[name]) for name in self.choices)

    @property
    def spent(self) -> bool:
        """Whether the unit that is acting can do nothing more."""
        view = self.acting
        if self.asked != "act" or view is None:
            return False
        stuck = ap_for_moving(view) < _LEAST_STEP or view.turn.rooted or view.acting.prone
        return stuck and all(command.barred for command in self.commands)

    def refresh(self) -> None:
        if self._refreshed_for is self.view:
            return
        self._refreshed_for = self.view
        wanted = self._next_selected
        if self.asked in ("deploy", "activate", "act"):
            self._next_selected = None
        if wanted in self.choices:
            self.select(wanted)
        elif self.asked == "act":
            self.select(self.view.active)
        elif self.asked == "activate":
            waiting = self.auto.left_to_the_player(self.view)
            self.select(min(waiting, key=self._selection_order).id if waiting else None)
            self.suggested = True
        else:
            self.select(self.selected if self.selected in self.choices else None)

    def _selection_order(self, unit: Unit) -> tuple[bool, bool, float]:
        """Sort key. The unit nearest the enemy is the likeliest to be wanted next."""
        nearest = min((gap(unit, enemy) for enemy in self.view.enemies(unit)), default=0.0)
        return unit.roster.id in self.auto.standing, unit.broken or not unit.is_armed, nearest

    def select(self, name: str | None) -> None:
        self.selected, self.command, self.waypoints, self.draft = name, None, [], None
        self.acting, self.commands, self._cached_intent, unit = None, [], (None, None), self.unit
        self.offer, self.suggested = None, False
        if unit and self.asked in ("act", "activate") and not unit.broken:
            self.acting = self.view if self.asked == "act" else self.view.activating(unit.id)
            in_hand = [weapon for (owner, _), weapon in self.in_hand.items() if owner == unit.id]
            self.commands = commands_for(self.acting, in_hand)

    def pick(self, name: str) -> None:
        """A click on a unit of either side, on the table or in the roster."""
        unit = self.view.units[name]
        if name in self.choices and not self.choosing_a_friend:
            self.select(name)
        elif self.acting and (unit.side != self.side or self.choosing_a_friend):
            self._aim_at(unit)
        elif name != self.selected and unit.side == self.side and self.spent and not unit.done:
            self._next_selected = name
            self.give(EndActivation())
        elif name != self.selected and unit.side == self.side:
            acting = self.asked == "act"
            self.refuse("End this unit's activation first." if acting else refusal(self.view, Activate(name)))

    def _aim_at(self, unit: Unit) -> None:
        assert self.acting
        if self.offer and self.offer.enemy == unit.id:
            self.take_marked()
        elif not self.command and unit.fighting and (ways := self._ways_at(self.acting, unit)):
            self.offer, self.waypoints = Offer(unit.id, ways, best_of(ways)), []
        elif unit.on_table:
            self.offer = None
            self.follow(self.intent(unit.places[0], unit))

    def dropped_on(self, name: str) -> None:
        """The chosen unit was dragged onto an enemy."""
        self.pick(name)

    def take_marked(self) -> None:
        assert self.offer
        if self.offer.shown.loses:
            self.refuse(intents.LOSING)
        else:
            self.take(self.offer.shown)

    def take(self, way: AttackOption) -> None:
        assert self.acting
        self.follow(intents.for_attack(self.acting, way))

    def toggle_standing(self, order: Standing) -> None:
        """Gives a standing order, or takes it back."""
        assert self.unit
        self.auto.toggle(self.unit, order)
        if self.asked == "activate" and self.unit.roster.id in self.auto.standing:
            self._refreshed_for = None

    def select_next(self) -> None:
        if self.choices:
            after = self.choices.index(self.selected) + 1 if self.selected in self.choices else 0
            self.select(self.choices[after % len(self.choices)])
        elif self.asked == "act":
            self.refuse("End this unit's activation first.")

    def choose_weapon(self, weapon: str, shoots: bool) -> None:
        self.in_hand[self.selected or "", shoots] = weapon
        self.select(self.selected)

    def choose(self, command: Command) -> None:
        confirmed = command == self.command or not (self.acting and command.action.asks_twice(self.acting))
        if self.acting and command.targets and not command.aimed:
            ways = attacks_on(self.acting, enemy := command.targets[0])
            meant = next(way for way in reversed(ways) if way.action == command.action)
            self.offer, self.command, self.waypoints, self.draft = Offer(enemy, ways, meant), None, [], None
        elif confirmed and not command.aimed:
            self.give(command.action)
        else:
            self.offer = None
            self.command, self.waypoints, self.draft = None if command == self.command else command, [], None

    def deploy_automatically(self) -> None:
        self._to_redeploy = sorted(self.choices, key=lambda name: self.view.units[name].is_character)
        self.go_on_deploying()

    def go_on_deploying(self) -> None:
        """Places the queued units one at a time, waiting for a remote host to confirm each."""
        chance = self.chance()
        while self._to_redeploy and not self.seat.waiting:
            name = self._to_redeploy.pop(0)
            deployment = name in self.choices and deployment_of(self.view, self.view.units[name], chance)
            if deployment:
                self.seat.submit(deployment)

    def undo(self) -> None:
        self._next_selected = self.selected
        self.auto.stop()
        self.seat.take_back()
        self.refresh()

    def arrange(self) -> None:
        self.command, self.offer, self.waypoints = None, None, []
        self.draft = list(self.unit.places) if self.draft is None and self.unit else None

    def cancel(self) -> bool:
        """Cancels the latest choice, and returns whether there was one."""
        if self.waypoints:
            self.waypoints.pop()
        elif self.command or self.offer or self.draft is not None:
            self.command, self.offer, self.draft = None, None, None
        elif self.selected and self.asked != "act" and not self.suggested:
            self.select(None)
        else:
            return False
        return True

    def moves_under_name(self, named: Unit, place: Point) -> bool:
        """Whether a click on a unit's name, at `place`, is meant for the ground beneath it."""
        if not (self.live and self.acting) or self.command or self.spent:
            return False
        if named.id in self.choices and (self.suggested or named.id != self.selected):
            return False
        reach = outlines_of(self.acting).whole
        # A friend's name has no other use now. An enemy's is still a target where the unit cannot go.
        return not reach.is_empty if named.side == self.side else bool(shapely.contains_xy(reach, *place))

    def intent(self, place: Point, over: Unit | None, figure: int | None = None) -> Intent | None:
        """What a click at `place` would do. `over` is the unit there, and `figure` one being dragged."""
        key = (place, over and over.id, figure, self.command, tuple(self.waypoints), tuple(self.draft or ()))
        if self._cached_intent[0] != key:
            self._cached_intent = (key, self._intent(place, over, figure))
        return self._cached_intent[1]

    def _intent(self, place: Point, over: Unit | None, figure: int | None) -> Intent | None:
        unit, view = self.unit, self.acting
        if unit and self.asked == "deploy":
            barred = (over and over.id in self.choices) or not may_be_placed(unit)
            return None if barred else intents.deploying(self.view, unit, place, figure)
        if view is None:
            return None
        if self.draft is not None:
            ends = [place if index == figure else end for index, end in enumerate(self.draft)]
            return intents.figure_by_figure(view, ends)
        if self.command and not self.command.aimed:  # a click beyond the edge confirms leaving by it
            again = self._to_ground(view, [place])
            return again if again and again.action == self.command.action else None
        if over and self.command and self.command.at_friends:
            return intents.at_friend(view, over, self.command)
        if over and over.side != self.side:
            return intents.at_enemy(view, over, self.command, self._ways_at(view, over))
        return None if over or self.command else self._to_ground(view, [*self.waypoints, place])

    def _ways_at(self, view: View, enemy: Unit) -> tuple[AttackOption, ...]:
        return attacks_on(view, enemy.id)

    def _to_ground(self, view: View, aims: list[Point]) -> Intent | None:
        return intents.to_ground(view, aims)

    def follow(self, intent: Intent | None) -> None:
        if intent is None:
            return
        if intent.action is None:
            self.refuse(intent.barred)
            return
        view, action = self.acting, intent.action
        if view and action.asks_twice(view) and not (self.command and self.command.action == action):
            self.command = Command(action.caption(view), action.cost_words(view), action.tip(view), action)
            self.waypoints = []
            return
        first, *rest = (*intent.first, action)
        if self.acting:
            last_attack = self.acting.turn.attacks + 1 >= self.view.rules.attack.per_activation
            attacks = intent.target and not (self.choosing_a_friend or self.view.units[intent.target].hidden)
            there = self.acting.acting.but(places=intent.ghosts or self.acting.acting.places)
            ends = (
                attacks and last_attack and self.habits.end_after_attack and not will_burn(self.view, there)
            )
            self.auto.queue(self.acting, [*rest, EndActivation()] if ends else rest)
        self.give(first)

    def finish(self) -> None:
        """Ends the activation, on a second press if that leaves the unit to burn while it could still act."""
        view, end = self.acting, EndActivation()
        warned = self.command is not None and self.command.action == end
        if view and will_burn(view, view.acting) and not (warned or self.spent):
            name = end.title if self.asked == "act" else "Stand fast"
            self.command, self.offer = Command(name, "", fire_warning(view, view.acting), end), None
        else:
            self.give(end)

    def give(self, action: Action) -> None:
        """Submits an action, activating the chosen unit first if need be, or says why it is refused."""
        if self.seat.waiting:
            self.refuse("The host has yet to answer.")
            return
        activated = self.acting if self.asked == "activate" and not isinstance(action, Surrender) else None
        if reason := refusal(activated or self.view, action):
            self.refuse(reason)
            return
        if activated and self.selected:
            self.seat.submit(Activate(self.selected))
        self.seat.submit(action)
        self.refresh()
