"""An old foe finds the party again, to be revenged on it or to repay it."""

from skirmish.expedition import company
from skirmish.expedition.goods import listed, mouths
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules import neighbours, old_foes
from skirmish.expedition.rules.encounters import FightKind, Foes
from skirmish.expedition.rules.ground import camp_site
from skirmish.expedition.rules.parley import Parley
from skirmish.expedition.state import OldFoe, date
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire
from skirmish.expedition.world import World


def is_abroad(world: World, foe: OldFoe) -> bool:
    """Whether he may yet come. One whose people have since made friends with the party bears no grudge."""
    town = neighbours.all_peoples(world).get(foe.town)
    appeased = town and not foe.grateful and (world.state.turn in town.friends or town.ruler != foe.name)
    return not (foe.settled or appeased) and world.player.month - foe.month <= world.tables.peoples.word_lasts


def misses_the_camp(umpire: Umpire) -> bool:
    needs = umpire.tables.camps.hidden_on
    hidden = camp_site(umpire) == "hidden" and umpire.check("The hidden camp", needs, "missed.", "found.")
    if hidden:
        umpire.tell("Armed men pass in the night, and never see the camp.", "good")
    return hidden


class OldFoeComes(CampaignStep, tag="old_foe", topic="fight"):
    def run(self, umpire: Umpire) -> None:
        player, rules, dice = umpire.player, umpire.tables.old_foes, company.side_stream(umpire, "old foe")
        near = [
            foe
            for foe in player.foes
            if distance(foe.hex, player.at) <= rules.within and player.month - foe.month >= rules.after
            if is_abroad(umpire, foe)
        ]
        if not near or umpire.port or umpire.hosts or umpire.march.struck or dice.roll(1)[0] > rules.comes_on:
            return
        foe = dice.choice(near)
        foes = Foes(foe.of, foe.warriors * (100 + rules.allies) // 100, way=foe.way, leader=foe.name)
        if not foe.grateful and misses_the_camp(umpire):
            return
        old_foes.revise(umpire, foes, settled=True)
        umpire.march.struck = True
        who = f"{foe.name}, {foe.memory} in {date(foe.month)},"
        if foe.grateful:
            self._repay(umpire, foe, who)
            return
        umpire.tell(f"{who} has not forgotten, and has found the party again.", "bad")
        ambush: FightKind = "river-ambush" if umpire.march.means == "canoe" else "ambush"
        umpire.then(
            Parley("camp-attack" if umpire.march.pace == "rest" else dice.choice((ambush, "charge")), foes)
        )

    def _repay(self, umpire: Umpire, foe: OldFoe, who: str) -> None:
        have = umpire.player.have
        brought = {"rations": min(mouths(have), 2 * foe.warriors), "guide": int(not have.get("guide"))}
        text = f"{who} comes into camp unarmed to pay a debt, and leaves {listed(brought)}."
        umpire.tell(text, "good", brought, headline=f"{foe.name} remembers", plate="welcome")
        neighbours.hear_of_the_country(umpire, f"{foe.name} tells", 1.0)
