"""A unit's card, with its profile in the published order."""

from functools import partial

import pygame

from skirmish.army.abilities.crew import Crew
from skirmish.army.lists import rule_of, shipped_catalogue
from skirmish.army.profiles import Trait, Weapon
from skirmish.battle.engine.position import Position
from skirmish.battle.engine.units import Unit
from skirmish.dice.pools import signed
from skirmish.draw.colours import BLOOD, FADED, INK, SIDE_COLOURS
from skirmish.draw.figures.looks import look_of
from skirmish.draw.figures.marks import mark
from skirmish.draw.figures.miniatures import close_up
from skirmish.draw.figures.portraits import has_a_face, portrait
from skirmish.files.errors import fold
from skirmish.play.ground import whereabouts
from skirmish.ui.battle.animation.animator import Stance
from skirmish.ui.battle.board.posing import base_of, paint_of, subject_of
from skirmish.ui.battle.board.tags import states_of
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.kit.layout import Box, Button
from skirmish.wording import capitalised, format_number

HEIGHT, NOTICE_HEIGHT = 164, 34
STATES = {
    "leader": "The side's leader: rolls its initiative and steadies those nearby.",
    "wanted": "A goal names this unit: the battle turns on it.",
    "captive": "A captive, until a friend comes close.",
    "carrying": "A load of stores, lying or being carried.",
    "leading": "Leads captives, who slip away if it breaks or falls before it leaves the table.",
    "broken": "Broken: must rally, or run. It counts as lost once it has failed to rally.",
    "engaged": "In close combat: cannot shoot or be shot at, and must break away to leave.",
    "prone": "Prone: harder to shoot, but must stand up to move.",
    "hidden": "Hidden: cannot be attacked until it is spotted.",
    "holding": "Holding a shot for an enemy that moves in its sight.",
    "empty": "Empty: must reload before it fires that weapon again.",
    "ordered": "Has orders: more AP or dice, until its next activation ends.",
    "done": "Done: has acted in this round. On the table its name fades.",
}
_ATTRIBUTES = {
    "AP": "Action Points: spent on moving and acting.",
    "S": "Strength: damage in close combat, and the dice that resist damage.",
    "Ag": "Agility: the dice to hit, and to avoid being hit.",
    "M": "Mind: spotting, stepping in as a bodyguard, careful attacks, and how far a leader is heard.",
    "Rs": "Resolve: the dice for courage. A leader's also sets how many losses the side can bear.",
    "Ini": "Initiative: Agility + Mind.",
    "Vit": "Vitality: the wounds that a character can take. A henchman falls to one.",
}


def draw_card(room: Box, position: Position, unit: Unit, orders: OrderInput, price_notice: str) -> None:
    """Draws a unit's card. `price_notice` is shown if the unit's points are a fitted price."""
    profile, secret = unit.profile, unit.blind and unit.side != orders.side
    _head(room.row(44, gap=5), position, unit, orders.side, secret)
    if secret or unit.roster.decoy:
        words = "To the enemy it looks like any other blind. It vanishes when revealed."
        if secret:
            words = "It may hide any unit, or nothing. Spot it, see it in the open or walk up to it."
        room.inset(0, 6).paragraph(words)
        return
    if price_notice and profile.points is None and not unit.blind:
        room.take_top(NOTICE_HEIGHT).paragraph(price_notice, 13, BLOOD, tip=price_notice)
    _attributes(room.row(42, gap=4), unit)
    for shoots, weapons in ((True, profile.ranged_weapons), (False, profile.close_weapons)):
        if weapons:
            _weapon(room.row(19, gap=2), unit, weapons, shoots, orders)
    notes = [] if profile.weapons else ["Unarmed"]
    if "leading" in states_of(position, unit):
        notes.append(f"leads {position.units[unit.carrying].name} captive")
    elif unit.carrying:
        notes.append(f"carries {unit.carrying}")
    notes += [str(gift.bonus) + " by orders" for gift in unit.orders]
    notes += [_trait_words(unit, trait) for trait in profile.traits]
    of_weapons = [(item, ability) for item, ability in profile.abilities if isinstance(item, Weapon)]
    notes += [str(ability) for _, ability in of_weapons]
    if unit.ap_lost:
        notes.append(f"{unit.ap_lost} AP lost")
    if notes:
        rules = [f"{trait.title.capitalize()}: {rule_of(trait)}" for trait in profile.traits]
        rules += [f"{str(ability).capitalize()}. {ability.about}" for _, ability in of_weapons]
        words = " · ".join(map(capitalised, notes))
        if len(room.ui.lines(words, room.width, 15, "bold")) > 1:
            room.paragraph(words, 13, style="bold", tip="\n".join(rules))
        else:
            room.row(19, gap=2).label(words, 15, style="bold").tip("\n".join(rules))
    if room.height > room.ui.px(18):
        room.paragraph(profile.about, 14, FADED, "italic", tip=profile.about)


def _trait_words(unit: Unit, trait: Trait) -> str:
    for ability in trait.abilities:
        if isinstance(ability, Crew) and (men := ability.serving(unit.strength)) < ability.men:
            return f"crew {men} of {ability.men}"
        if trait.name in (ability.title, fold(ability.name)):
            return str(ability)
    is_ours = trait.name in shipped_catalogue().traits
    return f"{trait.title} {signed(trait.dice)}" if trait.bonus and not is_ours else trait.title


def _head(head: Box, position: Position, unit: Unit, viewer: int, secret: bool) -> None:
    surface, frame = head.ui.surface, head.take_left(48, gap=8).sized(50, 50).shifted(0, -3)
    paint = paint_of(position, unit)
    if not (secret or unit.roster.decoy) and has_a_face(look := look_of(unit.profile, paint)):
        picture = portrait(look, unit.side, unit.roster.name, frame.width)
    else:
        figure = subject_of(unit, viewer, paint, "standing", Stance((0, 0), -1.1))
        picture = close_up((base_of(unit), figure), frame.size)
    surface.blit(picture, picture.get_rect(center=frame.center))
    line = head.row(25, gap=0)
    for name in reversed(states_of(position, unit)):
        badge = line.take_right(19, gap=1).sized(height=19)
        surface.blit(mark(name, badge.width), badge)
        badge.tip(STATES[name])
    line.label(unit.name, 21, SIDE_COLOURS[unit.side], "bold")
    where = whereabouts(position, unit) if unit.on_table else ""
    words = " · ".join(filter(None, (_kind(unit, secret), where)))
    head.label(words, 15, FADED, "italic").tip(words)


def _attributes(row: Box, unit: Unit) -> None:
    profile, surface = unit.profile, row.ui.surface
    vit = str(unit.vit) if unit.vit == profile.vit else f"{unit.vit}/{profile.vit}"
    values = [str(value) for value in (profile.ap, profile.s, profile.ag, profile.m, profile.rs, profile.ini)]
    values.append(vit if unit.is_character else "–")
    for cell, (name, tip), value in zip(row.columns(7, gap=-1), _ATTRIBUTES.items(), values, strict=True):
        above, below = cell.rows(3, 4, gap=0)
        pygame.draw.rect(surface, (222, 206, 168), above)
        pygame.draw.rect(surface, FADED, cell, 1)
        above.label(name, 14, style="bold", align="center")
        below.inset(1).label(value, 19, BLOOD if "/" in value else INK, "bold", align="center")
        cell.tip(tip)


def _kind(unit: Unit, secret: bool) -> str:
    if secret or unit.roster.decoy:
        return "A blind" if secret else "A blind that hides nothing"
    if unit.is_character:
        kind = "A gun and its crew" if unit.profile.having(Crew) else "Character"
    else:
        figures = f"{unit.size} of {unit.roster.figures}" if unit.fallen else str(unit.size)
        kind = f"{figures} {unit.profile.kind}{'s' * (unit.roster.figures > 1)}"
    return f"{kind}, as a blind" if unit.blind else f"{kind} · {unit.roster.points} points"


def _weapon(row: Box, unit: Unit, weapons: tuple[Weapon, ...], shoots: bool, orders: OrderInput) -> None:
    weapon = next((w for w in weapons if w.name == orders.in_hand.get((unit.id, shoots))), weapons[0])
    if len(weapons) > 1 and unit.id == orders.selected:
        after = weapons[(weapons.index(weapon) + 1) % len(weapons)]
        swap, tip = partial(orders.choose_weapon, after.name, shoots), f"Use the {after.title} instead."
        row.take_right(52, gap=4).buttons(Button("Swap", swap, tip=tip), size=13)
    facts = [f"damage S {signed(weapon.damage)}"]
    if weapon.range:
        facts = [f'{format_number(weapon.range)}"', f"damage {weapon.damage}"]
    if weapon.name in dict(unit.empty):
        facts.insert(0, f"{format_number(round(dict(unit.empty)[weapon.name], 1))} AP to reload")
    if weapon.accuracy:
        facts.append(f"{signed(weapon.accuracy)} to hit")
    if weapon.sweep > 1:
        facts.append(f"sweep {weapon.sweep}")
    facts += [f"also {other.title}" for other in weapons if other != weapon and unit.id != orders.selected]
    name = row.columns(2)[0].label(weapon.title.capitalize(), 15, style="bold")
    row.take_left(name.width / row.ui.scale, gap=6)
    row.label(", ".join(facts), 15, BLOOD if weapon.name in dict(unit.empty) else INK)
