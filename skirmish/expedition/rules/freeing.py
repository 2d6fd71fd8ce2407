"""Somebody who was lost to the party comes back to it."""

from collections import Counter
from collections.abc import Sequence

from skirmish.expedition import company
from skirmish.expedition.goods import LEADER_OF, heads
from skirmish.expedition.state import Person
from skirmish.expedition.umpire import Umpire


def set_free(umpire: Umpire, people: Sequence[Person], how: str) -> None:
    """A chief or sergeant whose place has been filled comes back as one of the men."""
    filled = {leader: kind for kind, leader in LEADER_OF.items() if heads(umpire.player.have, leader)}
    back = []
    for person in people:
        back.append(company.update(umpire, person.id, f"{how}.", role=filled.get(person.role, person.role)))
        filled |= {leader: kind for kind, leader in LEADER_OF.items() if leader == person.role}
    if back:
        umpire.tell(f"{how}: {company.named(back)}.", "good", Counter(p.role for p in back), who=back)
