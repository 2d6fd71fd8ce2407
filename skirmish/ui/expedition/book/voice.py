"""Turns a line of the journal into a traveller's sentence. A line of a form not known here stays as it is."""

import re
from collections.abc import Iterator

from skirmish.expedition.goods import ROLES, name_of
from skirmish.expedition.rules.neighbours import all_peoples
from skirmish.expedition.state import Player, date
from skirmish.expedition.world import World
from skirmish.ui.expedition.book.phrases import number

_OF_THE_GAME = re.compile(
    r"\b(die|dice|card) (is|are) (rolled|drawn)|\bto publish\b|\bIt scores\b|^\$|cost \$"
    r"|braver near you|as a character|dotted on the chart"
    r"|load is \d|has fed its guests|made a kill|down its prey|books are closed|\d+ points? published"
)
_PREPOSITIONS = "about|after|against|at|behind|beside|between|by|for|from|in|near|of|on|round|to|with|without"
_NO_VERBS = (
    f"{_PREPOSITIONS}|a|an|the|and|but|or|as|that|who|what|how|where|why|if|when|until|his|her|their|its|your"
    "|up|down|out|off|back|away|home|through|over|across|into|both|all|so|again|there|here|nothing|some|no"
    "|whether|before|one|two|three"
)
_NO_ORDERS = (
    "it|he|she|they|there|that|this|the|a|an|his|her|their|you|your|we|nobody|no|not|every|anyone|many|only"
)
_REWORDED = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r" \([^()]*\)", ""),
        (r"(, for|:) \d+ points?[^.]*", ""),
        (r"\$[\d,]*\d", "money"),
        (r"\bnew hexes\b", "new districts"),
        (rf"The choice: (?=(?:{_NO_ORDERS})\b)", "Our answer: "),
        (r"The choice: ", "We resolve to "),
        (r"\bThey lose 0 of", "They lose none of"),
        (r"(?<=Both sides gave way): [^.]*", ""),
        (r"\bExpedition gave way", "We give way"),
        (r"(?<=\. )[^.]+ gave way, with", "They give way, with"),
        (r"^(Lost|Dead): (?=\d)", "We lose "),
        (r"^Taken back: (?=\d)", "We take back "),
        (r"(?<=\. )[^.]+ had the better score when time ran out[^.]*", "The light ends it"),
        (r"^Paid (?=\d)", "We pay "),
        (r"^Among friends", "We are among friends"),
        (r"^The party is beaten", "We are beaten"),
        (r"^The party goes back the way that it came", "We go back the way that we came"),
        (r"^(At [^:]+): (?=[a-z])", r"\1 we "),
        (r"^A charge: ", "We are charged by "),
        (r"^An ambush( on the water)?: ", r"We are ambushed\1 by "),
        (r"^An attack on the camp: ", "The camp is attacked by "),
        (r"^An animal attacks: ", "We are set upon by "),
        (r"^A rescue: ", "We attempt a rescue, against "),
        (r"^The party wins", "The day is ours"),
        (r"^The party slips away, and goes", "We slip away, and go"),
        (r"^The party loses its way, and the month with it", "We wander for a month"),
        (r"makes the party welcome", "makes us welcome"),
        (r", and will trade\.", "."),
        (r"\bYou\b", "We"),
        (rf"\b({_PREPOSITIONS}|lets?|makes?) you\b", r"\1 us"),
        (rf"\byou (?!(?:{_NO_VERBS})\b)(?=[a-z])", "we "),
        (r"\byou\b", "us"),
        (r"\b[Yy]ourself\b", "ourselves"),
        (r"\bYour(s?)\b", r"Our\1"),
        (r"\byour(s?)\b", r"our\1"),
    )
]
_SCAR = re.compile(r"(?<= is left )[A-Z](?=[a-z -]+\.)")
_SMALL_NUMBER = re.compile(r"(?<![\d,.])\b\d\d?\b(?![,.]\d)")
_ROLE = "|".join(sorted({name_of(role, count) for role in ROLES for count in (1, 2)}, key=len, reverse=True))
_GROUP = re.compile(rf"(.+?)(?:, | and (\d+) more )({_ROLE})")
_HAVE = ("Deserted", "Fled", "Fallen", "Recovered", "Died", "Starved")
_ARE = ("Dead", "Gone", "Taken", "Laid", "Left", "Found", "Now", "Paid", "Lost", "Given", "Set", "Fed")
_DEED = re.compile(r"(.+?) (?:dealt \d+ wounds?|took \d+ attacks? meant for another)[^.]*\.(?: |$)")
_WELCOME = re.compile(
    r"At (?P<town>[^.:]+?) we (?P<way>[^.]+)\. (?P<host>[^.]+) makes us welcome at (?P=town)\."
)
_WELCOMES = (
    "We reach {town}, where we {way}. {host} takes us in.",
    "At {town} we {way}; and {host} makes us welcome.",
    "{host} receives us kindly at {town}, where we {way}.",
)
_SLOT = 0xF0000  # private-use letters stand in for names


def _proper_names(game: World, player: Player) -> Iterator[str]:
    yield from (name for person in player.people.values() for name in (person.name, person.title))
    yield from (name for people in all_peoples(game).values() for name in (people.name, people.ruler))
    yield from (foe.name for foe in player.foes)


class Voice:
    def __init__(self, game: World, player: Player) -> None:
        explorers = (career.explorer.name for each in game.state.players for career in each.careers)
        # These are the players' own words, which are never changed.
        self._names = sorted({*explorers, *game.chart.names.values()}, key=len, reverse=True)
        self._any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, self._names))})(?!\w)")
        self._proper = {name.partition(" ")[0] for name in (*self._names, *_proper_names(game, player))}
        self._welcomes = 0

    def dated(self, text: str, month: int) -> str:
        first = text.partition(" ")[0]
        keeps = self._proper & {first, first.removesuffix("'s").rstrip(",:")}
        return f"In {date(month).split()[0]}, {text if keeps else text[0].lower() + text[1:]}"

    def smoothed(self, text: str) -> str:
        """Makes one sentence of an approach and its welcome, in words that vary since there are many."""

        def welcome(found: re.Match[str]) -> str:
            self._welcomes += 1
            return _WELCOMES[self._welcomes % len(_WELCOMES)].format(**found.groupdict())

        return _WELCOME.sub(welcome, text)

    def __call__(self, line: str) -> str:
        text = self._any_name.sub(lambda name: chr(_SLOT + self._names.index(name[0])), line)
        text = " ".join(each for each in re.split(r"(?<=\.) ", text) if not _OF_THE_GAME.search(each))
        for pattern, words in _REWORDED:
            text = pattern.sub(words, text)
        text = _SCAR.sub(lambda scar: scar[0].lower(), text)
        text = _SMALL_NUMBER.sub(lambda digits: number(int(digits[0])), _of_deeds(_of_people(text)))
        return text.translate(dict(enumerate(self._names, _SLOT)))


def _of_people(text: str) -> str:
    """A label and a list of people become a sentence, such as "The askaris Juma and Heri are killed."."""
    label, _, people = text.removesuffix(".").partition(": ")
    if ". " in label:
        before, _, label = label.rpartition(". ")
        return f"{before}. {_of_people(f'{label}: {people}.')}" if people else text
    groups = [found for each in people.split("; ") if (found := _GROUP.fullmatch(each))]
    if len(groups) <= people.count("; "):
        return _of_a_number(text)
    *others, last = (
        f"the {role} {names}{f' and {more} more' if more else ''}"
        for names, more, role in (group.groups() for group in groups)
    )
    who = f"{', '.join(others)}, and {last}" if others else last
    many, first = len(groups) > 1 or groups[0][3].endswith("s"), label.split()[0].rstrip(",")
    label = label if many else label.replace("they were", "he was")
    if first == "Will":
        verb = ""
    elif first in _HAVE:
        verb = "have " if many else "has "
    elif first in _ARE or first.endswith("ed"):
        verb = "are " if many else "is "
    else:
        return f"{label}: {who}."
    return f"T{who[1:]}{',' * (len(groups) > 1)} {verb}{label[0].lower()}{label[1:]}."


def _of_a_number(text: str) -> str:
    """As for named people, but of a few who have no names."""
    if (found := re.fullmatch(r"([^.:]+): (\d+) (\w+)\.", text)) and text.split()[0].rstrip(",") in _ARE:
        label, count, what = found.groups()
        verb = "is" if count == "1" else "are"
        return f"{number(int(count)).capitalize()} {what} {verb} {label[0].lower()}{label[1:]}."
    return text


def _of_deeds(text: str) -> str:
    """A tally of the wounds that each has dealt becomes a mention."""
    if not text or _DEED.sub("", text):
        return text
    *others, last = _DEED.findall(text)
    return f"{', '.join(others)} and {last} are foremost in it." if others else f"{last} is foremost in it."
