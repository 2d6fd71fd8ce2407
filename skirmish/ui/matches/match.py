"""A battle with its players, saved after every action."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from skirmish.ai.levels import HUMAN, WITH_TEMPERAMENT
from skirmish.ai.players import Player
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.battle import Battle
from skirmish.battle.engine.decisions import Illegal
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.engine.terms import Terms
from skirmish.battle.engine.units import Roster
from skirmish.battle.engine.views import ONLOOKER
from skirmish.battle.records.accounts import Account, account_of, owners_in
from skirmish.battle.records.saves import Recorder, resume
from skirmish.dice.streams import Stream, derive, fresh_seed
from skirmish.files.errors import BadInput, within
from skirmish.files.reading import LARGEST_RECORD, read_json
from skirmish.files.sharing import autosave, discard, hash_if_readable
from skirmish.files.writing import make_folder, write_file
from skirmish.play.standing_orders import Standing
from skirmish.reports.epilogue import Epilogue, epilogue_of
from skirmish.ui.bugs import rescued_work
from skirmish.ui.kit.waiting import in_background
from skirmish.ui.matches.slots import REPLAYS, UNFINISHED, new_slot


def _player(level: str, battle: Battle, side: int) -> Player | None:
    return None if level == HUMAN else Player.seated(level, battle.seed, side)


def slot_for(terms: Terms) -> Path:
    return new_slot(f"{terms.name}, {' v '.join(side.name for side in terms.sides)}")


class Match:
    is_remote = False

    def __init__(self, battle: Battle, players: list[Player | None], slot: Path) -> None:
        """A side with no player is played by a person."""
        self.battle, self.players, self.slot = battle, players, slot
        # The sides of the people at this screen, even while the computer plays for them.
        self.owners = [side for side in (0, 1) if self.is_human(side)] or [0]
        self.seen: str | None = None  # the slot's checksum when we last read or wrote it
        self.trouble = ""  # why the last autosave failed
        self.standing: dict[int, dict[str, Standing]] = {0: {}, 1: {}}
        self.habits: list[dict[str, Any]] = [] if any(players) else [{}, {}]  # see ui/battle/input/habits.py
        self._epilogue: Epilogue | None = None
        self._consistent = True  # no action is half carried out
        self._has_replied = False  # the computer acted last
        self._recorder = Recorder(battle)
        self._seats = [LocalSeat(battle, side, self._changing) for side in (0, 1)]
        self.onlooker = LocalSeat(battle, ONLOOKER)
        self.carried_out: dict[str, int] = {}  # how far the people at a real table have got
        self._thinking: Future[tuple[Action, Player]] | None = None

    @classmethod
    def seating(cls, battle: Battle, seats: tuple[str, str], slot: Path) -> "Match":
        return cls(battle, [_player(level, battle, side) for side, level in enumerate(seats)], slot)

    @classmethod
    def load(cls, slot: Path) -> "Match":
        seen, document = hash_if_readable(slot), read_json(slot, LARGEST_RECORD)
        with within(slot):
            battle, notes = resume(document)
        players = notes.get("players", (None, None))
        match = cls(battle, [p and Player(p["level"], Stream(**p["stream"])) for p in players], slot)
        match.seen, match.owners = seen, owners_in(notes)
        match.standing |= enumerate(notes.get("standing", ()))
        match.habits = notes.get("habits", match.habits)
        match.carried_out = notes.get("carried_out", {})
        return match

    def rematch(self) -> "Match":
        """The same table, forces and players, with new dice."""
        battle = Battle.begin(self.battle.terms, self.battle.opening, fresh_seed())
        first, second = (player.level if player else HUMAN for player in self.players)
        match = Match.seating(battle, (first, second), slot_for(battle.terms))
        match.owners, match.habits = self.owners, self.habits
        return match

    @property
    def sides(self) -> list[int]:
        return [*self.owners, *(side for side in (0, 1) if side not in self.owners)]

    def account(self) -> Account:
        return account_of(self.battle, self.owners)

    def is_human(self, side: int) -> bool:
        return self.players[side] is None

    def shows_temperament(self, side: int) -> bool:
        player = self.players[side]
        return player is not None and player.level in WITH_TEMPERAMENT

    def seat(self, side: int) -> LocalSeat:
        return self._seats[side]

    @property
    def has_secrets(self) -> bool:
        state = self.battle.state
        blinds = any(unit.blind and unit.on_table for unit in state.units.values())
        return len(self.owners) == 2 and not state.result and (blinds or bool(state.deploying))

    def chance_for_suggestions(self) -> Stream:
        return Stream(derive(self.battle.seed, "suggestion"), len(self.battle.log or ()))

    def disclosure(self) -> tuple[int, list[Roster]] | None:
        battle = self.battle
        return (battle.seed, [unit.roster for unit in battle.opening]) if battle.result else None

    def epilogue(self) -> Epilogue:
        self._epilogue = self._epilogue or epilogue_of(self.battle)
        return self._epilogue

    def let_computer_play(self) -> None:
        """Starts the computer thinking in the background, or plays its choice once that is ready."""
        assert self.battle.decision is not None
        side = self.battle.decision.side
        if self._thinking is None:
            seated, view = self.players[side], self.seat(side).view()
            assert seated is not None
            thinker = Player(seated.level, Stream(**asdict(seated.stream)))
            self._thinking = in_background(lambda: (thinker.choose(view), thinker))
        with suppress(TimeoutError):
            action, self.players[side] = self._thinking.result(timeout=0.004)
            with self.battle.replying() if self.battle.terms.real_table else nullcontext():
                self.seat(side).submit(action)
            self._has_replied = True

    def note_a_card_done(self) -> None:
        if self._has_replied:  # the computer's figures have now been moved, so there is no going back
            self.battle.forget_undo()
        self.save()

    def umpire(self, action: Action) -> None:
        if self.battle.decision is None:
            raise Illegal("The battle is over.")
        self.seat(self.battle.decision.side).submit(action)

    def set_player(self, side: int, level: str) -> None:
        with self._changing():
            self.players[side] = _player(level, self.battle, side)
            self.owners.sort(key=lambda owner: owner != side)  # keep showing the side last handed over

    def save(self) -> None:
        try:
            self.slot, self.seen = autosave(self.slot, self._text(), self.seen)
            self.trouble = ""
        except BadInput as error:
            self.trouble = str(error)

    def save_to(self, path: Path) -> None:
        make_folder(path.parent)
        write_file(path, self._text())

    def _text(self) -> str:
        players, standing = [p and asdict(p) for p in self.players], list(self.standing.values())
        notes = {"players": players, "owners": self.owners, "standing": standing, "habits": self.habits}
        return self._recorder.text(notes | ({"carried_out": self.carried_out} if self.carried_out else {}))

    def rescue(self) -> str:
        """After a bug, says where the battle is kept. It saves only if no action was left half done."""
        if self.trouble and self._consistent:
            return rescued_work.keep_game("The battle", self.slot, UNFINISHED, self.save_to, Match.load)
        if self.slot.is_file():
            return rescued_work.kept("The battle, as it was last saved,", self.slot)
        return "It was not possible to keep the battle." if self.battle.result is None else ""

    def keep_as_replay(self, slot: Path | None = None) -> None:
        """A finished battle becomes a replay."""
        with suppress(BadInput):  # on failure the autosave stays where it is
            autosave(slot or new_slot(self.battle.terms.name, REPLAYS), self._text(), None)
            discard(self.slot, self.seen)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._consistent = self._has_replied = False
        yield
        self._consistent, self._thinking = True, None
        self.save()
