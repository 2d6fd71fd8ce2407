"""A club player at a real table, who does what the cards say, and enters everything up to an inch out."""

import math
from collections import Counter
from dataclasses import replace
from random import Random

from skirmish.ai.players import Player
from skirmish.battle.engine.terms import RealTable
from skirmish.table.paths import middle, polar
from skirmish.ui.matches import launching
from skirmish.ui.matches.match import Match
from tests.actions import a
from tests.ui.window import Window


def at_a_real_table(scenario, seed=1, own_dice=(False, False)):
    return replace(scenario, terms=replace(scenario.terms, real_table=RealTable(own_dice))).begin(seed)


def umpire_of(battle, slot, seats=("human", "veteran"), size=(1280, 720), **settings):
    return opened(lambda: Match.seating(battle, seats, slot), size, **settings)


def opened(make, size=(1280, 720), **settings):
    window = Window(size, **settings)
    launching.launch(window.app, make, window.app.quit, lambda match: "")
    window.until(lambda: hasattr(window.screen, "guide")).frame().frame()
    return window.press("To the table") if window.has("To the table") else window


def by_its_first_figure(unit, aim):
    """Where to drag that figure, for the unit's middle to end at `aim`."""
    return tuple(to + at - mid for to, at, mid in zip(aim, unit.places[0], middle(unit.places), strict=True))


class Club:
    def __init__(self, window, seed=0):
        self.window, self.chance, self.brain = window, Random(seed), Player.seated("veteran", seed, 0)
        self.table = {}  # the middle of each unit on the real table
        self.removed = Counter()  # figures, by unit
        self.inputs = Counter()  # by round and unit, for orders and cards
        self.read = []  # every card's words
        self._tries = Counter()

    @property
    def screen(self):
        return self.window.screen

    def play(self, until=lambda: False):
        """Until the result is shown. A window that stops asking for anything fails after two minutes."""
        while (
            self.window.until(lambda: self._wanted() is not None) and self._wanted() != "over" and not until()
        ):
            getattr(self, f"_{self._wanted()}")()
        return self

    def _wanted(self):
        window, screen = self.window, self.screen
        if screen._result_shown:
            return "over"
        if window.has("I am ready") or window.has("To the table"):
            return "go_on"
        if screen.guide.card:
            return "do_the_card"
        if window.has("Roll this one for me"):
            return "roll"
        is_free = screen.live and not screen.orders.auto._steps and not screen._ending_by_itself
        waiting = is_free and any(
            u.status == "waiting" and u.side == screen.orders.side for u in self._units()
        )
        return "decide" if is_free and (not waiting or window.has("Ready")) else None

    def _units(self):
        return self.window.battle.state.units.values()

    def _go_on(self):
        self.window.press("I am ready" if self.window.has("I am ready") else "To the table")

    def _do_the_card(self):
        card = self.screen.guide.card
        for task in card.tasks:
            self.read.append(f"{task.words} {task.detail}")
            if task.unit and task.to:
                self.table[task.unit] = task.to
            if ": remove " in task.words:
                self.removed[task.unit] += len(task.removed)
        self.inputs[self.screen.animator.scene.round, card.title] += 1
        self.window.key("return")

    def _roll(self):
        call = self.screen.guide.seat.view().for_the_table.call
        number = min(self.chance.randint(call.least, call.most) for _ in range(1 if call.least else 2))
        self.window.press(str(min(number, 35)))

    def _decide(self):
        window, orders = self.window, self.screen.orders
        if orders.asked == "deploy":
            window.frame().frame().key("return")
        elif orders.asked not in ("activate", "act"):
            window.key(self.chance.choice("yn"))
        else:
            self.check_the_table()
            self._act(orders)

    def _act(self, orders):
        window, view = self.window, orders.view
        if orders.asked == "activate":
            orders.select(self.brain.choose(view).unit)
        if orders.acting is None:
            window.frame().press("Try to rally")
            return
        unit, action = orders.acting.acting, self.brain.choose(orders.acting)
        self._tries[view.round, unit.id] += 1
        if self._tries[view.round, unit.id] > 4 or action == a.EndActivation():
            orders.give(a.EndActivation())
        elif type(action) is a.Move:
            self._move(unit, middle([path[-1] for path in action.paths]))
        elif isinstance(action, a.Attack):
            self._attack(unit, action.target)
        else:
            orders.give(action)
        window.frame()

    def _move(self, unit, real):
        window, layout = self.window, self.window.battle.terms.layout
        x, y = polar(self.chance.uniform(0, 1), self.chance.uniform(0, math.tau), real)
        entered = (min(max(x, 0.1), layout.width - 0.1), min(max(y, 0.1), layout.depth - 0.1))
        before = len(window.battle.log)
        window.frame().drag(window.at(unit.id), window.pixel(by_its_first_figure(unit, entered)))
        if window.has("It is there on the table"):
            window.key("y")
        if self.screen.orders.offer:
            window.key("escape")
        if len(window.battle.log) > before:
            self.table[unit.id] = real

    def _attack(self, unit, target):
        window = self.window.frame().click(self.window.at(target))
        if window.has("That is right"):
            window.key("return")
        if self.screen.orders.offer:
            self.screen.orders.take(way := self.screen.orders.offer.shown)
            if way.start.paths or way.plan.paths:  # the figures were moved into contact first
                self.table[unit.id] = middle([path[-1] for path in way.start.paths or way.plan.paths])

    def check_the_table(self):
        """The cards alone have kept the real table like the program's."""
        for unit in (unit for unit in self._units() if unit.fighting and self.window.battle.state.round):
            assert unit.is_character or self.removed[unit.id] == len(unit.fallen), unit.id
            spread = max(math.dist(at, middle(unit.places)) for at in unit.places)
            out = math.dist(self.table[unit.id], middle(unit.places))
            assert out <= 2.5 + spread * bool(unit.fallen) + 2 * bool(unit.fallen), (unit.id, out)
