"""A player's travels as a book, in one page to read or to print."""

from collections.abc import Callable, Iterator
from typing import Any

from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import in_a_row
from skirmish.expedition.state import FIRST_YEAR, Career, Player, date
from skirmish.reports.pages import render
from skirmish.ui.expedition.book import fates, pictures, prose
from skirmish.ui.expedition.book.battles import illustrated
from skirmish.ui.expedition.book.chapters import Chapters, fight_title
from skirmish.ui.expedition.book.fates import Portrait
from skirmish.ui.expedition.book.journeys import Journey, journeys_of
from skirmish.ui.expedition.book.phrases import ordinal, roman, so_many
from skirmish.ui.expedition.book.voice import Voice
from skirmish.wording import capitalised, counted

_FATES = {"active": "Is still exploring.", "retired": "Lived to retire.", "dead": "Died in Africa."}
_DEATHS = {
    "fight": "Was killed in a fight.",
    "wound": "Died of a wound.",
    "sickness": "Died of sickness, in Africa.",
    "captivity": "Died a prisoner.",
}
_UNLISTED = ("land", "river", "shore", "mileage", "friends")


def _explorers(player: Player) -> str:
    return in_a_row(career.explorer.name for career in player.careers)


def title_of(player: Player) -> str:
    return f"The Travels of {_explorers(player)}"


def book_page(game: Campaign, number: int, progress: Callable[[float], object] = float) -> str:
    """`progress` is told the share of the fights that have been drawn, which take most of the time."""
    player, setter = game.state.players[number], _Compositor(game, number, progress)
    parts = [setter.part(journey, count) for count, journey in enumerate(journeys_of(game, number), 1)]
    last = max((entry.month for entry in game.state.journal if entry.player == number), default=0)
    ranked = sorted(game.state.players, key=lambda each: -each.score)
    return render(
        "book.html",
        title=title_of(player),
        journeys=so_many(player.expeditions, "journey") if player.expeditions else "an intended journey",
        years=" to ".join(dict.fromkeys(str(FIRST_YEAR + month // 12) for month in (0, last))),
        typefaces={style: pictures.typeface(style) for style in ("regular", "italic")},
        frontispiece=pictures.engraving("welcome", player.careers[0].explorer),
        chart=pictures.route_chart(game, number),
        parts=parts,
        is_unfinished=player.where != "done",
        explorers=[_portrait(career) for career in player.careers],
        companions=list(fates.of_companions(game, player)),
        lists=fates.of_the_rest(game, number),
        discoveries=_discoveries(game, number),
        race=[f"{_explorers(each)}, {counted(each.score, 'point')}" for each in ranked],
    )


class _Compositor:
    """Sets the chapters for the template, with their pictures."""

    def __init__(self, game: Campaign, number: int, progress: Callable[[float], object]) -> None:
        self._game, self._player, self._progress = game, game.state.players[number], progress
        self._voice, self._chapters = Voice(game, self._player), Chapters(game, self._player)
        self._narrator = prose.Narrator(game, self._player, self._voice)
        self._plates = set[str]()
        self._chapter = self._fights = 0

    def part(self, journey: Journey, count: int) -> dict[str, Any]:
        chapters = []
        for chapter in self._chapters.of(journey):
            self._chapter += 1
            blocks = list(self._blocks(journey, self._narrator.tell(journey, chapter)))
            title, *argument = map(self._voice, (chapter.title, *chapter.argument))
            chapters.append(
                {"number": roman(self._chapter), "title": title, "argument": argument, "blocks": blocks}
            )
        title = f"The {ordinal(count)} expedition"
        return {"title": title, "explorer": journey.career.explorer.name, "chapters": chapters}

    def _blocks(self, journey: Journey, blocks: list[prose.Block]) -> Iterator[dict[str, Any]]:
        dated = None
        for block in blocks:
            match block:
                case prose.Paragraph(text, month):
                    when = "" if month is None or month == dated else date(dated := month)
                    yield {"kind": "paragraph", "text": text, "date": when}
                case prose.Companions(people):
                    portraits = [fates.portrait(each, words) for each, words in people]
                    yield {"kind": "companions", "people": portraits}
                case prose.Plate(subject, caption) if subject not in self._plates:
                    yield {"kind": "plate", "picture": self._plate(subject, journey), "caption": caption}
                case prose.Fight(record, subject):
                    # A fight that was never on the table has its engraving, unless that is printed already.
                    drawn = illustrated(self._game, record, needs_a_picture=subject in self._plates)
                    plate = self._plate(subject, journey) if subject and not (drawn and drawn.picture) else ""
                    self._fights += 1
                    self._progress(self._fights / len(self._player.fought))
                    yield {
                        "kind": "fight",
                        "title": fight_title(self._game, record),
                        "drawn": drawn,
                        "plate": plate,
                    }

    def _plate(self, subject: str, journey: Journey) -> str:
        self._plates.add(subject)
        return pictures.engraving(subject, journey.career.explorer)


def _portrait(career: Career) -> Portrait:
    explorer = career.explorer
    record = f"{so_many(career.expeditions, 'expedition')} and {so_many(career.battles, 'fight')}"
    end = _DEATHS.get(career.death or "", _FATES[career.fate])
    words = f", {explorer.sex} {explorer.speciality}. {capitalised(record)}. {end}"
    return Portrait(pictures.face(explorer), explorer.name, words)


def _discoveries(game: Campaign, number: int) -> list[tuple[str, bool]]:
    """Each title, and whether it is published."""
    noted = {find.id for find in game.state.players[number].notes}
    finds = (find for land in game.chart.hexes.values() for find in land.finds)
    listed = (
        (game.title_of(find), find.id in game.chart.published)
        for find in sorted(finds, key=lambda find: (find.id not in game.chart.names, -find.points))
        if find.kind not in _UNLISTED
        and game.chart.published.get(find.id, number if find.id in noted else None) == number
    )
    return list(dict.fromkeys(listed))
