"""The last chance to avoid a fight with people: talk, tribute or a way round."""

import math
from dataclasses import replace

from skirmish.expedition.goods import amount_of
from skirmish.expedition.rules import harm, quick, regard
from skirmish.expedition.rules.encounters import FightKind, Foes, encounter, strength_of
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.rules.month import LoseAMonth
from skirmish.expedition.state import Option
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
    helps += strength_of(world, player.have) >= foes.warriors
    helps -= not (at_home and people) or world.state.turn in people.enemies
    return min(6, max(2, world.tables.parley.talk_on - helps))


class Parley(CampaignStep, tag="parley", topic="fight"):
    kind: FightKind
    foes: Foes
    at_home: bool = False

    def run(self, umpire: Umpire) -> None:
        player, rules, foes = umpire.player, umpire.tables.parley, self.foes
        fight, guided = FightStep(self.kind, foes, self.at_home), bool(player.count("guide"))
        what, needs = "The guide, to see the ambush", rules.guide_sees_on
        if "ambush" in self.kind and not (guided and umpire.check(what, needs, "he does.", "he does not.")):
            umpire.then(fight)
            return
        talk, gifts = _talk_needs(umpire, foes, self.at_home), tribute_for(umpire, foes)
        way, sent = max(2, rules.way_round_on - guided), encounter(umpire, self.kind, foes)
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
        who = f"{foes.warriors} {'warriors of ' + foes.name if self.at_home else 'raiders'}"
        doing = {"charge": "are gathering to charge", "camp-attack": "are closing on the camp"}
        text = f"{who} {doing.get(self.kind, 'lie in wait ahead, and the guide has seen them')}."
        answer = umpire.ask("parley", "Before the first shot", text, options, encounter=sent)
        if answer == "tribute":
            umpire.tell(f"Paid {price} in tribute, and was let be.", "plain", {"gifts": -gifts})
            regard.record_deed(umpire, 0, _PAID)
        elif answer == "fight":
            umpire.then(fight)
        elif answer == "talk":
            self._talk(umpire, talk)
        elif umpire.check("A way round", way, "it is found.", "they find the party first.", serious=True):
            umpire.tell("The party slips away, and goes a long way round.")
            umpire.then(LoseAMonth())
        else:
            umpire.then(replace(fight, kind="river-ambush" if umpire.march.means == "canoe" else "ambush"))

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
