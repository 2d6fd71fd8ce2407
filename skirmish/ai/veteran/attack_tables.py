"""What one unit's attacks are worth against another, as tables that are quick to read off for many places.

The odds come from the rules, by way of `odds_book`. A pair of units has one table, and each row of it is an
attack: its reach, close reach and least range in inches; how much it fades by the end of its reach; its worth
with no line of sight; and its worth in no, soft and hard cover, each at long and then close range.
"""

import math

import numpy as np
from numpy.typing import NDArray

from skirmish.table.kernels import Floats, kernel

ELBOW = 0.5  # inches kept in hand, since a group never ends exactly where it was sent
WOUNDS = 10  # any more count as this many
# A row of the odds book: a few facts, and then the chance of 1, 2, 3… wounds for each cover and range.
# A pair's first row says how many rows of `SHOTS` follow its blow and its charge.
RANGE, CLOSE_RANGE, LEAST_RANGE, READY, MOBILE, RELOAD, SHOTS, ODDS = range(8)
# The first rows of a table. Then come the shots when the unit next acts, and the shots with no move.
MELEE, WALK, RUN, _FIRST_SHOT = range(4)
# Sets of rows: shots with no move, shots and blows when it next acts, and those blows alone.
NOW, NEXT, BLOWS = range(3)
REACH, CLOSE, LEAST, FADE, BLIND, WORTHS = range(6)
BLOW, WALK_UP, CHARGE, SHOT = range(4)  # in `MELEE`. The shot is the best at close range
_IN_THE_ROUGH = 0.7  # of a charge's worth, where soft cover may make it fall short
_LURKS_WITHIN = 8.0  # inches from an enemy blind


@kernel
def fill_tables(book: NDArray[np.float32], shares: Floats, pairs: Floats, terms: Floats) -> Floats:
    """Each of `pairs` is from `PointValues.pair`, and `terms` are `Ledger.terms`."""
    shot_ap, blow_ap, charge_ap, pace = terms[0], terms[1], terms[2], terms[3]
    step, unseen, fade = terms[4], terms[5], terms[6]
    most = 0
    for k in range(len(pairs)):
        most = max(most, int(book[int(pairs[k, 0]), SHOTS]))
    tables = np.zeros((len(pairs), _FIRST_SHOT + 2 * most, WORTHS + 6))
    for k in range(len(pairs)):
        table, first = tables[k], int(pairs[k, 0])
        lost, worth, ap, scale = shares[int(pairs[k, 1])], pairs[k, 2], pairs[k, 3], pairs[k, 4]
        for row in range(WALK, len(table)):
            table[row, REACH] = table[row, LEAST] = -math.inf
        for shot in range(int(book[first, SHOTS])):
            facts = book[first + 2 + shot]
            now, then = table[shot_row(tables, shot)], table[_FIRST_SHOT + shot]
            for case in range(6):
                now[WORTHS + case] = then[WORTHS + case] = worth * _expected(facts, case, lost)
            table[MELEE, SHOT] = max(table[MELEE, SHOT], now[WORTHS + 1])
            spare = max(0.0, ap - shot_ap) - facts[RELOAD]
            inches, least = spare * step * facts[MOBILE], facts[LEAST_RANGE] or -math.inf
            if facts[READY]:
                now[REACH], now[CLOSE], now[LEAST] = facts[RANGE] - ELBOW, facts[CLOSE_RANGE], least - ELBOW
            if spare >= 0:
                then[REACH], then[CLOSE] = facts[RANGE] + inches, facts[CLOSE_RANGE] + inches
                then[LEAST], then[BLIND] = least - inches, unseen * then[WORTHS + 2] * facts[MOBILE]
        fright = pairs[k, 5] * worth * lost[0]
        table[MELEE, BLOW] = worth * _expected(book[first], 0, lost)
        table[MELEE, WALK_UP] = table[MELEE, BLOW] + fright
        table[MELEE, CHARGE] = worth * _expected(book[first + 1], 0, lost) + fright
        if ap > blow_ap:
            _blow(table[WALK], ap - blow_ap, scale * table[MELEE, WALK_UP], fade)
            table[WALK, BLIND] = unseen * table[WALK, WORTHS]
            table[WALK, WORTHS + 5] = table[WALK, WORTHS + 2]
        if ap >= charge_ap and ap > 0 and book[first + 1, READY]:
            _blow(table[RUN], ap / pace, scale * table[MELEE, CHARGE], fade)
    return tables


@kernel
def _expected(odds: NDArray[np.float32], case: int, lost: Floats) -> float:
    total = 0.0
    for wounds in range(WOUNDS):
        total += odds[ODDS + case * WOUNDS + wounds] * lost[2 + wounds]
    return total


@kernel
def _blow(row: Floats, reach: float, worth: float, fade: float) -> None:
    row[REACH], row[CLOSE], row[FADE] = reach, reach / 2, fade
    row[WORTHS] = row[WORTHS + 1] = row[WORTHS + 3] = worth
    row[WORTHS + 2] = _IN_THE_ROUGH * worth


@kernel
def shot_row(tables: Floats, weapon: int) -> int:
    """For a shot with no move, by the weapon's place among those of the attacker that shoot."""
    return (int(tables.shape[1]) + _FIRST_SHOT) // 2 + weapon


@kernel
def best_at(tables: Floats, pair: int, rows: int, gap: float, cover: int) -> float:
    """The best of one set of rows of one pair's table."""
    now = shot_row(tables, 0)
    first, end = (now, tables.shape[1]) if rows == NOW else (WALK, now if rows == NEXT else _FIRST_SHOT)
    return best_between(tables, pair, first, end, gap, cover)


@kernel
def best_between(tables: Floats, pair: int, first: int, end: int, gap: float, cover: int) -> float:
    best = 0.0
    for row in range(first, end):
        reach = tables[pair, row, REACH]
        if tables[pair, row, LEAST] <= gap <= reach:
            case = BLIND if cover < 0 else WORTHS + 2 * cover + (gap <= tables[pair, row, CLOSE])
            best = max(best, tables[pair, row, case] * (1 - tables[pair, row, FADE] * max(0.0, gap) / reach))
    return best


@kernel
def read_off(
    tables: Floats, rows: int, gaps: Floats, covers: NDArray[np.int8], scales: Floats
) -> tuple[Floats, Floats]:
    """By place and enemy, the best of some rows against that enemy, scaled; and by place, the best of all."""
    worths, most = np.zeros(gaps.shape), np.zeros(len(gaps))
    for enemy in range(len(scales)):
        for place in range(len(gaps) if scales[enemy] else 0):
            worth = best_at(tables, enemy, rows, gaps[place, enemy], int(covers[place, enemy]))
            worths[place, enemy] = scales[enemy] * worth
            most[place] = max(most[place], worths[place, enemy])
    return worths, most


@kernel
def danger_at(
    tables: Floats, gaps: Floats, covers: NDArray[np.int8], heeds: Floats, friends: int, alone: float
) -> Floats:
    """What the enemies may do to a unit in each place. One that has other targets shares its attention out.

    `tables` are the unit's on each enemy, each enemy's on it, and each enemy's on each friend. The last
    places are where each enemy stands, and then each friend. A heed below 0 is the whole risk from a blind.
    """
    enemies, places = len(heeds), len(gaps) - friends
    danger = np.zeros(len(gaps))
    for enemy in range(enemies):
        others = 0.0
        for friend in range(friends):
            pair, at = 2 * enemies + enemy * friends + friend, places + friend
            others = max(others, best_at(tables, pair, NEXT, gaps[at, enemy], int(covers[at, enemy])))
        for place in range(places):
            gap = gaps[place, enemy]
            if heeds[enemy] < 0:
                danger[place] -= heeds[enemy] * (gap <= _LURKS_WITHIN)
            elif place != places - enemies + enemy:  # the one that it closes with is reckoned apart
                harm = best_at(tables, enemies + enemy, NEXT, gap, int(covers[place, enemy]))
                if harm > 0:
                    danger[place] += heeds[enemy] * harm * (1 + alone * (harm / (harm + others)) ** 2)
    return danger
