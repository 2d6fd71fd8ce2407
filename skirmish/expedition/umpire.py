"""The umpire rolls dice and draws cards for a step, asks the player and writes in the journal.

A step may stop at any roll, to offer Luck. It is then run again from its start with the answer, once the
player, the dice and the journal have been put back. So it must change the chart only after its last question.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from skirmish.expedition import companions, company
from skirmish.expedition.company import Departure
from skirmish.expedition.schema.decks import TerrainCard
from skirmish.expedition.state import Entry, Find, MonthInProgress, Offers, Option, Person, Question, Tone
from skirmish.expedition.steps import CampaignStep, Topic
from skirmish.expedition.world import World
from skirmish.wording import capitalised

T = TypeVar("T")
Faces = tuple[int, ...]
KEEP = Option("keep", "Let it stand")
_PAID_OFF = Departure()


def chance_of(needs: int) -> str:
    """The chance of rolling `needs` or more on a d6, as a percentage."""
    return f"{min(6, max(0, 7 - needs)) / 6:.0%}"


class QuestionAsked(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class CutShort(Exception):
    """Abandons the current step and the rest of the month, and runs `steps` instead."""

    def __init__(self, *steps: CampaignStep) -> None:
        self.steps = list(steps)


class Reading(NamedTuple, Generic[T]):
    """What a roll or card means. Luck or Know is usually offered only if it is `serious`."""

    value: T
    words: str
    serious: bool = False


class Umpire(World):
    def __init__(self, world: World, answers: Mapping[int, Any], offers: Offers, topic: Topic = "") -> None:
        super().__init__(world.state, world.tables, world.rules, world.geography)
        self._answers, self._offers, self._asked, self._topic = answers, offers, 0, topic
        self.next: list[CampaignStep] = []

    @property
    def march(self) -> MonthInProgress:
        assert self.player.march is not None
        return self.player.march

    def then(self, *steps: CampaignStep) -> None:
        self.next += steps

    def tell(
        self,
        text: str,
        tone: Tone = "plain",
        changes: Mapping[str, int] | None = None,
        dice: Faces = (),
        headline: str = "",
        *,
        plate: str = "",
        about: str = "",
        abroad: bool = False,
        who: Sequence[Person] = (),
        departure: Departure = _PAID_OFF,
        topic: Topic = "",
    ) -> None:
        """Writes a journal entry, the only way to gain or lose anything. `who` names the people affected."""
        player, made = self.player, {item: by for item, by in (changes or {}).items() if by}
        for item, by in made.items():
            player.have[item] = player.count(item) + by
        if made:
            company.sync(self, made, who, departure)
        ids, hex = tuple(person.id for person in who), player.at if player.trail else 0
        news = (headline, plate, about, abroad, ids, hex * (player.where == "africa"), topic or self._topic)
        self.state.journal.append(Entry(self.state.turn, player.month, text, tone, dice, made, *news))

    def note(self, find: Find) -> None:
        if find.id not in self.chart.published and find not in self.player.notes:
            self.player.notes.append(find)

    def ask(
        self,
        kind: Any,
        title: str,
        text: str,
        options: Sequence[Option],
        urged: companions.Urged | None = None,
        **more: Any,
    ) -> Any:
        """Companions advise from their own lines, or from an event's, which are `urged`."""
        self._asked += 1
        heard = companions.voices(self, options, urged, more.get("about", ""))
        if self._asked not in self._answers:
            raise QuestionAsked(
                Question(kind, self._asked, title, text, tuple(options), voices=heard, **more)
            )
        companions.heed(self, heard, self._answers[self._asked])
        return self._answers[self._asked]

    def roll(self, what: str, dice: int, read: Callable[[Faces], Reading[T]], free: Sequence[str] = ()) -> T:
        """Rolls, and offers re-rolls. `free` names the sources of one free re-roll each, besides Luck."""
        free = list(free)
        while True:
            faces = self.state.dice.roll(dice)
            reading, luck = read(faces), self.player.luck
            options = [Option(name, f"Roll again, by {name}", "free") for name in free[:1]]
            if luck:
                options.append(Option("luck", "Spend Luck: roll again", f"{luck} left"))
            answer = self._offer("luck", what, reading, options, faces, surely=bool(free) and reading.serious)
            self.tell(f"{what}: {reading.words}", "detail", dice=faces)
            if answer == "luck" and luck:
                self.player.luck -= 1
                self.tell("Luck is spent, and the dice are rolled again.", "good")
            elif answer in free:
                free.remove(answer)
                self.tell(f"Thanks to {answer}, the die is rolled again.", "good")
            else:
                return reading.value

    def check(self, what: str, needs: int, passed: str, failed: str, serious: bool = False) -> bool:
        """A d6 that must show `needs` or more."""

        def read(faces: Faces) -> Reading[bool]:
            return Reading(True, passed) if faces[0] >= needs else Reading(False, failed, serious)

        return self.roll(f"{what}, needing {needs}", 1, read)

    def leads(self, purpose: str, serious: bool = False) -> bool:
        """[V] A leadership check."""
        return self.check(f"Leadership, {purpose}", self.leadership_needs, "passed.", "failed.", serious)

    def roll_low(self, what: str, most: int, low: str, high: str) -> bool:
        """Whether a d6 shows `most` or less."""
        return self.roll(what, 1, lambda faces: Reading(faces[0] <= most, low if faces[0] <= most else high))

    def roll_number(self, what: str, dice: int, number: Callable[[Faces], int], words: str) -> int:
        """Rolls for an amount. `words` is a format for it, such as "{:,} feet."."""
        return self.roll(what, dice, lambda faces: Reading(number(faces), words.format(number(faces))))

    def draw(self, what: str, read: Callable[[TerrainCard], Reading[T]]) -> T:
        while True:
            reading, know = read(self.state.dice.choice(self.tables.decks.terrain)), self.player.know
            options = [Option("know", "Use Know: draw again", f"{know} left")] if know else []
            if self._offer("know", what, reading, options, (), surely=False) != "know" or not know:
                return reading.value
            self.player.know -= 1
            self.tell(f"{self.player.explorer.name} knows better, and the card is drawn again.", "good")

    def _offer(
        self, kind: str, what: str, reading: Reading[T], options: list[Option], faces: Faces, surely: bool
    ) -> Any:
        wanted = surely or self._offers == "always" or (self._offers == "ask" and reading.serious)
        # Offers skipped before a recorded answer stay skipped, even if the player now wants more offers.
        is_new = self._asked >= max(self._answers, default=0)
        if self._asked + 1 in self._answers or (options and wanted and is_new):
            return self.ask(kind, what, capitalised(reading.words), [KEEP, *options], dice=faces)
        self._asked += 1
        return KEEP.key
