"""The terms of the fitted formula, and the span of each number that it is fitted on."""

import math
from typing import Literal, NamedTuple

from skirmish.army.cells import log
from skirmish.army.profiles import MANS_STRENGTH, Profile

Sort = Literal["character", "group"]
SORTS: tuple[Sort, ...] = ("character", "group")
SECOND_WEAPON, LEADING = "second_weapon", "leading"
STOUT = 5  # dice of Resolve, above which a group steadies a side that has no leader
UNLED = 3  # dice of Resolve, above which a character is worth having as a leader alone
USUAL_GROUP = 7
FAINT = 0.7  # roughly the factor by which one more die cuts the chance of failing a courage check
HALFWAY = 20  # inches of reach, at which a shot needs half of the staying power that a blow does
AIMING = 1 / 3  # dice to hit for each die of Mind
CLOSING = 1 / 3  # inches of reach for each AP left after a shot
NUMBERS = 1 / 2  # the share of irregulars' safety in numbers that lasts through a battle
_POOL = "2 × (dice + 1) / (dice + 7)"
_STEADY = f"1 − {FAINT} ^ dice, or 1 if loyal"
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
    "size": Term("body", "Vit, or figures", f"Vit / 8, or figures / {USUAL_GROUP}", least=0.15),
    "slow": Term("body", f"each AP under {_AP.usual}", least=0.86, most=1.0),
    "defence": _gain("staying power", "each die to defend over 3"),
    "toughness": _gain("staying power", "each die against damage over 3"),
    "shot": _base("shot"),
    "shot_hit": Term("shot", "dice to hit, and a third of Mind unless irregular", _POOL, most=6.0),
    "shot_damage": Term("shot", "damage dice", _POOL),
    "blast": _gain("shot", "each inch of blast"),
    "blow": _base("blow"),
    "blow_hit": Term("blow", "dice to hit", _POOL),
    "blow_damage": Term("blow", "damage dice, with S", _POOL),
    "presence": _base("presence", f"for a character, or for every {USUAL_GROUP} figures"),
}
# A force that is built round one idea does better than its units do in mixed company. So bounds hold some
# prices above what the battles give: `pace`, `fearsome` and `crowding` for a horde, `slow` for a battery,
# `leading` for a figurehead, and `aura`, `orders`, `help_reach` and `help_lesser`.
SHARED = {
    "ap": Term("body", "AP", "AP / 8"),
    "mind": Term("body", "each die of Mind over 3", least=1.005),
    "irregular": Term("body", "irregular", least=0.3),
    "irregular_size": Term("body", f"irregular, for each doubling of {USUAL_GROUP} figures", least=1.0),
    "resolute": Term("body", f"a group with Resolve over {STOUT}", least=1.0),
    "bodyguard": _gain("body", "bodyguard"),
    "amphibious": _gain("body", "amphibious"),
    "hide_dice": _gain("body", "each extra die to hide"),
    "other_dice": Term("body", "each extra die for any other roll", least=1.005),
    "pace": Term("staying power", "AP, to get there", "AP / 8", least=0.65),
    "courage": Term(
        "staying power", f"courage dice, unless irregular, and at least {UNLED} for a character", _STEADY
    ),
    "irregular_courage": Term("staying power", "the same, for irregulars", _STEADY, least=0.1),
    "mounted": Term("staying power", "a mounted group", least=0.5),
    "jungle_craft": _gain("staying power", "jungle craft"),
    "reach": Term("shot", "reach", f"2 × reach / (reach + {HALFWAY})", least=1.0),
    "irregular_reach": Term("shot", "irregular, for each doubling of that measure", least=0.6, most=1.0),
    "short_range": _loss("shot", f"a group, for each halving of a range of {RANGE.usual}"),
    "shot_sweep": Term("shot", "sweep", "sweep"),
    "irregular_shot": Term("shot", "irregular", least=0.3),
    "bow": _gain("shot", "a bow, which makes no smoke"),
    "ignores_cover": _gain("shot", "ignores cover"),
    "reload": _loss("shot", "reloading, if it takes all its AP"),
    "least_range": _loss("shot", "a least range, if it were the whole range"),
    "move_or_fire": _loss("shot", "move or fire"),
    "mounted_shot": Term("shot", "a mounted group", least=0.7, most=1.0),
    "crew": _loss("shot", "a character who is a crew"),
    "crew_figures": Term("shot", "a group that is a crew", "1 / figures", most=0.7),
    "blow_sweep": Term("blow", "sweep", "sweep"),
    "weak_hands": _loss("blow", f"no close weapon, and S {MANS_STRENGTH} or less"),
    "fearsome": Term("blow", "fearsome", least=1.2),
    "crowding": Term("blow", "a group, of whom not all can reach", f"{USUAL_GROUP} / figures", most=0.05),
    "irregular_hit": Term("weapons", "irregular, for each doubling of the measure of dice to hit", least=1.0),
    "sweep_damage": Term("weapons", "each damage die over 1, for each doubling of sweep", least=1.0),
    SECOND_WEAPON: Term("weapons", "for each weapon that is better than it", least=0.1, most=1.0),
    "presence_mind": Term("presence", "a character's Mind", _POOL),
    "presence_resolve": Term("presence", "a character's Resolve", _POOL, most=6.0),
    LEADING: Term("least", f"each die of a character's Resolve over {UNLED}", least=16.0, most=1000.0),
    "aura": Term("help", "each die or AP of an aura", least=25.0, most=1000.0),
    "orders": Term("help", "each die or AP of its orders", least=4.0, most=1000.0),
    "help_reach": Term("help", "their reach", "inches / 6", least=1.7, most=2.0),
    "help_lesser": Term("help", "if it is for AP, damage or toughness", least=0.5, most=1.0),
    "help_minor": _loss("help", "if it is not for AP, hitting, damage, defence or toughness"),
}
TERMS = {f"{sort}_{name}": term for sort in SORTS for name, term in BY_SORT.items()} | SHARED
_PARTS = [f"{sort}_{part}" for sort in SORTS for part in ("shot", "blow", "presence")]
BASES = ("aura", "orders", LEADING, *_PARTS)  # the terms that are in points


def pool(dice: float) -> float:
    """The value of a dice pool, with diminishing returns."""
    return 2 * (dice + 1) / (dice + 7)


def sort_of(profile: Profile) -> Sort:
    return "character" if profile.kind == "character" else "group"


def weight_of(term: str, number: float) -> float:
    """What each unit of a term's amount adds to the logarithm of its part."""
    return number if TERMS[term].measure else log(number)


def number_of(term: str, weight: float) -> float:
    return weight if TERMS[term].measure else math.exp(weight)
