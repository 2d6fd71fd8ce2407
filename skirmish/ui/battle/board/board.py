"""Draws the table's part of the window: the ground, then the figures, then the cards over them."""

import pygame
import shapely

from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.rules.checks import ranged_weapon
from skirmish.battle.rules.column import scouts_of
from skirmish.draw.colours import GOLD, INK, IVORY, Colour
from skirmish.draw.terrain.table_art import TableArt
from skirmish.play.ground import ground_words
from skirmish.play.intents import Intent
from skirmish.play.threats import is_a_threat
from skirmish.table.layout import Point
from skirmish.table.paths import bearing, length
from skirmish.ui.app import App
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.animation.tray import draw_tray
from skirmish.ui.battle.board import figures, previews
from skirmish.ui.battle.board.backdrop import Backdrop
from skirmish.ui.battle.board.clearance import KeepVisible, box_around, clearest, figures_in
from skirmish.ui.battle.board.effects import draw_effects
from skirmish.ui.battle.board.fires import draw_fires
from skirmish.ui.battle.board.table_pen import TablePen
from skirmish.ui.battle.board.viewport import Viewport
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.battle.input.pointing import PointerInput
from skirmish.ui.battle.panels import odds_card, prompts
from skirmish.ui.battle.panels.hint_card import HintCard
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.lettering import outlined

_TARGET: Colour = (140, 240, 255)


class Board:
    def __init__(self, app: App, art: TableArt, viewport: Viewport, pointing: PointerInput) -> None:
        self._app, self._viewport, self._pointing = app, viewport, pointing
        self._backdrop, self._figures = Backdrop(art), figures.Figures(art)
        self.hint = HintCard()
        self.aimed: Intent | None = None  # the attack under the pointer, for the odds panel
        self._left_at: Point | None = None  # where the pointer was while the dice were thrown

    @property
    def sharp(self) -> bool:
        """Whether everything has been painted for this zoom."""
        return self._backdrop.sharp and self._figures.sharp

    def draw(
        self, frame: Box, position: Position, animator: Animator, orders: OrderInput, listed: Unit | None
    ) -> Unit | None:
        """Returns the unit under the pointer, or `listed` if the pointer is off the table."""
        ui, live = frame.ui, orders.live
        camera, layout, place = self._viewport.camera, position.terms.layout, self._pointing.place
        pen, view = TablePen(ui.surface, camera, ui.scale), orders.acting or orders.view
        pointed = frame.collidepoint(ui.pointer) and not self._app.over_control
        over = self._pointing.unit_under(position.units, orders) if pointed else listed
        on_cloth = pointed and 0 <= place[0] <= layout.width and 0 <= place[1] <= layout.depth
        previewing = live and (pointed or orders.offer or orders.draft is not None)
        intent = self._pointing.intent(orders) if previewing else None
        hinted = self.hint.intent if intent is None or self.hint.overrides_pointer(ui.pointer) else None
        intent = hinted or intent

        ui.surface.set_clip(frame)
        settled = not (animator.playing or orders.offer or self._pointing.panning)
        at_enemy = settled and over and over.side != orders.side and over.fighting
        enemy = over.id if over and at_enemy and over.id in view.units else ""
        mover = orders.acting if live and not (orders.command or orders.offer or enemy) else None
        rings = _rings(orders, over) if live else {animator.scene.active or "": GOLD}
        self._figures.arrange(ui, camera, animator, position, rings, self._app.settings.names)
        self._backdrop.draw(
            ui, camera, view, self._figures.clearings, live and orders.may_place, mover, enemy
        )
        if on_cloth:
            previews.draw_ground(pen, view, place)
        # Two sets of ranges could not be told apart. With the pointer away, the table is left uncluttered.
        if live and orders.acting and not enemy and (pointed or intent):
            _draw_outlook(pen, orders.acting, orders, intent)
        if live and orders.marching:
            _draw_search(pen, view)
        for unit in {u.id: u for u in (over, orders.unit if live else None) if u}.values():
            previews.draw_command_range(pen, position, unit)
        draw_fires(ui, camera, animator, position)
        if intent and intent.threats:
            previews.draw_threats(pen, intent.threats)
        self._figures.draw(ui.surface)
        self._pointing.standing = self._figures.standing
        self._pointing.tags = {} if orders.draft is not None else self._figures.tags
        if intent and (mine := orders.unit):
            previews.draw_intent(pen, view, mine, intent, orders.waypoints)
            path = max(intent.paths, key=length, default=None)
            facing = bearing(path[0], path[-1]) if path else animator.facing(mine)
            self._figures.draw_ghosts(pen, view, mine, intent.ghosts, facing, intent.action is not None)
        self._figures.draw_names(ui.surface)
        if intent and intent.plan and intent.plan.strike and intent.plan.then:
            previews.draw_blast(pen, intent.plan.then, intent.plan.strike)
        elif live and view.decision and view.decision.strike:
            previews.draw_blast(pen, view, view.decision.strike)
        draw_effects(ui, camera, animator)
        if pointed and not animator.playing:
            figures.draw_name(ui, camera, position, self._pointing.figure_under(position.units), place)
        caption = pygame.Rect()
        if on_cloth or enemy:
            text = _reach_caption(view.units[enemy]) if enemy else ground_words(position, place)
            names = [(tag, 12.0) for tag in self._figures.tags.values()]
            caption = _draw_caption(frame, text, [*names, *figures_in(pen, position)])
        if not (live and prompts.open_prompt(orders)):
            # Where both are in the way, the target matters more than the attacker.
            spots = [
                box_around(pen, [at]).inflate(3 * camera.scale, camera.scale) for at in animator.spotlight
            ]
            draw_tray(frame, animator, [(spot, 1 + number) for number, spot in enumerate(spots)])
        if pointed and (tape := self._pointing.tape):
            reading = previews.draw_tape(pen, orders.view, tape, place)
            odds_card.draw_slip(
                frame, [(box_around(pen, [tape, place]), 1)], [(line, INK) for line in reading]
            )
        advice = self.hint.intent
        self.hint.draw(frame, orders, box_around(pen, _places_in(view, advice)) if advice else None)
        self._left_at = ui.pointer if animator.playing else self._left_at
        unasked = bool(animator.rolls) and ui.pointer == self._left_at
        self.aimed = None
        if pointed and intent and orders.unit and not (hinted or orders.offer or unasked):
            avoid = box_around(pen, [*orders.unit.places, *_places_in(view, intent), place])
            wanted = [(avoid, 1), (caption, 2), *figures_in(pen, view, [intent.target, orders.unit.id])]
            odds_card.draw_intent_card(frame, wanted, view, intent)
            self.aimed = intent if odds_card.has_odds(view, intent) else None
        ui.surface.set_clip(None)
        return over


def _draw_caption(frame: Box, text: str, wanted: KeepVisible) -> pygame.Rect:
    """Writes in the corner where it hides least, and returns the area that it covers."""
    ui, room = frame.ui, frame.inset(5, 3)
    words = outlined(text, ui.px(16), IVORY)
    strip = room.move_to(size=(words.width + ui.px(10), words.height))
    corners = ("topleft", "topright", "bottomleft", "bottomright")
    caption = clearest((strip.move_to(**{at: getattr(room, at)}) for at in corners), wanted)
    ui.surface.fill(INK, caption)  # the caption may overlap the table's edge
    ui.surface.blit(words, words.get_rect(center=caption.center))
    return caption


def _reach_caption(enemy: Unit) -> str:
    shoots = ", and shoot to the red ring" * bool(enemy.profile.ranged_weapons)
    return "Dark ground is out of its sight." + f" It can charge the red{shoots}." * is_a_threat(enemy)


def _draw_outlook(pen: TablePen, view: View, orders: OrderInput, intent: Intent | None) -> None:
    """Range and sight from where the unit would end up."""
    unit = (
        view.acting.but(places=intent.ghosts) if intent and intent.action and intent.ghosts else view.acting
    )
    if view.in_contact(unit):
        return
    if unit.profile.ranged_weapons and not view.turn.attacked:
        previews.draw_ranges(pen, view, unit, ranged_weapon(unit, orders.in_hand.get((unit.id, True), "")))
    if not (intent and intent.target):
        previews.draw_sight(pen, view, unit)


def _draw_search(pen: TablePen, view: View) -> None:
    """The ground that the scouts will search."""
    layout, inches = view.terms.layout, view.rules.march.search_within
    reach = [shapely.MultiPoint(unit.places).buffer(unit.radius + inches) for unit in scouts_of(view)]
    if ground := shapely.union_all(reach) & shapely.box(0, 0, layout.width, layout.depth):
        pen.wash(IVORY, 26, ground)
        pen.outline(IVORY, ground, 1.5, edged=True, dash=7)


def _rings(orders: OrderInput, over: Unit | None) -> dict[str, Colour]:
    decision = orders.view.decision
    if decision and decision.strike:
        return {decision.strike.attacker: GOLD, decision.strike.target: _TARGET}
    aimed = orders.offer.enemy if orders.offer else over.id if over and over.side != orders.side else ""
    choosing = (orders.suggested or not orders.selected) and not aimed
    rings = dict.fromkeys(orders.choices if choosing else (), IVORY)
    for command in [orders.command] if orders.command else [c for c in orders.commands if c.natural]:
        targets = (target for target in command.targets if aimed in ("", target))
        rings |= dict.fromkeys(targets, previews.FRIENDLY if command.at_friends else _TARGET)
    if over and over.id in orders.choices:
        rings[over.id] = GOLD
    elif over:
        rings.setdefault(over.id, IVORY)
    if over and over.fighting and over.id in orders.view.units:  # those whom it fights
        rings |= {enemy.id: _TARGET for enemy in orders.view.in_contact(orders.view.units[over.id])}
    return rings | {orders.selected or "": GOLD}


def _places_in(view: View, intent: Intent) -> list[Point]:
    target = view.units[intent.target].places if intent.target else ()
    return [*(view.acting.places if view.activation else ()), *intent.ghosts, *target]
