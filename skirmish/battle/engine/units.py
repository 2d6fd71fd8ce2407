"""A character or a group. Units never change: a battle replaces them."""

import math
from dataclasses import dataclass, field
from itertools import repeat
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import PlainSerializer, PlainValidator

from skirmish.army.ability import Remaining
from skirmish.army.bonuses import AP, SourcedBonus
from skirmish.army.profiles import Profile
from skirmish.battle.engine.immutable import altered
from skirmish.table.kernels import Floats
from skirmish.table.layout import Edge, Point
from skirmish.table.table import as_bases

# "safe" left by its own edge and "through" by its goal's; "absent" found no room, or was a decoy.
Status = Literal[
    "reserve", "waiting", "placed", "fighting", "safe", "through", "fled", "captured", "down", "absent"
]
ON_TABLE = ("fighting", "placed")


@dataclass(frozen=True)
class Roster:
    """What a unit was when the battle began."""

    id: str
    name: str
    side: int
    profile: Profile
    figures: int
    points: int
    leader: bool = False
    decoy: bool = False
    late: bool = False  # it began in reserve
    arrives: int = 0  # the first round in which it may come on
    arrives_by: Edge | None = None  # if not its side's own edge
    wanted: bool = False  # a goal names it
    came_wounded: bool = False
    # For a figure that stands for people of an encounter: their role, and the ids behind each figure.
    role: str = ""
    people: tuple[tuple[str, ...], ...] = ()
    names: tuple[str, ...] = ()  # of the figures, or "" for one that has none

    def name_of(self, figure: int) -> str:
        """The figure's name, or "" for an unnamed member of a group."""
        return (self.names[figure] if self.names else "") or (self.name if self.figures == 1 else "")


# A record lists each roster once, and its units point into that list.
_Listed = Annotated[
    Roster,
    PlainValidator(lambda number, info: info.context[number]),
    PlainSerializer(lambda roster, info: info.context.number(roster), return_type=int),
]


@dataclass(frozen=True)
class Unit:
    id: str  # the roster's, or the marker's while it is a blind
    roster: _Listed
    figures: tuple[int, ...]  # the indices of the roster's figures that remain
    places: tuple[Point, ...]  # one for each remaining figure, or one for a blind
    radius: float
    vit: int
    status: Status
    fallen: tuple[tuple[int, Point], ...] = ()
    drowning: tuple[int, ...] = ()  # those of the fallen who fell afloat
    afloat: bool = False
    captive: bool = False
    carrying: str = ""  # a load of stores, or the id of the captives whom it leads
    dropped: tuple[
        tuple[str, int, Point], ...
    ] = ()  # a load, how often it had been dropped before, and where
    prone: bool = False
    hidden: bool = False
    blind: bool = False
    scouting: bool = False  # it is a blind only because it was sent to a scouted position
    broken: bool = False
    routed: bool = False  # broken, and it has failed to rally
    cowering: bool = False
    holding: str = ""  # the weapon that it keeps ready
    done: bool = False
    guarded: int = 0  # shots taken for others this round
    ap_lost: int = 0  # from its next activation
    struck_back: bool = False  # in this round
    cut_off: tuple[int, ...] = ()  # figures lost in the pursuit
    grudge: tuple[str, int] | None = None  # who last wounded a vengeful unit, and the Vit that this left
    in_column: int = 0  # its place in the order of march, from 1 at the front
    ahead: bool = False  # it scouts ahead of its column
    moved: bool = False  # in this activation, or else in its last
    empty: tuple[tuple[str, float], ...] = ()  # weapons that have been fired, with the AP to reload each
    orders: tuple[SourcedBonus, ...] = ()  # for this activation, or else for its next
    fires: tuple[tuple[int, int], ...] = ()  # each building that it has set alight, and in which round
    burned_in: int = 0  # the last round in which a fire wounded it
    if TYPE_CHECKING:  # not fields, and not properties either, since those are several times slower to read
        side: int = field(init=False)
        profile: Profile = field(init=False)
        size: int = field(init=False)
        is_character: bool = field(init=False)
        is_armed: bool = field(init=False)
        bases: Floats = field(init=False)
        _inches_to: dict[Point, float] = field(init=False)

    def __post_init__(self) -> None:
        profile = self.roster.profile
        self.__dict__.update(side=self.roster.side, profile=profile, size=len(self.figures))
        self.__dict__.update(is_character=profile.kind == "character", is_armed=bool(profile.weapons))
        self.__dict__.update(bases=as_bases(self.places, self.radius), _inches_to={})

    def but(self, **changes: Any) -> "Unit":
        other = altered(self, changes)
        if "places" in changes or "radius" in changes or "roster" in changes or "figures" in changes:
            other.__post_init__()
        return other

    def inches_to(self, place: Point) -> float:
        """From the centre of its nearest base. It is cached, so ask only of places that stay put."""
        if (inches := self._inches_to.get(place)) is None:
            inches = self._inches_to[place] = min(
                map(math.dist, self.places, repeat(place)), default=math.inf
            )
        return inches

    @property
    def name(self) -> str:
        return self.roster.name

    @property
    def full_ap(self) -> float:
        """The AP that the unit has for its next activation, counting orders and lost AP."""
        ordered = sum(gift.bonus.dice for gift in self.orders if gift.bonus.roll == AP) if self.orders else 0
        return float(max(0, self.profile.ap + ordered - self.ap_lost))

    @property
    def strength(self) -> Remaining:
        return Remaining(len(self.figures), self.vit, self.profile.vit)

    @property
    def fighting(self) -> bool:
        return self.status == "fighting"

    @property
    def on_table(self) -> bool:
        return self.status in ON_TABLE

    @property
    def is_up(self) -> bool:
        """Still fighting, or gone from the table of its own will."""
        return self.status in ("fighting", "safe", "through")

    @property
    def is_out(self) -> bool:
        return self.status in ("down", "fled", "captured")

    @property
    def is_irregular(self) -> bool:
        return self.roster.profile.kind == "irregular"

    @property
    def is_follower(self) -> bool:
        return not (self.is_armed or self.is_character)

    @property
    def is_a_held_explorer(self) -> bool:
        """Such a one has the side's best Mind and Ini, but cannot use them for it."""
        return self.captive and self.roster.role == "explorer"

    def has(self, trait: str) -> bool:
        return trait in self.profile.trait_names
