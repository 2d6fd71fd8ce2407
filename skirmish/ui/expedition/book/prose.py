"""A chapter's entries as paragraphs: bookkeeping is dropped or summed up, and incidents are kept."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from skirmish.expedition import companions, stories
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
_SHORT = 140  # letters, which are too few for a paragraph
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
    people: list[tuple[Person, str]]  # each with his introduction


@dataclass
class Fight:
    record: FightRecord
    plate: str


Block = Paragraph | Plate | Companions | Fight


class Narrator:
    """It remembers what it has told, so that nothing commonplace is told twice."""

    def __init__(self, game: Campaign, player: Player, voice: Voice) -> None:
        self._game, self._player, self._peoples = game, player, all_peoples(game)
        self._voice = voice
        self._told, self._hosts, self._known = set[str](), set[int](), set[int]()
        self._legs = self._at = 0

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
                else:
                    when = None if month in (None, block.month) else block.month
                    last.text += f" {block.text if when is None else self._voice.dated(block.text, when)}"
                    last.stands_alone |= block.stands_alone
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
        # The journal has each as he was then, with a flaw not yet mended and a wish still open.
        introduced = {id: entry.text for entry in entries if entry.topic == "company" for id in entry.who}
        again = dict.fromkeys(id for entry in entries for id in entry.who if id in self._known)
        self._known.update(introduced)
        if people := self._people(introduced or again):
            words = (introduced.get(each.id) or stories.introduction(self._game, each) for each in people)
            yield Companions(list(zip(people, map(self._voice, words), strict=True)))

    def _people(self, ids: Iterable[int]) -> list[Person]:
        """One who was hired and dismissed within a month is no longer on the roll."""
        return [self._player.people[id] for id in ids if id in self._player.people]

    def _leg(self, entries: Sequence[Entry], turn: Entry | None) -> Iterator[Block]:
        """Each paragraph that this gives is one incident."""
        self._legs += 1
        incidents, visits, old_hosts = list[list[Entry]](), list[str](), self._hosts - {self._at}
        for first, *rest in _incidents(self._player, entries):
            is_a_call = (first.topic, first.tone) == ("people", "plain") and not (rest or first.changes)
            if is_a_call and first.hex in self._hosts:
                visits += [self._peoples[first.hex].name] * (first.hex in old_hosts)
                continue
            incidents.append([first, *rest])
            if first.hex in self._peoples and any(
                (e.topic, e.tone) == ("people", "good") for e in (first, *rest)
            ):
                self._hosts.add(first.hex)
        march = country.of_the_march(self._game, entries, self._at, self._legs)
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
        if (first.topic, first.tone) == ("disaster", "good"):  # it was averted
            kept = [entry for entry in kept if entry is not first]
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
        if entry.topic == "companion":  # the marks that people earn are many, and are told at the end
            return entry.tone != "good"
        if entry.topic == "health" and entry.tone == "good" and people:
            return any(person.gift for person in people)
        if entry.topic == "stores":
            return entry.tone == "bad"
        is_a_tally = entry.changes and not people and re.fullmatch(r"[\w ]+: \d.*", entry.text)
        return not is_a_tally or entry.topic == "fight" or any(item in _CARAVAN for item in entry.changes)

    def _sentence(self, entry: Entry) -> str:
        if entry.topic == "find":
            what = in_a_sentence(country.found(self._game, entry))
            return _REWARDS[entry.month % len(_REWARDS)].format(what)
        if entry.topic == "company":
            self._known.update(entry.who)
            return f"Another now comes to the fore. {self._voice(entry.text)}"
        if entry.headline and len(people := self._people(entry.who)) == 1:
            (person,), wish = people, companions.wish_of(self._game, people[0])
            if wish and entry.text.endswith(stories.what_became_of(self._game, person)):  # his death is told
                feel = "mourn" if person.status == "dead" else "shall miss"
                return self._voice(
                    f"We {feel} {person.title}. {wish.met if person.wish_is == 'met' else wish.unmet}"
                )
        left = [person.name for person in fates.left_in(self._player, entry)]
        if not all(name in entry.text for name in left):  # the journal may count some, but the book names all
            return f"{self._voice(entry.text)} Their names are {in_a_row(left)}."
        return self._voice(entry.text)


def _runs_on(last: Paragraph, new: Paragraph) -> bool:
    if new.month is None:
        return len(last.text) < 1.5 * _LONG
    if len(last.text) < _SHORT and not last.stands_alone:
        return True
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


def _incidents(player: Player, entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """Runs of entries that tell of one thing and of what it did to people."""
    incident = list[Entry]()
    for entry, after in zip_longest(entries, entries[1:]):
        is_a_cause = entry.topic == "country" and entry.tone == "bad" and after and after.topic == "parting"
        if entry.topic not in _SUMMED_UP or entry.plate or is_a_cause:
            if incident and not _continues(player, incident, entry):
                yield incident
                incident = []
            incident.append(entry)
    if incident:
        yield incident


def _continues(player: Player, incident: Sequence[Entry], entry: Entry) -> bool:
    first = incident[0]
    if fight := next(filter(None, (fight_of(player, each) for each in incident)), None):
        return entry.text in fight.account and not entry.plate
    if entry.month != first.month or (entry.plate and _has_a_plate(incident)):
        return False
    if entry.topic == "people" and entry.hex != first.hex:
        return False
    return entry.topic in (first.topic, "fight", *_CONSEQUENCES)


def _has_a_plate(incident: Sequence[Entry]) -> bool:
    return any(entry.plate for entry in incident)
