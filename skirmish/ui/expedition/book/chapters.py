"""Where an expedition's story turns, and the title and argument of each chapter that this makes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from skirmish.expedition.campaign import Campaign
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules.finds import GREAT
from skirmish.expedition.rules.neighbours import all_peoples
from skirmish.expedition.state import Entry, FightRecord, Player
from skirmish.ui.expedition.book import country, fates
from skirmish.ui.expedition.book.journeys import Journey, is_a_landing
from skirmish.ui.expedition.book.phrases import a_few

_FIRST_MONTHS = 4  # in Africa, that go with the setting out
_LEAST, _MOST = 5, 26  # incidents in a chapter, where there is a choice
_MOST_HEADS = 9  # in an argument
_INCIDENTS = ("event", "parting", "people", "disaster", "fight", "")
# How strong a claim a head has to be the chapter's title.
_PASSING, _TOWN, _NOTABLE, _HOMEWARD, _GRAVE, _BATTLE, _GREAT, _FRAME = range(8)


class Head(NamedTuple):
    """A phrase of an argument."""

    rank: int
    words: str


class Chapter(NamedTuple):
    title: str
    argument: list[str]
    entries: list[Entry]
    turn: Entry | None  # the last before the party turns for home, if that is in this chapter


def fight_of(player: Player, entry: Entry) -> FightRecord | None:
    """The fight whose verdict this entry is."""
    is_verdict = entry.headline and entry.about.isdecimal() and int(entry.about) < len(player.fought)
    return player.fought[int(entry.about)] if is_verdict else None


def fight_title(game: Campaign, fight: FightRecord) -> str:
    kind, _, whom = fight.title.partition(": ")
    if not fight.with_people:
        return f"An encounter with {whom}"
    kind, place = re.sub(r"^An? ", "The ", kind), re.search(r"warriors? of (.+?)(,| under |$)", whom)
    chief, here = whom.partition(" under ")[2], all_peoples(game).get(fight.hex)
    is_at_home = place and here and here.name == place[1]  # an old foe may have followed the party
    if chief and not is_at_home and kind != "The rescue":
        return f"{chief}'s {kind.removeprefix('The ')}"
    return f"{kind} at {place[1]}" if place else kind


class Chapters:
    def __init__(self, game: Campaign, player: Player) -> None:
        self._game, self._player, self._peoples = game, player, all_peoples(game)
        self._titles, self._towns = set[str](), set[str]()
        # A card is known by the longest stretch of its text that has no name in it.
        tables = game.tables.companions
        decks = [each.cards for each in (*tables.gifts, *tables.flaws)] + [w.cards for w in tables.wishes]
        cards = (card for deck in (game.tables.events, *decks) for card in deck)
        self._cards = {max(re.split(r"\{\w+\}", card.text), key=len): card.title for card in cards}

    def of(self, journey: Journey) -> Iterator[Chapter]:
        turn, spans = _turn_for_home(journey), list[tuple[list[Entry], list[Head]]]()
        landed = next((entry.month for entry in journey.entries if entry.topic == "landing"), 0)
        is_open = False
        for month, group in groupby(journey.entries, lambda entry: entry.month):
            entries = list(group)
            heads = [head for entry in entries for head in self._heads(journey, entry, entry is turn)]
            if len(spans) == 1 and is_open and month > landed:
                is_open = month < landed + _FIRST_MONTHS and _rank(heads) < _BATTLE
            elif is_open and _rank(heads) >= _BATTLE and _weight(spans[-1][0]) >= _MOST // 2:
                is_open = len(spans) == 1  # a long march and the turn after it are a chapter each
            is_after = spans and all(entry.topic in ("europe", "funds", "death") for entry in entries)
            if not is_open and not (is_after and not any(entry.plate for entry in entries)):
                spans.append(([], []))
            spans[-1][0].extend(entries)
            spans[-1][1].extend(heads)
            weight, rank = _weight(spans[-1][0]), _rank(spans[-1][1])
            has_turned = weight >= _LEAST and (rank >= _BATTLE or any(e is turn for e in spans[-1][0]))
            is_open = len(spans) == 1 or not (has_turned or weight >= _MOST)
        for number, (entries, heads) in enumerate(spans):
            title = self._title(journey, entries, heads, is_first=not number)
            kept = sorted(dict.fromkeys(heads), key=lambda head: -head.rank)[:_MOST_HEADS]
            argument = list(dict.fromkeys(head.words for head in heads if head in kept))
            yield Chapter(title, argument, entries, turn if any(e is turn for e in entries) else None)

    def _title(self, journey: Journey, entries: Sequence[Entry], heads: list[Head], is_first: bool) -> str:
        titles = [head.words for head in sorted(heads, key=lambda head: -head.rank) if head.rank]
        if is_first and _rank(heads) < _BATTLE:
            port = self._game.geography.ports.get(journey.port)
            start = f"We set out from {port.name}" if port else "We set out"
            return start if journey.has_landed else "Preparations"
        if _rank(heads) >= _BATTLE:  # nothing lesser may take its place
            titles = [titles[0], f"{titles[0]}, again"]
        titles += [f"Through {words}" for words, _ in Counter(country.crossed(entries)).most_common(1)]
        title = next((title for title in titles if title not in self._titles), [*titles, "On the march"][0])
        self._titles.add(title)
        return title

    def _heads(self, journey: Journey, entry: Entry, is_turn: bool) -> Iterator[Head]:
        name, people = journey.career.explorer.name, self._player.people
        port = self._game.geography.ports.get(entry.hex)
        if fight := fight_of(self._player, entry):
            yield Head(_BATTLE if fight.with_people else _NOTABLE, fight_title(self._game, fight))
        elif entry.plate in GREAT:
            yield Head(_GREAT, self._game.chart.names.get(entry.about) or entry.headline)
        elif entry.plate == "death":
            yield Head(_FRAME, f"The death of {name}")
        elif entry.plate == "captivity":
            yield Head(_GREAT, f"{name} a prisoner")
        elif entry.plate == "homecoming":
            yield Head(_FRAME, f"The return to {port.name if port else 'the coast'}")
        elif is_a_landing(entry):
            yield Head(_PASSING, f"Landing at {port.name}" if port else "The landing")
        elif left := fates.left_in(self._player, entry):
            yield Head(_GRAVE, f"{a_few([person.name for person in left])} left behind")
        elif entry.topic == "parting":
            dead = [p for id in entry.who if (p := people.get(id)) and fates.died_in(p, entry.month)]
            if dead:
                rank = _GRAVE if any(person.gift for person in dead) else _PASSING
                yield Head(rank, f"The death{'s' * (len(dead) > 1)} of {a_few([p.name for p in dead])}")
        elif entry.topic == "event":
            yield from (Head(_NOTABLE, title) for text, title in self._cards.items() if text in entry.text)
        elif entry.topic == "find" and entry.about in self._game.chart.names:
            yield Head(_GRAVE, f"The naming of {self._game.chart.names[entry.about]}")
        elif entry.topic == "find" and country.is_remarkable(self._game, entry):
            yield Head(_TOWN, country.found(self._game, entry))
        elif entry.topic == "people" and entry.tone == "good" and (town := self._peoples.get(entry.hex)):
            if town.name in entry.text and town.name not in self._towns:
                self._towns.add(town.name)
                yield Head(_TOWN, f"Guests of {town.name}")
        elif entry.headline and entry.topic != "company" and not entry.plate:
            is_a_grave = any(id in people and fates.died_in(people[id], entry.month) for id in entry.who)
            if not is_a_grave:  # which has its head already
                yield Head(_PASSING if entry.topic == "europe" else _TOWN, entry.headline)
        if is_turn:
            yield Head(_HOMEWARD, "Our furthest camp")


def _rank(heads: Sequence[Head]) -> int:
    return max((head.rank for head in heads), default=_PASSING)


def _weight(entries: Sequence[Entry]) -> int:
    return sum(entry.topic in _INCIDENTS for entry in entries)


def _turn_for_home(journey: Journey) -> Entry | None:
    """The last entry made at the furthest place from the port at which the journey ended."""
    home = next((entry.hex for entry in journey.entries if entry.plate == "homecoming"), 0)
    placed = [entry for entry in reversed(journey.entries) if entry.hex]
    if not home:
        return None
    furthest = max(placed, key=lambda entry: min(distance(entry.hex, port) for port in (home, journey.port)))
    # One who rides round and round near the coast never turns for home.
    is_far = distance(furthest.hex, home) > 1 and furthest.month > placed[-1].month + 1
    return furthest if is_far else None
