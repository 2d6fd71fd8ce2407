"""What is to be done with the enemy's people who were taken in a fight."""

import math

from skirmish.expedition import company
from skirmish.expedition.goods import amount_of, in_a_row, listed
from skirmish.expedition.rules import neighbours, old_foes, regard
from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.rules.freeing import set_free
from skirmish.expedition.state import Option
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire


class Captives(CampaignStep, tag="captives", topic="fight"):
    foes: Foes
    prison: int  # their town, where any of the party's people are held
    count: int
    with_chief: bool

    def run(self, umpire: Umpire) -> None:
        rules, chief = umpire.tables.captives, self.foes.leader * self.with_chief
        men = self.count - self.with_chief
        worth = men + rules.chief_is_worth * self.with_chief
        ours = sorted(company.held_at(umpire.player, self.prison), key=lambda p: (not p.gift, -p.experience))
        ours, price = ours[:worth], {"rations": worth * rules.rations, "gifts": worth * rules.gifts}
        joining = math.ceil(men * rules.join / 100)
        whom = in_a_row([chief] * self.with_chief + [amount_of(men, "warrior")] * bool(men))
        leader = self.foes.leader if old_foes.known_foe(umpire, self.foes) else ""
        owes, hates = (f" {leader} will {words}." * bool(leader) for words in ("owe you", "not forgive it"))
        options = [
            *[Option("exchange", "Exchange them", f"For {company.named(ours)}.")] * bool(ours),
            Option("release", "Send them home", f"It is well spoken of.{owes}"),
            Option("sell", "Make their people pay", f"Brings {listed(price)}, and a worse name.{hates}"),
            *[Option("hire", "Offer them places", f"Gains {amount_of(joining, 'bearer')}. The rest go home.")]
            * bool(joining),
        ]
        answer = umpire.ask("captives", "In your hands", f"You have taken {whom}.", options)
        going = self.count - joining * (answer == "hire")
        if town := neighbours.all_peoples(umpire).get(self.prison):
            town.warriors += going
        place = self.prison or None
        if answer == "exchange":
            umpire.tell(f"Given back in exchange: {whom}.")
            set_free(umpire, ours, "Exchanged")
        elif answer == "release":
            umpire.tell(f"Fed, and sent home for nothing: {whom}.", "good")
            regard.record_deed(umpire, 2, "you sent their people home", place)
            old_foes.spare(umpire, self.foes, "whom you set free" if chief else "whose men you set free")
        elif answer == "sell":
            umpire.tell(f"Their people pay {listed(price)} for {whom}.", "plain", price)
            regard.record_deed(umpire, -1, "you held their people to ransom", place)
            old_foes.revise(umpire, self.foes, memory="whom you made pay", settled=False)
        else:
            umpire.tell(
                f"Of the prisoners, {joining} will carry for wages, and the rest go home.",
                "plain",
                {"bearer": joining},
            )
