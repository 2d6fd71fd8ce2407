"""The battle screen: keeps the match moving, and puts its parts together."""

from functools import partial

import pygame

from skirmish.ai.veteran.deploying import next_deployment
from skirmish.battle.actions.activate import Activate
from skirmish.battle.actions.deploy import Deploy
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.end_activation import EndActivation
from skirmish.battle.actions.roll_again import RollAgain
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.decisions import NO_UNDO
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.terms import Lesson
from skirmish.battle.engine.units import Unit
from skirmish.draw.colours import BLOOD
from skirmish.draw.terrain.table_art import TableArt
from skirmish.play.ground import will_burn
from skirmish.play.standing_orders import AutoOrders
from skirmish.ui.app import App, Screen
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.battle.board.board import Board
from skirmish.ui.battle.board.field_picture import FieldPicture
from skirmish.ui.battle.board.framing import Framer
from skirmish.ui.battle.board.viewport import Viewport
from skirmish.ui.battle.host import Exits, Host
from skirmish.ui.battle.input.habits import habits_at
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.battle.input.pointing import PointerInput
from skirmish.ui.battle.lesson_script import pupil_goes_first, scripted
from skirmish.ui.battle.panels import banner, battle_dialogs, lessons, panel, prompts, roster
from skirmish.ui.battle.panels.ending import Ending
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.lettering import rendered
from skirmish.ui.kit.widgets import Callback, Ui
from skirmish.ui.settings import PACES, view_keys

_NOTICE_SECONDS = 3.5
_UNDO_SECONDS = 1.6  # seconds to undo a unit's last move before its activation ends


class BattleScreen(Screen):
    _panel_width = panel.WIDTH

    def __init__(self, app: App, host: Host, art: TableArt, exits: Exits) -> None:
        self._app, self.host, self._art, self._exits = app, host, art, exits
        people = [side for side in host.sides if host.is_human(side)]
        deciding = host.seat(host.sides[0]).view().deciding
        self._auto_orders = {side: AutoOrders(host.standing[side], host.save) for side in host.sides}
        self._habits = {side: habits_at(host, side, app.settings) for side in host.sides}
        self._declined_dives = {side: set[int]() for side in host.sides}
        self._take_seat(
            deciding if deciding is not None and deciding in people else (people or host.sides)[0]
        )
        view = self.orders.view
        self.viewport = Viewport(view.terms.layout, self._tilted)
        self.region = view.terms.layout.region
        self._roster, self.tutor = roster.Roster(), lessons.Tutor()
        self._panel = panel.Panel(view.rules, exits.rules, self._end_round, self._roster, self._brief)
        self._framer = Framer(self.viewport)
        self.pointing = PointerInput(app, self.viewport)
        self._board = Board(app, art, self.viewport, self.pointing)
        self._notice, self._notice_left = "", 0.0
        self._spent_for = 0.0
        self._last_drawn: object = None
        self._closing_note: str | None = None
        self._result_shown = False
        self._briefed: set[int] = set() if view.round <= 1 else {0, 1}
        self._seen_up_to = {side: len(host.seat(side).entries_since(0)) for side in host.sides}
        self._handing_over = host.has_secrets
        if not view.result and view.round <= 1 and self.animator.progress < 8:
            self.animator.rewind(0)  # replay the opening rolls, made before this screen opened
        self.busy = True

    @property
    def live(self) -> bool:
        return self.orders.live

    @property
    def sharp(self) -> bool:
        return self._board.sharp

    @property
    def _tilted(self) -> bool:
        return self._app.settings.tilted

    @property
    def _follows(self) -> bool:
        return self._app.settings.follow

    @property
    def _is_public(self) -> bool:
        """Whether the map leaves out the secrets of both sides."""
        return False

    @property
    def _is_over(self) -> bool:
        return self.orders.view.result is not None

    def refuse(self, reason: str) -> None:
        self._notice, self._notice_left = reason, _NOTICE_SECONDS

    def rescue(self) -> str:
        return self.host.rescue()

    def close(self) -> None:
        self._art.close()

    def pointer_event(self, event: pygame.Event) -> None:
        if self.pointing.handle(event, self.orders if self.live else None):
            self.animator.skip()

    def update(self, seconds: float) -> None:
        app = self._app
        self.animator.rewind_if_undone()
        self._notice_left -= seconds
        self._spent_for = self._spent_for + seconds if self._ending_by_itself else 0.0
        if self._is_over and self._closing_note is None:
            self._closing_note = self._exits.ended()
        if not (app.dialog or self._handing_over):
            self.animator.update(seconds * PACES[app.settings.speed])
            if app.settings.speed == "instant":
                self.animator.skip()
            for cue in self.animator.take_cues():
                app.speaker.play(cue)
            if self._follows and not self.animator.playing:
                self._framer.follow(self.orders.view, self.orders.unit if self.live else None, self.live)
            if self._follows:
                self.viewport.bring_into_view(*self.animator.focus)
            self.animator.focus = ()
            self.viewport.update(seconds)
            self._advance()
        self.orders.refresh()
        if self._board.hint.poll(self.orders):
            self._show_selected()

    def _advance(self) -> None:
        host, side, deciding = self.host, self.orders.side, self.orders.view.deciding
        lesson = self.tutor.current(self.orders.view, self.animator) if host.is_human(side) else None
        if side not in self._briefed and host.is_human(side) and deciding is not None:
            self._briefed.add(side)
            self._brief()
        elif self.animator.playing:
            return
        elif deciding is None:
            if not self._result_shown:
                self._show_result()
        elif self.orders.seat.waiting:
            return
        elif not host.is_human(deciding):
            self._play_for_computer(deciding, lesson)
        elif answer := self._automatic_answer(deciding, lesson):
            if answer == Dive(False):
                self._declined_dives[deciding].add(len(host.seat(deciding).entries_since(0)))
            host.seat(deciding).submit(answer, final=True)  # an undo would get the same answer
        elif deciding != side:
            self._change_seats(deciding)
        else:
            self._act_automatically()

    def _play_for_computer(self, side: int, lesson: Lesson | None) -> None:
        host = self.host
        if lesson and (step := scripted(host.seat(side).view(), lesson, host.chance_for_suggestions())):
            host.seat(side).submit(step, final=True)
        elif self._saves_its_luck(side):
            host.seat(side).submit(RollAgain(False), final=True)
        else:
            host.let_computer_play()

    def _saves_its_luck(self, side: int) -> bool:
        """A player who never spends Luck may want it for the expedition, and a stand-in respects that."""
        if side not in self.host.owners or self._habits[side].habit("luck") != "never":
            return False
        return self._automatic_answer(side, None) == RollAgain(False)

    def _automatic_answer(self, side: int, lesson: Lesson | None) -> Action | None:
        view = self.host.seat(side).view()
        return prompts.by_habit(view, self._habits[side]) or pupil_goes_first(view, lesson)

    def _act_automatically(self) -> None:
        orders = self.orders
        orders.refresh()
        if orders.asked == "deploy":  # the units start out in a sensible order, to be changed at will
            suggested = next_deployment(orders.view, self.host.chance_for_suggestions())
            if isinstance(suggested, Deploy):
                orders.seat.submit(suggested, final=True)
            orders.go_on_deploying()
        elif isinstance(step := orders.auto.next_action(orders.view), str):
            self.refuse(step)
        elif step:
            orders.seat.submit(step, final=isinstance(step, Activate))
        elif orders.spent and (self._spent_for > _UNDO_SECONDS or not orders.seat.can_undo):
            orders.give(EndActivation())

    @property
    def _ending_by_itself(self) -> bool:
        unhurried = self.orders.view.terms.lessons  # a pupil is told that Z takes a move back
        return self.live and self._app.settings.end_when_spent and not unhurried and self.orders.spent

    def _change_seats(self, side: int) -> None:
        self._seen_up_to[1 - side] = self.animator.progress
        self._handing_over = self.host.has_secrets
        self._take_seat(side)
        if self._handing_over:
            self.animator.rewind(self._seen_up_to[side])

    def _take_seat(self, side: int) -> None:
        seat = self.host.seat(side)
        self.animator = Animator(seat, self._declined_dives[side])

        def enabled() -> bool:
            return self.host.is_human(side) and not (self.animator.playing or self._handing_over)

        auto, habits, chance = self._auto_orders[side], self._habits[side], self.host.chance_for_suggestions
        self.orders = OrderInput(seat, auto, habits, self.refuse, chance, enabled)

    def _show_result(self) -> None:
        self._result_shown, view = True, self.orders.view
        assert view.result
        self._roster.released = roster.released(view.units.values(), view.result)
        note = self._closing_note or ""
        picture = FieldPicture(self._art, self.animator, self._as_shown())
        self._app.open(Ending(self._app, self.host, self.orders.view, note, self._exits, picture))

    def _brief(self) -> None:
        self._app.open(battle_dialogs.briefing(self._app, self.host, self.orders.view))

    def _undo(self) -> None:
        self.orders.undo()
        self.animator.rewind_if_undone()

    def _hint(self) -> None:
        self._board.hint.toggle(self.orders, self._app.pointer)
        self._notice_left = 0.0

    def _escape(self) -> None:
        if self._board.hint.shown or self._board.hint.thinking:
            self._board.hint.close()
        elif not self.pointing.cancel(self.orders if self.live else None):
            self._pause()

    def _pause(self) -> None:
        self._app.open(battle_dialogs.pause(self._app, self.host, self.orders, self._exits))

    def _end_round(self) -> None:
        app, view, auto = self._app, self.orders.view, self.orders.auto
        waiting = [unit for unit in view.on_table(view.side) if not (unit.done or unit.captive)]
        doubts = {"could still attack": auto.would_waste, "would be left in a fire": will_burn}
        named = {why: [unit.name for unit in waiting if holds(view, unit)] for why, holds in doubts.items()}
        end = partial(auto.end_round, view)
        if words := " ".join(f"These {why}: {', '.join(names)}." for why, names in named.items() if names):
            dialogs.ask(app, "End your round?", words, ("End it", end), ("Play on", None), risky=False)
        else:
            end()

    def _next_unit(self) -> None:
        if self.live:
            self.orders.select_next()
            self._show_selected()

    def _show_selected(self) -> None:
        if self.orders.unit:
            self.viewport.bring_into_view(*self.orders.unit.places[:1])

    def draw(self, ui: Ui) -> None:
        if self._handing_over:
            name = self.orders.view.terms.sides[self.orders.side].name
            battle_dialogs.draw_hand_over(ui, name, partial(setattr, self, "_handing_over", False))
            self.busy = False
            return
        frame = Box(ui)
        strip, page = frame.take_top(banner.HEIGHT), frame.take_right(self._panel_width)
        page.inflate_ip(0, 2)  # tuck the page's edge under the banner
        position = self._as_shown()
        if position.terms.lessons:
            self.tutor.draw(frame.take_top(lessons.HEIGHT), position, self.animator)
        self.viewport.fit(frame, self._tilted)
        active = (self.orders.selected if self.live else self.animator.scene.active) or ""
        listed = position.units.get(self._roster.row_at(ui.pointer)) if not self._app.dialog else None
        over = self._board.draw(frame, position, self.animator, self.orders, listed)
        self._draw_beside(frame, page, position, over, active)
        self._draw_notice(frame, self._notice if self._notice_left > 0 else "")
        self._draw_banner(strip, position)
        self._bind_keys(ui)
        moving = (
            self.animator.animating or self.viewport.gliding or self._notice_left > 0 or not self._at_rest()
        )
        self.busy = not self._board.sharp or self._board.hint.thinking or (moving and not self._app.dialog)

    def _draw_beside(self, frame: Box, page: Box, position: Position, over: Unit | None, active: str) -> None:
        """`over` is the unit under the pointer, and `active` the one that is chosen or acts."""
        shown = over or position.units.get(active)
        present = shown if shown and shown.status != "absent" else None
        story = self.animator.story.passages
        self._panel.draw(page, position, present, self.orders, story, self._board.aimed, active)

    def _draw_notice(self, frame: Box, notice: str) -> None:
        if not notice:
            return
        ui, room = frame.ui, frame.inset(20, 28)
        lines = ui.lines(notice, room.sized(520).clip(room).width, 17, "bold")
        width = max(rendered(line, ui.px(17), BLOOD, "bold").width for line in lines) / ui.scale
        room.card(width, lambda card: card.paragraph(notice, 17, BLOOD, "bold"), "midtop", 10, solid=False)

    def _at_rest(self) -> bool:
        """Whether nothing will happen until the player does something."""
        drawn = (self.orders.view, self.orders.offer and self.orders.offer.shown)
        rested, self._last_drawn = self._last_drawn == drawn, drawn
        if self.orders.view.result:
            return self._result_shown
        return (self.live or self.host.is_remote) and rested and not self._ending_by_itself

    def _as_shown(self) -> Position:
        """The scene that is being played out, which may be behind the battle."""
        scene, view = self.animator.scene, self.orders.view
        released = {id: scene.units[id].but(captive=False) for id in self._roster.released}
        position = Position(view.terms, view.table, scene.units | released)
        position.round, position.earned, position.luck_spent = scene.round, scene.earned, view.luck_spent
        return position

    def _headline(self) -> tuple[str, int | None]:
        """What is going on or should be done next, and whose turn it is."""
        view, scene = self.orders.view, self.animator.scene
        if self.pointing.measuring:
            return "Tape measure: click where it starts. Right-click to put it away.", None
        if self._ending_by_itself and self.orders.unit:
            return f"{self.orders.unit.name}: no AP to spare. Press Z now to take that back.", view.side
        if self.live:
            return banner.next_step(self.orders), self.orders.side
        if view.result and not self.animator.playing:
            return "The battle is over.", None
        if self.host.is_remote and view.deciding == 1 - view.side and not self.animator.playing:
            return f"Waiting for {view.terms.sides[1 - view.side].name}.", 1 - view.side
        if actor := scene.units.get(scene.active or ""):
            return f"{view.terms.sides[actor.side].name}: {actor.name}", actor.side
        if view.deciding is not None and not self.animator.playing:
            return f"{view.terms.sides[view.deciding].name}…", view.deciding
        return "Click, or press Space, to skip ahead.", None

    def _draw_banner(self, strip: Box, position: Position) -> None:
        app, over = self._app, self._result_shown
        no_undo = "" if self.host.is_human(self.orders.side) and self.orders.seat.can_undo else NO_UNDO
        no_hint = "" if self.live else "Ask for a hint when it is your turn."
        speeds = list(PACES)
        faster = speeds[(speeds.index(app.settings.speed) + 1) % len(speeds)]
        undo = Button("Undo", self._undo, "z", barred=no_undo)
        tools = [
            Button("Result", self._show_result, "r", chosen=True) if over else undo,
            Button("Hint", self._hint, "i", barred=no_hint, chosen=self._board.hint.shown is not None),
            Button("Tape", self.pointing.toggle_tape, "t", chosen=self.pointing.measuring),
            Button(app.settings.speed.title(), partial(app.settings.change, "speed", faster), "g"),
            Button("Help", partial(app.open, battle_dialogs.keys(app)), "f1"),
            Button("Menu", self._pause, "f10"),
        ]
        banner.draw_banner(
            strip,
            position,
            self.orders.side,
            self._headline(),
            tools,
            self.host.trouble,
            over,
            self._is_public,
        )

    def _bind_keys(self, ui: Ui) -> None:
        viewport, stride = self.viewport, ui.px(120)
        keys: dict[str, Callback] = {
            "escape": self._escape,
            "space": self.animator.skip,
            "tab": self._next_unit,
            "home": self._framer.toggle,
            "+": partial(viewport.zoom, 1),
            "-": partial(viewport.zoom, -1),
            "left": partial(viewport.pan, stride, 0),
            "right": partial(viewport.pan, -stride, 0),
            "up": partial(viewport.pan, 0, stride),
            "down": partial(viewport.pan, 0, -stride),
        }
        for name, callback in (keys | view_keys(self._app.settings)).items():
            ui.key(name, callback)
        if self._board.hint.takes_enter(self.orders):
            ui.key("return", partial(self._board.hint.follow, self.orders))
