"""How a computer's explorer plays. After the first two, each is the careful style with one trick."""

from typing import NamedTuple

from skirmish.expedition.state import Pace, StandingOrders


class Style(NamedTuple):
    pace: Pace = "normal"
    guard: float = 1.0  # the share of the usual askaris that it hires
    gifts: float = 1.0  # the share of the usual gifts that it buys
    reserve: float = 0.0  # months of food to spare for the way home
    wary: bool = True  # of sickness, thirst and strangers
    purse: int = 1000  # dollars, below which it lectures
    retires: bool = False  # after each expedition
    promises: bool = False  # accepts the commission with the largest advance
    pays: bool = False  # pays tribute whenever it can
    bullies: bool = False  # it comes under arms, fights, and pursues
    orders: StandingOrders | None = None  # that it never changes
    rides: bool = False  # it always goes mounted, if it can afford to
    callous: bool = False  # it leaves the sick and the captured, and makes the enemy pay for theirs


STYLES = {
    "careful": Style(),
    "reckless": Style("reckless", guard=0.5, reserve=-3.0, wary=False),
    "army": Style(guard=2.5),
    "unarmed": Style(guard=0.0),
    "retiring": Style(retires=True),
    "bartering": Style(gifts=3.0),
    "lecturing": Style(purse=10**9),
    "promising": Style(promises=True),
    "paying": Style(pays=True),
    "bullying": Style(guard=1.5, gifts=0.3, bullies=True),
    "hiding": Style(orders=StandingOrders(camp="hidden")),
    "foraging": Style(orders=StandingOrders(march="van")),
    "hurrying": Style("reckless"),
    "galloping": Style("reckless", rides=True),
    "callous": Style(callous=True),
}
