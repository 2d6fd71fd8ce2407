"""The part of a valley that becomes the table, with its gaps filled by land tiles."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from skirmish.dice.streams import Stream, derive
from skirmish.river.fitting import Board, board_of, needs
from skirmish.river.tiles import Cell, Laid, Tile, beyond, opposite

LEAST_RIVER = 3  # tiles in a window


@dataclass(frozen=True)
class Window:
    x: int  # of its south-west tile
    y: int
    columns: int
    rows: int
    tiles: tuple[Laid, ...]  # in the order laid

    def holds(self, cell: Cell) -> bool:
        return self.x <= cell[0] < self.x + self.columns and self.y <= cell[1] < self.y + self.rows

    def is_edge(self, laid: Laid, side: int) -> bool:
        """Whether this side of a tile is on the window's edge."""
        return not self.holds(beyond(laid.cell, side))

    def cells(self) -> list[Cell]:
        return [(self.x + i, self.y + j) for j in range(self.rows) for i in range(self.columns)]


def windows(laid: Sequence[Laid], columns: int, rows: int) -> list[Window]:
    """Every window of a size that holds enough of the river."""
    xs, ys = [tile.x for tile in laid], [tile.y for tile in laid]
    found = []
    for x in range(min(xs) - columns + 1, max(xs) + 1):
        across = [tile for tile in laid if x <= tile.x < x + columns]
        for y in range(min(ys) - rows + 1, max(ys) + 1):
            tiles = tuple(tile for tile in across if y <= tile.y < y + rows)
            if sum(tile.tile.shape != "land" for tile in tiles) >= LEAST_RIVER:
                found.append(Window(x, y, columns, rows, tiles))
    return found


def fullest(laid: Sequence[Laid], size: int) -> Window | None:
    """The square window with most tiles, and those nearest its middle. None if the river is too short."""

    def worth(window: Window) -> tuple[int, float]:
        middle = (window.x + (size - 1) / 2, window.y + (size - 1) / 2)
        return len(window.tiles), -sum(math.dist(tile.cell, middle) for tile in window.tiles)

    return max(windows(laid, size, size), key=worth, default=None)


def filled(window: Window, seed: int) -> Window:
    """The window with a land tile, made to match, in every gap."""
    chance = Stream(derive(seed, "land"))
    board = board_of(window.tiles)
    tiles = list(window.tiles)
    gaps = [cell for cell in window.cells() if cell not in board]
    while gaps:
        # Roads first, so that each finds its way out before fields hem it in.
        cell = next((gap for gap in gaps if "R" in needs(board, gap)), gaps[0])
        gaps.remove(cell)
        board[cell] = edges = _land_edges(board, cell, chance)
        features = tuple(word for word, edge in (("city", "C"), ("road", "R")) if edge in edges)
        tiles.append(Laid(Tile("land", edges, features), *cell))
    return replace(window, tiles=tuple(tiles))


def _land_edges(board: Board, cell: Cell, chance: Stream) -> str:
    edges = needs(board, cell)
    free = [side for side, edge in enumerate(edges) if edge is None]
    if edges.count("R") == 1 and "C" not in edges and free:
        ahead = opposite(edges.index("R"))
        edges[chance.choice(free + [ahead] * 5 if ahead in free else free)] = "R"
    return "".join(edge or "F" for edge in edges)
