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
from skirmish.river.laying import Choice, Decision, Valley
from skirmish.river.tiles import Cell, Laid, Tile, box
from skirmish.scenario.pickup import MOST_SCOUTED, Ground
from skirmish.table.layout import Region
from skirmish.ui.app import App, Screen
from skirmish.ui.kit import dialogs
from skirmish.ui.kit.open_book import side_page
from skirmish.ui.kit.widgets import Deed, Ui, columns
from skirmish.ui.pickup.rescue import keep_valley
from skirmish.ui.pickup.table_choice import TableChoice
from skirmish.ui.pickup.tile_board import TileBoard

_LAYOUTS = {"single": "One river", "forked": "A forked river", "volcano": "With the volcano"}
_ABOUT = {
    "single": "Twelve river tiles, from a spring to a lake. About five minutes.",
    "forked": "Twenty-two tiles. You vote on which way the fork lies.",
    "volcano": "As the forked river, but you choose the last two lakes from three.",
}
_LAND = 4
_THINKING = 0.7  # seconds, so that the computer's move can be seen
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
        app.show(
            Laying(
                app,
                laying.begin(layout, seed, land=_LAND),
                seed,
                region,
                names,
                people,
                take,
                app.step_aside(),
            )
        )

    app.open(dialogs.pick_one(app, "Which valley?", _LAYOUTS, begin, _ABOUT))


class Laying(Screen):
    def __init__(
        self,
        app: App,
        valley: Valley,
        seed: int,
        region: Region,
        names: Sequence[str],
        people: Sequence[bool],
        take: Callable[[Ground], object],
        back: Deed,
    ) -> None:
        self._app, self.valley, self._names, self._people, self._back = app, valley, names, people, back
        self._chance, self.board = Stream(derive(seed, "choices")), TileBoard(region)
        self._next = partial(TableChoice, app, valley, seed, region, names, people, take, back)
        self._region, self._seed = region, seed
        self._turns, self._waited, self.refusal = 0, 0.0, ""
        self._lake: Tile | None = None
        self._over: Cell | None = None
        self.board.prepare([valley.laid[0].tile, *valley.stack, *valley.lakes, *valley.land])

    @property
    def unsaved(self) -> str:
        return "the valley so far" * (len(self.valley.laid) > 1)

    def rescue(self) -> str:
        if not self.unsaved:
            return ""
        own = list(self.valley.laid)
        while decision := self.valley.decision:  # a table needs the whole river
            self.valley.apply(self._computers_choice(decision))
        return keep_valley(self.valley.laid, own, self._region, self._seed)

    @property
    def _asked(self) -> Decision | None:
        """What a person has to decide."""
        decision = self.valley.decision
        return decision if decision and self._people[decision.player] else None

    def close(self) -> None:
        self.board.close()

    def _in_hand(self, decision: Decision) -> Tile | None:
        tiles = [choice.tile for choice in decision.choices if isinstance(choice, Laid)]
        return self._lake if self._lake in tiles else next(iter(tiles), None)

    def _choose(self, choice: Choice) -> None:
        try:
            self.valley.apply(choice)
            self.refusal, self._over, self._waited = "", None, 0.0
        except BadInput as why:
            self.refusal = str(why)[:1].upper() + str(why)[1:]

    def _computers_choice(self, decision: Decision) -> Choice:
        # It has few claims, so it does not spend them all by the spring.
        return (
            "pass"
            if "pass" in decision.choices and self._chance.uniform() < 0.5
            else self._chance.choice(decision.choices)
        )

    def _finish(self) -> None:
        while decision := self.valley.decision:
            self._choose(self._computers_choice(decision))

    def _turn(self, by: int = 1) -> None:
        self._turns, self.refusal = (self._turns + by) % 4, ""

    def update(self, seconds: float) -> None:
        self.board.give_way()
        decision, self._waited = self.valley.decision, self._waited + seconds
        if (
            self._app.dialog
            or self._asked
            or (self._waited < _THINKING and self._app.settings.speed != "instant")
        ):
            return
        self._choose(self._computers_choice(decision)) if decision else self._app.show(self._next())

    def pointer_event(self, event: pygame.Event) -> None:
        if not (decision := self._asked):
            return
        tile, cell = self._in_hand(decision), self.board.cell_at(self._app.pointer)
        if cell != self._over:  # on a lit square the tile turns itself to fit, to begin with
            fitting = [
                c.turns for c in decision.choices if isinstance(c, Laid) and (c.tile, c.cell) == (tile, cell)
            ]
            self._over, self._turns = (
                cell,
                fitting[0] if fitting and self._turns not in fitting else self._turns,
            )
        if event.type == pygame.MOUSEWHEEL:
            self._turn(-event.y)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            self._turn()
        elif (
            event.type == pygame.MOUSEBUTTONUP
            and event.button == pygame.BUTTON_LEFT
            and not self._app.ui.spot_at(event.pos)
        ):
            self._click(decision, tile, cell)

    def _click(self, decision: Decision, tile: Tile | None, cell: Cell) -> None:
        if tile:
            laid = Laid(tile, *cell, self._turns)
            # A tile that looks the same when turned is offered only one way.
            alike = (
                c
                for c in decision.choices
                if isinstance(c, Laid) and (c.tile, c.cell, c.edges) == (tile, cell, laid.edges)
            )
            self._choose(laid if laid in decision.choices else next(alike, laid))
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
        board.fit(frame, [laid.cell for laid in valley.laid], 1)
        for laid in valley.laid:
            board.draw_tile(ui.surface, laid)
        pygame.draw.rect(ui.surface, IVORY, board.square(valley.laid[-1].cell), ui.px(2))
        for claim in valley.claims:
            board.draw_claim(ui.surface, claim)
        if asked:
            self._draw_choices(ui, frame, asked)
        self._draw_page(ui, room)
        self.busy = board.painting or not (asked or self._app.dialog)

    def _draw_choices(self, ui: Ui, frame: Rect, asked: Decision) -> None:
        board, tile = self.board, self._in_hand(asked)
        for choice in asked.choices:
            if isinstance(choice, Laid) and choice.tile == tile:
                ui.surface.fill((150, 118, 50), board.square(choice.cell).inflate(-4, -4))
                pygame.draw.rect(ui.surface, GOLD, board.square(choice.cell), ui.px(3))
            elif isinstance(choice, Claim):
                for colour, width in (((26, 20, 14), 6), (GOLD, 3)):
                    pygame.draw.aacircle(
                        ui.surface,
                        colour,
                        board.pixel(choice.at),
                        max(8, board.size // 9) + ui.px(width / 2),
                        ui.px(width),
                    )
        if (
            tile
            and frame.collidepoint(ui.pointer)
            and (cell := board.cell_at(ui.pointer)) not in [laid.cell for laid in self.valley.laid]
        ):
            laid = Laid(tile, *cell, self._turns)
            fits = any(
                isinstance(c, Laid) and (c.tile, c.cell, c.edges) == (tile, cell, laid.edges)
                for c in asked.choices
            )
            ui.surface.set_clip(frame)
            board.draw_tile(ui.surface, laid, marked=True)
            pygame.draw.rect(ui.surface, GOLD if fits else (255, 96, 72), board.square(cell), ui.px(3))
            ui.surface.set_clip(None)

    def _draw_page(self, ui: Ui, room: Rect) -> None:
        app, valley, asked, row = (
            self._app,
            self.valley,
            self._asked,
            Rect(room.left, 0, room.width, ui.px(32)),
        )
        y = ui.text("Laying the valley", room.topleft, 28, style="bold").bottom
        left = (
            f"{len(valley.stack) + len(valley.ends) * bool(valley.lakes)} river and {len(valley.land)} "
            "land tiles to come"
        )
        y = ui.text(left, (room.left, y), 15, FADED, "italic").bottom + ui.px(10)
        if decision := valley.decision:
            y = ui.text(
                self._names[decision.player],
                (room.left, y),
                22,
                SIDE_COLOURS[decision.player],
                "bold",
                width=room.width,
            ).bottom
            ui.paragraph(
                _ASKS[decision.question] if asked else "The computer is choosing…",
                Rect(room.left, y, room.width, ui.px(84)),
                17,
            )
            y += ui.px(88)
        if asked:
            y = self._draw_hand(ui, Rect(room.left, y, room.width, 0), asked)
        ui.paragraph(self.refusal, Rect(room.left, y + ui.px(8), room.width, ui.px(66)), 17, BLOOD, "bold")
        for player, name in enumerate(self._names):
            spare = box().claims - sum(claim.player == player for claim in valley.claims)
            at = room.bottom - ui.px(126 - 22 * player)
            count = ui.text(f"{spare} claims left", (room.right, at), 16, anchor="topright")
            ui.text(
                name,
                (room.left, at),
                16,
                SIDE_COLOURS[player],
                "bold",
                width=count.left - room.left - ui.px(8),
            )
        ui.button(row.move(0, room.bottom - ui.px(70)), "Let the computer finish it", self._finish)
        ui.button(
            row.move(0, room.bottom - row.height),
            "Back",
            partial(dialogs.after_saving, app, self, self._back),
            "escape",
        )

    def _draw_hand(self, ui: Ui, room: Rect, asked: Decision) -> int:
        y, tile = room.top, self._in_hand(asked)
        if shown := tile or (asked.tile if asked.question == "timing" else None):
            square = Rect(room.centerx - ui.px(85), y, ui.px(170), ui.px(170))
            self.board.draw_tile(ui.surface, Laid(shown, 0, 0, self._turns), square, marked=True)
            y = square.bottom + ui.px(8)
        if tile:
            lakes = list(dict.fromkeys(c.tile for c in asked.choices if isinstance(c, Laid)))
            if len(lakes) > 1:
                names = {
                    lake: (lake.features or ("plain",))[0].replace("city", "village").title()
                    for lake in lakes
                }
                ui.choice(
                    Rect(room.left, y, room.width, ui.px(28)), names, tile, partial(setattr, self, "_lake")
                )
                y += ui.px(34)
            ui.button(
                Rect(room.left, y, room.width, ui.px(30)),
                "Turn it",
                self._turn,
                "r",
                tip=(
                    "Or right-click, or use the wheel. Blue must meet water, pale a trail, and red a village."
                ),
            )
            return y + ui.px(30)
        words = [choice for choice in asked.choices if isinstance(choice, str)]
        for cell, word in zip(
            columns(Rect(room.left, y, room.width, ui.px(34)), len(words), ui.px(6)), words, strict=True
        ):
            ui.button(
                cell, _ANSWERS[word], partial(self._choose, word), "return" * (word == "pass"), chosen=True
            )
        return y + ui.px(34)
