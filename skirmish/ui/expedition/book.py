"""A player's travels, to print: the chart, the discoveries, the journal, the battles and the roll."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

import pygame

from skirmish.draw.camera import Camera
from skirmish.draw.colours import BLOOD
from skirmish.draw.plates import plate
from skirmish.expedition import hexes
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import in_a_row, name_of
from skirmish.expedition.rules.careers import described
from skirmish.expedition.rules.finds import GREAT
from skirmish.expedition.state import Player, date
from skirmish.reports.document import TextTable
from skirmish.reports.maps import data_address
from skirmish.reports.pages import render
from skirmish.ui.expedition import faces
from skirmish.ui.expedition.chart_art import paint
from skirmish.ui.expedition.company_screen import service_of
from skirmish.wording import counted

_CHART = (1500, 1100)
_IN_THE_JOURNAL = (*GREAT, "death", "homecoming", "captivity")  # each is shown once
# Game mechanics, which are removed from the prose.
_RULES = re.compile(r" \([+−][^()]*\)|: \d+ to publish[^.]*| It scores once[^.]*\.")
_FATES = {"active": "", "retired": " Retired.", "dead": " Died in Africa."}


def title_of(player: Player) -> str:
    return f"The Travels of {in_a_row(career.explorer.name for career in player.careers)}"


def book_page(game: Campaign, number: int) -> str:
    player = game.state.players[number]
    ranked = sorted(game.state.players, key=lambda each: -each.score)
    return render(
        "book.html",
        title=title_of(player),
        frontispiece=_picture(plate("welcome", (1050, 450), _is_a_lady(player, 0))),
        careers=_careers(player),
        race=[f"{each.explorer.name}, {counted(each.score, 'point')}" for each in ranked],
        chart=_picture(_chart(game, number)),
        discoveries=_discoveries(game, number),
        journal=_journal(game, number),
        battles=[(f"{date(fight.month)}. {fight.title}", _prose(fight.account)) for fight in player.fought],
        roll=_roll(player),
    )


def _careers(player: Player) -> Iterator[tuple[str, str]]:
    for career in player.careers:
        record = f"{counted(career.expeditions, 'expedition')}, {counted(career.points, 'point')}."
        words = f"{career.explorer.name}. {described(career.explorer)} {record}{_FATES[career.fate]}"
        yield _picture(faces.of_explorer(career.explorer, 110)), words


def _picture(surface: pygame.Surface) -> str:
    pygame.image.save(surface, data := io.BytesIO(), "picture.jpg")
    return data_address("jpeg", data.getvalue())


def _is_a_lady(player: Player, career: int) -> bool:
    return player.careers[min(career, len(player.careers) - 1)].explorer.sex == "lady"


def _chart(game: Campaign, number: int) -> pygame.Surface:
    player = game.state.players[number]
    ways = [*player.journeys, player.trail] if player.where == "africa" else player.journeys
    places = [hexes.centre(hex) for way in ways for hex in way] or [(-18, 37), (52, -35)]  # all Africa
    xs, ys = zip(*places, strict=True)
    scale = min(_CHART[0] / (max(xs) - min(xs) + 9), _CHART[1] / (max(ys) - min(ys) + 7))
    camera = Camera((0, 0, *_CHART), ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), scale)
    picture = paint(game, camera)
    for way in (way for way in ways if len(way) > 1):
        pygame.draw.lines(picture, BLOOD, False, [camera.pixel(hexes.centre(hex)) for hex in way], 2)
    return picture


def _discoveries(game: Campaign, number: int) -> TextTable:
    noted = {find.id for find in game.state.players[number].notes}
    finds = (find for land in game.chart.hexes.values() for find in land.finds)
    rows: list[tuple[str, ...]] = [
        (game.title_of(find), "published" if find.id in game.chart.published else "in the notebooks")
        for find in sorted(finds, key=lambda find: (find.id not in game.chart.names, -find.points))
        if find.kind not in ("land", "river", "shore", "mileage", "friends")
        and game.chart.published.get(find.id, number if find.id in noted else None) == number
    ]
    return TextTable("", ("Discovery", ""), rows)


def _journal(game: Campaign, number: int) -> Iterator[tuple[str, list[str], str]]:
    """Each month's date, pictures and prose."""
    own = (entry for entry in game.state.journal if entry.player == number and entry.tone != "detail")
    player, career, shown = game.state.players[number], -1, set[str]()
    for month, entries in groupby(own, lambda entry: entry.month):
        pictures, told = [], []
        fights = [fight for fight in player.fought if fight.month == month]
        for entry in entries:
            career += " resolves to go to Africa" in entry.text
            if entry.plate in _IN_THE_JOURNAL and entry.plate not in shown:
                shown.add(entry.plate)
                pictures.append(_picture(plate(entry.plate, (700, 300), _is_a_lady(player, career))))
            # A fight has its first line here, and the rest among the battles.
            if not any(entry.text in fight.account[1:] for fight in fights):
                told.append(entry.text)
        yield date(month), pictures, _prose(told)


def _prose(lines: Iterable[str]) -> str:
    return _RULES.sub("", " ".join(lines))


def _roll(player: Player) -> Iterator[tuple[str, TextTable]]:
    parts = {
        "The dead": ("dead",),
        "Prisoners": ("held",),
        "The living": ("fit", "sick", "home"),
        "Gone their own ways": ("gone",),
    }
    everyone = sorted(player.people.values(), key=lambda person: -person.experience)
    for title, statuses in parts.items():
        rows: list[tuple[str, ...]] = [
            (
                person.name,
                f"{name_of(person.role, 1)}, of {person.home}",
                ", ".join([service_of(person), *person.marks]),
                f"{date(person.record[-1][0])}. {person.record[-1][1]}" if person.record else "",
            )
            for person in everyone
            if person.status in statuses
        ]
        yield title, TextTable("", ("Name", "Who", "Service", "Last entry"), rows)
