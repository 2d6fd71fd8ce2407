"""Those of the party who have been taken: their ransom, or their rescue."""

import math
from collections.abc import Sequence
from dataclasses import field, replace

from skirmish.expedition import companions, company
from skirmish.expedition.company import Departure
from skirmish.expedition.goods import LEADER_OF, SOLDIERS, amount_of, listed, mouths, total
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules import experience, harm, leaving, neighbours, quick, regard
from skirmish.expedition.rules.captives import Captives
from skirmish.expedition.rules.captivity import Capture, chance_of_dying
from skirmish.expedition.rules.encounters import Foes, encounter
from skirmish.expedition.rules.fight_results import FightResult, apply_losses, fight_it_out, lose_explorer
from skirmish.expedition.rules.freeing import set_free
from skirmish.expedition.state import ON_THE_ROAD, Option, Person
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import CutShort, Umpire
from skirmish.expedition.world import World


def prison_in_reach(world: World) -> int | None:
    """The hex of a people, here or adjacent, that holds prisoners from the player's party."""
    held = {person.held_at for person in world.player.people.values() if person.status == "held"}
    near = (hex for hex in held if distance(hex, world.player.at) <= 1)
    return min((hex for hex in near if hex in neighbours.all_peoples(world)), default=None)


def ransom_of(world: World, person: Person) -> int:
    rules = world.tables.captivity
    more = rules.for_a_character if person.is_character else rules.for_a_soldier * (person.role in SOLDIERS)
    return rules.ransom + more


def affordable(world: World, held: Sequence[Person]) -> list[Person]:
    """Those whom the party's gifts would ransom: companions first, then soldiers."""
    gifts, bought = world.player.count("gifts"), []
    for person in sorted(held, key=lambda p: (not p.gift, p.role == "bearer", -p.experience)):
        if (price := ransom_of(world, person)) <= gifts:
            gifts -= price
            bought.append(person)
    return bought


def _guards(world: World, foes: Foes) -> Foes:
    """Their chief is not among them."""
    warriors = math.ceil(foes.warriors * world.tables.captivity.guards / 100)
    return replace(foes, warriors=warriors, leader="")


class Rescue(CampaignStep, tag="rescue", topic="fight"):
    prison: int
    guards: Foes
    loot: dict[str, int] = field(default_factory=dict)  # the party's stores, which a win takes back
    of_the_explorer: bool = False

    def option(self, world: World) -> tuple[Option, dict[str, object] | None]:
        """The answer that leads to this rescue, and its encounter."""
        label = "Attempt a rescue"
        if not total(world.player.have, *SOLDIERS):
            return Option("rescue", label, "", "No soldier is fit to go."), None
        held = company.held_at(world.player, self.prison)
        sent = encounter(world, "rescue", self.guards, held, explorer_held=self.of_the_explorer)
        loot = f" A win takes back {listed(self.loot)} too." if self.loot else ""
        note = f"Against {amount_of(self.guards.warriors, 'guard')}. {quick.outlook(world, sent)}{loot}"
        return Option("rescue", label, note.strip()), sent

    def run(self, umpire: Umpire) -> None:
        held = company.held_at(umpire.player, self.prison)
        result = fight_it_out(umpire, "rescue", self.guards, self.prison, explorer_held=self.of_the_explorer)
        self._bring_out(umpire, held, result)
        if result.winner == "expedition" and self.loot:
            umpire.tell(f"Taken back: {listed(self.loot)}.", "good", self.loot)
        if self.prison != ON_THE_ROAD:
            regard.record_deed(umpire, -1, "you fell on their town", self.prison)
            apply_losses(umpire, self.prison, self.guards, result, umpire.tables.captivity.guards)
        _leave(umpire, self.prison)
        lose_explorer(result)
        if self.of_the_explorer:
            umpire.tell(f"{umpire.player.explorer.name} is free.", "good")
        if result.taken:
            umpire.then(Captives(self.guards, self.prison, result.taken, with_chief=False))

    def _bring_out(self, umpire: Umpire, held: Sequence[Person], result: FightResult) -> None:
        month = umpire.player.month
        if dead := [person for person in held if result.fates[person.id] == "dead"]:
            for person in dead:
                company.update(umpire, person.id, "Killed in the rescue.", status="dead", since=month)
            umpire.tell(f"Killed among the prisoners: {company.named(dead)}.", "bad", who=dead)
        # [V] Leaders never desert.
        if fled := [p for p in held if result.fates[p.id] == "fled" and p.role not in LEADER_OF.values()]:
            for person in fled:
                company.update(umpire, person.id, "Fled in the rescue.", status="gone", since=month)
            umpire.tell(f"Fled, and not seen again: {company.named(fled)}.", "bad", who=fled)
        freed = [p for p in held if result.fates[p.id] not in ("dead", "captured") and p not in fled]
        set_free(umpire, freed, "Rescued")
        experience.credit(umpire, freed, "freed")
        if freed:
            companions.move_trust(umpire, companions.present(umpire), umpire.tables.companions.for_a_rescue)
        wounded = (person.id for person in freed if result.fates[person.id] == "wounded")
        hurt = [company.update(umpire, id, "Wounded in the rescue.", hurt=True) for id in wounded]
        harm.lay_up(umpire, hurt, "Wounded")


class Prisoners(CampaignStep, tag="prisoners", topic="fight"):
    prison: int
    foes: Foes
    loot: dict[str, int] = field(default_factory=dict)

    def run(self, umpire: Umpire) -> None:
        held = company.held_at(umpire.player, self.prison)
        if not held:
            return
        bought = affordable(umpire, held)
        price, asked = (
            amount_of(sum(ransom_of(umpire, p) for p in some), "gifts") for some in (bought, held)
        )
        them = "him" if len(held) == 1 else "them"
        ransom = Option("ransom", f"Ransom {them}", f"Costs {asked}.", "" if bought else f"They ask {asked}.")
        if 0 < len(bought) < len(held):
            ransom = Option(
                "ransom", f"Ransom {len(bought)} of them", f"Costs {price}: {company.named(bought)}."
            )
        rescue = Rescue(self.prison, _guards(umpire, self.foes), self.loot)
        going, sent = rescue.option(umpire)
        title, later = f"Prisoners at {self.foes.name}", f"You can come back for {them}, or make peace."
        if self.prison == ON_THE_ROAD:
            title, later = "Prisoners of the raiders", f"They will sell {them} at the coast."
        # Nobody blames a leader who could do nothing for them.
        blamed = bool(bought or sent) and bool(companions.present(umpire))
        options = [
            ransom,
            going,
            Option("leave", f"Leave {them}", later + " Your companions will not forget it." * blamed),
        ]
        answer = umpire.ask("prisoners", title, f"They hold {company.named(held)}.", options, encounter=sent)
        if answer == "ransom":
            paid = sum(ransom_of(umpire, person) for person in bought)
            umpire.tell(f"Paid {price} in ransom.", "plain", {"gifts": -paid})
            set_free(umpire, bought, "Ransomed")
            companions.move_trust(umpire, bought, umpire.tables.companions.for_a_rescue)
            umpire.then(self)  # ask again for any remaining prisoners
        elif answer == "rescue":
            umpire.then(rescue)
        else:
            _leave(umpire, self.prison)
            if blamed:
                leaving.resent(umpire, held, "left in the enemy's hands")


class ExplorerTaken(CampaignStep, tag="explorer_taken", topic="fight"):
    prison: int
    foes: Foes
    loot: dict[str, int]

    def run(self, umpire: Umpire) -> None:
        """What is left of the party may try to get the explorer back, before it scatters."""
        player, name = umpire.player, umpire.player.explorer.name
        rescue = Rescue(self.prison, _guards(umpire, self.foes), self.loot, of_the_explorer=True)
        (going, sent), gifts = rescue.option(umpire), umpire.tables.captivity.for_the_explorer
        price, friend = amount_of(gifts, "gifts"), companions.helper(umpire, "guarding")
        options = [
            going,
            Option(
                "ransom",
                "Pay what they ask",
                f"Costs {price}.",
                f"They ask {price}." * (player.count("gifts") < gifts),
            ),
            *(
                [Option("swap", f"Let {friend.first_name} go in your place", "He offers it.")]
                if friend
                else []
            ),
        ]
        if mouths(player.have) == 1 or all(option.barred for option in options):
            raise CutShort(Capture())
        fate = f"The party scatters. {chance_of_dying(umpire):.0%} that you die a prisoner."
        first = company.in_command(player)
        text = f"{name} is a prisoner. {first.title} has gathered what is left of the party."
        options.append(Option("scatter", "Send them home", fate))
        answer = umpire.ask("captured", "Taken", text, options, encounter=sent, about=str(first.id))
        if answer == "scatter":
            raise CutShort(Capture())
        if answer == "rescue":
            company.update(umpire, first.id, f"Went back for {name}.")
            umpire.tell(f"{name} is a prisoner, and {first.title} leads the rescue.", who=[first])
            umpire.then(rescue)
            return
        if friend and answer == "swap":
            friend = company.update(umpire, friend.id, held_at=self.prison)
            gone = Departure("held", f"Gave himself up in place of {name}.")
            harm.part_with(umpire, [friend], f"A prisoner in place of {name}", gone)
        else:
            umpire.tell(
                f"{first.title} buys {name} back, for {price}.", "plain", {"gifts": -gifts}, who=[first]
            )
        umpire.then(Prisoners(self.prison, self.foes, self.loot))


def _leave(umpire: Umpire, prison: int) -> None:
    if held := company.held_at(umpire.player, prison):
        where = "Carried off to the coast" if prison == ON_THE_ROAD else "Still prisoners"
        for person in held if prison == ON_THE_ROAD else ():
            company.update(umpire, person.id, f"{where}.", status="gone", since=umpire.player.month)
        umpire.tell(f"{where}: {company.named(held)}.", "bad", who=held, topic="parting")
