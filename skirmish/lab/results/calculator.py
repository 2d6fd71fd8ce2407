"""The fitted formula as a workbook with live cells, for a profile with one shot, one blow and no traits."""

from io import BytesIO

from skirmish.army.formula.terms import (
    AIMING,
    CLOSING,
    FAINT,
    HALFWAY,
    LEADING,
    NUMBERS,
    SECOND_WEAPON,
    STOUT,
    TERMS,
    UNLED,
    USUAL_GROUP,
)
from skirmish.army.lists import shipped_catalogue
from skirmish.army.profiles import Profile, Weapon
from skirmish.rules.ruleset import Rules

_EXAMPLES = ("askari", "boer", "warrior", "archer", "sergeant", "chief")
_GIVEN = {
    "name": "Name",
    "kind": "Kind",
    "size": "Vit, or figures",
    **{key.lower(): key for key in ("AP", "S", "Ag", "M", "Rs")},
    "range": "Range, or 0",
    **{
        f"{part}_{key}": f"{part.title()} {key}"
        for part in ("shot", "blow")
        for key in ("damage", "accuracy", "sweep")
    },
}
_NOTE = "For traits and abilities, multiply by their numbers on the other tab, as the lab's report shows."


def calculator(rules: Rules) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book, worked = Workbook(), _workings(rules)
    prices, numbers = book.worksheets[0], book.create_sheet("Numbers")
    prices.title = "Prices"
    for key, term in TERMS.items():
        numbers.append([key, rules.formula[key], f"{term.part}: {term.words}", term.measure])
    prices.append([*_GIVEN.values(), *(key.capitalize() for key in worked), _NOTE])
    for row, name in enumerate(_EXAMPLES, 2):
        cells = {key: f"{get_column_letter(k)}{row}" for k, key in enumerate((*_GIVEN, *worked), 1)}
        given = _given(shipped_catalogue().profile(name, rules), rules)
        prices.append([*given, *(f"={text.format(**cells)}" for text in worked.values())])
    for sheet, width in ((prices, 14), (numbers, 28)):
        for column in range(1, sheet.max_column + 1):
            sheet.column_dimensions[get_column_letter(column)].width = width
    book.save(packed := BytesIO())
    return packed.getvalue()


def _given(profile: Profile, rules: Rules) -> list[str | float]:
    shot, blow = (*profile.ranged_weapons, Weapon(""))[0], (*profile.close_weapons, Weapon(""))[0]
    dice = (profile.vit or USUAL_GROUP, profile.ap, profile.s, profile.ag, profile.m, profile.rs)
    arms = (number for weapon in (shot, blow) for number in (weapon.damage, weapon.accuracy, weapon.sweep))
    return [profile.name, profile.kind, *dice, shot.range or 0, *arms]


def _workings(rules: Rules) -> dict[str, str]:
    """Each column's formula, with a column's key in braces for its cell."""
    places = {key: f"Numbers!$B${row}" for row, key in enumerate(TERMS, 1)}

    def either(character: str, group: str) -> str:
        return f'IF({{kind}}="character",{character},{group})'

    def if_irregular(so: str, otherwise: str) -> str:
        return f'IF({{kind}}="irregular",{so},{otherwise})'

    def term(name: str) -> str:
        return places.get(name) or either(places[f"character_{name}"], places[f"group_{name}"])

    def pool(dice: str, name: str) -> str:
        return f"(2*(MAX(1,{dice})+1)/(MAX(1,{dice})+7))^{term(name)}"

    def attack(part: str, hit: str, damage: str) -> str:
        dice = f"{pool(hit, f'{part}_hit')}*{pool(damage, f'{part}_damage')}"
        return f"{term(part)}*{dice}*{{{part}_sweep}}^{term(f'{part}_sweep')}"

    rule, figures = rules.courage, f"{{size}}/{USUAL_GROUP}"
    numbers = f"{NUMBERS}*MIN({rule.numbers_cap},{rule.per_figure}*({{size}}-1))"
    courage = if_irregular(
        f"MAX({rule.irregular_least},{{rs}}-{rule.irregular_penalty})+{numbers}",
        either(f"MAX({UNLED},{{rs}})", "{rs}"),
    )
    aimed = f"{{ag}}+{{shot_accuracy}}+{if_irregular('0', f'{{m}}*{AIMING}')}"
    stout = f"IF({{rs}}>{STOUT},{term('resolute')},1)"
    most_resolve = rules.ending.most_resolve if rules.ending.per_resolve else 0
    leading = f"{pool('{m}', 'presence_mind')}*{pool('{rs}', 'presence_resolve')}"
    return {
        "body": f"({either('{size}/8', figures)})^{term('size')}*({{ap}}/8)^{term('ap')}"
        f"*{term('mind')}^({{m}}-3)*{if_irregular(term('irregular'), '1')}"
        f"*{either('1', stout)}",
        "staying": f"{term('defence')}^({{ag}}-3)*{term('toughness')}^({{s}}-3)*({{ap}}/8)^{term('pace')}"
        f"*(1-{FAINT}^{courage})^{if_irregular(term('irregular_courage'), term('courage'))}",
        "reach": f"IF({{range}}>0,{{range}}+({{ap}}-5)*{CLOSING},0)",
        "shot": f"{attack('shot', aimed, '{shot_damage}')}"
        f"*(2*{{reach}}/({{reach}}+{HALFWAY}))^{term('reach')}"
        f"*{if_irregular(term('irregular_shot'), '1')}*{{staying}}^({HALFWAY}/({{reach}}+{HALFWAY}))",
        "blow": f"{attack('blow', '{ag}+{blow_accuracy}', '{s}+{blow_damage}')}"
        f"/({either('1', figures)})^{term('crowding')}*{{staying}}",
        "presence": f"{term('presence')}*{either(leading, figures)}",
        "least": either(f"{term(LEADING)}*MAX(0,MIN({{rs}},{most_resolve})-{UNLED})", "0"),
        "price": "MAX({least},{presence}+{body}*(MAX({shot},{blow})"
        f"+{term(SECOND_WEAPON)}*MIN({{shot}},{{blow}})))",
    }
