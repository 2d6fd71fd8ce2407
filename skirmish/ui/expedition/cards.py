"""The cards that lie on the chart, for a question or a hex, and the gauges beside it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from skirmish.draw.colours import BLOOD, FADED, INK, IVORY, MOSS
from skirmish.draw.dice import die
from skirmish.expedition import companions, stories
from skirmish.expedition.goods import signed
from skirmish.expedition.state import Option, Question
from skirmish.expedition.world import World
from skirmish.table.layout import Point
from skirmish.ui.expedition import faces
from skirmish.ui.expedition.previews import Preview
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.kit.widgets import Callback, Hotspot

_FACE, _VOICE, _BUTTON = 84, 46, 280


class Answer(NamedTuple):
    option: Option
    click: Callback


def _face(world: World, question: Question, size: int) -> pygame.Surface | None:
    if question.about:
        return faces.of_person(world.player.people[int(question.about)], size)
    people = world.here.people if question.kind == "policy" else None
    leader = question.encounter["opposition"].get("leader") if question.encounter else None
    return faces.of_ruler(ruler, size) if (ruler := people.ruler if people else leader) else None


def _draw_voices(room: Box, world: World, question: Question) -> None:
    numbers = {option.key: number for number, option in enumerate(question.options, 1)}
    cells = room.row(_VOICE + 14, gap=4).columns(len(question.voices), gap=12)
    for cell, voice in zip(cells, question.voices, strict=True):
        person, frame = world.player.people[voice.person], cell.take_left(_VOICE, gap=8)
        room.ui.surface.blit(faces.of_person(person, frame.width), frame)
        trust = f" (trust {signed(person.trust)})" * bool(person.trust)
        cell.text(f"{person.first_name}{trust} urges {numbers[voice.key]}", 14, FADED, "bold")
        cell.paragraph(f"“{voice.words}”", 15, style="italic")


def draw_companions(frame: Box, world: World, show: Callable[[int], object]) -> None:
    """Their faces, in the chart's corner. Each opens that person's page."""
    ui, row = frame.ui, frame.inset(10).take_top(_VOICE + 18)
    for person in reversed(companions.present(world)):
        cell = row.take_right(_VOICE + 10, gap=4)
        ui.sheet(cell, floats=False)
        lines = (stories.introduction(world, person), *stories.what_he_brings(world, person))
        tip = "\n".join((*lines, stories.trust_of(world, person)))
        ui.spots.append(Hotspot(cell.copy(), person.name, partial(show, person.id), tip=tip))
        ill = person.status == "sick" or person.bond == "estranged"
        cell.take_bottom(16).label(
            person.first_name, 13, BLOOD if ill else MOSS if person.bond else INK, "bold", align="center"
        )
        face = faces.of_person(person, ui.px(_VOICE - 2))
        ui.surface.blit(face, face.get_rect(midbottom=cell.midbottom))


def draw_question(frame: Box, world: World, question: Question, answers: Sequence[Answer]) -> Box:
    """Drawn at the chart's foot, so the party and journal stay in view. Returns the card's box."""
    ui, brief = frame.ui, question.kind in ("luck", "know")
    buttons = [
        Button(option.label, click, str(number), note=option.note if brief else "", barred=option.barred)
        for number, (option, click) in enumerate(answers, 1)
    ]

    def fill(room: Box) -> None:
        words, face = room.copy(), _face(world, question, ui.px(_FACE))
        if face:
            ui.surface.blit(face, words.take_left(_FACE, gap=12))
        for die_face in reversed(question.dice):
            ui.surface.blit(die(die_face, None, ui.px(48), 0), words.take_right(44))
        words.text(question.title, 23, BLOOD if question.kind in ("fight", "parley") else INK, "bold", gap=2)
        for number, part in enumerate(question.text.splitlines()):
            words.paragraph(part, 15 if number else 17, FADED if number else INK, gap=2)
        room.skip(max(_FACE * bool(face), (words.top - room.top) / ui.scale) + 8)
        if question.voices:
            _draw_voices(room, world, question)
        if brief:
            room.row(gap=5).buttons(*buttons)
            for key, answer in (
                ("return", answers[0]),
                ("n", answers[0]),
                *zip("y", answers[1:], strict=False),
            ):
                ui.key(key, answer.click)
            return
        for button, (option, _) in zip(buttons, answers, strict=True):
            lines = ui.lines(option.barred or option.note, room.width - ui.px(_BUTTON + 12), 15)[:3]
            row = room.row(max(28, 17 * len(lines)), gap=4)
            row.take_left(_BUTTON, gap=12).sized(height=28).buttons(button, size=15)
            for line, cell in zip(lines, row.rows(max(1, len(lines)), gap=0), strict=False):
                cell.label(line, 15, FADED if option.barred else INK)

    most = frame.inset(16, 12)
    most = most.sized(620 if brief else 860).clip(most)
    card = most.sized(height=most.inset(16, 12).height_for(fill) + 24, at="midbottom")
    ui.sheet(card)
    fill(_text_area(card, 16, 12))
    return card


def draw_preview(frame: Box, preview: Preview, hex: Point, radius: float, party: Point) -> None:
    """Beside the hex, on a side where it hides neither the party nor the way. Both are given as pixels."""

    def fill(room: Box) -> None:
        room.text(preview.title, 19, style="bold")
        for text, colour in preview.lines:
            room.paragraph(text, 16, colour)

    card = frame.sized(290, frame.sized(270).height_for(fill) + 16)
    (x, y), gap = hex, radius + frame.ui.px(6)
    places = (
        card.move_to(midleft=(x + gap, y)),
        card.move_to(midright=(x - gap, y)),
        card.move_to(midtop=(x, y + gap)),
        card.move_to(midbottom=(x, y - gap)),
    )

    def in_the_way(box: Box) -> tuple[bool, bool, bool]:
        return (
            box.inflate(gap, gap).collidepoint(party),
            not frame.contains(box),
            bool(box.clipline(party, hex)),
        )

    card = min(places, key=in_the_way)
    if card.height > frame.height:
        return
    card.clamp_ip(frame)
    frame.ui.sheet(card, solid=False)
    fill(_text_area(card, 10, 8))


def gauge(box: Box, words: str, share: float, alarming: bool, tip: str = "", size: int = 15) -> None:
    surface, filled = box.ui.surface, box.move_to(width=box.width * min(1, max(0, share)))
    surface.fill(IVORY, box)
    surface.fill((232, 168, 140) if alarming else (190, 204, 150), filled)
    pygame.draw.rect(surface, BLOOD if alarming else MOSS, box, box.ui.px(1))
    box.inset(3, 0).label(words, size, style="bold", align="center")
    box.tip(tip)


def _text_area(card: Box, across: float, down: float) -> Box:
    """The card's text area. It includes the bottom margin, so that rounding never cuts a last line."""
    room = card.inset(across, 0)
    room.skip(down)
    return room
