"""Two players lay a valley from tiles, and stake their claims."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from skirmish.dice.streams import Stream, derive, fresh_seed
from skirmish.draw.colours import BLOOD, FADED, GOLD, IVORY, SIDE_COLOURS
from skirmish.draw.paper import wood
from skirmish.files.errors import BadInput
from skirmish.river import laying
from skirmish.river.claims import Claim
from skirmish.river.laying import Choice, Decision
from skirmish.river.shortcuts import Shortcuts
from skirmish.river.tiles import Cell, Laid, Tile, tile_set
from skirmish.river.windows import Window, fullest
from skirmish.scenario.pickup import MOST_SCOUTED, Ground
from skirmish.table.layout import Region
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.open_book import side_page
from skirmish.ui.kit.widgets import Ui
from skirmish.ui.pickup.table_choice import TableChoice
from skirmish.ui.pickup.tile_board import MISFIT, TileBoard
from skirmish.ui.pickup.valley_game import ValleyGame, is_click_on_the_board
from skirmish.wording import capitalised, counted

_LAYOUTS = {"single": "One river", "forked": "A forked river", "volcano": "With the volcano"}
_ABOUT = {
    "single": "Twelve river tiles, from a spring to a lake. About five minutes.",
    "forked": "Twenty-two tiles. You vote on which way the fork lies.",
    "volcano": "As the forked river, but you choose the last two lakes from three.",
}
_LAND = 4
_THINKING = 0.7  # seconds, so that the computer's move can be seen
_TABLE = 4  # tiles across the largest table
_AT_ONCE = (130, 235, 150)  # the outline of a tile that a shortcut laid
_SHORTCUTS = {  # label, key, tip
    "forced": (
        "Lay forced tiles at once",
        "f",
        "For the rest of this valley, a tile that can lie only one way is laid for you.",
    ),
    "turning": (
        "Also any with one square",
        "o",
        "Chance then picks which way the river bends, or which bank a village or trail is on.",
    ),
    "passing": (
        "Also pass their claims",
        "p",
        "You claim nothing on a tile that is laid for you, and keep your claims for those you lay yourself.",
    ),
}
_ASKS = {
    "lay": "Lay this tile on a lit square.",
    "lake": "Choose a lake, and lay it on a lit square.",
    "vote": "Vote on how the fork lies: turn it, and click the lit square.",
    "tie": "The vote is tied, and you decide: turn the fork, and click the lit square.",
    "claim": (
        "Click a ring to scout that place, or pass. In the battle, "
        f"up to {MOST_SCOUTED} of your claims can each start a unit as a blind."
    ),
    "timing": "You drew a curve, and the fork is due. Which goes down first?",
    "fork-turn": "The fork is laid. Take it as your turn and claim a field on it, or draw as usual?",
}
_ANSWERS = {
    "pass": "Pass",
    "before": "The fork first",
    "after": "The curve first",
    "take": "Take the fork",
    "draw": "Draw a tile",
}


def begin_laying(
    app: App, region: Region, names: Sequence[str], people: Sequence[bool], take: Callable[[Ground], object]
) -> None:
    def begin(layout: str) -> None:
        seed = fresh_seed()
        valley = laying.begin(layout, seed, land=_LAND)
        app.show(Laying(app, ValleyGame(valley, seed, region, names, people, take, app.step_aside())))

    dialogs.pick_one(app, "Which valley?", _LAYOUTS, begin, _ABOUT)


def _fitting(decision: Decision, tile: Tile | None, cell: Cell) -> list[Laid]:
    return [c for c in decision.choices if isinstance(c, Laid) and (c.tile, c.cell) == (tile, cell)]


def _offered(decision: Decision, laid: Laid) -> Laid | None:
    """A tile that looks the same when turned is offered only one way."""
    if laid in decision.choices:
        return laid
    return next((c for c in _fitting(decision, laid.tile, laid.cell) if c.edges == laid.edges), None)


class Laying(Screen):
    def __init__(self, app: App, game: ValleyGame) -> None:
        self._app, self._game, self.valley = app, game, game.valley
        self._chance, self.board = Stream(derive(game.seed, "choices")), TileBoard(game.region)
        self._turns, self._waited, self.refusal = 0, 0.0, ""
        self._lake: Tile | None = None
        self._over: Cell | None = None
        self._shortcuts = [Shortcuts() for _ in game.people]
        self._after_a_shortcut = False
        self.laid_at_once: list[Laid] = []  # since a person last chose
        self._passed = 0  # claims, likewise
        self._fullest: Window | None = fullest(game.valley.laid, _TABLE)
        valley = game.valley
        self.board.prepare([valley.laid[0].tile, *valley.stack, *valley.lakes, *valley.land])

    @property
    def unsaved(self) -> str:
        return "the valley so far" if len(self.valley.laid) > 1 else ""

    def rescue(self) -> str:
        if not self.unsaved:
            return ""
        own = list(self.valley.laid)
        self._finish()  # a table needs the whole river
        return self._game.rescue(own)

    @property
    def _asked(self) -> Decision | None:
        """What a person has to decide."""
        decision = self.valley.decision
        return decision if decision and self._game.people[decision.player] else None

    def close(self) -> None:
        self.board.close()

    def _in_hand(self, decision: Decision) -> Tile | None:
        tiles = [choice.tile for choice in decision.choices if isinstance(choice, Laid)]
        return self._lake if self._lake in tiles else next(iter(tiles), None)

    def _apply(self, choice: Choice, shortcut: bool = False) -> None:
        self.valley.apply(choice)
        self.refusal, self._over, self._waited, self._after_a_shortcut = "", None, 0.0, shortcut
        self._fullest = fullest(self.valley.laid, _TABLE)

    def _choose(self, choice: Choice) -> None:
        try:
            self._apply(choice)
            self.laid_at_once, self._passed = [], 0
        except BadInput as why:
            self.refusal = capitalised(why)

    def _shortcut(self, decision: Decision) -> Choice | None:
        people = self._game.people
        if people[decision.player]:
            return self._shortcuts[decision.player].answer(decision, self._chance, self._after_a_shortcut)
        # Whoever skips forced tiles does not want to watch the computer think over one.
        hurried = any(each.forced for each in self._shortcuts)
        return Shortcuts(forced=hurried).answer(decision, self._chance, False)

    def _take_shortcuts(self) -> None:
        valley = self.valley
        while valley.decision and (choice := self._shortcut(valley.decision)):
            before = len(valley.laid)
            self._apply(choice, shortcut=True)
            self.laid_at_once += valley.laid[before:]
            self._passed += choice == "pass"

    def _computers_choice(self, decision: Decision) -> Choice:
        # The computer has few claims, so it passes at times to keep some for further downstream.
        if "pass" in decision.choices and self._chance.uniform() < 0.5:
            return "pass"
        return self._chance.choice(decision.choices)

    def _finish(self) -> None:
        while decision := self.valley.decision:
            self._apply(self._computers_choice(decision))

    def _turn(self, by: int = 1) -> None:
        self._turns, self.refusal = (self._turns + by) % 4, ""

    def update(self, seconds: float) -> None:
        self.board.yield_to_painter()
        if not self._app.dialog:
            self._take_shortcuts()
        decision, self._waited = self.valley.decision, self._waited + seconds
        thinking = self._waited < _THINKING and self._app.settings.speed != "instant"
        if self._app.dialog or self._asked or thinking:
            return
        if decision:
            self._apply(self._computers_choice(decision))
            self._take_shortcuts()  # before a frame can ask what needs no asking
        else:
            self._app.show(TableChoice(self._app, self._game))

    def pointer_event(self, event: pygame.Event) -> None:
        if not (decision := self._asked):
            return
        tile, cell = self._in_hand(decision), self.board.cell_at(self._app.pointer)
        if cell != self._over:  # on entering a valid square, rotate the tile to fit
            self._over, turns = cell, [laid.turns for laid in _fitting(decision, tile, cell)]
            if turns and self._turns not in turns:
                self._turns = turns[0]
        if event.type == pygame.MOUSEWHEEL:
            self._turn(-event.y)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            self._turn()
        elif is_click_on_the_board(self._app, event):
            self._click(decision, tile, cell)

    def _click(self, decision: Decision, tile: Tile | None, cell: Cell) -> None:
        if tile:
            laid = Laid(tile, *cell, self._turns)
            self._choose(_offered(decision, laid) or laid)
        elif claims := [choice for choice in decision.choices if isinstance(choice, Claim)]:
            at = self.board.place(self._app.pointer)
            if math.dist((nearest := min(claims, key=lambda claim: math.dist(claim.at, at))).at, at) < 0.25:
                self._choose(nearest)
            else:
                self.refusal = "A claim goes on a ring, on the tile that was just laid."

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(wood(ui.rect.size))
        frame, room = side_page(ui)
        valley, board, asked = self.valley, self.board, self._asked
        caption = frame.take_bottom(30)
        board.fit(frame, [laid.cell for laid in valley.laid])
        board.draw_valley(ui.surface, valley)
        pygame.draw.rect(ui.surface, IVORY, board.square(valley.laid[-1].cell), ui.px(2))
        for laid in self.laid_at_once:
            pygame.draw.rect(ui.surface, _AT_ONCE, board.square(laid.cell), ui.px(3))
        if asked:
            self._draw_choices(ui, frame, asked)
        self._draw_reach(frame, caption)
        self._draw_page(room)
        self.busy = board.painting or not (asked or self._app.dialog)

    def _draw_reach(self, frame: Box, caption: Box) -> None:
        words = f"Only {_TABLE} × {_TABLE} tiles at most become the table"
        if window := self._fullest:
            ui, cells = frame.ui, window.cells()
            box = self.board.square(cells[0]).union(self.board.square(cells[-1]))
            ui.surface.set_clip(frame)
            pygame.draw.rect(ui.surface, IVORY, Box(ui, box).inset(-3), ui.px(1))
            ui.surface.set_clip(None)
            words += f": at best {len(window.tiles)} of these {len(self.valley.laid)}, as in the thin frame"
        caption.label(f"{words}. The defender picks where.", 16, IVORY, "italic", align="center")

    def _draw_choices(self, ui: Ui, frame: Rect, asked: Decision) -> None:
        board, tile = self.board, self._in_hand(asked)
        for choice in asked.choices:
            if isinstance(choice, Laid) and choice.tile == tile:
                ui.surface.fill((150, 118, 50), board.square(choice.cell).inflate(-4, -4))
                pygame.draw.rect(ui.surface, GOLD, board.square(choice.cell), ui.px(3))
            elif isinstance(choice, Claim):
                for colour, width in (((26, 20, 14), 6), (GOLD, 3)):
                    radius = max(8, board.size // 9) + ui.px(width / 2)
                    pygame.draw.aacircle(ui.surface, colour, board.pixel(choice.at), radius, ui.px(width))
        cell = board.cell_at(ui.pointer)
        if tile and frame.collidepoint(ui.pointer) and all(laid.cell != cell for laid in self.valley.laid):
            held = Laid(tile, *cell, self._turns)
            ui.surface.set_clip(frame)
            board.draw_tile(ui.surface, held, marked=True)
            colour = GOLD if _offered(asked, held) else MISFIT
            pygame.draw.rect(ui.surface, colour, board.square(cell), ui.px(3))
            ui.surface.set_clip(None)

    def _draw_page(self, room: Box) -> None:
        game, valley, asked = self._game, self.valley, self._asked
        foot = room.take_bottom(126, gap=8)
        self._draw_shortcuts(room.take_bottom(110))
        room.text("Laying the valley", 28, style="bold")
        river = len(valley.stack) + (len(valley.ends) if valley.lakes else 0)
        room.text(f"{river} river and {len(valley.land)} land tiles to come", 15, FADED, "italic", gap=10)
        if decision := valley.decision:
            game.write_name(room, decision.player)
            words = _ASKS[decision.question] if asked else "The computer is choosing…"
            room.take_top(64, gap=4).paragraph(words, 17)
        if asked:
            self._draw_hand(room, asked)
        room.paragraph(self.refusal, 17, BLOOD, "bold")
        for player, name in enumerate(game.names):
            row, spare = foot.take_top(22), tile_set().claims - sum(c.player == player for c in valley.claims)
            row.take_label(f"{counted(spare, 'claim')} left", side="right")
            row.label(name, 16, SIDE_COLOURS[player], "bold")
        foot.skip(12)
        back = Button("Back", partial(dialogs.after_saving, self._app, self, game.back), "escape")
        foot.stack([Button("Let the computer finish it", self._finish), back], 32)

    def _draw_shortcuts(self, room: Box) -> None:
        people, decision = self._game.people, self.valley.decision
        if not (decision and any(people)):
            return
        done = (
            [f"{counted(len(self.laid_at_once), 'tile')} laid at once (green)"] if self.laid_at_once else []
        )
        done += [f"{counted(self._passed, 'claim')} passed"] if self._passed else []
        room.row(20, gap=2).label(", ".join(done), 15, style="bold")
        # Two people at one screen each set their own, on their own turn.
        own = self._shortcuts[decision.player if people[decision.player] else people.index(True)]
        for name, (label, key, tip) in _SHORTCUTS.items():
            barred = "" if own.forced or name == "forced" else "Turn on laying forced tiles first."
            on = getattr(own, name) and not barred
            switch, note = partial(setattr, own, name, not on), "on" if on else "off"
            button = Button(label, switch, key, note=note, barred=barred, tip=tip, chosen=on)
            room.row(26, gap=4).buttons(button, size=15)

    def _draw_hand(self, room: Box, asked: Decision) -> None:
        ui, tile = room.ui, self._in_hand(asked)
        if shown := tile or (asked.tile if asked.question == "timing" else None):
            square = room.take_top(150, gap=8).sized(150)
            self.board.draw_tile(ui.surface, Laid(shown, 0, 0, self._turns), square, marked=True)
        if not tile:
            words = [word for word in asked.choices if isinstance(word, str)]
            for word, cell in zip(words, room.row(34, gap=8).columns(len(words)), strict=True):
                key = "return" if word == "pass" else ""
                ui.button(cell, _ANSWERS[word], partial(self._choose, word), key, chosen=True)
            return
        lakes = dict.fromkeys(choice.tile for choice in asked.choices if isinstance(choice, Laid))
        if len(lakes) > 1:
            names = {
                lake: (lake.features or ("plain",))[0].replace("city", "village").title() for lake in lakes
            }
            ui.choice(room.row(28), names, tile, partial(setattr, self, "_lake"))
        tip = "Or right-click, or use the wheel. Blue must meet water, pale a trail, and red a village."
        ui.button(room.row(gap=8), "Turn it", self._turn, "r", tip=tip)
