"""A month's march: how it opens, finding the way, and arriving."""

from fractions import Fraction

from skirmish.expedition import company
from skirmish.expedition.goods import amount_of
from skirmish.expedition.hexes import bearing
from skirmish.expedition.rules import harm, travel, water
from skirmish.expedition.rules.disasters import DrawDisaster
from skirmish.expedition.rules.events import DrawEvent
from skirmish.expedition.rules.finds import chart_finds
from skirmish.expedition.rules.leaving import FindTheLeft, waiting_at
from skirmish.expedition.rules.loads import load_of
from skirmish.expedition.rules.mapping import MapHex, lake_finds
from skirmish.expedition.rules.month import Halt
from skirmish.expedition.rules.peoples import LookForPeople
from skirmish.expedition.rules.reunions import OldFoeComes
from skirmish.expedition.state import Find, Means, Option, Pace
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire
from skirmish.files.errors import BadInput


class BeginMonth(CampaignStep, tag="begin_month"):
    pace: Pace
    means: Means

    def run(self, umpire: Umpire) -> None:
        player = umpire.player
        player.march, player.marked = travel.march_for(umpire, self.pace, self.means), None
        text = "In camp." if self.pace == "rest" else f"A {self.pace} month, {travel.HOW[self.means]}."
        umpire.tell(text, "detail")
        water.repay_camels_water(umpire)
        umpire.then(DrawDisaster(), OldFoeComes(), DrawEvent())


class Advance(CampaignStep, tag="move", topic="country"):
    to: int

    def run(self, umpire: Umpire) -> None:
        player, march = umpire.player, umpire.march
        if not march.left:
            return
        try:
            plan = travel.judge(umpire, self.to, march)
        except BadInput as reason:  # a disaster since the order has made the move illegal
            umpire.tell(f"The party cannot go on as it is. {reason}", "bad")
            return
        march.marked, player.bought = None, {}
        march.bearer_work |= load_of(umpire, march.means).bearer_work
        if umpire.has_water(player.at):
            water.water_the_camels(umpire)
        player.water = water.carried(umpire, march.means)
        if plan.needs > 1 and not _finds_the_way(umpire, plan):
            return
        player.lost = 0
        if plan.partial:
            player.marked = self.to
            umpire.tell(f"A way is found to the {bearing(player.at, self.to)}, to be followed next month.")
            umpire.then(Halt())
            return
        march.left -= plan.cost
        if umpire.is_blank(self.to):
            umpire.then(MapHex(self.to))
        umpire.then(Arrive(self.to, plan.exploring, new=umpire.is_blank(self.to)))


def _finds_the_way(umpire: Umpire, plan: travel.HexMove) -> bool:
    player = umpire.player
    pressed = not umpire.has_water(player.at) or player.count("rations") < 2 * water.drinkers(umpire)
    if umpire.check("Finding the way", plan.needs, "it is found.", "the party is lost.", serious=pressed):
        return True
    player.lost, umpire.march.troubled = player.lost + 1, True
    umpire.tell("The party loses its way, and the month with it.", "bad")
    for guide in company.pick(umpire, {"guide": 1}, greenest_first=True):
        is_missed = bool(guide.gift) or player.count("guide") == 1
        if not umpire.leads("to keep the guide", is_missed):  # [V] however devoted he is
            gone = company.Departure("gone", "Lost the way, and deserted in shame.")
            harm.part_with(umpire, [guide], "Deserted in shame", gone)
    umpire.then(Halt())
    return False


class Arrive(CampaignStep, tag="arrive", topic="country"):
    to: int
    exploring: bool
    new: bool

    def run(self, umpire: Umpire) -> None:
        player, march, start, to = umpire.player, umpire.march, umpire.player.at, self.to
        land = umpire.chart.hexes[to]
        ashore = land.terrain == "lake" and march.means != "canoe" and umpire.here.terrain != "lake"
        kept_out = "" if ashore else travel.animal_barrier(umpire, land.terrain)
        thirst = water.per_head(umpire, march.points, start, to, land.terrain == "desert", self.exploring)
        if self.new and not umpire.has_water(to) and _stops_at_the_edge(umpire, to, thirst):
            kept_out = "The desert is mapped from its edge."
            thirst = water.per_head(umpire, march.points, start, to, False, self.exploring)
        water.drink(umpire, thirst)
        finds = lake_finds(umpire, to, land, ashore) if land.is_half_mapped else []
        _note_a_rivals_finds(umpire, land.finds)
        chart_finds(umpire, finds)
        if kept_out:
            umpire.tell(f"{kept_out} The party stays where it is.", "bad")
        if ashore or kept_out:
            return
        player.trail.append(to)
        if not self.exploring and umpire.port:
            umpire.tell(f"Reached {umpire.port.name}.", "good")
        elif not self.exploring:
            umpire.tell(f"Went {bearing(start, to)}.", "detail")
        umpire.then(*[FindTheLeft()] * bool(waiting_at(umpire, to)), LookForPeople())


def _note_a_rivals_finds(umpire: Umpire, finds: list[Find]) -> None:
    """What a rival has mapped but not yet published is anyone's to claim."""
    before = len(umpire.player.notes)
    for find in finds:
        umpire.note(find)
    if points := sum(map(umpire.worth, umpire.player.notes[before:])):
        words = f"A rival was here first. It is worth {amount_of(points, 'point')} to the first to publish."
        umpire.tell(words, topic="country")


def _stops_at_the_edge(umpire: Umpire, to: int, thirst: Fraction) -> bool:
    """Whether the party stops short of a new desert. It is asked if it lacks the water to get out again."""
    back = water.per_head(umpire, umpire.march.points, umpire.player.at, to, True, False)
    needs = [each * water.drinkers(umpire) for each in (thirst, back)]
    if sum(needs) <= umpire.player.water:
        return False
    there, again, carried = map(water.amount, (*needs, umpire.player.water))
    text = f"Going in takes {there} water, and coming back {again} more. The party has {carried}."
    options = [
        Option("stop", "Stop at its edge", "It is mapped all the same."),
        Option("enter", "Go in", "Those who go without fall sick, and the sick die."),
    ]
    return bool(umpire.ask("desert", "Desert ahead", text, options) == "stop")


class GoOn(CampaignStep, tag="go_on"):
    def run(self, umpire: Umpire) -> None:
        if not umpire.march.left:
            umpire.then(Halt())


class BuildCanoe(CampaignStep, tag="build_canoe"):
    def run(self, umpire: Umpire) -> None:
        umpire.tell("A tree is felled, and hollowed into a canoe.", "good", {"canoe": 1})
