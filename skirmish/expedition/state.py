"""Everything that a saved campaign holds. It is plain data, down to a question that awaits its answer."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Literal, get_args

from skirmish.dice.streams import Stream
from skirmish.expedition.geography import Terrain
from skirmish.expedition.goods import sick
from skirmish.expedition.steps import SavedStep, Topic

Pace = Literal["rest", "cautious", "normal", "reckless"]
Means = Literal["foot", "mounted", "canoe"]
Offers = Literal["ask", "always", "never"]  # when to offer Luck and Know; "ask" is only if it matters
Tone = Literal["detail", "plain", "good", "bad"]
# "home" is paid off, and may come again. "left" was left sick on the march, and may be found again.
Status = Literal["fit", "sick", "held", "home", "left", "gone", "dead"]
Cause = Literal["fight", "wound", "sickness", "captivity", "other"]  # of an explorer's death
MEANS: tuple[Means, ...] = get_args(Means)
PACES: tuple[Pace, ...] = ("cautious", "normal", "reckless")
ON_THE_ROAD = 0  # where raiders hold their prisoners, in place of a hex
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
    friends: list[int] = field(default_factory=list)  # player numbers
    enemies: list[int] = field(default_factory=list)
    beaten_by: list[int] = field(default_factory=list)
    sort: str = ""
    aim: str = ""
    ruler: str = ""
    way: str = ""  # of fighting
    want: str = ""
    temper: int = 0
    ties: dict[int, bool] = field(default_factory=dict)  # by hex: True for kin, False for a feud
    known_to: list[int] = field(default_factory=list)  # players who have been told about it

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
    rooms: dict[str, dict[int, int]]  # blank hexes reserved to complete each river's basin
    exits: dict[int, int] = field(default_factory=dict)  # default exits, each to its lake or swamp
    published: dict[str, int] = field(default_factory=dict)  # a find's id to the player who scored it
    unmet: dict[int, People] = field(default_factory=dict)  # peoples in hexes that nobody has entered
    names: dict[str, str] = field(default_factory=dict)  # names given to finds, by find id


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
    expeditions: int = 0  # how many have set out
    battles: int = 0
    points: int = 0
    fate: Literal["active", "retired", "dead"] = "active"
    experience: int = 0
    marks: tuple[str, ...] = ()
    hurt: bool = False  # by a wound that has yet to heal
    deeds: dict[str, int] = field(default_factory=dict)  # how often each has been done
    death: Cause | None = None


@dataclass(frozen=True)
class Person:
    id: int
    name: str
    home: str
    role: str
    status: Status
    since: int  # the month in which this status began
    hired: int  # the month first hired
    journeys: int = 0
    fights: int = 0
    wounds: int = 0  # wounds inflicted
    experience: int = 0
    marks: tuple[str, ...] = ()
    hurt: bool = False
    held_at: int = 0  # the hex where a prisoner is, or where one of the sick was left
    record: tuple[tuple[int, str], ...] = ()  # (month, deed) entries
    deeds: dict[str, int] = field(default_factory=dict)  # how often each has been done
    port: int = 0  # where hired, or last paid off
    promoted: bool = False  # a henchman who has become a character
    gift: str = ""  # a companion has a gift, a wish, and a flaw until it is mended
    flaw: str = ""
    wish: str = ""
    wish_is: Literal["open", "met", "lost"] = "open"
    trust: int = 0
    bond: Literal["", "devoted", "estranged"] = ""

    @property
    def item(self) -> str:
        """The key under which this person is counted in `Player.have`, or "" if not in the party."""
        return self.role if self.status == "fit" else sick(self.role) if self.status == "sick" else ""

    @property
    def is_character(self) -> bool:
        return self.promoted or self.role in ("sergeant", "chief", "guide")

    @property
    def first_name(self) -> str:
        return self.name.split()[0]

    @property
    def title(self) -> str:
        return f"Sergeant {self.name}" if self.role == "sergeant" else self.name


@dataclass(frozen=True)
class KnownDeed:
    """Something that the player did in a hex, which changes how the peoples nearby regard the party."""

    hex: int
    month: int
    regard: int
    deed: str


@dataclass(frozen=True)
class FightRecord:
    month: int
    title: str
    account: tuple[str, ...]
    with_people: bool
    replay: str = ""  # the name of its file among the player's replays
    hex: int = 0
    winner: str = ""
    encounter: dict[str, Any] | None = None  # with `seed`, it gives the table. An older record has none
    seed: int = 0


@dataclass(frozen=True)
class OldFoe:
    """A chief who has lived through a fight with the party, and may be met again."""

    name: str
    of: str  # the name of his town or band
    town: int  # its hex, or ON_THE_ROAD
    hex: int  # where he was last met
    month: int
    warriors: int
    way: str
    memory: str  # as in "whom you beat"
    grateful: bool = False
    settled: bool = False  # he has come back already


@dataclass(frozen=True)
class StandingOrders:
    drop: Literal["gifts", "food", "stores"] = "food"  # what goes first from too heavy a load
    camp: Literal["water", "hill", "hidden"] = "water"
    march: Literal["scouting", "van", "rear"] = "scouting"


@dataclass
class Plan:
    """What a computer explorer remembers between decisions."""

    draws: int = 0
    homeward: bool = False
    set_out: int = 0  # the month of departure
    soldiers: int = 0  # the number at departure
    shunned: list[int] = field(default_factory=list)


@dataclass
class MonthInProgress:
    """The month that is under way."""

    pace: Pace
    means: Means
    points: int
    left: int
    marked: int | None = None  # the hex that was half entered last month
    in_the_saddle: bool = False  # fights mounted; False in a month loaded from an older save
    camels_may_wait: bool = True
    camel_thirst: Fraction = Fraction(0)
    bearer_work: bool = False
    troubled: bool = False  # by hunger, a fight or losing the way
    struck: bool = False  # by a disaster
    hungry: bool = False
    stricken: tuple[str, ...] = ()  # who fell sick this month: a role for each, or "explorer"
    news: bool = False  # new country or a people was found this month


@dataclass
class Player:
    careers: list[Career]
    month: int = 0
    where: Literal["europe", "africa", "done"] = "europe"
    have: dict[str, int] = field(default_factory=dict)
    bought: dict[str, int] = field(default_factory=dict)  # in this port, and so still returnable
    notes: list[Find] = field(default_factory=list)  # unpublished
    trail: list[int] = field(default_factory=list)  # this expedition's hexes, ending at the party
    march: MonthInProgress | None = None
    marked: int | None = None
    luck: int = 0
    know: int = 0
    sick: bool = False
    water: Fraction = Fraction(0)
    camels_owed: Fraction = Fraction(0)
    starving: int = 0  # consecutive months
    lost: int = 0
    people: dict[int, Person] = field(default_factory=dict)  # everyone who has ever been hired
    words: list[KnownDeed] = field(default_factory=list)
    fought: list[FightRecord] = field(default_factory=list)
    events: list[str] = field(default_factory=list)  # titles of the events already met
    bartered: dict[int, int] = field(default_factory=dict)  # rations from each hex, in this expedition
    shouldering: bool = False  # the explorer has chosen to carry a load
    sailed: int = 0  # the month in which this expedition landed
    commission: int | None = None
    lectures: int = 0  # since the last book
    journeys: list[list[int]] = field(default_factory=list)  # the trails of earlier expeditions
    orders: StandingOrders = StandingOrders()
    disasters: dict[str, int] = field(default_factory=dict)  # the month in which each last came
    guested: dict[int, int] = field(default_factory=dict)  # rations eaten as guests, by hex, this expedition
    foes: list[OldFoe] = field(default_factory=list)
    mourned: list[int] = field(default_factory=list)  # companions whose loss has been told
    style: str = ""  # the computer's style, or "" for a human player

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

    def update_career(self, **changes: Any) -> None:
        self.careers[-1] = replace(self.career, **changes)

    def copy(self) -> "Player":
        twin = object.__new__(Player)
        twin.__dict__ = {k: v.copy() if type(v) in (dict, list) else v for k, v in self.__dict__.items()}
        twin.march = self.march and replace(self.march)
        return twin


@dataclass(frozen=True)
class Entry:
    """A line of the journal. Every gain or loss appears in some entry's `changes`."""

    player: int
    month: int
    text: str
    tone: Tone = "plain"
    dice: tuple[int, ...] = ()
    changes: dict[str, int] = field(default_factory=dict)
    headline: str = ""  # for news that must not be missed
    plate: str = ""  # the picture shown with the headline
    about: str = ""  # the id of its find, or the number of its fight
    abroad: bool = False  # rivals hear of it
    who: tuple[int, ...] = ()  # the ids of the people whom it concerns
    hex: int = 0  # where the party was, if in Africa
    topic: Topic = ""


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    note: str = ""
    barred: str = ""


@dataclass(frozen=True)
class Voice:
    """A companion's advice on a card."""

    person: int
    key: str  # of the option that he urges
    words: str


@dataclass(frozen=True)
class Question:
    kind: Literal[
        "luck",
        "know",
        "policy",
        "desert",
        "fight",
        "publish",
        "parley",
        "aftermath",
        "prisoners",
        "event",
        "load",
        "captives",
        "captured",
    ]
    number: int  # its position among the step's rolls, cards and choices
    title: str
    text: str
    options: tuple[Option, ...]
    dice: tuple[int, ...] = ()
    encounter: dict[str, Any] | None = None  # the fight that waits, or that an answer would bring on
    seed: int = 0  # of the battle
    about: str = ""  # the id of the person whom it concerns
    voices: tuple[Voice, ...] = ()


@dataclass
class Pause:
    """A step that stopped to ask. Once answered, it reruns from `before` with the same dice."""

    question: Question
    answers: dict[int, Any]
    before: Player
    draws: int
    entries: int


@dataclass
class CampaignState:
    seed: int
    length: int  # expeditions for each player, or 0 for one explorer's career
    dice: Stream
    chart: Chart
    players: list[Player]
    turn: int = 0
    agenda: list[SavedStep] = field(default_factory=list)
    pause: Pause | None = None
    journal: list[Entry] = field(default_factory=list)
    plans: dict[int, Plan] = field(default_factory=dict)  # by player
