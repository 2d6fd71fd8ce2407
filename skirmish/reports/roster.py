"""A force as unit cards, with each profile in the published order."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from skirmish.army.abilities.crew import Crew
from skirmish.army.ability import Remaining
from skirmish.army.forces import Recruit, broken_limits, over_budget
from skirmish.army.lists import is_idle, rule_of, shipped_catalogue
from skirmish.army.looks import UNPAINTED, Paint
from skirmish.army.points import both_prices, refit_notice
from skirmish.army.profiles import Profile, Weapon
from skirmish.battle.engine.units import Unit
from skirmish.battle.odds.facts import UnitFacts, close_range
from skirmish.battle.rules.auras import leader_reach
from skirmish.battle.rules.courage import CourageFacts, courage_goals, courage_pool, quarters_lost
from skirmish.battle.rules.hiding import is_silent
from skirmish.dice.pools import signed
from skirmish.draw.prints import portrait_png
from skirmish.reports.maps import data_address
from skirmish.reports.pages import render
from skirmish.rules.ruleset import Rules
from skirmish.wording import counted, format_number


class Card(NamedTuple):
    portrait: str
    title: str
    facts: list[str]
    stats: dict[str, int]
    gear: list[tuple[str, str]]
    notes: list[str]
    vitality: list[tuple[int | None, list[bool]]]  # a character's boxes
    figures: Sequence[str]  # a name for each, which may be empty


def weapon_words(weapon: Weapon, rules: Rules) -> str:
    if weapon.range is None:
        facts = [f"close combat, damage S {signed(weapon.damage)}"]
    else:
        close = close_range(rules, weapon.range)
        facts = [f'range {weapon.range:g}" (close {close:g}"), damage {weapon.damage}']
    if weapon.accuracy:
        facts.append(f"{signed(weapon.accuracy)} to hit")
    if is_silent(rules, weapon):
        facts.append("a bow, so no smoke")
    if weapon.sweep > 1:
        facts.append(f"sweep {weapon.sweep}")
    return ", ".join([*facts, *map(str, weapon.abilities)])


def gear_words(profile: Profile, rules: Rules) -> list[str]:
    """Describes each weapon and trait by its effect, for profiles whose item names mean nothing."""
    traits = (", ".join(map(str, trait.abilities)) or trait.title for trait in profile.traits)
    return [*(weapon_words(weapon, rules) for weapon in profile.weapons), *traits]


def _vit_boxes(profile: Profile, left: int) -> list[tuple[int | None, list[bool]]]:
    """Whether each Vit box is crossed off. A gun's boxes are grouped by the crew still serving."""
    crews = profile.having(Crew)
    lots = groupby(
        range(profile.vit, 0, -1),
        lambda vit: crews[0][1].serving(Remaining(1, vit, profile.vit)) if crews else None,
    )
    return [(men, [vit > left for vit in lot]) for men, lot in lots]


def _own_notes(profile: Profile) -> list[str]:
    """The user's own notes, which may hold house rules. Shipped notes are only flavour, so are left out."""
    ours = shipped_catalogue()
    shipped = {entry.about for entries in (ours.profiles, ours.traits) for entry in entries.values()}
    notes = [(f"{trait.title.capitalize()}: ", trait.about) for trait in profile.traits if not is_idle(trait)]
    return [name + note for name, note in [*notes, ("", profile.about)] if note and note not in shipped]


def states_of(unit: Unit) -> list[str]:
    """The unit's starting states that its profile does not show."""
    states = {
        "wounded": unit.vit < unit.profile.vit,
        "as a blind": unit.blind,
        "hidden": unit.hidden and not unit.blind,
        "afloat": unit.afloat,
        "scouting": unit.ahead,
        "a captive": unit.captive,
    }
    return [words for words, holds in states.items() if holds]


def _courage(profile: Profile, figures: int, leads: bool, rules: Rules) -> str:
    """The dice for a check at each strength, before any that depend on who is near."""
    facts = UnitFacts(rules, profile, False, False, False, False, frozenset(), profile.trait_bonuses)

    def dice(left: int) -> int:
        return courage_pool(CourageFacts(facts, left, quarters_lost(figures, left))).dice

    lots = [(count, list(lot)) for count, lot in groupby(range(figures, 0, -1), dice)]
    words = counted(lots[0][0], "die", "dice")
    words += "".join(f"; on {count} with {lot[0]} left" for count, lot in lots[1:])
    needs = courage_goals(rules, follower=not (profile.weapons or profile.kind == "character"))
    voice = f" Adds {rules.courage.leader_dice} to friends' checks within {leader_reach(rules, profile):g}\"."
    return f"needs {counted(needs, 'goal')} on {words}.{voice * bool(leads and rules.courage.leader_dice)}"


def card(
    unit: Recruit,
    side: int,
    rules: Rules,
    label: str = "",
    fielded: Unit | None = None,
    paint: Paint = UNPAINTED,
) -> Card:
    """`fielded` is the unit as it starts some fight."""
    profile, character = unit.profile, unit.profile.kind == "character"
    stats = {title: getattr(profile, title.lower()) for title in ("AP", "S", "Ag", "M", "Rs", "Ini")}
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
    facts += filter(None, [profile.faction])
    facts += [f'{profile.base:g}" base'] * (profile.base != rules.bases.width)
    if fielded:  # in a fight the points are only for the score
        each = (
            "" if unit.figures == 1 else f", {format_number(round(unit.points / unit.figures, 1))} a figure"
        )
        facts.append(f"{unit.points} points{each}")
    else:
        facts.append(f"{unit.points} points ({', '.join(both_prices(profile, unit.figures, rules))})")
    lines = [(weapon.title, weapon_words(weapon, rules)) for weapon in profile.weapons] or [("unarmed", "")]
    if not (profile.weapons or character) and rules.followers.nerve == "timid":
        lines = [
            (
                "followers",
                "are unarmed, never charge or strike back, and check courage when the armed touch them.",
            )
        ]
    lines += [(trait.title, rule_of(trait)) for trait in profile.traits]
    lines.append(("courage", _courage(profile, unit.figures, unit.leader, rules)))
    rules_of_weapons = [each for weapon in profile.weapons for each in weapon.abilities if each.about]
    small_print = " ".join(
        f"{each.title.capitalize()}: {each.about}" for each in dict.fromkeys(rules_of_weapons)
    )
    return Card(
        portrait=data_address("png", portrait_png(profile, side, paint)),
        title=f"{label} {unit.name}".strip(),
        facts=facts,
        stats=stats,
        gear=lines,
        notes=[small_print, *_own_notes(profile)],
        vitality=_vit_boxes(profile, vit) if character else [],
        figures=(fielded and fielded.roster.names) or ("",) * unit.figures,
    )


def roster_page(
    name: str, units: Sequence[Recruit], rules: Rules, budget: int | None = None, paint: Paint = UNPAINTED
) -> str:
    facts = (
        f"{sum(u.points for u in units)} points, {counted(sum(u.figures for u in units), 'figure')}. "
        f"Rules: {rules.name}. {over_budget(units, budget, rules)}"
    ).strip()
    if faults := broken_limits(units, rules.forces):
        facts += f" Outside the force limits: {'; '.join(faults)}."
    cards = [card(unit, 0, rules, paint=paint) for unit in units]
    return render("roster.html", title=name, facts=facts, cards=cards, notice=refit_notice(rules))
