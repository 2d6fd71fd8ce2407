"""The game of laying a valley: it offers one decision at a time, and applies one choice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Literal

from skirmish.dice.streams import Stream, check_seed, derive
from skirmish.files.errors import BadInput, choose, shorten
from skirmish.river.claims import Claim, claims_on
from skirmish.river.fitting import End, board_of, can_finish, ends_after, land_places, river_places
from skirmish.river.tiles import Laid, Tile, beyond, tile_set

LAYOUTS = ("single", "forked", "volcano")
MOST_PLAYERS = 6
BEFORE_THE_FORK = 6  # course tiles

Question = Literal[
    "lay",  # where does the drawn tile go? A Laid.
    "claim",  # a Claim on the tile, or "pass"
    "timing",  # does the fork go "before" or "after" the drawn curve?
    "vote",  # which way should the fork lie? A Laid.
    "tie",  # which of the ways that tied? A Laid.
    "fork-turn",  # "take" the fork as this turn, or "draw"?
    "lake",  # which face-up lake, and where? A Laid.
]
Choice = Laid | Claim | str


@dataclass(frozen=True)
class Decision:
    question: Question
    player: int
    choices: tuple[Choice, ...]
    tile: Tile | None = None  # the one in question, if there is just one


@dataclass
class Valley:
    """A valley being laid, as plain data. It is finished when `decision` is None."""

    players: int
    stack: list[Tile]  # river tiles, face down, the next one first
    lakes: list[Tile]  # face up
    land: list[Tile]  # face down, the next one first
    laid: list[Laid]
    ends: list[End]
    claims: list[Claim] = field(default_factory=list)
    player: int = 0  # whose turn it is
    agenda: list[Question] = field(default_factory=list)  # what is left of the turn
    votes: list[Laid] = field(default_factory=list)
    claimable: Laid | None = None
    spare_fork: Laid | None = None  # a fork laid by vote, which has not yet counted as anyone's turn
    decision: Decision | None = None

    def apply(self, choice: Choice) -> None:
        """Take the pending decision. A choice that is not on offer changes nothing."""
        decision = self.decision
        if decision is None:
            raise BadInput("the valley is finished.")
        if choice not in decision.choices:
            raise BadInput(self._why_not(decision, choice))
        self.agenda.pop(0)
        if isinstance(choice, Claim):
            self.claims.append(choice)
        elif isinstance(choice, str):
            self._answer(choice)
        elif decision.question == "vote":
            self._vote(choice)
        else:
            self._lay(choice)
        if not self.agenda:
            self.player = (self.player + 1) % self.players
        self.ask()

    def ask(self) -> None:
        """Move on to the next decision, past any that offers nothing."""
        self.decision = None
        while self.decision is None:
            self.agenda = self.agenda or self._turn()
            if not self.agenda:
                return
            decision = self._decision(self.agenda[0])
            if decision.choices:
                self.decision = decision
            elif decision.question == "lay":  # a land tile that fits nowhere: draw again
                self.land.pop(0)
                self.agenda = []
            else:
                self.agenda.pop(0)
                if not self.agenda and not self._goes_again():
                    self.player = (self.player + 1) % self.players

    def _turn(self) -> list[Question]:
        if self.spare_fork:
            return ["fork-turn"]
        if len(self.stack) > 1 and self.stack[1].shape == "fork":
            return ["timing"] if self.stack[0].shape == "curve" else ["lay", "claim", "vote"]
        if self.ends and not self.stack:
            return ["lake", "claim"]
        return ["lay", "claim"] if self.stack or self.land else []

    def _goes_again(self) -> bool:
        return "volcano" in self.laid[-1].tile.features

    def _decision(self, question: Question) -> Decision:
        choices: Sequence[Choice]
        player, tile = self.player, next(iter(self.stack or self.land), None)
        if question == "lay" and not self.stack:
            choices = land_places(board_of(self.laid), self.land[0])
        elif question in ("lay", "vote"):
            player = (player + len(self.votes)) % self.players
            choices = self._places(self.stack[0])
        elif question == "lake":
            choices, tile = [place for lake in self.lakes for place in self._places(lake)], None
        elif question == "tie":
            choices = self._most_votes()
        elif question == "timing":
            choices = [when for when in ("before", "after") if self._can_time(when)]
        else:
            assert self.claimable is not None
            laid = self.spare_fork if question == "fork-turn" and self.spare_fork else self.claimable
            tile = laid.tile
            choices = ("take", "draw") if question == "fork-turn" else self._claims(laid)
        return Decision(question, player, tuple(choices), tile)

    def _claims(self, laid: Laid) -> list[Choice]:
        used = sum(claim.player == self.player for claim in self.claims)
        claims = claims_on(laid, self.player) if used < tile_set().claims else []
        return [*claims, "pass"] if claims else []

    def _places(self, tile: Tile) -> list[Laid]:
        """The places for a tile from which the river can be finished with the tiles as they are stacked."""
        board = board_of(self.laid)
        lakes = self.lakes if self.stack else [lake for lake in self.lakes if lake != tile]
        stacks = [self.stack[1:]]
        fork = next((i for i, later in enumerate(stacks[0]) if later.shape == "fork"), 0)
        if fork and stacks[0][fork - 1].shape == "curve":
            stacks.append(_swapped(stacks[0], fork - 1))
        orders = _orders(stacks, lakes, 2 if self.stack else len(self.ends) - 1)

        def can_go_on(place: Laid) -> bool:
            after, ends = board | {place.cell: place.edges}, ends_after(self.ends, place)
            return any(can_finish(after, ends, order) for order in orders)

        return list(filter(can_go_on, river_places(board, self.ends, tile)))

    def _can_time(self, when: str) -> bool:
        stack = _swapped(self.stack, 0) if when == "before" else self.stack
        return any(can_finish(board_of(self.laid), self.ends, o) for o in _orders([stack], self.lakes, 2))

    def _answer(self, word: str) -> None:
        if word == "before":
            self.stack = _swapped(self.stack, 0)
            self.agenda = ["vote", "lay", "claim"]
        elif word == "after":
            self.agenda = ["lay", "claim", "vote"]
        elif word == "take":
            self.claimable, self.spare_fork = self.spare_fork, None
            self.agenda = ["claim"]
        elif word == "draw":
            self.spare_fork = None
            self.agenda = self._turn()

    def _vote(self, way: Laid) -> None:
        self.votes.append(way)
        if len(self.votes) < self.players:
            self.agenda.insert(0, "vote")
        elif len(self._most_votes()) > 1:
            self.agenda.insert(0, "tie")
        else:
            self._lay(self._most_votes()[0])

    def _most_votes(self) -> list[Laid]:
        counts = Counter(self.votes)
        return [way for way, count in counts.items() if count == max(counts.values())]

    def _lay(self, laid: Laid) -> None:
        if laid.tile.shape == "land":
            self.land.pop(0)
        else:
            (self.stack or self.lakes).remove(laid.tile)
            self.ends = ends_after(self.ends, laid)
        self.laid.append(laid)
        self.claimable = laid
        if laid.tile.shape == "fork":
            self.spare_fork, self.votes = laid, []

    def _why_not(self, decision: Decision, choice: Choice) -> str:
        if not isinstance(choice, Laid) or decision.question not in ("lay", "lake", "vote"):
            return f'that is not one of the choices for "{decision.question}".'
        if choice.tile not in ([decision.tile] if decision.tile else self.lakes):
            return "that is not the tile to be laid."
        if choice.tile.shape == "land":
            return "a land tile goes in an empty place beside another tile, with all edges matching."
        if all(end[:2] != choice.cell for end in self.ends):
            return "a river tile goes at an open end of the river."
        fitting = river_places(board_of(self.laid), self.ends, choice.tile)
        if choice in fitting:
            return "the river could not be finished from there."
        if choice in river_places(board_of(self.laid), [(*end[:3], 0) for end in self.ends], choice.tile):
            return "the river may not turn the same way twice in a row."
        return "its edges do not match the tiles beside it."


def begin(layout: str, seed: int, players: int = 2, land: int = 0) -> Valley:
    """Starts a valley with only its spring laid. `land` is how many land tiles come after the river."""
    layout = choose("river layout", layout, LAYOUTS)
    check_seed(seed)
    if not 1 <= players <= MOST_PLAYERS:
        raise BadInput(f"a valley is laid by 1 to {MOST_PLAYERS} players, not {shorten(players)}.")
    if not 0 <= land <= len(tile_set().land):
        raise BadInput(f"a valley takes 0 to {len(tile_set().land)} land tiles, not {shorten(land)}.")
    chance = Stream(derive(seed, "tiles"))

    def shuffled(tiles: Iterable[Tile]) -> list[Tile]:
        return sorted(tiles, key=lambda _: chance.uniform())

    tiles = tile_set().first if layout == "single" else tile_set().first + tile_set().second
    stack = shuffled(tile for tile in tiles if tile.shape in ("straight", "curve"))
    stack[BEFORE_THE_FORK:BEFORE_THE_FORK] = [tile for tile in tiles if tile.shape == "fork"]
    lakes = [tile for tile in tiles if tile.shape == "lake"]
    if layout != "volcano":
        stack += shuffled(lake for lake in lakes if "volcano" not in lake.features)
        lakes = []
    spring = Laid(next(tile for tile in tiles if tile.shape == "spring"), 0, 0, chance.choice(range(4)))
    (side,) = spring.sides("W")
    end = (*beyond(spring.cell, side), side, 0)
    valley = Valley(players, stack, lakes, shuffled(tile_set().land)[:land], [spring], [end])
    valley.ask()
    return valley


def lay_valley(layout: str, seed: int, land: int = 0) -> Valley:
    """A whole valley, with the computer taking every decision by chance."""
    valley = begin(layout, seed, land=land)
    chance = Stream(derive(seed, "choices"))
    while valley.decision:
        valley.apply(chance.choice(valley.decision.choices))
    return valley


def _swapped(stack: list[Tile], index: int) -> list[Tile]:
    return [*stack[:index], stack[index + 1], stack[index], *stack[index + 2 :]]


def _orders(stacks: list[list[Tile]], lakes: list[Tile], needed: int) -> list[tuple[str, ...]]:
    """The edges of the tiles to come, in each order that the players could still bring about."""
    endings = list(permutations(lakes, needed)) if lakes else [()]
    orders = (tuple(tile.edges for tile in (*stack, *ending)) for stack in stacks for ending in endings)
    return list(dict.fromkeys(orders))
