"""A force as unit cards, with each profile in the published order."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from skirmish.army.abilities.crew import Crew
from skirmish.army.ability import Strength
from skirmish.army.forces import Recruit, broken_limits, over_budget
from skirmish.army.lists import is_idle, rule_of, shipped_catalogue
from skirmish.army.points import both_prices
from skirmish.army.profiles import Profile, Weapon
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import close_range
from skirmish.dice.pools import signed
from skirmish.draw.prints import portrait_png
from skirmish.reports.maps import data_address
from skirmish.reports.pages import page
from skirmish.rules.ruleset import Rules
from skirmish.wording import counted

_BOX = '<span class="box"></span>'
_CROSSED = '<span class="box lost">×</span>'
STYLE = """
.cards { display: grid; grid-template-columns: 1fr 1fr; gap: .7em; }
.card { border: 1.5px solid; border-radius: 6px; padding: .5em .7em; break-inside: avoid; font-size:
  .9em; min-width: 0; }
.card img { float: right; height: 3em; }
.card h3 { margin: 0; overflow-wrap: anywhere; }
.card p { margin: .25em 0; }
.card table { width: 100%; margin: .3em 0; clear: both; table-layout: fixed; }
.card th, .card td { text-align: center; border: 1px solid #655540; padding: .05em; }
.card td { font-weight: bold; font-size: 1.15em; }
.box { display: inline-block; width: .85em; height: .85em; border: 1px solid; margin-right: .2em;
  vertical-align: -.1em; }
.lost { font: bold 1em/.8 sans-serif; text-align: center; overflow: hidden; }
"""


def weapon_words(weapon: Weapon, rules: Rules) -> str:
    if weapon.range is None:
        facts = [f"close combat, damage S {signed(weapon.damage)}"]
    else:
        facts = [
            f'range {weapon.range:g}" (close {close_range(rules, weapon.range):g}"), damage {weapon.damage}'
        ]
    if weapon.accuracy:
        facts.append(f"{signed(weapon.accuracy)} to hit")
    if weapon.sweep > 1:
        facts.append(f"sweep {weapon.sweep}")
    return ", ".join([*facts, *map(str, weapon.abilities)])


def gear_words(profile: Profile, rules: Rules) -> list[str]:
    """By what each item does, for a profile whose names say nothing."""
    traits = (", ".join(map(str, trait.abilities)) or trait.title for trait in profile.traits)
    return [*(weapon_words(weapon, rules) for weapon in profile.weapons), *traits]


def _vit_boxes(profile: Profile, left: int) -> str:
    """Those that it has lost are crossed off. A gun's are in one lot for each of its crew."""
    boxes = {vit: _BOX if vit <= left else _CROSSED for vit in range(profile.vit, 0, -1)}
    if crews := profile.having(Crew):
        lots = groupby(boxes, lambda vit: crews[0][1].serving(Strength(1, vit, profile.vit)))
        return " ".join(f"{men}:&nbsp;{''.join(boxes[vit] for vit in lot)}" for men, lot in lots)
    return "".join(boxes.values())


def _figure_boxes(figures: int, fielded: Unit | None) -> str:
    names = (fielded and fielded.roster.names) or ("",) * figures
    return "".join(f"{_BOX}{escape(name)} " if name else _BOX for name in names)


def _own_notes(profile: Profile) -> list[str]:
    """A designer's words, which may hold a rule for the players to keep. Ours are only colour."""
    ours = shipped_catalogue()
    shipped = {entry.about for entries in (ours.profiles, ours.traits) for entry in entries.values()}
    notes = [(f"{trait.title.capitalize()}: ", trait.about) for trait in profile.traits if not is_idle(trait)]
    return [name + note for name, note in [*notes, ("", profile.about)] if note and note not in shipped]


def states_of(unit: Unit) -> list[str]:
    """How it starts a fight, where that is not as its profile has it."""
    states = {
        "wounded": unit.vit < unit.profile.vit,
        "as a blind": unit.blind,
        "hidden": unit.hidden and not unit.blind,
        "afloat": unit.afloat,
        "scouting": unit.ahead,
        "a captive": unit.captive,
    }
    return [words for words, holds in states.items() if holds]


def card(unit: Recruit, side: int, rules: Rules, label: str = "", fielded: Unit | None = None) -> str:
    """`fielded` is the unit as it starts some fight."""
    profile, character = unit.profile, unit.profile.kind == "character"
    stats = {
        "AP": profile.ap,
        "S": profile.s,
        "Ag": profile.ag,
        "M": profile.m,
        "Rs": profile.rs,
        "Ini": profile.ini,
    }
    vit = fielded.vit if fielded else profile.vit
    stats |= {"V": vit} if character else {}
    sort = "Character" if character else counted(unit.figures, profile.kind)
    facts = [sort, "leader"] if unit.leader else [sort]
    if fielded:
        facts += [
            f"wounded, with {vit} of {profile.vit} Vit" if s == "wounded" else s for s in states_of(fielded)
        ]
    if profile.name not in unit.name:
        facts.append(profile.name)
    facts += [
        *filter(None, [profile.faction]),
        f"{unit.points} points ({', '.join(both_prices(profile, unit.figures, rules))})",
    ]
    lines = [(weapon.title, weapon_words(weapon, rules)) for weapon in profile.weapons] or [("unarmed", "")]
    lines += [(trait.title, rule_of(trait)) for trait in profile.traits]
    rules_of_weapons = [each for weapon in profile.weapons for each in weapon.abilities if each.about]
    small_print = " ".join(
        f"{each.title.capitalize()}: {each.about}" for each in dict.fromkeys(rules_of_weapons)
    )
    boxes = _vit_boxes(profile, vit) if character else _figure_boxes(unit.figures, fielded)
    return (
        f'<div class="card"><img alt="" src="{data_address("png", portrait_png(profile, side))}">'
        f'<h3>{escape(f"{label} {unit.name}".strip())}</h3><p class="note">{escape(" · ".join(facts))}</p>'
        f"<table><tr>{''.join(f'<th>{name}</th>' for name in stats)}</tr>"
        f"<tr>{''.join(f'<td>{value}</td>' for value in stats.values())}</tr></table>"
        + "".join(f"<p><b>{escape(name.capitalize())}</b> {escape(words)}</p>" for name, words in lines)
        + "".join(
            f'<p class="note">{escape(note)}</p>' for note in (small_print, *_own_notes(profile)) if note
        )
        + f"<p>{'Vitality' if character else 'Figures'} {boxes}</p></div>"
    )


def laid_out(cards: Iterable[str]) -> str:
    return '<div class="cards">\n' + "\n".join(cards) + "\n</div>"


def roster_page(name: str, units: Sequence[Recruit], rules: Rules, budget: int | None = None) -> str:
    facts = (
        f"{sum(u.points for u in units)} points, {counted(sum(u.figures for u in units), 'figure')}. "
        f"Rules: {rules.name}. {over_budget(units, budget, rules)}"
    ).strip()
    if faults := broken_limits(units, rules.forces):
        facts += f" Outside the force limits: {'; '.join(faults)}."
    cards = laid_out(card(unit, 0, rules) for unit in units)
    return page(name, f"<h1>{escape(name)}</h1>\n<p>{escape(facts)}</p>\n{cards}", STYLE)
