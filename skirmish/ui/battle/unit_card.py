"""A unit's card, with its profile in the published order."""

from functools import partial

import pygame
from pygame import Rect

from skirmish.army.profiles import Weapon
from skirmish.battle.position import Position
from skirmish.battle.units import Unit
from skirmish.dice.pools import signed
from skirmish.draw.colours import BLOOD, FADED, INK, SIDE_COLOURS
from skirmish.draw.marks import mark
from skirmish.ui.battle.figures import picture_of, states_of
from skirmish.ui.battle.orders import Orders
from skirmish.ui.kit.widgets import Spot, Ui, columns
from skirmish.wording import format_number

HEIGHT = 164
STATES = {
    "leader": "The side's leader: rolls its initiative and steadies those nearby.",
    "wanted": "A goal names this unit: the battle turns on it.",
    "captive": "A captive, until a friend comes close.",
    "carrying": "A load of stores, lying or being carried.",
    "broken": "Broken: must rally, or run.",
    "engaged": "In close combat: cannot shoot or be shot at, and must break away to leave.",
    "prone": "Prone: harder to shoot, but must stand up to move.",
    "hidden": "Hidden: cannot be attacked until it is spotted.",
    "holding": "Holding a shot for an enemy that moves in its sight.",
    "done": "Done: has acted in this round.",
}
_ATTRIBUTES = {
    "AP": "Action Points: spent on moving and acting.",
    "S": "Strength: damage in close combat, and the dice that resist damage.",
    "Ag": "Agility: the dice to hit, and to avoid being hit.",
    "M": "Mind: the dice to spot, and to step in as a bodyguard.",
    "Rs": "Resolve: the dice for courage.",
    "Ini": "Initiative: Agility + Mind.",
    "Vit": "Vitality: the wounds that a character can take. A henchman falls to one.",
}


def draw_card(ui: Ui, room: Rect, position: Position, unit: Unit, orders: Orders) -> None:
    profile, secret = unit.profile, unit.blind and unit.side != orders.side
    portrait = picture_of(unit.but(prone=False), orders.side, ui.px(36) / (2 * unit.radius), -1.3)
    ui.surface.blit(portrait, portrait.get_rect(center=(room.left + ui.px(21), room.top + ui.px(19))))
    left, states, size = room.left + ui.px(52), states_of(position, unit), ui.px(19)
    for number, name in enumerate(reversed(states)):
        box = ui.surface.blit(mark(name, size), (room.right - (number + 1) * (size + 1), room.top + ui.px(3)))
        ui.spots.append(Spot(box, tip=STATES[name]))
    ui.text(
        unit.name,
        (left, room.top),
        21,
        SIDE_COLOURS[unit.side],
        "bold",
        width=room.right - left - (size + 1) * len(states),
    )
    ui.text(_kind(unit, secret), (left, room.top + ui.px(25)), 15, FADED, "italic", width=room.right - left)
    if secret or unit.roster.decoy:
        words = (
            "It may hide any unit, or nothing. Spot it, see it in the open or walk up to it."
            if secret
            else "To the enemy it looks like any other blind. It vanishes when revealed."
        )
        ui.paragraph(words, Rect(room.left, room.top + ui.px(56), room.width, 0), 16)
        return
    values = (profile.ap, profile.s, profile.ag, profile.m, profile.rs, profile.ini)
    vit = (
        "–"
        if not unit.is_character
        else str(unit.vit)
        if unit.vit == profile.vit
        else f"{unit.vit}/{profile.vit}"
    )
    grid = Rect(room.left, room.top + ui.px(49), room.width, ui.px(42))
    for cell, (name, tip), value in zip(
        columns(grid, 7, -1), _ATTRIBUTES.items(), (*map(str, values), vit), strict=True
    ):
        pygame.draw.rect(ui.surface, (222, 206, 168), (cell.topleft, (cell.width, ui.px(18))))
        pygame.draw.rect(ui.surface, FADED, cell, 1)
        ui.text(name, (cell.centerx, cell.top + ui.px(9)), 14, style="bold", anchor="center")
        ui.text(
            value,
            (cell.centerx, cell.bottom - ui.px(12)),
            19,
            BLOOD if "/" in value else INK,
            "bold",
            "center",
            cell.width - 2,
        )
        ui.spots.append(Spot(cell, tip=tip))
    y = grid.bottom + ui.px(5)
    for shoots, weapons in ((True, profile.ranged_weapons), (False, profile.close_weapons)):
        if weapons:
            _weapon(ui, Rect(room.left, y, room.width, ui.px(20)), unit, weapons, shoots, orders)
            y += ui.px(21)
    traits = [trait.title.capitalize() for trait in profile.traits]
    notes = [
        *([] if profile.weapons else ["Unarmed"]),
        *traits,
        *([f"{unit.ap_lost} AP lost"] if unit.ap_lost else []),
    ]
    box = ui.text(" · ".join(notes), (room.left, y), 15, style="bold", width=room.width)
    ui.spots.append(Spot(box, tip=" ".join(trait.about for trait in profile.traits)))
    if (y := y + ui.px(21) * bool(notes)) < room.bottom - ui.px(18):
        ui.paragraph(profile.about, Rect(room.left, y, room.width, room.bottom - y), 14, FADED, "italic")


def _kind(unit: Unit, secret: bool) -> str:
    if secret or unit.roster.decoy:
        return "A blind" if secret else "A blind that hides nothing"
    figures = f"{unit.size} of {unit.roster.figures}" if unit.fallen else str(unit.size)
    kind = (
        "Character"
        if unit.is_character
        else f"{figures} {unit.profile.kind}{'s' * (unit.roster.figures > 1)}"
    )
    return f"{kind}, as a blind" if unit.blind else f"{kind} · {unit.roster.points} points"


def _weapon(ui: Ui, row: Rect, unit: Unit, weapons: tuple[Weapon, ...], shoots: bool, orders: Orders) -> None:
    weapon = next((w for w in weapons if w.name == orders.in_hand.get((unit.id, shoots))), weapons[0])
    if len(weapons) > 1 and unit.id == orders.selected:
        after = weapons[(weapons.index(weapon) + 1) % len(weapons)]
        swap = Rect(row.right - ui.px(52), row.top, ui.px(52), row.height - 1)
        ui.button(
            swap,
            "Swap",
            partial(orders.take_up, after.name, shoots),
            tip=f"Use the {after.title} instead.",
            size=13,
        )
        row = Rect(row.topleft, (swap.left - row.left - ui.px(4), row.height))
    facts = (
        [f'{format_number(weapon.range)}"', f"damage {weapon.damage}"]
        if weapon.range
        else [f"damage S {signed(weapon.damage)}"]
    )
    facts += [f"{signed(weapon.accuracy)} to hit"] * bool(weapon.accuracy) + [f"sweep {weapon.sweep}"] * (
        weapon.sweep > 1
    )
    facts += [f"also {other.title}" for other in weapons if other != weapon and unit.id != orders.selected]
    name = ui.text(weapon.title.capitalize(), row.topleft, 15, style="bold", width=row.width // 2)
    ui.text(", ".join(facts), (name.right + ui.px(6), row.top), 15, width=row.right - name.right - ui.px(6))
