"""A people makes the party welcome."""

from skirmish.expedition import company
from skirmish.expedition.rules import neighbours, regard
from skirmish.expedition.rules.finds import chart_finds, new_find
from skirmish.expedition.rules.freeing import set_free
from skirmish.expedition.umpire import Umpire


def befriend(umpire: Umpire) -> None:
    """Makes friends of this hex's people. It changes the chart, so no roll may follow."""
    people, me, hex = umpire.here.people, umpire.state.turn, umpire.player.at
    assert people is not None
    people.friends.append(me)
    people.enemies[:] = [player for player in people.enemies if player != me]
    neighbours.learn_of(umpire, people)
    regard.record_deed(umpire, 1, "")
    hosts = f"The people of {people.name} make the party welcome"
    if people.ruler:
        hosts = f"{people.ruler} makes the party welcome at {people.name}"
    umpire.tell(f"{hosts}, and will trade.", "good")
    set_free(umpire, company.held_at(umpire.player, hex), "Given back")
    neighbours.hear_from_hosts(umpire)
    if not umpire.here.has("friends"):
        chart_finds(umpire, [new_find(umpire, hex, "friends", f"A welcome at {people.name}")])
