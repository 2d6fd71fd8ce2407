"""Those of the party who have been taken: their ransom, or their rescue."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from skirmish.expedition import company
from skirmish.expedition.goods import LEADER_OF, SOLDIERS, amount_of, heads, total
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules import harm, neighbours, quick, regard
from skirmish.expedition.rules.encounters import Foes, encounter
from skirmish.expedition.rules.fight_results import apply_losses, fight_it_out, lose_explorer
from skirmish.expedition.state import ON_THE_ROAD, Option, Person
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire
from skirmish.expedition.world import World


def prison_in_reach(world: World) -> int | None:
    """The hex of a people, here or adjacent, that holds prisoners from the player's party."""
    held = {person.held_at for person in world.player.people.values() if person.status == "held"}
    near = (hex for hex in held if distance(hex, world.player.at) <= 1)
    return min((hex for hex in near if hex in neighbours.all_peoples(world)), default=None)


def set_free(umpire: Umpire, people: Sequence[Person], how: str) -> None:
    """A chief or sergeant whose place has been filled comes back as one of the men."""
    filled = {leader: kind for kind, leader in LEADER_OF.items() if heads(umpire.player.have, leader)}
    back = []
    for person in people:
        back.append(company.update(umpire, person.id, f"{how}.", role=filled.get(person.role, person.role)))
        filled |= {leader: kind for kind, leader in LEADER_OF.items() if leader == person.role}
    if back:
        umpire.tell(f"{how}: {company.named(back)}.", "good", Counter(p.role for p in back), who=back)


class Prisoners(CampaignStep, tag="prisoners", topic="fight"):
    prison: int
    foes: Foes

    def run(self, umpire: Umpire) -> None:
        player, rules = umpire.player, umpire.tables.captivity
        held = sorted(company.held_at(player, self.prison), key=lambda p: (p.role == "bearer", -p.experience))
        if not held:
            return
        bought = held[: player.count("gifts") // rules.ransom]
        price, each = len(bought) * rules.ransom, amount_of(rules.ransom, "gifts")
        ransom = Option("ransom", "Ransom them", f"Costs {each} each.", f"They ask {each} for each.")
        if bought:
            label = "Ransom them" if bought == held else f"Ransom {len(bought)} of them"
            ransom = Option("ransom", label, f"Costs {amount_of(price, 'gifts')}.")
        guards = replace(self.foes, warriors=math.ceil(self.foes.warriors * rules.guards / 100))
        rescue, can_go = encounter(umpire, "rescue", guards, held), total(player.have, *SOLDIERS)
        odds = f"Against {amount_of(guards.warriors, 'guard')}. {quick.outlook(umpire, rescue)}".strip()
        title, later = f"Prisoners at {self.foes.name}", "You can come back for them, or make peace."
        if self.prison == ON_THE_ROAD:
            title, later = "Prisoners of the raiders", "They will be sold at the coast."
        options = [
            ransom,
            Option("rescue", "Go and get them", odds, "" if can_go else "No soldier is fit to go."),
            Option("leave", "Leave them", later),
        ]
        text = f"They hold {company.named(held)}."
        answer = umpire.ask("prisoners", title, text, options, encounter=rescue if can_go else None)
        if answer == "ransom":
            umpire.tell(f"Paid {amount_of(price, 'gifts')} in ransom.", "plain", {"gifts": -price})
            set_free(umpire, bought, "Ransomed")
            umpire.then(self)  # ask again for any remaining prisoners
        elif answer == "rescue":
            umpire.then(Rescue(self.prison, guards))
        else:
            _leave(umpire, self.prison)


class Rescue(CampaignStep, tag="rescue", topic="fight"):
    prison: int
    guards: Foes

    def run(self, umpire: Umpire) -> None:
        held, month = company.held_at(umpire.player, self.prison), umpire.player.month
        result = fight_it_out(umpire, "rescue", self.guards, self.prison, held)
        if dead := [person for person in held if result.fates[person.id] == "dead"]:
            for person in dead:
                company.update(umpire, person.id, "Killed in the rescue.", status="dead", since=month)
            umpire.tell(f"Killed among the prisoners: {company.named(dead)}.", "bad")
        # [V] Leaders never desert.
        if fled := [p for p in held if result.fates[p.id] == "fled" and p.role not in LEADER_OF.values()]:
            for person in fled:
                company.update(umpire, person.id, "Fled in the rescue.", status="gone", since=month)
            umpire.tell(f"Fled, and not seen again: {company.named(fled)}.", "bad")
        freed = [p for p in held if result.fates[p.id] not in ("dead", "captured") and p not in fled]
        set_free(umpire, freed, "Rescued")
        hurt = [p.id for p in freed if result.fates[p.id] == "wounded"]
        harm.lay_up(
            umpire,
            [company.update(umpire, id, "Wounded in the rescue.", hurt=True) for id in hurt],
            "Wounded",
        )
        if self.prison != ON_THE_ROAD:
            regard.record_deed(umpire, -1, "you fell on their town", self.prison)
            apply_losses(umpire, self.prison, self.guards, result, umpire.tables.captivity.guards)
        _leave(umpire, self.prison)
        lose_explorer(result)


def _leave(umpire: Umpire, prison: int) -> None:
    if held := company.held_at(umpire.player, prison):
        where = "Carried off to the coast" if prison == ON_THE_ROAD else "Still prisoners"
        for person in held if prison == ON_THE_ROAD else ():
            company.update(umpire, person.id, f"{where}.", status="gone")
        umpire.tell(f"{where}: {company.named(held)}.", "bad")
