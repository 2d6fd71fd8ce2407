"""Too heavy a load. The standing order says what goes, and a card comes only if people are at stake."""

import math
from collections import Counter
from typing import NamedTuple

from skirmish.expedition import company
from skirmish.expedition.goods import amount_of, listed, mouths, negated
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules import leaving, travel
from skirmish.expedition.rules.loads import load_of, to_drop
from skirmish.expedition.rules.month import Halt
from skirmish.expedition.state import MonthInProgress, Option, Person
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import CutShort, Umpire
from skirmish.expedition.world import World

_HUNTED = 0.5  # the share of its food that a party can count on shooting


class Lightening(NamedTuple):
    goods: dict[str, int]
    people: list[Person]
    shouldered: bool = False


def _to_a_port(world: World) -> int:
    return min(distance(port, world.player.at) for port in world.geography.ports)


def _food_to_keep(world: World, march: MonthInProgress) -> int:
    """Rations for the way home, and at least for a month."""
    months = _to_a_port(world) / travel.allowance(world, "normal", march.means) * (1 - _HUNTED)
    return math.ceil(max(1, months) * mouths(world.player.have))


def ways_to_lighten(world: World, march: MonthInProgress) -> dict[str, Lightening]:
    """By answer. There is one alone if nobody is at stake, and none if nothing need or can be done."""
    player, means = world.player, march.means
    if to_drop(world, means, shouldering=player.shouldering) == {}:
        return {}
    food, ways = _food_to_keep(world, march), dict[str, Lightening]()
    if (goods := to_drop(world, means, food, shouldering=player.shouldering)) is not None:
        return {"stores": Lightening(goods, [], player.shouldering)}
    if (goods := to_drop(world, means, shouldering=player.shouldering)) is not None:
        ways["stores"] = Lightening(goods, [], player.shouldering)
    sick = [person for person in company.in_the_party(player) if person.status == "sick"]
    sick.sort(
        key=lambda person: (
            bool(person.gift),
            person.is_character,
            person.role != "bearer",
            person.experience,
        )
    )
    for count in range(1, len(sick) + 1):
        have = Counter(player.have) - company.counted(sick[:count])
        goods = to_drop(world, means, food, have)
        if goods is None and count == len(sick):
            goods = to_drop(world, means, 0, have)
        if goods is not None:
            ways["abandon"] = Lightening(goods, sick[:count])
            break
    if sick and means == "foot" and not player.shouldering:
        goods = to_drop(world, means, food, shouldering=True)
        goods = to_drop(world, means, shouldering=True) if goods is None and "stores" not in ways else goods
        if goods is not None:
            ways["shoulder"] = Lightening(goods, [], shouldered=True)
    if not ways and (goods := to_drop(world, means, shouldering=True)) is not None:
        ways["stores"] = Lightening(goods, [], shouldered=True)
    return ways


def _option(world: World, key: str, way: Lightening) -> Option:
    player = world.player
    eaters = mouths(player.have) - len(way.people)
    months = (player.count("rations") - way.goods.get("rations", 0)) / eaters
    left = f"Drops {listed(way.goods)}, and keeps" if way.goods else "Keeps"
    food = f"{left} food for {months:.1f} months."
    if key == "abandon":
        label = (
            f"Leave {company.by_name(way.people)}"
            if len(way.people) < 3
            else f"Leave {len(way.people)} of them"
        )
        note = f"{company.named(way.people)}. {food} {leaving.consequences(world, way.people)}"
        return Option(key, label, note)
    if key == "shoulder":
        return Option(key, "Carry a load yourself", f"{food} Half the askaris may desert a leader who does.")
    return Option(key, "Carry them, and not the food", food)


class CheckTheLoad(CampaignStep, tag="check_the_load", topic="stores"):
    def run(self, umpire: Umpire) -> None:
        player, march = umpire.player, umpire.march
        player.shouldering &= load_of(umpire, march.means).bearer_work
        ways = ways_to_lighten(umpire, march) if march.left else {}
        if not ways:
            return
        answer = "stores" if list(ways) == ["stores"] else self._ask(umpire, ways)
        if answer == "halt":
            raise CutShort
        if answer == "wait":
            march.pace = "rest" if march.left == march.points else march.pace
            umpire.tell("The party stays where it is, to nurse its sick.", topic="health")
            raise CutShort(Halt())
        goods, people, player.shouldering = ways[answer]
        if people:
            leaving.leave(umpire, people)
        if goods:
            umpire.tell(f"Left behind, for want of carriers: {listed(goods)}.", "plain", negated(goods))

    def _ask(self, umpire: Umpire, ways: dict[str, Lightening]) -> str:
        sick = [person for person in company.in_the_party(umpire.player) if person.status == "sick"]
        far = _to_a_port(umpire)
        text = (
            "The bearers cannot carry both the sick and the food to reach a port, "
            f"{far} hex{'es' * (far != 1)} away."
        )
        options = [
            *(_option(umpire, key, way) for key, way in ways.items()),
            Option("wait", "Stay here this month", "The party hunts and eats, and some may mend."),
            Option("halt", "Let me choose", "The party waits, while you open People or Stores."),
        ]
        title = f"{amount_of(len(sick), 'litter')} to carry"
        return str(umpire.ask("load", title, f"{text}\nSick or wounded: {company.named(sick)}.", options))
