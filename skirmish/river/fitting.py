"""Where a tile may go, and whether the river can still be finished afterwards."""

from collections.abc import Iterator, Sequence
from functools import cache

from skirmish.river.tiles import STEPS, Cell, Laid, Tile, beyond, opposite, turned

Board = dict[Cell, str]  # the edges of each tile, as turned
# An open end of the river: the empty cell's x and y, the side that the water flows towards,
# and how it last turned (1 right, -1 left, 0 if the last tile was no curve).
End = tuple[int, int, int, int]
_Way = tuple[int, str, tuple[int, ...], int]  # turns, edges, the sides that water leaves by, its bend


def board_of(laid: Sequence[Laid]) -> Board:
    return {tile.cell: tile.edges for tile in laid}


def river_places(board: Board, ends: Sequence[End], tile: Tile) -> list[Laid]:
    """Every way to add a tile to the river with edges matched and no U-turn."""
    return [Laid(tile, end[0], end[1], way[0]) for end in ends for way in _fitting(board, end, tile.edges)]


def ends_after(ends: Sequence[End], laid: Laid) -> list[End]:
    end = next(end for end in ends if end[:2] == laid.cell)
    way = next(way for way in _ways(laid.tile.edges, end[2]) if way[1] == laid.edges)
    return [other for other in ends if other != end] + _onward(end, way)


def land_places(board: Board, tile: Tile) -> list[Laid]:
    """Every way to lay a land tile beside those on the board."""
    cells = sorted({beyond(cell, side) for cell in board for side in range(4)} - board.keys())
    return [
        Laid(tile, *cell, turns)
        for cell in cells
        for turns, edges in _turnings(tile.edges)
        if all(needed in (None, edge) for needed, edge in zip(needs(board, cell), edges, strict=True))
    ]


def needs(board: Board, cell: Cell) -> list[str | None]:
    """The edge that each side of an empty cell must have, where it has a neighbour."""
    neighbours = (board.get(beyond(cell, side)) for side in range(4))
    return [edges[opposite(side)] if edges else None for side, edges in enumerate(neighbours)]


def can_finish(board: Board, ends: Sequence[End], order: Sequence[str]) -> bool:
    """Whether tiles with these edges can all be laid in this order. The search is exhaustive."""
    if not order:
        return True
    rest = order[1:]
    checked = False
    for end in ends:
        others = [other for other in ends if other is not end]
        for way in _fitting(board, end, order[0]):
            board[end[:2]] = way[1]
            finished = can_finish(board, others + _onward(end, way), rest)
            del board[end[:2]]
            if finished:
                return True
            # Without this, one walled-in branch would have us try every course of the other.
            if not checked and len(ends) > 1 and not all(_can_close(board, e, order) for e in ends):
                return False
            checked = True
    return False


def _can_close(board: Board, end: End, order: Sequence[str]) -> bool:
    """Whether one branch could reach a lake if it had its pick of the tiles."""
    if any(edges.count("W") == 1 and any(_fitting(board, end, edges)) for edges in order):
        return True
    for edges in dict.fromkeys(order):
        if edges.count("W") == 2:
            for way in _fitting(board, end, edges):
                board[end[:2]] = way[1]
                closed = _can_close(board, _onward(end, way)[0], order[order.index(edges) + 1 :])
                del board[end[:2]]
                if closed:
                    return True
    return False


def _fitting(board: Board, end: End, edges: str) -> Iterator[_Way]:
    x, y, heading, last_bend = end
    touching = []
    for side in (heading, (heading + 1) % 4, (heading + 3) % 4):
        neighbour = board.get((x + STEPS[side][0], y + STEPS[side][1]))
        if neighbour:
            if neighbour[side - 2] == "W":
                return  # joining two ends would make a loop
            touching.append((side, neighbour[side - 2]))
    for way in _ways(edges, heading):
        if way[3] * last_bend != 1 and (not touching or all(way[1][s] == edge for s, edge in touching)):
            yield way


def _onward(end: End, way: _Way) -> list[End]:
    return [(end[0] + STEPS[side][0], end[1] + STEPS[side][1], side, way[3]) for side in way[2]]


@cache
def _ways(edges: str, heading: int) -> tuple[_Way, ...]:
    """The rotations of a tile that take in water flowing towards `heading`."""
    ways = []
    for turns, shown in _turnings(edges):
        if shown[opposite(heading)] == "W":
            exits = tuple(side for side in range(4) if shown[side] == "W" and side != opposite(heading))
            bend = (exits[0] - heading + 1) % 4 - 1 if len(exits) == 1 else 0
            ways.append((turns, shown, exits, bend))
    return tuple(ways)


@cache
def _turnings(edges: str) -> tuple[tuple[int, str], ...]:
    """Each distinct rotation of a tile, as its quarter turns and its edges."""
    shown = [turned(edges, turns) for turns in range(4)]
    return tuple((shown.index(each), each) for each in dict.fromkeys(shown))
