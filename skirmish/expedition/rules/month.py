"""The close of a month in Africa: hunting, eating, recovery and desertion."""

import math
from itertools import product

from skirmish.expedition import companions, company
from skirmish.expedition.goods import ROLES, SICK, SOLDIERS, amount_of, mouths, sick, signed, total
from skirmish.expedition.rules import experience, harm, water
from skirmish.expedition.rules.careers import PassTurn
from skirmish.expedition.rules.fellowship import Reckon
from skirmish.expedition.rules.finds import BonusDiscovery
from skirmish.expedition.rules.ground import camp_site
from skirmish.expedition.state import Pace
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import CutShort, Faces, Reading, Umpire
from skirmish.expedition.world import World

_GIFTED_HUNTER, _FORAGED = 3, 4  # guns, and rations a month


class Halt(CampaignStep, tag="halt"):
    def run(self, umpire: Umpire) -> None:
        """Skips the month's remaining steps and goes straight to its close."""
        raise CutShort(
            water.WaitInTheDesert(), Eat(), Recover(), Desertion(), BonusDiscovery(), Reckon(), EndMonth()
        )


class LoseAMonth(CampaignStep, tag="lose_a_month"):
    def run(self, umpire: Umpire) -> None:
        """The party eats and drinks for an extra month, and then the current month resumes."""
        if not umpire.has_water(umpire.player.at):
            water.drink(umpire, water.rate(umpire, 1))
        umpire.player.month += 1
        umpire.tell("A month goes by.", "detail")
        umpire.then(Eat())


def hunters(world: World) -> int:
    player = world.player
    own = world.tables.hunting.hunter_counts if player.explorer.talents.get("hunter") else 1
    gifted = _GIFTED_HUNTER * bool(companions.helper(world, "hunting"))
    return total(player.have, *SOLDIERS) + gifted + (0 if player.sick else own)


def _hunt(umpire: Umpire) -> int:
    rules, guns = umpire.tables.hunting, hunters(umpire)
    shift = rules.country[umpire.here.terrain] + rules.pace[umpire.march.pace]
    shift += rules.river if umpire.has_river(umpire.player.at) else 0
    shift += rules.camp[camp_site(umpire)] + rules.march[umpire.player.orders.march] * (
        umpire.march.pace != "rest"
    )
    lacking = mouths(umpire.player.have) - umpire.player.count("rations")

    def read(faces: Faces) -> Reading[int]:
        bag = math.floor(guns * rules.bag[max(1, min(len(rules.bag), faces[0] + shift)) - 1] + 0.5)
        return Reading(bag, f"{amount_of(bag, 'rations')}.", bag < lacking and faces[0] <= 2)

    return umpire.roll(f"Hunting, at {signed(shift)}", 1, read) if guns else 0


def food_for_guests(world: World) -> int:
    """The rations that the party's hosts will still give it, in this expedition."""
    if not world.hosts:
        return 0
    given = world.player.guested.get(world.player.at, 0)
    return max(0, world.hosts.warriors * world.tables.peoples.food_for_guests - given)


def is_fed(world: World) -> bool:
    """Whether a month here would cost the party none of its own food."""
    return bool(world.port) or food_for_guests(world) >= mouths(world.player.have)


def _eat_as_guests(umpire: Umpire) -> int:
    player = umpire.player
    if given := min(food_for_guests(umpire), mouths(player.have)):
        player.guested[player.at] = player.guested.get(player.at, 0) + given
        umpire.tell(f"The party eats {amount_of(given, 'rations')} as guests.", "detail")
        if not food_for_guests(umpire):
            umpire.tell(f"{umpire.place} has fed its guests for as long as it can.", topic="people")
    return given


class Eat(CampaignStep, tag="eat", topic="stores"):
    def run(self, umpire: Umpire) -> None:
        """Feeds the party for a month, the explorer first. Meat that is left from hunting is not kept."""
        player, march = umpire.player, umpire.march
        if umpire.port:
            umpire.tell("Lodged in port.", "detail")
        needed = 0 if umpire.port else mouths(player.have) - _eat_as_guests(umpire)
        if needed:
            needed = max(0, needed - _hunt(umpire) - _FORAGED * bool(companions.helper(umpire, "foraging")))
        eaten = min(needed, player.count("rations"))
        if eaten:
            umpire.tell(f"Ate {amount_of(eaten, 'rations')} from the stores.", "detail", {"rations": -eaten})
        unfed = needed - eaten
        player.starving, march.hungry = player.starving + 1 if unfed else 0, bool(unfed)
        if unfed:
            march.troubled, everyone = True, unfed == mouths(player.have)
            umpire.tell(f"There is no food for {unfed} of the party.", "bad")
            harm.lose(umpire, harm.take(player.have, unfed, harm.WILL_DESERT), "Deserted in hunger")
            if everyone and not player.sick:
                harm.sicken_explorer(umpire, "is sick with hunger")


def recovery_penalty(world: World) -> int:
    """The penalty to the explorer's recovery roll for months spent in the field."""
    return (world.player.month - world.player.sailed) // world.tables.recovery.wears_in


def _recovery_bonus(world: World, pace: Pace) -> int:
    rules = world.tables.recovery
    doctor = rules.doctor if world.player.explorer.speciality == "doctor" else 0
    doctor += bool(companions.helper(world, "nursing"))
    return rules.pace[pace] + doctor + (rules.sheltered if world.port or world.hosts else 0)


def chance_of_dying(world: World, pace: Pace) -> float:
    """The chance that a sick but fed explorer dies, if the month ends where the party is now."""
    most = world.tables.recovery.dies_on - _recovery_bonus(world, pace) + recovery_penalty(world)
    most -= world.tables.recovery.wounded * world.player.career.hurt
    return sum(first + second <= most for first, second in product(range(1, 7), repeat=2)) / 36


class Recover(CampaignStep, tag="recover", topic="health"):
    def run(self, umpire: Umpire) -> None:
        """Rolls for the sick to recover or die, but not in the month of falling sick, so they can rest."""
        player, march, rules = umpire.player, umpire.march, umpire.tables.recovery
        shift = _recovery_bonus(umpire, march.pace) + (rules.hungry if march.hungry else 0)

        def outcome(who: str, shift: int, serious: bool = False) -> str:
            def read(faces: Faces) -> Reading[str]:
                if sum(faces) + shift <= rules.dies_on:
                    return Reading("dies", f"{who} dies.", serious)
                result = "recovers" if sum(faces) + shift >= rules.recovers_on else "is no better"
                return Reading(result, f"{who} {result}.")

            return umpire.roll(f"Recovery, at {signed(shift)}", 2, read)

        results = []
        for role in ROLES:
            if due := max(0, player.count(sick(role)) - march.stricken.count(role)):
                ill = sorted(company.counted_as(player, sick(role)), key=lambda person: person.since)
                results += [(person, outcome(person.title, shift)) for person in ill[:due]]
        harm.cure(umpire, [person for person, result in results if result == "recovers"])
        for hurt, cause in ((True, "wounds"), (False, "sickness")):
            dead = [person for person, result in results if result == "dies" and person.hurt == hurt]
            harm.part_with(umpire, dead, f"Dead of {cause}", company.Departure("dead", f"Died of {cause}."))
        if not player.sick or "explorer" in march.stricken:
            return
        shift += rules.wounded * player.career.hurt - recovery_penalty(umpire)
        own = outcome(player.explorer.name, shift, serious=True)
        if own == "recovers":
            harm.cure_explorer(umpire)
        elif own == "dies" and player.career.hurt:
            harm.die("dies of wounds", "wound")
        elif own == "dies":
            harm.die("dies of sickness and exhaustion", "sickness")
        elif fit := companions.fit(umpire):
            nurse = companions.helper(umpire, "nursing") or max(fit, key=lambda person: person.trust)
            umpire.tell(f"{nurse.title} sits up with {player.explorer.name}, who is no better.")


class Desertion(CampaignStep, tag="desert", topic="parting"):
    def run(self, umpire: Umpire) -> None:
        player, march, most = umpire.player, umpire.march, umpire.tables.dangers.driven_desert_on
        askaris, arabs, bearers = map(player.count, ("askari", "arab", "bearer"))

        def read(faces: Faces) -> Reading[int]:
            going = faces[0] if faces[0] <= most else 0
            return Reading(going, "it is too much." if going else "the bearers keep it up.")

        if march.bearer_work and askaris and not umpire.leads("to keep the askaris while carrying a load"):
            going = math.ceil(askaris / 2)
            going -= harm.saved_by_leader(umpire, "askari", going)
            harm.lose(umpire, {"askari": going}, "Deserted a leader who does a bearer's work")
        if march.troubled and arabs and not umpire.leads("to keep the Arab askaris after a bad month"):
            harm.lose(umpire, {"arab": math.ceil(arabs / 2)}, "Gone to seek a luckier caravan")
        if march.pace == "reckless" and bearers:
            going = min(umpire.roll("The pace", 1, read), bearers)
            harm.lose(
                umpire, {"bearer": harm.fewer_desert(umpire, "bearer", going)}, "Deserted at such a pace"
            )


class EndMonth(CampaignStep, tag="end_month"):
    def run(self, umpire: Umpire) -> None:
        player = umpire.player
        experience.promote(umpire)
        player.march, player.bought = None, {}
        player.month += 1
        umpire.then(PassTurn())


def has_sick(world: World) -> bool:
    return world.player.sick or bool(total(world.player.have, *SICK))
