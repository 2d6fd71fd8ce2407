"""What the text of one cell says: a number in its unit, a kind, or a list of names."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from skirmish.army.abilities import ability_called
from skirmish.army.ability import Ability
from skirmish.army.phrases import split_outside_brackets
from skirmish.army.sheets.headings import ATTRIBUTES
from skirmish.files.errors import BadInput, fold, shorten

BLANKS = (
    *("", "-", "–", "—", "−", "--", "---"),
    *("n/a", "n.a.", "na", "none", "nil", "(none)", "(blank)", "(empty)"),
    *("null", "(null)", "<null>", "nan", "<na>", "\\n", "undefined", "[]"),  # nulls in exported data
)
DITTOS = ('"', "''", "”", "〃", "ditto", "do.", "same", "as above")
_KINDS = {
    **dict.fromkeys(("character", "char", "hero", "leader", "individual", "personality"), "character"),
    **dict.fromkeys(("personalities", "officer", "commander", "champion"), "character"),
    **dict.fromkeys(("regular", "reg"), "regular"),
    **dict.fromkeys(("irregular", "irreg", "irr"), "irregular"),
    **dict.fromkeys(("group", "henchman", "henchmen", "troop", "infantry", "squad"), "group"),
    **dict.fromkeys(("foot", "battleline", "battle-line"), "group"),
}
_GROUP = "(troops?|groups?|infantry|foot|henchm[ae]n)"
_ARMS = {
    "artillery": "(horse )?artillery|guns?",
    "cavalry": "cavalry|cav|horse(men)?|mounted|riders|camel(ry|s)?|lancers|dragoons|hussars",
}
_USES = {
    "close": r"m[eê]l[eé]e|close(?![ -](range|support))([ -]combat)?|cc|hth|h2h|hand[ -]to[ -]hand"
    r"|hand(?= weapon)|(base )?contact|touch|reach",
    "shot": r"ranged|missiles?|shooting|firearms?|thrown|throwing",
}
_DICE = ("d", "d6", "dice", "die")
_POINTS = ("pt", "pts", "point", "points", "p")
_FIGURES = ("x", "×", "men", "man", "fig", "figs", "figure", "figures", "model", "models", "strong")
_LENGTHS = {**dict.fromkeys(('"', "”", "''", "in", "inch", "inches"), 1.0), "cm": 2.54, "mm": 25.4}
_UNITS = {
    **dict.fromkeys(("s", "ag", "m", "rs", "ini", "vit", "damage", "accuracy", "dice"), _DICE),
    **dict.fromkeys(("points", "figure-points", "unit-points"), _POINTS),
    **dict.fromkeys(("base", "range"), tuple(_LENGTHS)),
    **{"ap": ("ap",), "figures": _FIGURES, "sweep": ()},
}
NUMERIC = tuple(_UNITS)


def number_in(typed: str, key: str, heading: str = "") -> float:
    """Parses a number. A length in cm or mm, by the cell or its heading, is converted to inches."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", typed.replace("″", '"'))).casefold()
    text = re.sub(r"(?<=\d) (?=\d{3}\b)", "", text)  # a space between thousands
    text = re.sub({"base": r" (round|square)$", "figures": r"^[x×] ?"}.get(key, r"(?!)"), "", text)
    if re.fullmatch(r"\d(\.\d{1,17})?e[-+]?0?\d", text):
        return float(text)
    found = re.fullmatch(r"([-+]?) ?(\d{1,9}|(?=[.,]\d))(?:([.,])(\d{1,17}))? ?(\D*?6?)\.?", text)
    sign, whole, mark, part, unit = found.groups("") if found else [""] * 5
    if unit in _LENGTHS and key in ATTRIBUTES:
        not_move = "M is Mind here, not Move" if key == "m" else f"this column is {ATTRIBUTES[key]}"
        raise BadInput(f"{shorten(typed)} is a distance, but {not_move}. A unit moves by spending AP.")
    if found is None or (unit and unit not in _UNITS[key]):
        raise BadInput(f'"{shorten(typed)}" is not a number.')
    if len(part) == 3 and whole.strip("0") and _UNITS[key] == _POINTS:
        either = f"{whole}{part} or {whole}{mark}{part[:2]}"
        raise BadInput(f'"{typed}" could be thousands or decimals. Write {either}.')
    number = float(f"{sign}{whole or 0}.{part or 0}")
    if key in ("base", "range") and not unit:
        unit = "".join(re.findall(r"\b[cm]m\b", heading.casefold())[:1])
    return round(number / _LENGTHS[unit], 2) if unit in ("cm", "mm") else number


def kind_in(typed: str) -> str | None:
    """One of our kinds, or "group" if it does not say which kind of group."""
    plain = fold(re.sub(r"[().:,]", " ", typed))
    plain = re.sub(rf"^{_GROUP}-|-{_GROUP}$", "", plain)
    spellings = (plain, plain.removesuffix("s"), plain.removesuffix("es"))
    return next((_KINDS[spelling] for spelling in spellings if spelling in _KINDS), None)


def arm_in(typed: str) -> tuple[str, str]:
    """The arm (cavalry, artillery or "") in a kind such as "Irregular horse", and the remaining text."""
    for arm, words in _ARMS.items():
        rest, found = re.subn(rf"(?i)\b((light|heavy|field) )?({words})\b", "", typed)
        if found:
            return arm, rest.strip(" ,-/()")
    return "", typed


def uses_in(text: str) -> set[str]:
    """The uses of a weapon that the text mentions: "close", "shot", both or neither."""
    return {use for use, words in _USES.items() if re.search(rf"(?i)\b({words})\b", text)}


def is_only_a_use(text: str, or_with_only: bool = False) -> bool:
    """Whether the text is just a use, such as "Melee". "Melee only" counts if `or_with_only` is set."""
    text = re.sub(r"(?i)^(only )?(for |in )?| only$", "", text) if or_with_only else text
    return bool(re.fullmatch(rf"(?i)(?!reach|thrown|throwing)({'|'.join(_USES.values())})( weapons?)?", text))


@dataclass(frozen=True)
class Item:
    """A weapon or trait as it is listed, such as 5x Rifles (24", D5)."""

    typed: str
    name: str | None  # None if it is not known
    bare: str
    count: int | None = None
    aside: str = ""

    @property
    def ability(self) -> Ability | None:
        """The ability that the text spells out, unless the item is a known name."""
        return None if self.name else ability_called(self.typed)


def items_in(text: str, known: Collection[str]) -> list[Item]:
    """Splits a list of weapons or traits. A known name such as "bow and arrows" is never split."""
    items = []
    for part in _split(text, known, r"[,;\n]"):
        pieces = [_item(piece, known) for piece in _split(part, known, r"[/+&|]|\band\b")]
        is_a_list = any(piece.name or piece.ability for piece in pieces)  # "Hit and run" stays whole
        items += pieces if is_a_list else [_item(part, known)]
    return items


def _split(text: str, known: Collection[str], separators: str) -> list[str]:
    item = _item(text, known)
    is_one = item.name or ("," not in separators and item.ability)
    return [text] if is_one else split_outside_brackets(text, separators)


def _item(typed: str, known: Collection[str]) -> Item:
    def spelt(words: str) -> str | None:
        name = fold(words).strip(".")
        spellings = (name, name.removesuffix("s"), name.removesuffix("es"), f"{name}s")
        return next((spelling for spelling in spellings if spelling in known), None)

    bare, count, aside = typed, None, ""
    for pattern in (
        r"^(\d{1,3})(?: ?[xX×*] |[xX×*]| )|^[xX×](\d{1,3}) ",
        r" ?[(\[]([^()\[\]]*)[)\]]$",
        r" ?(?: [xX]|[×*]) ?(\d{1,3})$",
    ):
        if not spelt(bare) and (found := re.search(pattern, bare)):
            bare, said = bare[: found.start()] + bare[found.end() :], found[found.lastindex or 1]
            if counted := re.fullmatch(r"[xX×]? ?(\d{1,3}) ?[xX×]?", said):
                count = int(counted[1])
            else:
                aside = said
    return Item(typed, spelt(bare), bare, count, aside)
