"""Months of mapping, summed up in a sentence on the country and another on what was found in it."""

from collections.abc import Iterator, Sequence

from skirmish.expedition.campaign import Campaign
from skirmish.expedition.goods import in_a_row
from skirmish.expedition.hexes import way_to
from skirmish.expedition.rules.mapping import COUNTRY
from skirmish.expedition.rules.rivers import river_at
from skirmish.expedition.state import Entry
from skirmish.ui.expedition.book.phrases import in_a_sentence, so_many, times

_LAKE = COUNTRY["lake"]
_BY_LENGTH = sorted(COUNTRY.values(), key=len, reverse=True)
_MARCHES = (
    "For {time} we travel{way}, {through}",
    "The next {time} take us{way}, {through}",
    "Our road now lies{way}, {through}, and we are {time} upon it",
)
_FINDS = (
    "This march leaves the notebooks the richer by {}.",
    "We have meanwhile recorded {}.",
    "Along the way we have noted {}.",
)


def crossed(entries: Sequence[Entry]) -> Iterator[str]:
    """The country that was mapped. It is read from the journal, since a chart loses unpublished work."""
    for entry in (entry for entry in entries if entry.topic == "country" and entry.tone == "plain"):
        yield from [words for words in _BY_LENGTH if f" {words} " in entry.text][:1]


def found(game: Campaign, entry: Entry) -> str:
    title = entry.text.rpartition(": ")[0] or entry.text.removesuffix(".")
    name = game.chart.names.get(entry.about)
    return f"{title}, which we name {name}" if name else title


def is_remarkable(game: Campaign, entry: Entry) -> bool:
    cards = (card.title for card in game.tables.decks.discoveries)
    return entry.about.partition(":")[2] in (*cards, "peak", "lake")


def _months_on_the_road(game: Campaign, entries: Sequence[Entry]) -> int:
    """Months in camp are left out. A march over known country shows only in the journal's details."""
    months = {entry.month for entry in entries if entry.topic == "country"}
    span = range(min(months), entries[-1].month + 1)
    own = (entry for entry in game.state.journal if entry.player == entries[0].player and entry.month in span)
    return len(months | {entry.month for entry in own if entry.topic == "country"})


def _river_followed(game: Campaign, places: Sequence[int]) -> str:
    names = {river.name if (river := river_at(game, hex)) else "" for hex in places}
    return f" along the {names.pop()}" if len(names) == 1 < len(set(places)) and all(names) else ""


def of_the_march(game: Campaign, entries: Sequence[Entry], start: int, turn: int) -> str:
    """`start` is the hex from which it began, and `turn` varies the wording."""
    places = [entry.hex for entry in entries if entry.hex]
    marched = [entry for entry in entries if entry.topic == "country"]
    if not marched:
        return ""
    start, kinds = start or next(iter(places), 0), list(dict.fromkeys(crossed(entries)))
    way = f" to the {way_to(start, places[-1])}" if places and places[-1] != start else " onward"
    land = [kind for kind in kinds if kind != _LAKE]
    through = [f"through {in_a_row(land)}"] * bool(land) + [f"by the shore of {_LAKE}"] * (_LAKE in kinds)
    way += _river_followed(game, [start, *places])
    count = _months_on_the_road(game, entries)
    time = "a month" if count == 1 else so_many(count, "month")
    lost = sum(entry.tone == "bad" and "way" in entry.text.replace(",", "").split() for entry in marched)
    if count == 1 and not lost:
        return f"We go{way}, {' and '.join(through)}." if through and way != " onward" else ""
    if count == 1 and kinds:
        return f"We lose a month in finding the way, {' and '.join(through)}."
    if lost >= count and not kinds:
        return f"For {time} we cast about for the way, and do not find it."
    words = _MARCHES[turn % len(_MARCHES)].format(
        time=time,
        way=way,
        through=" and ".join(through) or "over country that is on the chart already",
    )
    return f"{words}{f'; {times(lost)} we lose the way' * bool(lost)}."


def of_the_finds(game: Campaign, entries: Sequence[Entry], turn: int) -> str:
    finds = (e for e in entries if e.topic == "find" and not e.plate and not e.about.endswith(":mileage"))
    titles = list(dict.fromkeys(in_a_sentence(found(game, entry)) for entry in finds))
    if not titles:
        return ""
    has_commas = len(titles) > 1 and any(", " in title for title in titles)
    listed = f"{'; '.join(titles[:-1])}; and {titles[-1]}" if has_commas else in_a_row(titles)
    return _FINDS[turn % len(_FINDS)].format(listed)
