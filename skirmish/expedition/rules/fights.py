"""A fight on the march, and what it leads to."""

from dataclasses import replace

from skirmish.expedition.rules import neighbours, old_foes, regard
from skirmish.expedition.rules.aftermath import Aftermath
from skirmish.expedition.rules.captives import Captives
from skirmish.expedition.rules.encounters import FightKind, Foes
from skirmish.expedition.rules.experience import EXPLORER
from skirmish.expedition.rules.fight_results import FightResult, apply_losses, fight_it_out, lose_explorer
from skirmish.expedition.rules.month import Halt
from skirmish.expedition.rules.prisoners import ExplorerTaken
from skirmish.expedition.state import ON_THE_ROAD, People
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire


class FightStep(CampaignStep, tag="fight", topic="fight"):
    kind: FightKind
    foes: Foes
    at_home: bool = False  # whether they are the people of this hex
    warned: bool = False  # of an ambush, by the guide

    def run(self, umpire: Umpire) -> None:
        player, foes = umpire.player, self.foes
        prison = player.at if self.at_home else ON_THE_ROAD
        result = fight_it_out(umpire, self.kind, foes, prison, warned=self.warned)
        if self.at_home and (people := umpire.here.people):
            _remember(umpire, people, foes, result)
        if self.kind == "animal" or result.fates[EXPLORER] == "dead":
            lose_explorer(result)
            return
        won = result.winner == "expedition" and not result.ran
        left = replace(foes, warriors=max(1, foes.warriors - result.foes))
        beaten = result.winner == "opposition"
        memory = "whom you beat" if won else "who beat you" if beaten else "whom you fought"
        old_foes.remember(umpire, left, prison, memory)
        if result.ruler == "dead":
            old_foes.forget(umpire, foes)
        strays = tuple(id for id, fate in result.fates.items() if fate == "fled" and id in player.people)
        lost = {item: count for item, count in result.goods.items() if count}
        if result.fates[EXPLORER] == "captured":
            umpire.then(ExplorerTaken(prison, left, lost))
        else:
            if result.taken:
                umpire.then(Captives(foes, prison, result.taken, with_chief=result.ruler == "captured"))
            umpire.then(Aftermath(left, prison, won, lost, strays))
        if beaten:
            if self.at_home:
                umpire.then(FallBack(start=player.at))
            umpire.then(Halt())


def _remember(umpire: Umpire, people: People, foes: Foes, result: FightResult) -> None:
    me = umpire.state.turn
    people.enemies[:] = sorted({*people.enemies, me})
    neighbours.learn_of(umpire, people)
    regard.record_deed(umpire, -2, "")
    if result.winner == "expedition" and not result.ran:
        people.beaten_by.append(me)
    apply_losses(umpire, umpire.player.at, foes, result)


class FallBack(CampaignStep, tag="fall_back"):
    start: int

    def run(self, umpire: Umpire) -> None:
        player = umpire.player
        if player.at == self.start and len(player.trail) > 1 and player.trail[-2] in umpire.chart.hexes:
            player.trail.append(player.trail[-2])
            umpire.tell("The party goes back the way that it came.")
