"""A player's journal, sorted into expeditions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from skirmish.expedition.campaign import Campaign
from skirmish.expedition.state import Career, Entry
from skirmish.expedition.steps import Topic

# Saves from before entries had topics are in wording that can no longer change.
_OLDER: dict[Topic, str] = {
    "career": r".* resolves to go to Africa",
    "landing": r"Landed at |.* lands at |Old hands come",
    "trade": r"Took on |Parted with ",
    "funds": r".*\$\d|An account of",
    "stores": r"Left behind: \d",
    "country": r"Mapped |A way is found|The party loses its way|The lake is half|The river should|Reached ",
    "find": r".*: \d+ to publish",
    "companion": r"Now |.* is now ",
    "hearsay": r".*(has heard|They tell|There is word) of ",
    "home": r".* is in port again|The party is paid off",
    "europe": r".* publishes",
    "death": r"So end \d",
}
_BEFORE_SAILING = ("career", "funds")


@dataclass
class Journey:
    """From the raising of funds to what is said in Europe afterwards. The last may not have sailed yet."""

    career: Career
    entries: list[Entry] = field(default_factory=list)
    port: int = 0
    has_landed: bool = False


def _own_entries(game: Campaign, number: int) -> Iterator[Entry]:
    is_older, last = True, ""
    for entry in (entry for entry in game.state.journal if entry.player == number):
        is_older = is_older and not entry.topic
        if entry.tone == "detail":
            continue
        if is_older:
            topics = (topic for topic, form in _OLDER.items() if re.match(form, entry.text))
            entry = replace(entry, topic=next(topics, ""))
        elif not (entry.topic or entry.who or entry.headline) and last in ("country", "find"):
            entry = replace(entry, topic="country") if entry.tone == "plain" else entry  # a note on the map
        last = entry.topic
        yield entry


def journeys_of(game: Campaign, number: int) -> list[Journey]:
    player = game.state.players[number]
    careers, trails = iter(player.careers), iter([*player.journeys, player.trail])
    journeys, is_back = list[Journey](), False
    for entry in _own_entries(game, number):
        lands = entry.topic == "landing" and "money" in entry.changes
        if not journeys or (entry.topic == "career" and journeys[-1].entries):
            journeys.append(Journey(next(careers, player.career)))
            is_back = False
        elif journeys[-1].has_landed and (lands or (is_back and entry.topic in _BEFORE_SAILING)):
            journeys.append(Journey(journeys[-1].career))
            is_back = False
        if lands:
            journeys[-1].has_landed, trail = True, next(trails, [])
            journeys[-1].port = entry.hex or next(iter(trail), 0)
        is_back = is_back or entry.topic == "europe"
        journeys[-1].entries.append(entry)
    # Funds that were raised for a journey which was never made belong to the end of the last one.
    for earlier, later in reversed(list(pairwise(journeys))):
        if not later.has_landed and later.career is earlier.career:
            earlier.entries += later.entries
            journeys.remove(later)
    return journeys
