"""The fitted formula as a workbook with live cells, for a profile with one shot, one blow and no traits."""

from dataclasses import replace
from io import BytesIO
from itertools import zip_longest
from typing import Any, get_args

from skirmish.army.cells import Cell, exceeds, exp, larger, smaller, text_of
from skirmish.army.formula import summands
from skirmish.army.formula.amounts import AmountFinder, Part
from skirmish.army.formula.foes import foes_under
from skirmish.army.formula.terms import SORTS, TERMS, USUAL_GROUP, weight_of
from skirmish.army.lists import shipped_catalogue
from skirmish.army.points import refit_notice
from skirmish.army.profiles import Kind, Profile, Weapon
from skirmish.rules.ruleset import Rules

_EXAMPLES = ("askari", "boer", "warrior", "archer", "sergeant", "chief")
_OF_A_WEAPON = ("damage", "accuracy", "sweep")
_GIVEN = {
    "name": "Name",
    "kind": "Kind",
    "size": "Vit, or figures",
    **{key.lower(): key for key in ("AP", "S", "Ag", "M", "Rs")},
    "range": "Range, or 0",
    **{f"{part}_{key}": f"{part.title()} {key}" for part in ("shot", "blow") for key in _OF_A_WEAPON},
    "blow_sweep": "Blow sweep, or 0 for bare hands",
}
_NOTE = "This leaves out traits and abilities. The force builder and skirmish points count them."


def calculator(rules: Rules) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book, worked, lookups = Workbook(), _formulas(rules), foes_under(rules).lookups
    prices, numbers, odds = book.worksheets[0], book.create_sheet("Numbers"), book.create_sheet("Odds")
    prices.title = "Prices"
    for key, term in TERMS.items():
        numbers.append([key, rules.formula[key], f"{term.part}: {term.words}", term.measure])
    odds.append([lookup.name for lookup in lookups])
    for values in zip_longest(*(lookup.column() for lookup in lookups)):
        odds.append(values)
    letters = {lookup.name: get_column_letter(k) for k, lookup in enumerate(lookups, 1)}
    tables = {name: f"Odds!${letter}$2:${letter}${odds.max_row}" for name, letter in letters.items()}
    prices.append([*_GIVEN.values(), *(key.replace("_", " ").capitalize() for key in worked)])
    for row, name in enumerate(_EXAMPLES, 2):
        cells = {key: f"{get_column_letter(k)}{row}" for k, key in enumerate((*_GIVEN, *worked), 1)}
        given = _given(shipped_catalogue().profile(name, rules), rules)
        prices.append([*given, *(f"={text.format(**cells, **tables)}" for text in worked.values())])
    prices.cell(prices.max_row + 2, 1, _NOTE)
    prices.append([refit_notice(rules) or f"These prices are for the rules {rules.name}."])
    for sheet, width in ((prices, 14), (numbers, 28)):
        for column in range(1, sheet.max_column + 1):
            sheet.column_dimensions[get_column_letter(column)].width = width
    book.save(packed := BytesIO())
    return packed.getvalue()


def _given(profile: Profile, rules: Rules) -> list[str | float]:
    shot, blow = (*profile.ranged_weapons, Weapon(""))[0], (*profile.close_weapons, Weapon("", sweep=0))[0]
    dice = (profile.vit or USUAL_GROUP, profile.ap, profile.s, profile.ag, profile.m, profile.rs)
    arms = (getattr(weapon, key) for weapon in (shot, blow) for key in _OF_A_WEAPON)
    return [profile.name, profile.kind, *dice, shot.range or 0, *arms]


def _formulas(rules: Rules) -> dict[str, str]:
    """Each column's formula, with a column's key in braces for its cell.

    The price and its parts come first, and then a column for each factor of each part.
    """
    numbers = {key: Cell(f"Numbers!$B${row}") for row, key in enumerate(TERMS, 1)}
    readings = {kind: _read_cells(kind, rules) for kind in get_args(Kind)}
    products, factors = dict[str, str](), dict[str, str]()
    for name in ("shot", "blow", "presence"):
        by_kind = {kind: _factors(parts[name], numbers) for kind, (parts, _) in readings.items()}
        columns = {
            _column(name, term): _by_kind({kind: found.get(term, 1) for kind, found in by_kind.items()})
            for each in by_kind.values()
            for term in each
        }
        products[name] = "*".join(f"{{{key}}}" for key in columns)
        factors |= columns
    shot, blow, presence, leading = (Cell(f"{{{key}}}") for key in (*products, "leading_dice"))
    price = sum(summands((larger(shot, blow), smaller(shot, blow)), [presence], leading, numbers))
    return {
        "price": text_of(price),
        **products,
        "shot": f"IF({{range}}>0,{products['shot']},0)",
        "leading_dice": _by_kind({kind: dice for kind, (_, dice) in readings.items()}),
        **factors,
    }


def _read_cells(kind: Kind, rules: Rules) -> tuple[dict[str, Part], float]:
    """Excel formulas over one row: for each part of its price, and for the dice that price a leader."""
    cells: dict[str, Any] = {key: Cell(f"{{{key}}}") for key in _GIVEN}
    dice = {key: cells[key] for key in ("ap", "s", "ag", "m", "rs")}
    reader = AmountFinder(
        Profile("", kind, **dice, vit=cells["size"], base=rules.bases.width), cells["size"], rules
    )
    shot, blow = (
        Weapon(part, **{key: cells[f"{part}_{key}"] for key in _OF_A_WEAPON}) for part in ("shot", "blow")
    )
    shot = replace(shot, range=cells["range"])
    bare = exceeds(1, blow.sweep)
    parts = {"shot": reader.shot(shot), "blow": reader.blow(blow, bare), "presence": reader.presence(bare)}
    return parts, reader.leading()


def _factors(part: Part, numbers: dict[str, Cell]) -> dict[str, float]:
    """Each term's factor. A term with separate values for characters and groups gets one column."""
    factors = {"unfitted": exp(part.fixed)}
    for key, amount in part.amounts.items():
        sort, _, term = key.partition("_")
        factors[term if sort in SORTS else key] = exp(amount * weight_of(key, numbers[key]))
    return factors


def _column(part: str, term: str) -> str:
    return f"{part}, {term.removeprefix(part).lstrip('_') or 'base'}"


def _by_kind(values: dict[Kind, float]) -> str:
    formula = usual = text_of(values["regular"])
    for kind, value in values.items():
        if text_of(value) != usual:
            formula = f'IF({{kind}}="{kind}",{text_of(value)},{formula})'
    return formula
