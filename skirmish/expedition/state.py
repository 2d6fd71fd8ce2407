"""Everything that a saved campaign holds. It is plain data, down to a question that awaits its answer."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, get_args

from skirmish.dice.streams import Stream
from skirmish.expedition.geography import Terrain
from skirmish.expedition.steps import SavedStep

Pace = Literal["rest", "cautious", "normal", "reckless"]
Means = Literal["foot", "mounted", "canoe"]
Offers = Literal["ask", "always", "never"]  # of Luck and Know; "ask" is only when it matters
Tone = Literal["detail", "plain", "good", "bad"]
MEANS: tuple[Means, ...] = get_args(Means)
PACES: tuple[Pace, ...] = ("cautious", "normal", "reckless")
FIRST_YEAR = 1857
_MONTHS = "January February March April May June July August September October November December"


def date(month: int) -> str:
    return f"{_MONTHS.split()[month % 12]} {FIRST_YEAR + month // 12}"


@dataclass(frozen=True)
class Find:
    id: str
    hex: int
    kind: str
    title: str
    points: int  # before the publisher's speciality


@dataclass
class People:
    name: str
    warriors: int
    friends: list[int] = field(default_factory=list)  # players
    enemies: list[int] = field(default_factory=list)
    beaten_by: list[int] = field(default_factory=list)

    def must_be_met_by(self, player: int) -> bool:
        return bool(self.warriors) and player not in self.friends and player not in self.beaten_by


@dataclass
class Hex:
    terrain: Terrain
    finds: list[Find] = field(default_factory=list)
    entered: bool = False
    people: People | None = None

    def has(self, kind: str) -> bool:
        return any(find.kind == kind for find in self.finds)

    @property
    def is_wet(self) -> bool:
        return self.terrain in ("lake", "swamp", "jungle-swamp")

    @property
    def is_half_mapped(self) -> bool:
        return self.terrain == "lake" and not self.has("lake")

    @property
    def shores(self) -> set[int]:
        """The hexsides from which a lake has been mapped."""
        return {int(find.id[-1]) for find in self.finds if find.kind == "shore"}


@dataclass
class Chart:
    hexes: dict[int, Hex]  # those that are not blank
    flows: dict[int, int]  # each river hex to the next one down. Either may be blank
    rooms: dict[str, dict[int, int]]  # for each river short of its basin, a course kept free for the rest
    exits: dict[int, int] = field(default_factory=dict)  # default exits, each to its lake or swamp
    published: dict[str, int] = field(default_factory=dict)  # a find's id to the player who scored it


@dataclass(frozen=True)
class Explorer:
    name: str
    sex: str
    speciality: str
    leadership: int
    talents: dict[str, int]


@dataclass(frozen=True)
class Career:
    explorer: Explorer
    expeditions: int = 0  # that set out
    battles: int = 0
    points: int = 0
    fate: Literal["active", "retired", "dead"] = "active"


@dataclass
class March:
    """The month that is under way."""

    pace: Pace
    means: Means
    points: int
    left: int
    marked: int | None = None  # the hex that was half entered last month
    in_the_saddle: bool = False  # in a fight. A month from an older save is fought out on foot, as it began
    camels_may_wait: bool = True
    camel_thirst: Fraction = Fraction(0)
    bearer_work: bool = False
    troubled: bool = False  # by hunger, a fight or losing the way
    hungry: bool = False
    stricken: tuple[str, ...] = ()  # who fell sick this month: a role for each, or "explorer"
    news: bool = False  # of country or a people


@dataclass
class Player:
    careers: list[Career]
    month: int = 0
    where: Literal["europe", "africa", "done"] = "europe"
    have: dict[str, int] = field(default_factory=dict)
    bought: dict[str, int] = field(default_factory=dict)  # in this port, and so still returnable
    notes: list[Find] = field(default_factory=list)  # unpublished
    trail: list[int] = field(default_factory=list)  # of this expedition, ending where it is
    march: March | None = None
    marked: int | None = None
    luck: int = 0
    know: int = 0
    sick: bool = False
    water: Fraction = Fraction(0)
    camels_owed: Fraction = Fraction(0)
    starving: int = 0  # months running
    lost: int = 0

    @property
    def career(self) -> Career:
        return self.careers[-1]

    @property
    def explorer(self) -> Explorer:
        return self.careers[-1].explorer

    @property
    def at(self) -> int:
        return self.trail[-1]

    @property
    def score(self) -> int:
        return sum(career.points for career in self.careers)

    @property
    def expeditions(self) -> int:
        return sum(career.expeditions for career in self.careers)

    def count(self, item: str) -> int:
        return self.have.get(item, 0)

    def amend_career(self, **changes: Any) -> None:
        self.careers[-1] = replace(self.career, **changes)

    def copy(self) -> "Player":
        twin = object.__new__(Player)
        twin.__dict__ = {k: v.copy() if type(v) in (dict, list) else v for k, v in self.__dict__.items()}
        twin.march = self.march and replace(self.march)
        return twin


@dataclass(frozen=True)
class Entry:
    """A line of the journal. Whatever a player gains or loses is in the `changes` of one."""

    player: int
    month: int
    text: str
    tone: Tone = "plain"
    dice: tuple[int, ...] = ()
    changes: dict[str, int] = field(default_factory=dict)
    headline: str = ""  # for news that must not be missed


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    note: str = ""
    barred: str = ""


@dataclass(frozen=True)
class Question:
    kind: Literal["luck", "know", "policy", "desert", "fight", "publish"]
    number: int  # among the rolls, cards and choices of its step
    title: str
    text: str
    options: tuple[Option, ...]
    dice: tuple[int, ...] = ()
    encounter: dict[str, Any] | None = None
    seed: int = 0  # of the battle


@dataclass
class Pause:
    """A step that stopped to ask. With the answer it starts again from `before`, and meets the same dice."""

    question: Question
    answers: dict[int, Any]
    before: Player
    draws: int
    entries: int


@dataclass
class State:
    seed: int
    length: int  # expeditions for each player, or 0 for one explorer's career
    dice: Stream
    chart: Chart
    players: list[Player]
    turn: int = 0
    agenda: list[SavedStep] = field(default_factory=list)
    pause: Pause | None = None
    journal: list[Entry] = field(default_factory=list)
