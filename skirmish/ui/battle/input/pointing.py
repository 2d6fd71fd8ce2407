"""Turns the pointer's clicks and drags over the table into orders, panning and measuring."""

import math
from dataclasses import dataclass

import pygame

from skirmish.battle.engine.units import Unit
from skirmish.play import intents
from skirmish.play.intents import Intent
from skirmish.table.layout import Point
from skirmish.table.paths import middle
from skirmish.ui.app import App
from skirmish.ui.battle.board.arrangement import Standing
from skirmish.ui.battle.board.viewport import Viewport
from skirmish.ui.battle.input.orders import OrderInput

_SLOP = 6  # pixels that a click may wander before it is a drag


@dataclass
class _Press:
    button: int
    pixel: Point
    carrying: bool = False  # dragging a unit, or one of its figures
    figure: int | None = None
    grip: Point = (0.0, 0.0)  # in pixels, from where it was picked up to the foot of the figure
    dragged: bool = False
    chose: bool = False  # it selected a unit, and so is no order to move


class PointerInput:
    def __init__(self, app: App, viewport: Viewport) -> None:
        self._app, self._viewport = app, viewport
        self._press: _Press | None = None
        self.tags: dict[str, pygame.Rect] = {}  # name tags, which stand for their units
        self.standing: list[Standing] = []  # the figures as they were last drawn
        self.measuring = False
        self.tape: Point | None = None  # the tape measure's fixed end

    @property
    def place(self) -> Point:
        """The ground under the pointer, or under the foot of a figure that it carries."""
        (x, y), press = self._app.pointer, self._press
        across, down = press.grip if press and press.carrying and press.dragged else (0.0, 0.0)
        return self._viewport.camera.place((x + across, y + down))

    @property
    def panning(self) -> bool:
        return bool(self._press and self._press.dragged and not self._press.carrying)

    def toggle_tape(self) -> None:
        self.measuring, self.tape = not self.measuring, None

    def unit_under(self, units: dict[str, Unit], orders: OrderInput) -> Unit | None:
        """The unit whose figure is under the pointer, or whose name is, unless that hides a move."""
        if unit := self._owner_under(units):
            return None if self._points_behind(unit, orders) else unit
        named, press = self._name_under(units), self._press
        if named is None or (press and press.dragged):
            return None
        chose = press is not None and press.chose
        return None if not chose and orders.moves_under_name(named, self.place) else named

    def _points_behind(self, unit: Unit, orders: OrderInput) -> bool:
        """On the body of a lone figure that has begun to act, the pointer means the ground behind it."""
        acts = orders.asked == "act" and unit.id == orders.selected and not (orders.command or orders.offer)
        return acts and len(unit.places) == 1 and math.dist(self.place, unit.places[0]) > 1.3 * unit.radius

    def figure_under(self, units: dict[str, Unit]) -> tuple[str, int] | None:
        """The unit and number of the figure whose body is under the pointer, or else whose base is."""
        pointer, place = self._app.pointer, self.place
        for each in self.standing:
            if each.box.collidepoint(pointer) and each.covers(pointer):
                unit = units.get(each.unit)
                if unit and unit.on_table and each.number < len(unit.places):
                    return each.unit, each.number
        on_table = (unit for unit in units.values() if unit.on_table)
        gaps = ((math.dist(place, at) - u.radius, u.id, k) for u in on_table for k, at in enumerate(u.places))
        gap, id, number = min(gaps, default=(math.inf, "", 0))
        return (id, number) if gap <= 3 * self._app.scale / self._viewport.camera.scale else None

    def _owner_under(self, units: dict[str, Unit]) -> Unit | None:
        figure = self.figure_under(units)
        return units[figure[0]] if figure else None

    def _name_under(self, units: dict[str, Unit]) -> Unit | None:
        named = (name for name, box in self.tags.items() if box.collidepoint(self._app.pointer))
        return next((units[name] for name in named if name in units and units[name].on_table), None)

    def intent(self, orders: OrderInput) -> Intent | None:
        press, over = self._press, self.unit_under(orders.view.units, orders)
        if self.measuring or self.panning:
            return None
        if orders.offer and orders.acting:
            return intents.for_attack(orders.acting, orders.offer.shown)
        if press and press.carrying and press.dragged:
            enemy = over if over and over.side != orders.side else None
            return orders.intent(self.place, enemy, press.figure)
        return orders.intent(self.place, over)

    def handle(self, event: pygame.Event, orders: OrderInput | None) -> bool:
        """Returns whether a click went unused. Without `orders`, only the camera and the tape respond."""
        press = self._press
        if event.type == pygame.MOUSEWHEEL:
            self._viewport.zoom(event.y, self._app.pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._press = _Press(event.button, event.pos)
            if event.button == pygame.BUTTON_LEFT and self.measuring:
                self.tape, self._press.carrying = self.place, True
            elif event.button == pygame.BUTTON_LEFT and orders:
                self._pick_up(orders, self._press)
        elif event.type == pygame.MOUSEMOTION and press:
            press.dragged |= math.dist(event.pos, press.pixel) > _SLOP * self._app.scale
            if self.panning:
                self._viewport.pan(event.pos[0] - press.pixel[0], event.pos[1] - press.pixel[1])
                press.pixel = event.pos
        elif event.type == pygame.MOUSEBUTTONUP and press and event.button == press.button:
            for_orders = self._app.ui.spot_at(event.pos) is None and not (self.measuring or self.panning)
            if press.button == pygame.BUTTON_RIGHT and not press.dragged:
                self.cancel(orders)
            elif press.button == pygame.BUTTON_LEFT and orders and for_orders:
                self._release(orders, press)
            self._press = None
            return orders is None and not (press.dragged or self.measuring)
        return False

    def cancel(self, orders: OrderInput | None) -> bool:
        if self.measuring:
            self.toggle_tape()
            return True
        return bool(orders and orders.cancel())

    def _pick_up(self, orders: OrderInput, press: _Press) -> None:
        if orders.choosing_a_friend:
            return
        over = self._owner_under(orders.view.units) or self._name_under(orders.view.units)
        chosen = None if orders.suggested else orders.selected
        if orders.draft is None and over and over.id in orders.choices and over.id != chosen:
            orders.select(over.id)
            press.chose = True
        unit = orders.unit
        if unit is None:
            return
        press.carrying = bool(over and over.id == unit.id)
        one_figure = press.carrying and self._app.control
        if one_figure and orders.acting and orders.draft is None and len(unit.places) > 1:
            orders.arrange()
        if orders.draft is not None or one_figure:
            places, up = orders.draft or unit.places, -self._viewport.camera.tilt.slant[1]
            # A figure can be picked up anywhere from its base to its head.
            spots = [(self.place[0], self.place[1] - height * up) for height in (0.0, 0.5, 1.0, 1.5)]
            gap, figure = min((math.dist(self.place, at), k) for k, at in enumerate(places))
            if gap > unit.radius:
                gap, figure = min((math.dist(spot, at), k) for k, at in enumerate(places) for spot in spots)
            press.carrying = gap <= unit.radius * 1.3
            press.figure = figure if press.carrying else None
            self._grip(press, places[figure])
        elif len(unit.places) == 1 and self.figure_under(orders.view.units) == (unit.id, 0):
            self._grip(press, unit.places[0])
        elif press.carrying and orders.carries_groups and unit.places:
            self._grip(press, middle(unit.places))

    def _grip(self, press: _Press, place: Point) -> None:
        """A figure that is picked up by its head does not leap to put its base under the pointer."""
        x, y = self._viewport.camera.pixel(place)
        press.grip = (x - press.pixel[0], y - press.pixel[1])

    def _release(self, orders: OrderInput, press: _Press) -> None:
        over, intent = self.unit_under(orders.view.units, orders), self.intent(orders)
        if orders.draft is not None and orders.acting:
            if press.figure is not None:
                orders.draft[press.figure] = self.place if press.dragged else orders.draft[press.figure]
            elif (whole := intents.to_ground(orders.acting, [self.place])) and whole.action:
                orders.draft = list(whole.ghosts)
        elif over and orders.asked != "deploy" and not (press.dragged and over.side == orders.side):
            if over.id != orders.selected:
                (orders.dropped_on if press.dragged else orders.pick)(over.id)
        elif orders.offer:
            orders.cancel()
        elif over and over.side == orders.side and not press.dragged:
            return
        elif self._app.shift and orders.acting and not over and not orders.command:
            orders.waypoints.append(self.place)
        else:
            orders.follow(intent)
