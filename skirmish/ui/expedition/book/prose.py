"""A chapter's entries as paragraphs: bookkeeping is dropped or summed up, and incidents are kept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import ROLES, in_a_row, name_of, one
from skirmish.expedition.rules.finds import GREAT
from skirmish.expedition.rules.neighbours import all_peoples
from skirmish.expedition.state import Entry, FightRecord, Person, Player
from skirmish.ui.expedition.book import country, fates
from skirmish.ui.expedition.book.chapters import Chapter, fight_of
from skirmish.ui.expedition.book.journeys import Journey
from skirmish.ui.expedition.book.phrases import in_a_sentence, number
from skirmish.ui.expedition.book.voice import Voice

_LONG = 480  # letters, after which a paragraph ends with its incident
_LEG = 6  # months that are summed up together
_MOST_DONORS = 3
_SUMMED_UP = ("country", "find", "trade", "funds")
_CONSEQUENCES = ("parting", "health", "companion")
_CARAVAN = (*ROLES, "horse", "camel", "canoe")
_REWARDS = (
    "Now comes the reward of all our marching, for we find {}.",
    "It is here that we find what we shall be remembered for: {}.",
    "Every mile is paid for on the day that we find {}.",
)
_PLATES = (*GREAT, "death", "homecoming", "captivity")


@dataclass
class Paragraph:
    text: str
    month: int | None  # a summing up has none
    stands_alone: bool = False


@dataclass
class Plate:
    subject: str
    caption: str


@dataclass
class Companions:
    people: list[Person]


@dataclass
class Fight:
    record: FightRecord
    plate: str


Block = Paragraph | Plate | Companions | Fight


class Narrator:
    """It remembers what it has told, so that nothing commonplace is told twice."""

    def __init__(self, game: Campaign, player: Player) -> None:
        self._game, self._player, self._peoples = game, player, all_peoples(game)
        names = [career.explorer.name for each in game.state.players for career in each.careers]
        self._voice = Voice([*names, *game.chart.names.values()], self._proper_names())
        self._told, self._hosts, self._known = set[str](), set[int](), set[int]()
        self._legs = self._at = 0

    def _proper_names(self) -> Iterator[str]:
        yield from (name for person in self._player.people.values() for name in (person.name, person.title))
        yield from (name for people in self._peoples.values() for name in (people.name, people.ruler))
        yield from (name for foe in self._player.foes for name in (foe.name, foe.of))

    def tell(self, journey: Journey, chapter: Chapter) -> list[Block]:
        entries, blocks = chapter.entries, list[Block]()
        self._told -= {told for told in self._told if told.startswith("chapter ")}
        if entries[0] is journey.entries[0]:
            ashore = (n for n, entry in enumerate(entries) if entry.topic == "landing")
            start = next(ashore, len(entries) - 1) + 1
            while entries[start:] and entries[start].topic in ("landing", "trade", "company"):
                start += 1
            blocks += self._setting_out(journey, entries[:start])
            entries, self._at, self._hosts = entries[start:], journey.port, set()
        for leg in _legs(entries, chapter.turn):
            blocks += self._joined(self._leg(leg, chapter.turn))
        return blocks

    def _joined(self, blocks: Iterator[Block]) -> list[Block]:
        """Short incidents are run together, each with its month if that is new."""
        joined, month = list[Block](), None
        for block in blocks:
            last = joined[-1] if joined else None
            if not isinstance(block, Paragraph):
                joined.append(block)
            elif block.text:
                if not (isinstance(last, Paragraph) and _runs_on(last, block)):
                    joined.append(block)
                elif block.month in (None, month) or month is None:
                    last.text += f" {block.text}"
                else:
                    last.text += f" {self._voice.dated(block.text, block.month or 0)}"
                month = month if block.month is None else block.month
        return joined

    def _setting_out(self, journey: Journey, entries: Sequence[Entry]) -> Iterator[Block]:
        explorer, told = journey.career.explorer, list[str]()
        if entries[0].topic == "career":
            calling = "" if explorer.speciality == "explorer" else f" and {explorer.speciality}"
            told.append(f"{explorer.name}, {explorer.sex}{calling}, resolves to go to Africa.")
        else:
            told.append(f"{explorer.name} is not long content at home.")
        donors = dict.fromkeys(self._voice(entry.text) for entry in entries if entry.topic == "funds")
        told += list(donors)[-_MOST_DONORS:]
        told += [
            self._voice(e.text)
            for e in entries
            if e.topic not in ("career", "company", *_SUMMED_UP, "landing")
        ]
        yield Paragraph(" ".join(filter(None, told)), entries[0].month)
        if not journey.has_landed:
            return
        landing, *old_hands = (self._voice(entry.text) for entry in entries if entry.topic == "landing")
        hired = Counter[str]()
        for entry in entries:
            hired.update(entry.changes)
        caravan = [
            one(item) if hired[item] == 1 else f"{number(hired[item])} {name_of(item)}"
            for item in _CARAVAN
            if hired[item] > 0
        ]
        made_up = f"The caravan is made up of {in_a_row(caravan)}." if caravan else ""
        yield Paragraph(" ".join(filter(None, [landing, made_up, *old_hands[-1:]])), entries[-1].month)
        introduced = [id for entry in entries if entry.topic == "company" for id in entry.who]
        again = [id for entry in entries for id in entry.who if id in self._known]
        self._known.update(introduced)
        if people := self._people(dict.fromkeys(introduced or again)):
            yield Companions(people)

    def _people(self, ids: Iterable[int]) -> list[Person]:
        """One who was hired and dismissed within a month is no longer on the roll."""
        return [self._player.people[id] for id in ids if id in self._player.people]

    def _leg(self, entries: Sequence[Entry], turn: Entry | None) -> Iterator[Block]:
        """Each paragraph that this gives is one incident."""
        self._legs += 1
        incidents, visits = list(_incidents(entries)), list[str]()
        for incident in incidents[:]:
            first = incident[0]
            if first.topic == "people" and not incident[1:] and first.hex in self._hosts:
                if first.tone == "plain" and not first.changes:
                    visits.append(self._peoples[first.hex].name)
                    incidents.remove(incident)
            elif first.hex in self._peoples and any(
                (e.topic, e.tone) == ("people", "good") for e in incident
            ):
                self._hosts.add(first.hex)
        march = country.of_the_march(entries, self._at, self._legs)
        again = f"We come again to {in_a_row(dict.fromkeys(visits))}." if visits else ""
        self._at = next((entry.hex for entry in reversed(entries) if entry.hex), self._at)
        yield Paragraph(f"{march} {again}".strip(), entries[0].month)
        # The finds are summed up late, so that none is told before the incident that led to it.
        climax = next((n for n, each in enumerate(incidents) if _has_a_plate(each)), len(incidents))
        for incident in incidents[:climax]:
            yield from self._incident(incident)
        yield Paragraph(country.of_the_finds(self._game, entries, self._legs), None)
        for incident in incidents[climax:]:
            yield from self._incident(incident)
        if entries[-1] is turn:
            yield Paragraph("This is our furthest camp, and from it we turn for the coast.", None)

    def _incident(self, entries: Sequence[Entry]) -> Iterator[Block]:
        first, kept = entries[0], [entry for entry in entries if self._matters(entry)]
        if first.topic == "disaster" and first.tone == "good" and not kept[1:]:
            return  # it was averted
        if not any(entry.who or entry.headline for entry in kept):
            # A small mishap is told once in the book, and news or hunger once in a chapter.
            keys = {"disaster": first.text, "hearsay": "chapter hearsay", "stores": "chapter hunger"}
            key = keys.get(first.topic, f"chapter {[entry.text for entry in kept]}")
            if key in self._told:
                return
            self._told.add(key)
            kept = kept[:1] if first.topic == "hearsay" else kept
        text = self._voice.smoothed(" ".join(filter(None, map(self._sentence, kept))))
        yield Paragraph(text, first.month, first.topic == "event" or any(entry.headline for entry in kept))
        for entry in kept:
            if fight := fight_of(self._player, entry):
                yield Fight(fight, entry.plate)
            elif entry.plate in _PLATES:
                yield Plate(entry.plate, entry.headline)

    def _matters(self, entry: Entry) -> bool:
        people = self._people(entry.who)
        if entry.headline:
            return True
        if entry.topic == "companion":  # the marks of the rank and file are many, and alike
            return len(people) == 1 and bool(people[0].gift) if people else ":" not in entry.text
        if entry.topic == "health" and entry.tone == "good" and people:
            return any(person.gift for person in people)
        if entry.topic == "stores":
            return entry.tone == "bad"
        if entry.topic == "death" or entry.topic == "europe":
            return not re.search(r"\d+ (fights?|points? published)|books are closed", entry.text)
        is_a_tally = entry.changes and not people and re.fullmatch(r"[\w ]+: \d.*", entry.text)
        return not is_a_tally or any(item in _CARAVAN for item in entry.changes)

    def _sentence(self, entry: Entry) -> str:
        if entry.topic == "find":
            what = in_a_sentence(country.found(self._game, entry))
            return _REWARDS[entry.month % len(_REWARDS)].format(what)
        if entry.topic == "company":
            self._known.update(entry.who)
            return f"Another now comes to the fore. {self._voice(entry.text)}"
        left = [person.name for person in fates.left_in(self._player, entry)]
        if not all(name in entry.text for name in left):  # the journal may count some, but the book names all
            return f"{self._voice(entry.text)} Their names are {in_a_row(left)}."
        return self._voice(entry.text)


def _runs_on(last: Paragraph, new: Paragraph) -> bool:
    if new.month is None:
        return len(last.text) < 2 * _LONG and not last.stands_alone
    return not (last.stands_alone or new.stands_alone) and len(last.text) + len(new.text) / 2 < _LONG


def _legs(entries: Sequence[Entry], turn: Entry | None) -> Iterator[list[Entry]]:
    """Stretches of the march. One ends with a month of great news, and where the party turns for home."""
    leg = list[Entry]()
    for month, group in groupby(entries, lambda entry: entry.month):
        for entry in group:
            leg.append(entry)
            if entry is turn:
                yield leg
                leg = []
        if leg and (month - leg[0].month >= _LEG - 1 or any(entry.plate for entry in leg)):
            yield leg
            leg = []
    if leg:
        yield leg


def _incidents(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """Runs of entries that tell of one thing and of what it did to people."""
    incident = list[Entry]()
    for entry, after in zip_longest(entries, entries[1:]):
        is_a_cause = entry.topic == "country" and entry.tone == "bad" and after and after.topic == "parting"
        is_told = entry.topic not in _SUMMED_UP or entry.plate or is_a_cause
        if incident and is_told:
            first = incident[0]
            follows = entry.topic in (first.topic, *_CONSEQUENCES) or entry.topic == "fight"
            moved_on = entry.topic == "people" and entry.hex != first.hex
            if (
                entry.month != first.month
                or not follows
                or moved_on
                or (entry.plate and _has_a_plate(incident))
            ):
                yield incident
                incident = []
        if is_told:
            incident.append(entry)
    if incident:
        yield incident


def _has_a_plate(incident: Sequence[Entry]) -> bool:
    return any(entry.plate for entry in incident)
