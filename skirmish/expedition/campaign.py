"""A campaign, and the orders that a player can give. One that is refused says why and changes nothing."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from skirmish import api
from skirmish.dice.streams import Stream, check_seed, derive
from skirmish.expedition.geography import geography
from skirmish.expedition.goods import amount_of
from skirmish.expedition.hexes import around
from skirmish.expedition.rules import (
    baggage,
    careers,
    leaving,
    marching,
    neighbours,
    patrons,
    prisoners,
    rivers,
    trade,
    travel,
)
from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.rules.finds import NAMEABLE
from skirmish.expedition.rules.month import Halt
from skirmish.expedition.schema.tables import Tables
from skirmish.expedition.state import (
    MEANS,
    PACES,
    CampaignState,
    Career,
    Chart,
    Explorer,
    Find,
    Hex,
    Means,
    Offers,
    Pace,
    Pause,
    Player,
    Question,
    StandingOrders,
)
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import CutShort, QuestionAsked, Umpire
from skirmish.expedition.world import World
from skirmish.files.errors import BadInput, choose, fold, look_up

MOST_PLAYERS = 6
LONGEST_NAME = 40


class Campaign(World):
    offers: Offers = "ask"

    @classmethod
    def begin(
        cls,
        explorers: Sequence[Explorer],
        seed: int,
        length: int,
        tables: Tables,
        rules: Mapping[str, Any],
        rivals: int = 0,
    ) -> "Campaign":
        """Starts a game. `rules` are as in a rules file. The computer plays the last `rivals` explorers."""
        if not 1 <= len(explorers) <= MOST_PLAYERS:
            raise BadInput(f"an expedition game is for 1 to {MOST_PLAYERS} players.")
        land = geography(tables.map)
        known = {hex: Hex(terrain, entered=True) for hex, terrain in land.known.items()}
        chart, dice = Chart(known, dict(land.flows), {}), Stream(derive(check_seed(seed), "expedition"))
        players = [Player([Career(explorer)]) for explorer in explorers]
        for player in players[len(players) - rivals :]:
            player.style = "careful"
        game = cls(CampaignState(seed, length, dice, chart, players), tables, api.rules_in_full(rules))
        chart.rooms = rivers.first_rooms(game)
        for game.state.turn in reversed(range(len(players))):
            game._do(careers.BeginCareer())
        return game

    @property
    def question(self) -> Question | None:
        return self.state.pause.question if self.state.pause else None

    @property
    def is_over(self) -> bool:
        return all(player.where == "done" for player in self.state.players)

    def lecture_barred(self) -> str:
        enough = self.tables.europe.lectures_below
        rich = self.player.count("money") >= enough
        return f"Nobody gives to an explorer who has {amount_of(enough, 'money')}." if rich else ""

    def lecture(self) -> None:
        self._only_in("europe", self.lecture_barred())
        self._do(careers.Lecture())

    def sailing_barred(self) -> str:
        fare = self.tables.europe.passage
        short = self.player.count("money") < fare
        return f"The passage costs {amount_of(fare, 'money')}. Raise more first." if short else ""

    def sail(self, port: str) -> None:
        self._only_in("europe", self.sailing_barred())
        ports = {fold(each.name): hex for hex, each in self.geography.ports.items()}
        self._do(careers.Sail(look_up("port", port, ports)))

    def undertake(self, commission: int) -> None:
        offered = commission in patrons.on_offer(self)
        self._only_in("europe", "" if offered else "Nobody offers that commission.")
        self._do(patrons.Undertake(commission))

    def nameable(self) -> list[Find]:
        """The player's own finds that are not yet in print, the newest first."""
        return [find for find in reversed(self.unpublished()) if find.kind in NAMEABLE]

    def name(self, id: str, name: str) -> None:
        """Names a find. This rolls no dice, so it is allowed while a question is pending."""
        if all(find.id != id for find in self.nameable()):
            raise BadInput("Only a find in your own notes can be named.")
        if not 0 < len(name := " ".join(name.split())) <= LONGEST_NAME:
            raise BadInput(f"A name has from 1 to {LONGEST_NAME} letters.")
        self.chart.names[id] = name

    def treat_for_prisoners(self) -> None:
        self._only_in("africa")
        if (hex := prisoners.prison_in_reach(self)) is None:
            raise BadInput("Nobody here or in the next hex holds any of your people.")
        people = neighbours.all_peoples(self)[hex]
        foes = Foes(people.name, max(1, people.warriors), way=people.way)
        self._this_month("rest", "foot", prisoners.Prisoners(hex, foes), Halt())

    def retire(self) -> None:
        self._only_in("europe", "" if self.player.career.expeditions else "Make one expedition first.")
        self._do(careers.Retire(cards=0, why="chooses to retire", handed_on=self.tables.europe.handed_on))

    def trade(self, changes: Mapping[str, int]) -> None:
        """Trades. `changes` gives the amount of each item to gain, or to give up if negative."""
        self._only_in("africa")
        trade.judge(self, changes)
        if any(changes.values()):
            self._do(trade.Trade({item: by for item, by in changes.items() if by}))

    def leave(self, id: int) -> None:
        """Leaves one of the party here."""
        self._only_in("africa")
        if id not in self.player.people or not self.player.people[id].item:
            raise BadInput("That person is not with the party.")
        self._do(leaving.Leave(id))

    def give_orders(self, orders: StandingOrders) -> None:
        """The camp and the order of march are settled for a month once it has begun."""
        self._only_in("africa")
        if self.player.march and replace(orders, drop=self.player.orders.drop) != self.player.orders:
            raise BadInput("The camp and the order of march are settled for this month.")
        self.player.orders = orders

    def preview(self, to: int, pace: Pace, means: Means) -> travel.HexMove:
        """What a move would cost. A month already under way keeps its own pace and means."""
        self._only_in("africa")
        choose("pace", pace, PACES)
        choose("means of travel", means, MEANS)
        return travel.judge(self, to, travel.march_for(self, pace, means))

    def go(self, to: int, pace: Pace, means: Means) -> None:
        self.preview(to, pace, means)
        self._this_month(pace, means, baggage.CheckTheLoad(), marching.Advance(to), marching.GoOn())

    def camp(self) -> None:
        """Ends the month's move, or rests for a whole month."""
        self._only_in("africa")
        self._this_month("rest", "foot", Halt())

    def building_barred(self) -> str:
        near = [self.chart.hexes.get(hex) for hex in (self.player.at, *around(self.player.at))]
        if not self.has_river(self.player.at) and not any(land and land.terrain == "lake" for land in near):
            return "A canoe is built beside a river or a lake."
        return "That takes a whole month." if self.player.march else ""

    def build_canoe(self) -> None:
        self._only_in("africa")
        self._only_in("africa", self.building_barred())
        self._this_month("rest", "foot", marching.BuildCanoe(), Halt())

    def go_home(self) -> None:
        self._only_in("africa", "" if self.port else "Ships sail only from a port.")
        self._do(careers.GoHome())

    def answer(self, key: str) -> None:
        if self.question is None:
            raise BadInput("Nothing is being asked.")
        option = look_up("answer", key, {fold(option.key): option for option in self.question.options})
        if option.barred:
            raise BadInput(option.barred)
        if self.question.kind == "fight" and not self.has_quick_table:
            self.report(self.automatic_outcome())
        else:
            self._resume(option.key)

    def report(self, outcome: Mapping[str, Any], replay: str = "") -> None:
        """Applies a battle's outcome and records its replay's name. Refuses another fight's outcome."""
        if self.question is None or self.question.kind != "fight" or self.question.encounter is None:
            raise BadInput("No fight is waiting for an outcome.")
        self._resume(deepcopy(dict(api.check_outcome(self.question.encounter, outcome))) | {"replay": replay})

    def automatic_outcome(self, replay: Path | None = None) -> Mapping[str, Any]:
        """Resolves the pending fight. It changes no state, so it can run in the background."""
        assert self.question is not None and self.question.encounter is not None
        return api.resolve(self.question.encounter, seed=self.question.seed, rules=self.rules, replay=replay)

    def trial_winner(self, question: Question, number: int) -> str:
        """The winner of a trial battle of the question's encounter, on another table with other dice."""
        assert question.encounter is not None
        seed = derive(self.state.seed, "trial", question.encounter["id"], number) % 1_000_000
        return api.resolve(question.encounter, seed=seed, rules=self.rules)["winner"]

    def _only_in(self, where: str, barred: str = "") -> None:
        if self.is_over:
            raise BadInput("The game is over.")
        if self.question:
            raise BadInput(f"First answer this: {self.question.title}.")
        if self.player.where != where:
            raise BadInput(f"That can be done only in {where.title()}.")
        if barred:
            raise BadInput(barred)

    def _this_month(self, pace: Pace, means: Means, *steps: CampaignStep) -> None:
        """Runs the steps, first beginning a month if none is under way."""
        opening = [] if self.player.march else [marching.BeginMonth(pace, means)]
        self._do(*opening, *steps)

    def _do(self, *steps: CampaignStep) -> None:
        self.state.agenda += steps
        self._run({})

    def _resume(self, answer: Any) -> None:
        state, pause = self.state, self.state.pause
        assert pause is not None
        state.players[state.turn], state.dice.draws, state.pause = pause.before, pause.draws, None
        del state.journal[pause.entries :]
        self._run(pause.answers | {pause.question.number: answer})

    def _run(self, answers: dict[int, Any]) -> None:
        state = self.state
        while state.agenda:
            step = state.agenda[0]
            umpire = Umpire(self, answers, self.offers, step.topic)
            before, draws, entries = self.player.copy(), state.dice.draws, len(state.journal)
            try:
                step.run(umpire)
            except QuestionAsked as asked:
                state.pause = Pause(asked.question, answers, before, draws, entries)
                return
            except CutShort as cut:
                state.agenda = cut.steps
            else:
                state.agenda = umpire.next + state.agenda[1:]
            answers = {}
