"""The last chance to avoid a fight with people: talk, tribute or a way round."""

import math
from dataclasses import replace

from skirmish.expedition import companions
from skirmish.expedition.goods import amount_of
from skirmish.expedition.rules import ground, harm, old_foes, quick, regard
from skirmish.expedition.rules.encounters import FightKind, Foes, described, encounter, strength_of
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.rules.month import LoseAMonth
from skirmish.expedition.rules.neighbours import WAYS
from skirmish.expedition.state import ON_THE_ROAD, Option, date
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire, chance_of
from skirmish.expedition.world import World

_PAID = "you paid them tribute"


def tribute_for(world: World, foes: Foes) -> int:
    """The gifts demanded, which rise with each tribute that the player has paid before."""
    rules, paid = world.tables.parley, sum(word.deed == _PAID for word in world.player.words)
    return math.ceil(foes.warriors / rules.warriors_to_a_gift) + rules.dearer * paid


def _talk_needs(world: World, foes: Foes, at_home: bool) -> int:
    player, people = world.player, world.here.people
    helps = bool(player.count("guide")) + (player.explorer.speciality in ("missionary", "ethnologist"))
    helps += bool(companions.helper(world, "talking"))
    helps += strength_of(world, player.have) >= foes.warriors
    helps -= not (at_home and people) or world.state.turn in people.enemies
    return min(6, max(2, world.tables.parley.talk_on - helps))


def _sees_the_ambush(umpire: Umpire) -> bool:
    """A guide must be scouting ahead. A watchful companion helps him, or has a small chance alone."""
    scouting = umpire.player.count("guide") and umpire.player.orders.march == "scouting"
    watchful = bool(companions.helper(umpire, "watching"))
    needs = umpire.tables.parley.guide_sees_on - watchful if scouting else 6
    return bool(scouting or watchful) and umpire.check(
        "Seeing the ambush", needs, "it is seen.", "it is not."
    )


class Parley(CampaignStep, tag="parley", topic="fight"):
    kind: FightKind
    foes: Foes
    at_home: bool = False

    def run(self, umpire: Umpire) -> None:
        player, rules, foes = umpire.player, umpire.tables.parley, self.foes
        fight, guided = FightStep(self.kind, foes, self.at_home), bool(player.count("guide"))
        if "ambush" in self.kind:
            if not _sees_the_ambush(umpire):
                umpire.then(fight)
                return
            fight = replace(fight, warned=True)
        talk, gifts = _talk_needs(umpire, foes, self.at_home), tribute_for(umpire, foes)
        way, sent = (
            max(2, rules.way_round_on - guided),
            encounter(umpire, self.kind, foes, warned=fight.warned),
        )
        price, too_poor = amount_of(gifts, "gifts"), player.count("gifts") < gifts
        risk = f"Else you fight, and may be wounded first ({chance_of(8 - rules.unhurt_on)})."
        paying = f"Costs {price}, and is sure. The next will ask more."
        going_round = f"Costs a month. {chance_of(way)}, or you are caught on the march."
        options = [
            Option("fight", "Stand and fight", quick.outlook(umpire, sent)),
            Option("talk", "Go forward and talk", f"{chance_of(talk)} that they let you be. {risk}"),
            Option("tribute", "Pay tribute", paying, f"They ask {price}." if too_poor else ""),
            Option("round", "Find a way round", going_round),
        ]
        doing = {"charge": "are gathering to charge", "camp-attack": "are closing on the camp"}
        text = f"{described(umpire, foes)} {doing.get(self.kind, 'lie in wait ahead, but have been seen')}."
        if foes.way:
            text += f" They fight {WAYS[foes.way]}."
        if foe := old_foes.known_foe(umpire, foes):
            text += f" It is the same {foe.name} {foe.memory} in {date(foe.month)}."
        text = f"{text}\n{ground.described(sent)}".strip()
        answer = umpire.ask("parley", "Before the first shot", text, options, encounter=sent)
        if answer == "tribute":
            paid = f"Paid {price} in tribute to {described(umpire, foes)}, who had come to fight."
            umpire.tell(paid, "plain", {"gifts": -gifts})
            regard.record_deed(umpire, 0, _PAID)
            if not self.at_home:
                old_foes.remember(umpire, foes, ON_THE_ROAD, "whom you paid")
        elif answer == "fight":
            umpire.then(fight)
        elif answer == "talk":
            self._talk(umpire, talk)
        elif umpire.check("A way round", way, "it is found.", "they find the party first.", serious=True):
            umpire.tell("The party slips away, and goes a long way round.")
            umpire.then(LoseAMonth())
        else:
            umpire.then(
                replace(
                    fight, kind="river-ambush" if umpire.march.means == "canoe" else "ambush", warned=False
                )
            )

    def _talk(self, umpire: Umpire, needs: int) -> None:
        name, other = umpire.player.explorer.name, self.foes.leader or "their leader"
        if umpire.check("The parley", needs, "they listen.", "they will not listen.", serious=True):
            umpire.tell(f"{name} walks out alone to {other}, and the weapons are lowered.", "good")
            regard.record_deed(umpire, 1, "you came to them unarmed")
        else:
            umpire.tell(f"{name} is still talking when they come on.", "bad")
            unhurt_on = umpire.tables.parley.unhurt_on
            if not umpire.check("Getting back", unhurt_on, "unhurt.", "wounded.", serious=True):
                harm.wound_explorer(umpire)
            umpire.then(FightStep(self.kind, self.foes, self.at_home))
