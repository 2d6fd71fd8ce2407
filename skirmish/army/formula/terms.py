"""The terms of the fitted formula, and the span of each number that it is fitted on."""

import math
from typing import Literal, NamedTuple

from skirmish.army.cells import log
from skirmish.army.profiles import MANS_STRENGTH, Profile

Sort = Literal["character", "group"]
SORTS: tuple[Sort, ...] = ("character", "group")
SECOND_WEAPON, LEADING = "second_weapon", "leading"
UNLED = 3  # dice of Resolve, above which a character is worth having as a leader alone
USUAL_GROUP, HANDFUL = 7, 4
HALFWAY = 20  # inches of reach, at which a shot needs half of the staying power that a blow does
LONG_RANGE = 24  # inches
CLOSING = 1 / 3  # inches of reach for each AP left after a shot
_POOL = "2 × (dice + 1) / (dice + 7)"
_FELLED = "figures that one attack should fell / a usual figure's"
_SPARED = "a usual figure's wounds from one attack / its own"
MOST_BONUS = 3  # dice in one trait or ability
MOST_BLAST = 5  # inches
MOST_HELP, MOST_REACH = 2, 12  # the dice and inches of orders or an aura


class Span(NamedTuple):
    least: int
    usual: int
    most: int


_AP = Span(5, 8, 14)
SPANS: dict[Sort, dict[str, Span]] = {
    "character": {"AP": _AP, "dice": Span(1, 4, 7), "size": Span(2, 8, 24), "sweep": Span(1, 1, 6)},
    "group": {"AP": _AP, "dice": Span(1, 3, 6), "size": Span(1, USUAL_GROUP, 10), "sweep": Span(1, 1, 4)},
}
RANGE = Span(4, 16, 48)
MOST_HIT, MOST_DAMAGE = 9, 10


class Term(NamedTuple):
    """A price factor: `measure` raised to the fitted number or, with no `measure`, the number itself."""

    part: str
    words: str
    measure: str = ""
    least: float = 0.02  # a lower bound, so that noise in the fit cannot make an advantage cheaper
    most: float = 3.0


def _gain(part: str, words: str) -> Term:
    return Term(part, words, least=1.01)


def _loss(part: str, words: str) -> Term:
    return Term(part, words, least=0.2, most=1.0)


def _base(part: str, words: str = "to begin with") -> Term:
    return Term(part, words, least=0.1, most=1000.0)


# Each of these has a number for characters, and another for groups.
BY_SORT = {
    "size": Term("body", "Vit, or figures", f"Vit / 8, or figures / {USUAL_GROUP}"),
    "slow": Term("staying power", f"each AP under {_AP.usual}", least=0.5, most=1.0),
    "steadiness": Term("staying power", "courage", "its chance to pass a check / a usual unit's"),
    "shot": _base("shot"),
    "shot_felling": Term("shot", "the harm that it does", _FELLED, least=0.2),
    "blast": Term("shot", "each inch of blast", least=1.0),
    "crewed": Term("shot", "a gun with a crew", least=0.5),
    "blow": _base("blow"),
    "blow_felling": Term("blow", "the harm that it does", _FELLED, least=0.2),
    "presence": _base("presence", f"for a character, or for every {USUAL_GROUP} figures"),
}
# A force that is built round one idea does better than its units do in mixed company. So bounds hold
# `fearsome`, `leading`, `aura` and `orders` above what the battles of mixed forces would give.
SHARED = {
    "under_fire": Term("body", "a group under fire", _SPARED),
    "handful": Term("body", f"a group of under {HANDFUL}", f"{HANDFUL} / figures", most=0.4),
    "irregular": Term("body", "irregular", least=0.3),
    "bodyguard": _gain("body", "bodyguard"),
    "amphibious": _gain("body", "amphibious"),
    "mind": Term("body", "each die of Mind over 3", least=1.002),
    "hide_dice": _gain("body", "each extra die to hide"),
    "other_dice": Term("body", "each extra die for any other roll", least=1.005),
    "regular_hardiness": Term("staying power", "regulars in close combat", _SPARED),
    "irregular_hardiness": Term("staying power", "irregulars in close combat", _SPARED),
    "mounted": Term("staying power", "a mounted group", least=0.5),
    "jungle_craft": _gain("staying power", "jungle craft"),
    "reach": Term("shot", "reach", f"2 × reach / (reach + {HALFWAY})", least=0.8),
    "short_range": _loss("shot", f"regulars, for each halving of a range of {LONG_RANGE}"),
    "irregular_shot": Term("shot", "irregular", least=0.3),
    "bow": _gain("shot", "a bow, which makes no smoke"),
    "ignores_cover": _gain("shot", "ignores cover"),
    "reload": _loss("shot", "reloading, if it takes all its AP"),
    "least_range": _loss("shot", "a least range, if it were the whole range"),
    "move_or_fire": _loss("shot", "move or fire"),
    "rush": _gain("blow", f"each AP of a group over {_AP.usual}"),
    "loyal": _gain("blow", "loyal"),
    "weak_hands": _loss("blow", f"no close weapon, and S {MANS_STRENGTH} or less"),
    "fearsome": Term("blow", "fearsome", least=1.2),
    "swift_harm": Term("weapons", "AP, which count for more with more harm", "(AP / 5) ^ ln(1 + harm)"),
    SECOND_WEAPON: Term("weapons", "for each weapon that is better than it", least=0.1, most=1.0),
    "presence_mind": Term("presence", "a character's Mind", _POOL),
    "presence_resolve": Term("presence", "a character's Resolve", _POOL, most=6.0),
    "presence_pace": Term("presence", "a character's AP", "AP / 8"),
    "presence_hardiness": Term("presence", "a character under fire", _SPARED),
    "presence_bare": _loss("presence", "a character with no close weapon"),
    "presence_stout": _gain("presence", f"each die of a group's Resolve over {UNLED}"),
    LEADING: Term("least", f"each die of a character's Resolve over {UNLED}", least=8.0, most=1000.0),
    "aura": Term("help", "each die or AP of an aura", least=20.0, most=1000.0),
    "orders": Term("help", "each die or AP of its orders", least=5.0, most=1000.0),
    "help_reach": Term("help", "their reach", "inches / 6", most=2.0),
    "help_lesser": _loss("help", "if it is for AP, damage or toughness"),
    "help_minor": _loss("help", "if it is not for AP, hitting, damage, defence or toughness"),
}
TERMS = {f"{sort}_{name}": term for sort in SORTS for name, term in BY_SORT.items()} | SHARED
_PARTS = [f"{sort}_{part}" for sort in SORTS for part in ("shot", "blow", "presence")]
# Those of version 0.1's terms that are powers. See `retired.py`.
_RETIRED_POWERS = {
    *(
        f"{sort}_{attack}_{dice}"
        for sort in SORTS
        for attack in ("shot", "blow")
        for dice in ("hit", "damage")
    ),
    *("ap", "pace", "courage", "irregular_courage", "shot_sweep", "blow_sweep", "crew_figures", "crowding"),
}
_POWERS = {name for name, term in TERMS.items() if term.measure} | _RETIRED_POWERS
BASES = ("aura", "orders", LEADING, *_PARTS)  # the terms that are in points


def pool(dice: float) -> float:
    """The value of a dice pool, with diminishing returns."""
    return 2 * (dice + 1) / (dice + 7)


def sort_of(profile: Profile) -> Sort:
    return "character" if profile.kind == "character" else "group"


def weight_of(term: str, number: float) -> float:
    """What each unit of a term's amount adds to the logarithm of its part."""
    return number if term in _POWERS else log(number)


def number_of(term: str, weight: float) -> float:
    return weight if term in _POWERS else math.exp(weight)
