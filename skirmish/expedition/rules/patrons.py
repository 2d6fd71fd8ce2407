"""Commissions: money beforehand, for a promise of what the next expedition will bring back."""

from collections.abc import Sequence

from skirmish.dice.streams import Stream, derive
from skirmish.expedition.goods import amount_of, in_a_row
from skirmish.expedition.schema.decks import Commission
from skirmish.expedition.state import Find
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire
from skirmish.expedition.world import World


def on_offer(world: World) -> list[int]:
    """The deck indexes of the commissions on offer. They stay the same until the player has sailed."""
    player, left = world.player, list(range(len(world.tables.decks.commissions)))
    dice = Stream(derive(world.state.seed, "patrons", world.state.turn, player.expeditions))
    count = 0 if player.commission is not None else min(len(left), world.tables.europe.patrons)
    return [left.pop(dice.choice(range(len(left)))) for _ in range(count)]


def undertaken(world: World) -> Commission | None:
    number = world.player.commission
    return None if number is None else world.tables.decks.commissions[number]


def terms(commission: Commission) -> str:
    wanted = [f"{commission.count} {commission.what}"]
    if commission.most_dead is not None:
        wanted.append(f"at most {commission.most_dead} dead")
    if commission.most_fights is not None:
        most = commission.most_fights
        wanted.append(f"at most {amount_of(most, 'fight')} with people" if most else "no fight with people")
    return in_a_row(wanted)


def progress(world: World, commission: Commission, finds: Sequence[Find]) -> int | None:
    """How many finds count towards the commission, or None if it can no longer be met."""
    player = world.player
    dead = sum(person.status == "dead" and person.since >= player.sailed for person in player.people.values())
    fights = sum(fight.with_people and fight.month >= player.sailed for fight in player.fought)
    limits = ((dead, commission.most_dead), (fights, commission.most_fights))
    if any(most is not None and count > most for count, most in limits):
        return None
    return sum(find.kind in commission.kinds for find in finds)


def _is_met(world: World, commission: Commission, finds: Sequence[Find]) -> bool:
    return (progress(world, commission, finds) or 0) >= commission.count


def outlook(world: World, finds: Sequence[Find]) -> str:
    """What the patron would do if these were published."""
    if commission := undertaken(world):
        verb = "adds" if _is_met(world, commission, finds) else "takes away"
        return f"{commission.patron} {verb} {commission.points}."
    return ""


class Undertake(CampaignStep, tag="undertake", topic="funds"):
    number: int

    def run(self, umpire: Umpire) -> None:
        umpire.player.commission, commission = self.number, umpire.tables.decks.commissions[self.number]
        text = f"{commission.patron} advances {amount_of(commission.advance, 'money')}"
        umpire.tell(f"{text}, for {terms(commission)}.", "good", {"money": commission.advance})


def settle(umpire: Umpire, published: Sequence[Find]) -> int:
    """Closes the commission, and returns the points won or forfeited."""
    commission, umpire.player.commission = undertaken(umpire), None
    if commission is None:
        return 0
    patron, points = commission.patron, amount_of(commission.points, "point")
    if _is_met(umpire, commission, published):
        umpire.tell(f"{patron} has what was promised, and says so: {points} more.", "good", abroad=True)
        return commission.points
    text = f"{patron} was promised {terms(commission)}, and says so: {points} forfeit."
    umpire.tell(text, "bad", abroad=True)
    return -commission.points
