"""What people call the columns of a sheet of profiles, weapons or traits."""

import re
from functools import lru_cache
from typing import Literal

from skirmish.army.abilities import ability_called
from skirmish.files.errors import closest, fold

Block = Literal["profiles", "weapons", "traits"]
ATTRIBUTES = {"ap": "AP", "s": "Strength", "ag": "Agility", "m": "Mind", "rs": "Resolve"}
# The columns that the lab adds.
RESULTS = ("Fair price", "Low", "High", "Verdict", "Lab note", "Lab price, a figure", "Lab price, the unit")
IGNORE = "ignore"
PRICES = ("figure-points", "unit-points", "points")  # the last does not say what it buys
SHARED = ("weapons", "traits", "about")  # meanings that several columns may have

# For each meaning: its title, the headings that always have it, and those that have it if the cells fit.
_POINTS = ("points pts point pt cost price points-cost point-cost points-value pv", "value")
_ABOUT = ("Notes", "about notes note description comment comments remarks", "")
_SPECIAL = ("Special", "special special-rules abilities", "specials ability rules traits effect keywords")
_DICE = {
    "roll": ("Roll", "roll", ""),
    "dice": ("Dice", "dice", ""),
    "when": ("When", "when condition conditions", ""),
}
_RULE = "rule rules special-rule special-rules rule-name ability abilities special-ability keyword skill"
_LOOK = ("Look", "", "look miniature")
_MEANINGS: dict[Block, dict[str, tuple[str, str, str]]] = {
    "profiles": {
        "name": ("Name", "name profile-name unit-name", "profile unit troop troops model figure character"),
        "kind": ("Kind", "kind", "type class troop-type unit-type"),
        "ap": ("AP", "ap action-points action-point aps", "actions"),
        "s": ("Strength", "s str strength", "st"),
        "ag": ("Agility", "ag agi agl agility", ""),
        "m": ("Mind", "m mnd mind", ""),
        "rs": ("Resolve", "rs res resolve", ""),
        "ini": ("Ini", "ini init initiative", ""),
        "vit": ("Vit", "vit vitality", "v wounds hp hit-points health"),
        "weapons": (
            "Weapons",
            "weapons weapon arms armament weapon-name weapons-name",
            "equipment ranged melee sidearm wargear gear",
        ),
        "traits": (
            "Traits",
            "traits trait special-rules abilities special-rule special-abilities trait-name ability-name",
            "special specials skills skill powers ability rules keywords",
        ),
        "points": ("Points", f"{_POINTS[0]} unit-cost unit-price", _POINTS[1]),
        "figure-points": ("Points per figure", "", ""),
        "unit-points": ("Points per unit", "", "total"),
        "figures": (
            "Figures",
            "figures figs models qty quantity unit-size squad-size",
            "size count number no men",
        ),
        "faction": (
            "Faction",
            "faction",
            "side army nation nationality force people tribe warband team list",
        ),
        "base": ("Base", "base base-size", ""),
        "slot": ("Slot", "", "slot"),
        "look": _LOOK,
        "about": _ABOUT,
    },
    "weapons": {
        "name": ("Weapon", "weapon name weapons weapon-name", ""),
        "kind": ("Type", "", "type kind class category use weapon-type"),
        "range": ("Range", "range rng max-range maximum-range", "reach distance"),
        "damage": ("Damage", "damage dmg dam", ""),
        "accuracy": ("Accuracy", "accuracy acc to-hit", ""),
        "sweep": ("Sweep", "sweep", ""),
        "points": ("Points", *_POINTS),
        "traits": _SPECIAL,
        **{key: (title, "", headings) for key, (title, headings, _) in _DICE.items()},
        "look": _LOOK,
        "about": _ABOUT,
    },
    "traits": {
        "name": ("Trait", "trait name traits trait-name", _RULE),
        **_DICE,
        "points": ("Points", *_POINTS),
        "traits": ("Special", "special", "specials abilities ability"),
        "about": (
            *_ABOUT[:2],
            "text rule rules effect effects rule-text definition meaning what-it-does",
        ),
    },
}
TITLES = {block: {key: said[0] for key, said in meanings.items()} for block, meanings in _MEANINGS.items()}
_SPELLINGS = {
    block: {
        spelling: (key, sure)
        for key, (_, surely, perhaps) in reversed(meanings.items())  # the first to have a spelling keeps it
        for spellings, sure in ((surely, True), (perhaps, False))
        for spelling in spellings.split()
    }
    for block, meanings in _MEANINGS.items()
}
_PRICE_WORDS = (
    "cost costs price prices points point pts pt pv ppm gold credits crowns ducats "
    "punkte kosten preis punten coût cout prix puntos coste costo pontos punti punkty "
    "value rating requisition"
)
_NO_PRICE = (
    "hit victory action command fate wound health experience move movement armour armor attack "
    "defence defense rrp retail gbp usd eur"
)
_SIDE_PRICE = (
    "old previous prev former original last upgrade upgrades extra additional option options weapon weapons "
    "gear trait traits upkeep max min limit license licence reload change difference diff "
    "value rating requisition"
)
_LATER_PRICE = "new current revised proposed final adjusted updated latest actual v"
_EACH = {"each", "ea", "ppm", "figure", "fig", "model", "man", "mini", "miniature", "head"}
_WHOLE = {"unit", "squad", "group", "section", "total"}
YES, _NO = ("x", "y", "yes", "true", "✓", "✔"), ("", "0", "n", "no", "false")
_WHICH = r"(ranged|melee|missile|close|close-combat|main|primary|secondary|second|other)-|-?\d$"


@lru_cache(maxsize=4096)
def meaning_of(block: Block, heading: str) -> tuple[str, bool] | None:
    """The heading's key, such as "ag" for Agility (dice), and whether that meaning is certain."""
    plain, spellings = re.sub(r"[.:*#]", "", heading[:80]), _SPELLINGS[block]
    plain = re.sub(r"(?i)(?<=\w) (in )?(mm|cm|inches)$|^(no|num|number) of ", "", plain)
    words = _words_of(plain)
    if block == "profiles" and fold(plain) not in spellings:
        if re.search("[£$€¥]", plain):  # what the miniatures cost
            return None
        is_a_price = words & {"points", "point", "pts", "cost", "price"}
        if is_a_price and words - _EACH - _WHOLE - {"per", "a"} <= {*_POINTS[0].split()}:
            return _what_it_buys(words), True
        if words & {"move", "movement", "morale"}:  # as in "M (move)"
            return None
    parts = (plain, re.sub(r"[(\[].*", "", plain), *re.findall(r"\((.+?)\)", plain), plain.split("/")[0])
    if found := next((spellings[fold(part)] for part in parts if fold(part) in spellings), None):
        return found
    numbered = spellings.get(re.sub(_WHICH, "", fold(plain)))  # as in "Weapon 2"
    if numbered and numbered[0] in (*SHARED, *(["name"] if block == "weapons" else [])):
        return numbered
    return ("traits", False) if names_an_ability(heading) else None


def _words_of(heading: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold()))


def _what_it_buys(words: set[str]) -> str:
    return "figure-points" if words & _EACH else "unit-points" if words & _WHOLE else "points"


def _says(heading: str, words: str) -> bool:
    return not _words_of(heading).isdisjoint(words.split())


def price_in(block: Block, heading: str) -> str | None:
    """The kind of price named by an unknown heading such as ap_cost or Current Price, or None."""
    is_another = _says(heading, _NO_PRICE) or re.search("[£$€¥]", heading) or heading in RESULTS
    if is_another or not (_says(heading, _PRICE_WORDS) or re.search(r"(?i)(cost|price|pts)\b", heading)):
        return None
    return _what_it_buys(_words_of(heading)) if block == "profiles" else "points"


def is_a_side_price(heading: str) -> bool:
    """Whether the heading is for a secondary price, such as an upgrade's or last year's."""
    return _says(heading, _SIDE_PRICE)


def is_a_later_price(heading: str) -> bool:
    return _says(heading, _LATER_PRICE)


def is_for_some_figures(heading: str) -> bool:
    """Whether the heading applies to only some figures, as Options and Support weapon do."""
    return bool(re.search(r"(?i)option|upgrade|support|heavy|special.weapon|leader|sergeant|\bnco", heading))


@lru_cache(maxsize=1024)
def names_an_ability(heading: str) -> bool:
    """Whether the heading is an ability's title, such as Blast. Aliases such as Command do not count."""
    ability = ability_called(_bare(heading))
    return ability is not None and any(word in heading.casefold() for word in ability.title.split())


def under_heading(heading: str, cell: str) -> str:
    """Joins a cell to a heading that names an ability: 3 under Blast gives "Blast 3"."""
    if not names_an_ability(heading):
        return cell
    if cell.casefold() in _NO:
        return ""
    has_numbers = getattr(ability_called(_bare(heading)), "numbers", 0)
    ticked = cell.casefold() in YES or (cell == "1" and not has_numbers)
    return _bare(heading) if ticked else f"{_bare(heading)} {cell}"


def _bare(heading: str) -> str:
    return re.sub(r"[(\[?].*", "", heading).strip()


def key_of(block: Block, heading: str) -> str | None:
    found = meaning_of(block, heading)
    return found[0] if found else None


def meaning_called(words: str) -> str:
    """The key for a meaning that the user typed, such as "ag" for Agility."""
    return key_of("profiles", words) or fold(words)


def misspelling_of(block: Block, heading: str) -> tuple[str, str] | None:
    """The known heading that this seems to be a typo for, with its meaning."""
    sure = {text: key for text, (key, surely) in _SPELLINGS[block].items() if surely and len(text) > 4}
    spellings = {text: key for text, key in sure.items() if key not in ("about", "faction")}
    close = closest(heading, spellings, 0.82)
    return (close, spellings[close]) if close else None


def block_headed_by(row: list[str]) -> Block | None:
    cells = [cell for cell in row if 0 < len(cell) < 40 and not cell.isdigit()]
    if len(cells) < 2:
        return None
    if len({key_of("profiles", cell) for cell in cells} & ATTRIBUTES.keys()) >= 3:
        return "profiles"
    if {key_of("weapons", cell) for cell in cells} >= {"name", "damage"}:
        return "weapons"
    keys = {key_of("traits", cell) for cell in cells}
    named = any(fold(cell).startswith("trait") for cell in cells)
    if "name" in keys and ({"roll", "dice"} <= keys or (named and "points" in keys)):
        return "traits"
    is_a_glossary = fold(cells[0]) in (*_RULE.split(), "trait", "traits") and keys & {"about", "points"}
    return "traits" if is_a_glossary or [*map(fold, cells[:2])] == ["name", "effect"] else None
