"""The book's pictures and its type, as addresses that hold their own data."""

import base64
import io
from functools import cache

import pygame

from skirmish.draw.camera import Camera
from skirmish.draw.colours import BLOOD
from skirmish.draw.plates import plate
from skirmish.draw.prints import encoded
from skirmish.expedition import hexes
from skirmish.expedition.campaign import Campaign
from skirmish.expedition.state import Explorer, Person
from skirmish.files.folders import shipped
from skirmish.reports.maps import data_address
from skirmish.ui.expedition import faces
from skirmish.ui.expedition.chart_art import paint

_CHART, _PLATE, _FACE = (1300, 1100), (910, 390), 150
_LETTERS = (*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–—‘’“”…"))
_NOTICES = (0, 13, 14)  # a font's copyright and licence. Its name is reserved, and a cut copy may not bear it


def address(picture: pygame.Surface) -> str:
    return data_address("jpeg", encoded(picture, "jpg"))


def engraving(subject: str, explorer: Explorer) -> str:
    return address(plate(subject, _PLATE, explorer.sex == "lady"))


def face(of: Person | Explorer) -> str:
    return address(faces.of_person(of, _FACE) if isinstance(of, Person) else faces.of_explorer(of, _FACE))


def route_chart(game: Campaign, number: int) -> str:
    player = game.state.players[number]
    ways = [*player.journeys, player.trail] if player.where == "africa" else player.journeys
    places = [hexes.centre(hex) for way in ways for hex in way] or [(-18, 37), (52, -35)]  # all Africa
    xs, ys = zip(*places, strict=True)
    scale = min(_CHART[0] / (max(xs) - min(xs) + 9), _CHART[1] / (max(ys) - min(ys) + 7))
    camera = Camera((0, 0, *_CHART), ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), scale)
    picture = paint(game, camera)
    for way in (way for way in ways if len(way) > 1):
        pygame.draw.lines(picture, BLOOD, False, [camera.pixel(hexes.centre(hex)) for hex in way], 3)
    return address(picture)


@cache
def typeface(style: str) -> str:
    """The journal's type, cut down to the Latin letters. A browser has its own for any others."""
    from fontTools import subset

    options = subset.Options(
        flavor="woff", hinting=False, name_IDs=_NOTICES, layout_features=["kern", "liga"]
    )
    options.drop_tables += ["FFTM", "PfEd"]  # or it warns that it does not know them
    font = subset.load_font(str(shipped("assets", "fonts", f"OldStandard-{style.title()}.ttf")), options)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=_LETTERS)
    cutter.subset(font)
    subset.save_font(font, data := io.BytesIO(), options)
    font.close()
    return f"data:font/woff;base64,{base64.b64encode(data.getvalue()).decode('ascii')}"
