"""What it takes to give a people what it wants. That is promised beforehand, and paid if they will talk."""

import math
from typing import NamedTuple

from skirmish.expedition import company
from skirmish.expedition.goods import amount_of
from skirmish.expedition.rules import regard
from skirmish.expedition.rules.disasters import shot_needs
from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.rules.friends import befriend
from skirmish.expedition.rules.month import LoseAMonth
from skirmish.expedition.state import People
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire, chance_of
from skirmish.expedition.world import World


class Promise(NamedTuple):
    label: str
    price: str
    item: str = "gifts"
    amount: int = 0
    month: bool = False


def gifts_for(world: World, people: People) -> int:
    return math.ceil(people.warriors / world.tables.peoples.warriors_to_a_gift)


def _from_a_hide(world: World) -> int:
    return max(2, shot_needs(world) - world.tables.dangers.from_a_hide)


def promise_to(world: World, people: People) -> Promise:
    gifts, food = gifts_for(world, people), people.warriors * world.tables.peoples.food_wanted
    cost, skilled = amount_of(gifts, "gifts"), world.has_skill("doctor") or world.has_skill("botanist")
    treating = Promise("Offer to treat their sick", f"{cost} in medicines", "gifts", gifts)
    nursing = Promise("Offer to nurse their sick", f"a month and {cost}", "gifts", gifts, month=True)
    return {
        "cloth": Promise("Offer them cloth and wire", amount_of(2 * gifts, "gifts"), "gifts", 2 * gifts),
        "food": Promise("Offer them food", amount_of(food, "rations"), "rations", food),
        "medicine": treating if skilled else nursing,
        "hunters": Promise(
            "Offer to hunt their lion",
            f"a shot at it, and a fight if that misses ({chance_of(8 - _from_a_hide(world))})",
        ),
        "guns": Promise("Offer to leave an askari", "an askari", "askari", 1),
        "court": nursing._replace(label="Offer to stay as their guest"),
    }[people.want]


def keep_promise(umpire: Umpire, people: People) -> None:
    if people.want != "hunters":
        _pay(umpire, people)
    elif umpire.check(
        "A shot from the hide", _from_a_hide(umpire), "the lion falls.", "a miss, and it attacks."
    ):
        umpire.tell(
            f"{umpire.player.explorer.name} sits up over a kill, and shoots the lion of {people.name}.",
            "good",
        )
        _pay(umpire, people)
    else:
        umpire.tell(f"{umpire.player.explorer.name} sits up for the lion, and misses it.")
        umpire.then(FightStep("animal", Foes(animal="lion")), AfterTheHunt())


class AfterTheHunt(CampaignStep, tag="after_the_hunt", topic="people"):
    def run(self, umpire: Umpire) -> None:
        people = umpire.here.people
        assert people is not None
        if umpire.player.fought[-1].winner == "expedition":
            _pay(umpire, people)
        else:
            umpire.tell(
                f"The lion still troubles {people.name}. Its people owe nothing, but honour the attempt."
            )
            befriend(umpire)


def _pay(umpire: Umpire, people: People) -> None:
    promise = promise_to(umpire, people)
    befriend(umpire)
    regard.record_deed(umpire, 1, "")
    who = company.pick(umpire, {promise.item: promise.amount}, greenest_first=True)
    stays = f" {who[0].name} stays to teach them." if who else ""
    departure = company.Departure("gone", f"Stayed at {people.name}, to teach the musket.")
    text = f"{people.ruler} has what was promised, and sends food in return.{stays}"
    changes = {"rations": people.warriors} | {promise.item: -promise.amount}
    if promise.item == "rations":
        text = f"{people.name} will eat until the harvest."
    umpire.tell(text, "good", changes, who=who, departure=departure)
    if promise.month:
        umpire.then(LoseAMonth())
