"""The slip of paper beside the pointer that says what a click would do, and with what odds."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

import pygame
from pygame import Rect

from skirmish.army.conditions import STILL
from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.state import Plan
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.units import Unit
from skirmish.battle.engine.views import View
from skirmish.battle.odds.facts import facts_of_strike
from skirmish.battle.odds.forecast import Forecast, forecast, forecast_strike
from skirmish.battle.odds.tolls import Toll, strike_tolls
from skirmish.battle.records.narration import roll_words
from skirmish.battle.rules.bodyguard import guards_for
from skirmish.battle.rules.bursts import blast_of, on_bystanders
from skirmish.battle.rules.firing import reload_ap, why_not_ready
from skirmish.battle.rules.pools import diving
from skirmish.dice.pools import FLOOR, Pool, signed
from skirmish.draw.colours import BLOOD, FADED, INK, MOSS, SIDE_COLOURS, Colour
from skirmish.play.intents import Intent
from skirmish.play.threats import Threats
from skirmish.play.toll_words import percent, toll_lines
from skirmish.table.table import SLACK
from skirmish.ui.battle.board.clearance import KeepVisible, clearest
from skirmish.ui.battle.board.previews import priced
from skirmish.ui.kit.layout import Box
from skirmish.ui.kit.widgets import Hotspot
from skirmish.wording import counted, format_number, listed

_MOST_BARS, _MOST_NAMES = 8, 4
_TONES = {"good": MOSS, "bad": BLOOD, "plain": FADED}
Note = tuple[str, Colour]
Explain = Callable[[str], object]  # opens the rulebook at a modifier's rule


def format_ap(ap: float) -> str:
    return format_number(round(max(0.0, ap), 1))


def format_ap_left(ap: float) -> str:
    """Rounds down, so that 2.96 AP do not seem to pay for a 3-AP attack."""
    return format_ap(math.floor((ap + SLACK) * 10) / 10)


def draw_slip(frame: Box, wanted: KeepVisible, notes: list[Note], title: str = "") -> None:
    _beside_pointer(frame, wanted, 250, partial(_write, title, "", None, notes))


def draw_intent_card(frame: Box, wanted: KeepVisible, view: View, intent: Intent) -> None:
    """An attack gets only a summary here, since its dice would hide the fight. See `write_odds`."""
    if intent.plan is None:
        draw_slip(frame, wanted, [(intent.barred, BLOOD), (intent.note, FADED)], intent.title)
    elif view.activation:  # while deploying, the ghost figures are enough
        outlook, notes = _odds_and_notes(view, intent, intent.plan)
        title, width = intent.title, 330 if outlook else 270
        if outlook and intent.target:
            title, notes, width = title.rpartition(": ")[0] or title, [(_one_line_odds(outlook), INK)], 250
            notes += toll_notes(intent.tolls, view.side)
        shown, notes = None if intent.target else outlook, [*notes, (intent.note, FADED)]
        _beside_pointer(frame, wanted, width, partial(_write, title, _cost(intent), shown, notes))


def has_odds(view: View, intent: Intent) -> bool:
    return bool(intent.target and intent.plan and view.activation and forecast(view, intent.plan))


def _cost(intent: Intent) -> str:
    return f"{format_ap(intent.ap)} AP"


def _one_line_odds(outlook: Forecast) -> str:
    if outlook.wounds is None:
        return f"{percent(outlook.success)} {roll_words(outlook.test.purpose).chance}"
    return f"{percent(1 - float(outlook.wounds[0]))} to wound; {outlook.expected_wounds:.2f} on average"


def write_odds(view: View, intent: Intent, page: Box, explain: Explain | None = None) -> None:
    """Writes an attack's full odds on the side panel. The offer card has its own title, and can `explain`."""
    assert intent.plan
    title = "" if explain else intent.title
    _write(title, _cost(intent), None, toll_notes(intent.tolls, view.side) if explain else [], page)
    _write("", "", *_odds_and_notes(view, intent, intent.plan), page, explain)


def toll_notes(tolls: Iterable[Toll], viewer: int) -> list[Note]:
    lines = toll_lines(tolls, viewer)
    return [(line.words, (BLOOD if line.ours else MOSS) if line.decisive else INK) for line in lines]


@lru_cache(maxsize=4)
def _harm_if_it_dives(position: Position, strike: Strike) -> str:
    if diving(facts_of_strike(position, strike)) != "may":
        return ""
    breaks = percent(strike_tolls(position, strike, True)[0].breaks)
    return f"If it dives: {summary(forecast_strike(position, strike, dives=True))}, {breaks} to break."


def _odds_and_notes(view: View, intent: Intent, plan: Plan) -> tuple[Forecast | None, list[Note]]:
    outlook, notes = forecast(view, plan), list[Note]()
    if outlook is None and plan.then and intent.target:
        given = " and ".join(str(gift.bonus) for gift in plan.then.units[intent.target].orders)
        when = "in the next round" if view.units[intent.target].done else "when it acts"
        return None, [(f"It will have {given} {when}.", INK)]
    notes += [(words, _TONES[tone]) for words, tone in intent.prizes if tone != "plain" or not outlook]
    if outlook is None and plan.paths:
        notes += [(priced(view, plan.paths), INK), _afterwards(view, view.turn.ap - intent.ap, intent)]
    if outlook and outlook.test.opponent and outlook.test.opponent.blind:
        notes.append(("These are the odds against a decoy. What it hides may be more agile, or less.", FADED))
    if plan.strike and plan.then:
        notes += [(words, INK) for words in _after_the_shot(plan.then, plan.strike, plan.roots)]
        if pinned := intent.tolls[0].pinned:
            notes.append((f"{percent(pinned)} to pin it down after its dive.", INK))
        if plan.strike.mode != "shot":
            notes += [(words, INK) for words in _lie_of_the_land(plan.then, plan.strike)]
            notes += [(words, INK) for words in _after_the_blow(plan.then, intent.tolls[1])]
        if guards := tuple(plan.then.units[name] for name in guards_for(plan.then, plan.strike)):
            notes.append((f"{_names(guards)} may step in, and take it instead.", BLOOD))
        notes.append((_harm_if_it_dives(plan.then, plan.strike), INK))
    if intent.under_fire:
        notes.append(("This passes under a held shot.", BLOOD))
    return outlook, notes + (_dangers(intent.threats) if intent.threats else [])


def _dangers(threats: Threats) -> list[Note]:
    if threats.unmasked:
        return [("It would be seen on the way, and stop there.", BLOOD)]
    certain = {"shot": threats.shooters, "charged": threats.chargers, "struck": threats.fighters}
    lines = [
        (f"Could be {verb} there by {_names(units)}.", BLOOD) for verb, units in certain.items() if units
    ]
    doubts = {"get a shot at it": threats.might_shoot, "get near enough to strike": threats.might_strike}
    lines += [(f"{_names(units)} might {verb}.", INK) for verb, units in doubts.items() if units]
    if threats.might_burn:
        lines.append((f"{_names(threats.might_burn)} might fire the thatch.", INK))
    if threats.might_shake and not lines:
        lines.append((f"{_names(threats.might_shake)} might shake it with a Soliloquy.", INK))
    if threats.markers:
        lines.append((f"In sight of {counted(threats.markers, 'blind')}.", INK))
    if threats.blinds_about and not lines:
        return [("Only a blind could reach it there.", INK)]
    return lines or [("No enemy that you know of could reach it there.", MOSS)]


def _names(units: tuple[Unit, ...]) -> str:
    names = [unit.name for unit in units]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} more"]
    return listed(names)


def summary(outlook: Forecast) -> str:
    assert outlook.wounds is not None
    if outlook.rolls > 1:
        return f"{outlook.expected_wounds:.1f} wounds on average"
    return f"{percent(outlook.success)} to hit, {percent(1 - float(outlook.wounds[0]))} to wound"


def _lie_of_the_land(position: Position, strike: Strike) -> Iterator[str]:
    if strike.height < 0:
        yield "It attacks uphill, and the enemy has the higher ground."
    unit, target, table = position.units[strike.attacker], position.units[strike.target], position.table
    inside = table.indoors(unit.bases), table.indoors(target.bases)
    most = position.rules.buildings.door_fighters
    if max(most, len(strike.figures)) < unit.size and (inside[0][:, None] != inside[1]).any():
        yield f"Walls stop blows, and only {counted(most, 'figure')} can strike through a door."


def _after_the_blow(position: Position, ours: Toll) -> Iterator[str]:
    if ours.wounds:
        yield f"Struck back: {ours.wounds:.2f} wounds on average."
    if inches := position.rules.close_combat.fall_back:
        yield f'Whoever takes more wounds falls back {format_number(inches)}".'


def _after_the_shot(position: Position, strike: Strike, roots: bool) -> Iterator[str]:
    profile = position.units[strike.attacker].profile
    if strike.burst:
        under = counted(len(strike.exposed), "figure")
        yield f'Blast {blast_of(profile, strike.weapon):g}": a roll for each figure under it, here {under}.'
    for other in on_bystanders(position, strike):
        caught = counted(len(other.exposed), "figure")
        harm = forecast_strike(position, other).expected_wounds
        yield f"It catches {caught} of {position.units[other.target].name}: {harm:.1f} wounds on average."
    if ap := reload_ap(profile, strike.weapon):
        yield f"It must then reload, for {ap} AP."
    if roots:
        yield "It stands still for this, and cannot move afterwards."


def _afterwards(view: View, left: float, intent: Intent) -> Note:
    unit, words = view.acting, f"Leaves {format_ap_left(left)} AP"
    fights = bool(view.in_contact(unit.but(places=intent.ghosts)))
    if view.turn.attacked or not (fights or unit.profile.ranged_weapons):
        return words, FADED
    moved = unit.but(moved=True)
    if not fights and all(reasons := [why_not_ready(moved, each) for each in unit.profile.ranged_weapons]):
        return f"{words}. {reasons[0]}", FADED if unit.moved or unit.empty else BLOOD
    if not (fights or unit.moved) and (lost := _dice_for_standing(unit)):
        words = f"Gives up {lost}. {words}"
    verb, ap = ("fight", Fight.cost(view.rules)) if fights else ("shoot", Shoot.cost(view.rules))
    enough = left >= ap - SLACK
    return (f"{words}: enough to {verb}", MOSS) if enough else (f"{words}: too few to {verb}", FADED)


def _dice_for_standing(unit: Unit) -> str:
    gifts = (*unit.profile.trait_bonuses, *unit.profile.ability_bonuses(unit.strength), *unit.orders)
    gifts += tuple(gift for weapon in unit.profile.ranged_weapons for gift in weapon.gifts)
    return " and ".join(gift.words for gift in gifts if STILL in gift.bonus.when and gift.bonus.dice > 0)


def _write(
    title: str, cost: str, odds: Forecast | None, notes: list[Note], slip: Box, explain: Explain | None = None
) -> None:
    if title:
        head = slip.row(21, gap=0)
        head.take_label(cost, 17, BLOOD, "bold", side="right")
        head.label(title, 17, style="bold")
    if odds:
        _odds(slip, odds, explain)
    for text, colour in notes:
        slip.paragraph(text, 15, colour)


def _odds(slip: Box, outlook: Forecast, explain: Explain | None) -> None:
    test, damage = outlook.test, outlook.damage
    slip.skip(4)
    ours, theirs = slip.columns(2, gap=20)
    _pool(ours, test.unit, test.pool, explain)
    if test.opponent and test.against:
        _pool(theirs, test.opponent, test.against, explain)
    slip.skip_past(ours, theirs)
    slip.rule(3)
    headline = f"{percent(outlook.each)} {roll_words(test.purpose).chance}"
    if outlook.rolls > 1:
        headline = f"{outlook.rolls} rolls, each {headline}"
    slip.text(headline, 21, style="bold", align="center", gap=1)
    if damage and outlook.wounds is not None and test.opponent:
        slip.paragraph(f"Damage: {damage.pool} against {damage.against}. A good hit adds dice.", 15, gap=3)
        _chart(slip.row(74, gap=4), outlook.wounds.tolist(), test.opponent)


def _pool(column: Box, unit: Unit, pool: Pool, explain: Explain | None) -> None:
    head = column.row(18, gap=0)
    head.take_label(f"{pool.dice} {'die' if pool.dice == 1 else 'dice'}", 15, style="bold", side="right")
    head.label(unit.name, 15, SIDE_COLOURS[unit.side], "bold")
    for number, (why, count) in enumerate(pool.parts):
        row = column.row(18, gap=0)
        if why.startswith(FLOOR):
            row.label(f"but {why}", 15, style="italic")
            continue
        row.take_label(signed(count) if number else str(count), 15, side="right")
        words = row.label(why, 15)
        if explain and number:
            row.ui.surface.fill(FADED, (words.left, row.bottom - 1, words.width, 1))
            row.ui.spots.append(Hotspot(words, why, partial(explain, why), "Click to read the rule."))


def _chart(box: Box, chances: list[float], target: Unit) -> None:
    labels = [str(k) for k in range(len(chances))]
    if len(chances) > _MOST_BARS:
        chances = [*chances[: _MOST_BARS - 1], sum(chances[_MOST_BARS - 1 :])]
        labels[_MOST_BARS - 1 :] = [f"{_MOST_BARS - 1}+"]
    caption = "Vit lost" if target.is_character else "Felled"
    box.take_left(54).take_bottom(17).label(caption, 14, FADED, "italic")
    cells = box.sized(52 * len(chances), at="topleft").clip(box).columns(len(chances), gap=0)
    for cell, label, chance in zip(cells, labels, chances, strict=True):
        cell.take_bottom(17).label(label, 14, style="bold", align="center")
        bar = cell.take_bottom(max(1, 40 * chance / max(chances))).inset(2, 0)
        pygame.draw.rect(box.ui.surface, (168, 150, 118) if label == "0" else BLOOD, bar)
        cell.take_bottom(17).label(percent(chance), 14, align="center")


def _beside_pointer(frame: Box, wanted: KeepVisible, width: int, fill: Callable[[Box], None]) -> None:
    """Draws a card on the side of the pointer that hides least. `wanted[0]` is the action's area."""
    away, (x, y), avoid = frame.ui.px(34), frame.ui.pointer, wanted[0][0]
    box = frame.fitted(width, fill, "topleft", margin=9).move_to(topleft=(0, 0))
    corners = [
        (left, top) for top in (y + away, y - away - box.height) for left in (x + away, x - away - box.width)
    ]
    corners += [(left, y - box.height / 2) for left in (avoid.right, avoid.left - box.width)]
    corners += [(x - box.width / 2, top) for top in (avoid.bottom, avoid.top - box.height)]
    pointer = Rect(x - away + 1, y - away + 1, 2 * away - 2, 2 * away - 2)
    best = clearest((box.move(corner).clamp(frame.inset(4)) for corner in corners), [*wanted, (pointer, 100)])
    fill(best.on_paper(9, solid=False))
