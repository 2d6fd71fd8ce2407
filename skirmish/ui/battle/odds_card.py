"""The slip of paper beside the pointer that says what a click would do, and with what odds."""

import pygame
from pygame import Rect

from skirmish.battle.actions.fight import Fight
from skirmish.battle.actions.shoot import Shoot
from skirmish.battle.facts import facts_of_strike
from skirmish.battle.forecast import Forecast, forecast
from skirmish.battle.narration import roll_words
from skirmish.battle.rules.pools import diving
from skirmish.battle.units import Unit
from skirmish.battle.views import View
from skirmish.dice.pools import Pool, signed
from skirmish.draw.colours import BLOOD, FADED, INK, MOSS, SIDE_COLOURS, Colour
from skirmish.table.table import SLACK
from skirmish.ui.battle.intents import Intent
from skirmish.ui.battle.previews import priced
from skirmish.ui.kit.widgets import Ui, columns
from skirmish.wording import format_number

_MOST_BARS = 8


def percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def draw_slip(
    ui: Ui, frame: Rect, avoid: Rect, lines: list[tuple[str, Colour]], title: str = "", cost: str = ""
) -> None:
    width = ui.px(250)
    room = _sheet(
        ui, frame, avoid, width, sum(ui.height_of(t, width, 15) for t, _ in lines) + ui.px(21) * bool(title)
    )
    y = _heading(ui, room, title, cost) if title else room.top
    for text, colour in lines:
        y = ui.paragraph(text, Rect(room.left, y, width, 0), 15, colour)


def draw_intent_card(ui: Ui, frame: Rect, avoid: Rect, view: View, intent: Intent) -> None:
    plan, notes = intent.plan, list[tuple[str, Colour]]()
    if intent.others:
        notes.append(("Or: " + ", ".join(f"{c.name} ({c.key.upper()})" for c in intent.others), FADED))
    if plan is None:
        draw_slip(ui, frame, avoid, [(intent.barred, BLOOD), *notes], intent.title)
        return
    if view.activation is None:  # deploying: the ghosts say it all
        return
    if intent.under_fire:
        notes.insert(0, ("This passes under a held shot.", BLOOD))
    outlook, cost = forecast(view, plan), f"{format_number(round(plan.ap, 1))} AP"
    if outlook is None:
        lines = [(priced(view, plan.paths), INK), _afterwards(view, view.turn.ap - plan.ap, intent), *notes]
        draw_slip(ui, frame, avoid, lines, intent.title, cost)
        return
    if (
        plan.strike
        and plan.then
        and diving(facts_of_strike(plan.then, plan.strike)) == "may"
        and (dived := forecast(view, plan, dives=True))
    ):
        notes.insert(0, (f"If it dives: {percent(dived.success)} to hit.", INK))
    if outlook.rolls > 1:
        notes.insert(0, (f"Each of {outlook.rolls} figures rolls these dice.", INK))
    if outlook.test.opponent and outlook.test.opponent.blind:
        notes.insert(
            0, ("These are the odds against a decoy. What it hides may be more agile, or less.", FADED)
        )
    _odds(ui, frame, avoid, intent.title, cost, outlook, notes)


def _afterwards(view: View, left: float, intent: Intent) -> tuple[str, Colour]:
    unit, words = view.acting, f"Leaves {format_number(round(left, 1))} AP"
    fights = bool(view.in_contact(unit.but(places=intent.ghosts)))
    if view.turn.attacked or not (fights or unit.profile.ranged_weapons):
        return words, FADED
    deed, ap = ("fight", Fight.cost(view.rules)) if fights else ("shoot", Shoot.cost(view.rules))
    return (
        (f"{words}: enough to {deed}", MOSS) if left >= ap - SLACK else (f"{words}: too few to {deed}", FADED)
    )


def _odds(
    ui: Ui,
    frame: Rect,
    avoid: Rect,
    title: str,
    cost: str,
    outlook: Forecast,
    notes: list[tuple[str, Colour]],
) -> None:
    test, damage, width, step = outlook.test, outlook.damage, ui.px(330), ui.px(18)
    throws = [
        (test.unit, test.pool),
        *([(test.opponent, test.against)] if test.opponent and test.against else []),
    ]
    rows = 1 + max(len(pool.parts) for _, pool in throws)
    harm = f"Damage: {damage.pool} against {damage.against}. A good hit adds dice." if damage else ""
    height = ui.px(58) + rows * step + sum(ui.height_of(text, width, 15) for text, _ in notes)
    room = _sheet(
        ui, frame, avoid, width, height + (ui.height_of(harm, width, 15) + ui.px(82) if damage else 0)
    )
    y = _heading(ui, room, title, cost) + ui.px(4)
    for cell, (unit, pool) in zip(columns(Rect(room.left, y, width, 0), 2, ui.px(20)), throws, strict=False):
        _pool(ui, cell, unit, pool, step)
    y += rows * step + ui.px(4)
    ui.rule(room.left, room.right, y)
    ui.text(
        f"{percent(outlook.success)} {roll_words(test.purpose).chance}",
        (room.centerx, y + ui.px(2)),
        21,
        style="bold",
        anchor="midtop",
    )
    y += ui.px(29)
    if outlook.wounds is not None and test.opponent:
        y = ui.paragraph(harm, Rect(room.left, y, width, 0), 15)
        _chart(ui, Rect(room.left, y + ui.px(3), width, ui.px(74)), outlook.wounds.tolist(), test.opponent)
        y += ui.px(82)
    for text, colour in notes:
        y = ui.paragraph(text, Rect(room.left, y, width, 0), 15, colour)


def _pool(ui: Ui, cell: Rect, unit: Unit, pool: Pool, step: int) -> None:
    dice = ui.text(
        f"{pool.dice} {'die' if pool.dice == 1 else 'dice'}", cell.topright, 15, INK, "bold", "topright"
    )
    ui.text(
        unit.name, cell.topleft, 15, SIDE_COLOURS[unit.side], "bold", width=cell.width - dice.width - ui.px(6)
    )
    for number, (why, count) in enumerate(pool.parts):
        y = cell.top + step * (number + 1)
        ui.text(why, (cell.left, y), 15, width=cell.width - ui.px(24))
        ui.text(signed(count) if number else str(count), (cell.right, y), 15, anchor="topright")


def _chart(ui: Ui, box: Rect, chances: list[float], target: Unit) -> None:
    labels = [str(k) for k in range(len(chances))]
    if len(chances) > _MOST_BARS:
        chances = [*chances[: _MOST_BARS - 1], sum(chances[_MOST_BARS - 1 :])]
        labels[_MOST_BARS - 1 :] = [f"{_MOST_BARS - 1}+"]
    floor, tallest = box.bottom - ui.px(17), box.height - ui.px(34)
    ui.text("Vit lost" if target.is_character else "Felled", (box.left, floor), 14, FADED, "italic")
    bars = Rect(box.left + ui.px(54), box.top, min(box.width - ui.px(54), ui.px(52) * len(chances)), 0)
    for cell, label, chance in zip(columns(bars, len(chances), ui.px(4)), labels, chances, strict=True):
        height = max(1, round(tallest * chance / max(chances)))
        pygame.draw.rect(
            ui.surface,
            (168, 150, 118) if label == "0" else BLOOD,
            (cell.left, floor - height, cell.width, height),
        )
        ui.text(
            percent(chance),
            (cell.centerx, floor - height),
            14,
            anchor="midbottom",
            width=cell.width + ui.px(4),
        )
        ui.text(label, (cell.centerx, floor), 14, style="bold", anchor="midtop")


def _heading(ui: Ui, room: Rect, title: str, cost: str) -> int:
    taken = ui.text(cost, room.topright, 17, BLOOD, "bold", "topright").width
    ui.text(title, room.topleft, 17, style="bold", width=room.width - taken - ui.px(8))
    return room.top + ui.px(21)


def _sheet(ui: Ui, frame: Rect, avoid: Rect, width: int, height: int) -> Rect:
    """Beside the pointer, on whichever side hides least of what is being done."""
    pad, away, (x, y) = ui.px(9), ui.px(34), ui.pointer
    box = Rect(0, 0, width + 2 * pad, height + 2 * pad)
    corners = [
        (left, top) for top in (y + away, y - away - box.height) for left in (x + away, x - away - box.width)
    ]
    corners += [(left, y - box.height / 2) for left in (avoid.right, avoid.left - box.width)]
    corners += [(x - box.width / 2, top) for top in (avoid.bottom, avoid.top - box.height)]
    pointer = Rect(x - away + 1, y - away + 1, 2 * away - 2, 2 * away - 2)

    def hidden(place: Rect) -> int:
        return sum(
            weight * (part := place.clip(other)).width * part.height
            for other, weight in ((avoid, 1), (pointer, 50))
        )

    box = min((box.move(corner).clamp(frame.inflate(-pad, -pad)) for corner in corners), key=hidden)
    ui.sheet(box, solid=False)
    return box.inflate(-2 * pad, -2 * pad)
