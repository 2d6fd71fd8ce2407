"""The battle screen at a real table. It goes no faster than the people there can follow its cards."""

from dataclasses import replace
from functools import lru_cache

import pygame

from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.overrule import AsMeasured
from skirmish.battle.actions.real_dice import RealDice
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.decisions import Decision, Illegal
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Roster, Unit
from skirmish.battle.engine.views import View
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.rules.bodyguard import guards_for
from skirmish.battle.rules.pools import diving
from skirmish.draw.terrain.table_art import TableArt
from skirmish.play.real_table import leeway
from skirmish.play.real_table.guide import Guide, SoFar
from skirmish.ui.app import App
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.host import Exits, RealTableHost
from skirmish.ui.battle.panels import banner
from skirmish.ui.battle.real_table import large_type, map_marks
from skirmish.ui.battle.real_table.correcting import Corrector
from skirmish.ui.battle.real_table.orders import RealTableOrders
from skirmish.ui.battle.real_table.overruling import ask_the_table
from skirmish.ui.battle.real_table.page import Controls, Page
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Ui

_ORDERS = ("deploy", "activate", "act")


@lru_cache(maxsize=64)
def _with_marker(roster: Roster, marker: str) -> Roster:
    return replace(roster, name=f"{marker}: {roster.name}")


class RealTableScreen(BattleScreen):
    _panel_width = large_type.WIDTH
    host: RealTableHost
    orders: RealTableOrders

    def __init__(self, app: App, host: RealTableHost, art: TableArt, exits: Exits) -> None:
        self._shared = len(host.owners) == 2  # so the map shows only what both may know
        public = host.onlooker if self._shared else host.seat(host.owners[0])
        self.guide = Guide(public, host.is_human, host.carried_out)
        self._corrector: Corrector | None = None
        self._public = Animator(SoFar(public, self._shown))
        self._private = False  # one of two people has the screen to themselves
        self._is_tilted = False
        controls = Controls(
            self._done,
            self._back,
            self._toggle_correcting,
            self._overrule,
            self._enter,
            self._roll_the_rest,
            self._may_dive,
        )
        self._page = Page(self.guide, controls)
        super().__init__(app, host, art, exits)
        self._handing_over = False
        self._briefed = {0, 1} if host.carried_out else set()
        self.animator.rewind()

    def _shown(self) -> int:
        return self.guide.teller.read if self._corrector else self.guide.shown

    @property
    def _tilted(self) -> bool:
        return self._is_tilted

    @property
    def _follows(self) -> bool:
        return False  # the whole table stays in view, as the real one does

    @property
    def _is_over(self) -> bool:
        return super()._is_over and self.guide.is_up_to_date  # until then, a number may be taken back

    @property
    def _asked(self) -> Decision | None:
        deciding = self.guide.seat.view().deciding
        return None if deciding is None else self.host.seat(deciding).view().decision

    def _take_seat(self, side: int) -> None:
        def enabled() -> bool:
            is_free = self.guide.is_up_to_date and not (self._corrector or self._handing_over)
            waits = self.animator.playing or self.guide.seat.view().for_the_table
            return self.host.is_human(side) and is_free and self._may_see(side) and not waits

        given = (self._auto_orders[side], self._habits[side], self.refuse, self.host.chance_for_suggestions)
        self.orders = RealTableOrders(self.host.seat(side), *given, enabled, self.guide, self._overrule_at)
        self._go_public()

    def _has_secrets(self, side: int) -> bool:
        """Whether the side is to give orders that the other person must not see."""
        view = self.host.seat(side).view()
        if not (self._shared and view.decision and view.decision.kind in _ORDERS):
            return False
        return view.decision.kind == "deploy" or any(unit.blind for unit in view.on_table(side))

    def _may_see(self, side: int) -> bool:
        return self._private or not self._has_secrets(side)

    def _go_public(self) -> None:
        if self._private:
            self.refuse("The other player may look again.")
        self.animator, self._private, self._handing_over = self._public, False, False

    def _go_private(self) -> None:
        self.animator, self._private = Animator(self.orders.seat), True
        self._handing_over, self._notice_left = True, 0.0

    def _change_seats(self, side: int) -> None:
        self._take_seat(side)

    def _advance(self) -> None:
        guide, asked = self.guide, self._asked
        if self.orders.side not in self._briefed and not self._shared and asked:
            self._briefed = {0, 1}
            self._brief()
        if guide.card or self._corrector or (asked and self._goes_on_quietly(asked)):
            return
        if self._private:  # so that what the one player has watched is not played out again
            self._public.skip()
        guide.catch_up(pauses=asked is not None and asked.kind not in _ORDERS)
        if guide.card or guide.seat.view().for_the_table:
            self._go_public()
            return
        guide.note_up_to_date()
        self.animator.update(0.0)  # what takes no time to show must not cost a frame, and so a key press
        side = self.orders.side
        if self._private and not self._has_secrets(side):
            self._go_public()
        elif self._has_secrets(side) and self.host.is_human(side) and not self._private:
            self._go_on_or_go_private()
        else:
            super()._advance()

    def _go_on_or_go_private(self) -> None:
        """Nobody is asked to look away for what needs no decision."""
        orders, before = self.orders, self.orders.view
        orders.refresh()
        if orders.spent and self._app.settings.end_when_spent:
            orders.give(EndActivation())
        elif orders.asked != "deploy" and isinstance(step := orders.auto.next_action(before), Action):
            orders.seat.submit(step, final=isinstance(step, Activate))
        else:
            self._go_private()

    def _goes_on_quietly(self, asked: Decision) -> bool:
        """Takes a step that needs no card first: a person's own shot, or the computer's in an activation."""
        is_person = self.host.is_human(asked.side)
        if asked.kind == "ruling" and is_person and asked.strike and not asked.strike.running:
            self.host.umpire(AsMeasured())
        elif not is_person and asked.kind not in ("activate", "dice", "ruling"):
            self.host.let_computer_play()
        else:
            return False
        return True

    def _umpire(self, action: Action) -> bool:
        try:
            self.host.umpire(action)
        except Illegal as why:
            self.refuse(str(why))
            return False
        return True

    def _correct(self, action: Action) -> None:
        if self._umpire(action):
            self.guide.catch_up(pauses=True)
            self.animator.skip()

    def _done(self, *answers: Action) -> None:
        """Puts the card away. `answers` are for the shot that it declares."""
        self.animator.skip()
        if self.guide.declared and not all(map(self._umpire, answers or [AsMeasured()])):
            return
        was_back = self.guide.looks_back
        self.guide.forward()
        if was_back:
            self.animator.skip()
        self.host.note_a_card_done()

    def _back(self) -> None:
        self.guide.back()
        self._go_public()
        self.animator.rewind()

    def _undo(self) -> None:
        self.orders.query = None
        self.orders.undo()
        if self._handing_over:
            self._private = False
            self._go_public()
        self.guide.after_undo()
        self.guide.catch_up(pauses=True)
        self._public.rewind()
        self.animator.rewind()

    def _toggle_correcting(self) -> None:
        self._corrector = None if self._corrector else Corrector(self.pointing, self._correct)
        self._go_public()
        self.animator.rewind()

    def _escape(self) -> None:
        if self._corrector and not self.pointing.measuring:
            self._toggle_correcting()
        else:
            super()._escape()

    def pointer_event(self, event: pygame.Event) -> None:
        if self._corrector and self._corrector.handle(event, self.guide.seat.view()):
            return
        if self.orders.query and event.type == pygame.MOUSEBUTTONDOWN:
            self.orders.query = None
        super().pointer_event(event)

    def _overrule_at(self, enemy: Unit) -> None:
        orders, view = self.orders, self.orders.acting
        assert view
        shots = (way.plan.strike for way in leeway.ways_at(view, enemy.id) if way.shoots)
        shot = next(shots, None)

        def give(action: Action) -> None:
            orders.give(action)
            orders.select(orders.selected)
            orders.pick(enemy.id)

        ask_the_table(self._app, view, (view.acting, enemy), shot, give)

    def _overrule(self) -> None:
        public, view, offer = self.guide.seat.view(), self.orders.acting, self.orders.offer
        if strike := self.guide.declared:
            pair = public.units[strike.attacker], public.units[strike.target]
            ask_the_table(self._app, public, pair, strike, self._done, declared=True)
        elif view and offer:
            self._overrule_at(view.units[offer.enemy])
        elif view:
            enemies = {enemy: enemy.name for enemy in view.enemies(view.acting)}
            dialogs.pick_one(self._app, "At which enemy?", enemies, self._overrule_at)

    @property
    def _is_public(self) -> bool:
        return self._shared and not self._private

    def _as_shown(self) -> Position:
        """A side's own blinds go by their markers too, since those are what stand on the table."""
        position = super()._as_shown()
        own = [unit for unit in position.units.values() if unit.blind and unit.id != unit.roster.id]
        position.units |= {unit.id: unit.but(roster=_with_marker(unit.roster, unit.id)) for unit in own}
        return position

    def _at_rest(self) -> bool:
        waits = self.guide.card or self._corrector or self._dice_wanted
        return bool(waits) or super()._at_rest()

    @property
    def _dice_wanted(self) -> View | None:
        """The view of the side that must roll real dice now."""
        asked = self.guide.seat.view().for_the_table
        return (
            self.host.seat(asked.side).view() if asked and asked.call and self.guide.is_up_to_date else None
        )

    def _headline(self) -> tuple[str, int | None]:
        if self.pointing.measuring:
            return super()._headline()
        if self._corrector:
            return "Make the map match the real table.", None
        if card := self.guide.card:
            return (
                "Looking back." if self.guide.looks_back else "Do this on the table, then press Enter.",
                card.side,
            )
        if wanted := self._dice_wanted:
            return "Roll, then press or click the number.", wanted.side
        orders, view = self.orders, self.orders.acting
        is_fresh = view and not (view.turn.moved_ap or view.turn.attacked or orders.spent)
        if self.live and is_fresh and not (orders.offer or orders.command or orders.draft):
            whose = f"{orders.view.terms.sides[orders.side].name}: move" if self._shared else "Move"
            return f"{whose} the figures, then drag the unit or click an enemy.", orders.side
        return super()._headline()

    def draw(self, ui: Ui) -> None:
        x, y = ui.pointer
        is_on_the_map = x < ui.rect.width - ui.px(self._panel_width) and y > ui.px(banner.HEIGHT)
        if is_on_the_map and not (self.live or self._result_shown or self.pointing.measuring):
            ui.pointer = (-1.0, -1.0)  # a pointer that was left lying there would clutter the order
        super().draw(ui)
        if self._handing_over and self.orders.seat.can_undo:  # so that a slip costs no look at the secrets
            undo = Button("Undo the last move", self._undo, "z")
            Box(ui).inset(0, 120).sized(240, 34, "midbottom").buttons(undo)

    def _draw_beside(self, frame: Box, page: Box, position: Position, over: Unit | None, active: str) -> None:
        guide, orders, view = self.guide, self.orders, self.guide.seat.view()
        # While a person gives orders, the names of the terrain would lie over the previews.
        named, marks = self._app.settings.names and not self.live, self._corrector or guide.card
        map_marks.draw_over(frame, self.viewport.camera, view, marks, named)
        is_ours = orders.asked in _ORDERS and self.host.is_human(orders.side) and self._may_see(orders.side)
        if (is_ours or self._result_shown) and not (marks or orders.query):
            foot = page.take_bottom(42)
            super()._draw_beside(frame, page, position, over, active)
            self._page.draw_tools(foot, orders)
            return
        self._roster.hide()
        if self._corrector:
            self._page.draw_corrector(page, self._corrector)
        else:
            self._page.draw(page, orders, self._dice_wanted, self.animator.story.passages)

    def _enter(self, number: int | None) -> None:
        self.animator.skip()
        self._umpire(RealDice(number))

    def _roll_the_rest(self) -> None:
        while self.guide.seat.view().for_the_table:
            self._enter(None)

    def _may_dive(self, strike: Strike) -> bool:
        """Whether a person will next be asked to dive, which can be answered with the same key."""
        side = self.guide.seat.view().units[strike.target].side
        view = self.host.seat(side).view()
        is_asked = self.host.is_human(side) and self._habits[side].habit("dive") == "ask"
        return is_asked and diving(facts_of_strike(view, strike)) == "may" and not guards_for(view, strike)

    def _bind_keys(self, ui: Ui) -> None:
        super()._bind_keys(ui)
        ui.key("f5", lambda: setattr(self, "_is_tilted", not self._is_tilted))
