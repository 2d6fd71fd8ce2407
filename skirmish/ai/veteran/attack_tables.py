"""Lookup tables of the points that one unit's attacks should take from another, by distance and ground.

Each pair of attacker and target has one table, with a row for each attack. The odds come from `odds_book`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.table.kernels import Floats, Ints, kernel, leaf_kernel
from skirmish.table.table import Cover

MARGIN = 0.5  # inches of tolerance, since a group never ends exactly where it was sent
MOST_WOUNDS = 10  # any more count as this many
# The facts of an attack that depend on where the two units stand. A flat table has only the first height.
HEIGHTS = (0, 1, -1)
CASES = [(cover, close_range) for cover in Cover for close_range in (False, True)]
PER_HEIGHT = len(CASES)

# Columns of the odds book. From `ODDS` on are the chances of 1, 2, 3… wounds, for each of `CASES`.
# `SHOTS`, in a pair's first row, is the number of ranged weapons.
RANGE, CLOSE_RANGE, LEAST_RANGE, READY, MOBILE, RELOAD, SHOTS, ODDS = range(8)
# Rows of a table. From `_FIRST_SHOT` on are each weapon's shot after a move, and then each one's without.
MELEE, WALK, RUN, _FIRST_SHOT = range(4)
# Sets of rows: shots without a move, all attacks in the next activation, and only the blows among those.
NOW, NEXT, BLOWS = range(3)
# Columns of a table: three ranges in inches, the share of worth lost at full reach, and the worth with no
# line of sight. From `WORTHS` on are the worths in each of `CASES`, for each of `HEIGHTS`.
REACH, CLOSE, LEAST, FADE, NO_SIGHT, WORTHS = range(6)
# The `MELEE` row has columns of its own: the worth of each way to attack an enemy that is very near.
# They too are repeated for each height.
BLOW, WALK_UP, CHARGE, SHOT, WAYS = range(5)
_INTO_COVER = 0.7  # scales a charge into soft cover, which may fall short
_BLIND_REACH = 8.0  # inches from an enemy blind within which a unit is at risk


@kernel
def fill_tables(book: NDArray[np.float32], shares: Floats, pairs: Floats, constants: Floats) -> Floats:
    """A table for each of `PointValues.pairs`. `constants` are those of `StatsCache`."""
    shot_ap, blow_ap, charge_ap, pace = constants[0], constants[1], constants[2], constants[3]
    step, unseen, fade, heights = constants[4], constants[5], constants[6], int(constants[7])
    most = 0
    for k in range(len(pairs)):
        most = max(most, int(book[int(pairs[k, 0]), SHOTS]))
    tables = np.zeros((len(pairs), _FIRST_SHOT + 2 * most, WORTHS + heights * PER_HEIGHT))
    for k in range(len(pairs)):
        table, shots = tables[k], int(book[int(pairs[k, 0]), SHOTS])
        lost, worth, scale, ap = shares[int(pairs[k, 1])], pairs[k, 2], pairs[k, 3], pairs[k, 4]
        for row in range(WALK, len(table)):
            table[row, REACH] = table[row, LEAST] = -math.inf
        for height in range(heights):
            first, worths = int(pairs[k, 0]) + height * (2 + shots), WORTHS + height * PER_HEIGHT
            melee = table[MELEE, height * WAYS :]
            for shot in range(shots):
                odds = book[first + 2 + shot]
                now, later = table[shot_row(tables, shot)], table[_FIRST_SHOT + shot]
                for case in range(PER_HEIGHT):
                    now[worths + case] = later[worths + case] = worth * _expected(odds, case, lost)
                melee[SHOT] = max(melee[SHOT], now[worths + 1])
                _set_ranges(now, later, odds, max(0.0, ap - shot_ap) - odds[RELOAD], step, unseen)
            fright = pairs[k, 5] * worth * lost[0]
            melee[BLOW] = worth * _expected(book[first], 0, lost)
            melee[WALK_UP] = melee[BLOW] + fright
            melee[CHARGE] = worth * _expected(book[first + 1], 0, lost) + fright
            if ap > blow_ap:
                _set_blow(table[WALK], worths, ap - blow_ap, scale * melee[WALK_UP], fade)
                table[WALK, NO_SIGHT] = unseen * table[WALK, WORTHS]
                table[WALK, worths + 5] = table[WALK, worths + 2]
            if ap >= charge_ap and ap > 0 and book[first + 1, READY]:
                _set_blow(table[RUN], worths, ap / pace, scale * melee[CHARGE], fade)
    return tables


def furthest_attack(longest_range: float, ap: float, constants: Floats) -> float:
    """Inches that no row of a unit's tables reaches beyond."""
    pace, step = constants.item(3), constants.item(4)
    return max(longest_range + ap * step, ap / min(1.0, pace)) + MARGIN


@leaf_kernel
def _set_ranges(
    now: Floats, later: Floats, odds: NDArray[np.float32], spare: float, step: float, unseen: float
) -> None:
    """For a shot without a move, and for one after moving with some `spare` AP."""
    inches, least = spare * step * odds[MOBILE], odds[LEAST_RANGE] or -math.inf
    if odds[READY]:
        now[REACH], now[CLOSE], now[LEAST] = odds[RANGE] - MARGIN, odds[CLOSE_RANGE], least - MARGIN
    if spare >= 0:
        later[REACH], later[CLOSE] = odds[RANGE] + inches, odds[CLOSE_RANGE] + inches
        later[LEAST], later[NO_SIGHT] = least - inches, unseen * later[WORTHS + 2] * odds[MOBILE]


@leaf_kernel
def _expected(odds: NDArray[np.float32], case: int, lost: Floats) -> float:
    """The share of its worth that the target should lose, in one case of cover and range."""
    total = 0.0
    for wounds in range(MOST_WOUNDS):
        total += odds[ODDS + case * MOST_WOUNDS + wounds] * lost[2 + wounds]
    return total


@leaf_kernel
def _set_blow(row: Floats, first: int, reach: float, worth: float, fade: float) -> None:
    row[REACH], row[CLOSE], row[FADE] = reach, reach / 2, fade
    row[first] = row[first + 1] = row[first + 3] = worth
    row[first + 2] = _INTO_COVER * worth


@leaf_kernel
def shot_row(tables: Floats, weapon: int) -> int:
    """The row of a shot without a move. `weapon` is an index into the attacker's ranged weapons."""
    return (int(tables.shape[1]) + _FIRST_SHOT) // 2 + weapon


@kernel
def with_height(cover: int, height: int) -> int:
    """What `best_at` takes as the cover, for an attacker who is `height` levels above the target."""
    return cover if cover < 0 or not height else cover + PER_HEIGHT // 2 * (1 if height > 0 else 2)


@kernel
def with_heights(covers: NDArray[np.int8], levels: Ints, first_enemy: int, sign: int) -> NDArray[np.int8]:
    """`with_height` for each place and enemy. `sign` is 1 for attacks from the places, or −1 on them."""
    found = np.empty_like(covers)
    for place in range(len(covers)):
        for enemy in range(covers.shape[1]):
            height = sign * (levels[place] - levels[first_enemy + enemy])
            found[place, enemy] = with_height(covers[place, enemy], height)
    return found


@leaf_kernel
def best_at(tables: Floats, pair: int, rows: int, gap: float, cover: int) -> float:
    """The worth of a `pair` of units' best attack at `gap` inches. `rows` is `NOW`, `NEXT` or `BLOWS`."""
    now = shot_row(tables, 0)
    first, end = (now, tables.shape[1]) if rows == NOW else (WALK, now if rows == NEXT else _FIRST_SHOT)
    return best_between(tables, pair, first, end, gap, cover)


@leaf_kernel
def best_between(tables: Floats, pair: int, first: int, end: int, gap: float, cover: int) -> float:
    best = 0.0
    for row in range(first, end):
        reach = tables[pair, row, REACH]
        if tables[pair, row, LEAST] <= gap <= reach:
            case = NO_SIGHT if cover < 0 else WORTHS + 2 * cover + (gap <= tables[pair, row, CLOSE])
            best = max(best, tables[pair, row, case] * (1 - tables[pair, row, FADE] * max(0.0, gap) / reach))
    return best


@kernel
def best_attacks(
    tables: Floats, rows: int, gaps: Floats, covers: NDArray[np.int8], scales: Floats
) -> tuple[Floats, Floats]:
    """`best_at` for each place and enemy, times that enemy's scale, and the maximum for each place."""
    worths, most = np.zeros(gaps.shape), np.zeros(len(gaps))
    for enemy in range(len(scales)):
        for place in range(len(gaps) if scales[enemy] else 0):
            worth = best_at(tables, enemy, rows, gaps[place, enemy], int(covers[place, enemy]))
            worths[place, enemy] = scales[enemy] * worth
            most[place] = max(most[place], worths[place, enemy])
    return worths, most


@kernel
def danger_at(
    tables: Floats,
    gaps: Floats,
    covers: NDArray[np.int8],
    threats: Floats,
    blind_risks: Floats,
    friends: int,
    alone: float,
) -> Floats:
    """The points that a unit should lose in each place. Enemies with no better target are more dangerous.

    `tables` holds the unit against each enemy, each enemy against it, then each enemy against each friend.
    `gaps` and `covers` have a column for each enemy and a row for each place: first the places that the unit
    could move to, then where each enemy stands, then where each friend stands.
    `threats` weigh each enemy's attacks, and `blind_risks` are the points at risk near each that is a blind.
    """
    enemies, places = len(threats), len(gaps) - friends
    danger = np.zeros(len(gaps))
    for enemy in range(enemies):
        others = 0.0
        for friend in range(friends):
            pair, at = 2 * enemies + enemy * friends + friend, places + friend
            others = max(others, best_at(tables, pair, NEXT, gaps[at, enemy], int(covers[at, enemy])))
        for place in range(places if threats[enemy] else 0):
            gap = gaps[place, enemy]
            if blind_risks[enemy]:
                danger[place] += blind_risks[enemy] * (gap <= _BLIND_REACH)
            elif place != places - enemies + enemy:  # an enemy in contact is scored separately
                harm = best_at(tables, enemies + enemy, NEXT, gap, int(covers[place, enemy]))
                if harm > 0:
                    share = harm / (harm + others)
                    danger[place] += threats[enemy] * harm * (1 + alone * share**2)
    return danger
