"""Hiring and buying in a port, bartering with friends, and leaving goods behind."""

import math
from collections.abc import Mapping

from skirmish.expedition import company, goods
from skirmish.expedition.goods import GOODS, LEADER_OF, ROLES, SICK, amount_of, heads, listed, name_of
from skirmish.expedition.rules.fellowship import bring_forward
from skirmish.expedition.rules.loads import best_load
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire
from skirmish.expedition.world import World
from skirmish.files.errors import BadInput, shorten, unknown

_EVERYWHERE = ("bearer", "chief", "askari", "sergeant", "guide", "rations", "gifts")


def currency(world: World) -> str:
    return "money" if world.port else "gifts"


def prices(world: World) -> dict[str, float]:
    """The price of each item on sale here."""
    if not world.port:
        return dict(world.tables.barter) if world.hosts else {}
    asked: dict[str, float] = {item: world.tables.prices[item] for item in (*_EVERYWHERE, *world.port.sells)}
    return asked | {leader: asked[kind] + asked[leader] for kind, leader in LEADER_OF.items()}


def food_on_sale(world: World) -> int:
    if world.port or not world.hosts:
        return goods.MOST_OF_ANYTHING
    spare = world.hosts.warriors * world.tables.peoples.food_to_spare
    return max(0, spare - world.player.bartered.get(world.player.at, 0))


def cost_of(world: World, changes: Mapping[str, int]) -> int:
    """The net cost. A port refunds only what was bought there on this visit."""
    asked, bought = prices(world), world.player.bought
    cost = math.fsum(asked.get(item, 0) * max(by, -bought.get(item, 0)) for item, by in changes.items())
    return math.ceil(cost - 1e-9)


def after(world: World, changes: Mapping[str, int]) -> dict[str, int]:
    have = dict(world.player.have)
    for item, by in (*changes.items(), (currency(world), -cost_of(world, changes))):
        have[item] = have.get(item, 0) + by
    return have


def judge(world: World, changes: Mapping[str, int]) -> None:
    player, asked = world.player, prices(world)
    for item, by in changes.items():
        if item not in (*GOODS, *SICK):
            raise unknown("thing", item, GOODS)
        if type(by) is not int or abs(by) > goods.MOST_OF_ANYTHING:
            raise BadInput(
                f"{item}: give a whole number up to {goods.MOST_OF_ANYTHING:,}, not {shorten(by)}."
            )
        if -by > player.count(item):
            raise BadInput(f"The party has only {amount_of(player.count(item), item)}.")
        if by < 0 and (item in ROLES or item in SICK) and not world.port:
            raise BadInput("Away from port, people are left by name, on the page of your people.")
        if by > 0 and item not in asked:
            place = f"in {world.port.name}" if world.port else "here"
            raise BadInput(f"There are no {name_of(item)} to be had {place}.")
    if changes.get("rations", 0) > (spare := food_on_sale(world)):
        raise BadInput(f"They can spare {amount_of(spare, 'rations')}, and no more.")
    have, pay = after(world, changes), currency(world)
    if have[pay] < 0:
        cost = cost_of(world, changes)
        raise BadInput(f"That costs {amount_of(cost, pay)}, and you have {amount_of(have[pay] + cost, pay)}.")
    if goods.mouths(have) > goods.MOST_FOLLOWERS + 1:
        raise BadInput(f"An expedition has at most {goods.MOST_FOLLOWERS:,} followers.")
    least = world.tables.dangers.leader_needs
    for kind, leader in LEADER_OF.items():
        hired = player.bought.get(leader, 0) + changes.get(leader, 0) > 0
        if heads(have, leader) > 1:
            raise BadInput(f"An expedition has only one {name_of(leader, 1)}.")
        if hired and heads(have, kind, leader) < least:
            raise BadInput(f"A {name_of(leader, 1)} needs {least} {name_of(kind)}, counting himself.")
    (_, now), (_, then) = best_load(world), best_load(world, have)
    buying = any(by > 0 for by in changes.values())
    if buying and (then.excess > now.excess or (then.fault and not now.fault)):
        raise BadInput(then.refusal)


class Trade(CampaignStep, tag="trade", topic="trade"):
    changes: dict[str, int]

    def run(self, umpire: Umpire) -> None:
        pay, cost, bought = currency(umpire), cost_of(umpire, self.changes), umpire.player.bought
        moved = {
            "Took on": {item: by for item, by in self.changes.items() if by > 0},
            "Parted with": {item: -by for item, by in self.changes.items() if by < 0},
        }
        words = [f"{did} {listed(what)}." for did, what in moved.items() if what]
        if cost:
            words.append(f"{'Paid' if cost > 0 else 'Had back'} {amount_of(abs(cost), pay)}.")
        player, waiting = umpire.player, company.old_hands(umpire, umpire.player.at)
        changes = self.changes | {pay: self.changes.get(pay, 0) - cost}
        umpire.tell(" ".join(words), "plain", changes)
        if back := [now for person in waiting if (now := player.people[person.id]).item]:
            umpire.tell(f"Old hands come again: {company.named(back)}.", "good", who=back, topic="landing")
        if not umpire.port and (food := self.changes.get("rations", 0)) > 0:
            player.bartered[player.at] = player.bartered.get(player.at, 0) + food
        if umpire.port:
            bought.update({item: max(0, bought.get(item, 0) + by) for item, by in self.changes.items()})
            bring_forward(umpire, setting_out=True)
