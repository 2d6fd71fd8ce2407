"""Who becomes a companion, and what a month does to each: his trust, his wish, and his end."""

from collections.abc import Sequence
from typing import TypeVar

from skirmish.dice.streams import Stream, derive
from skirmish.expedition import companions, company, stories
from skirmish.expedition.company import Departure
from skirmish.expedition.goods import LEADER_OF, SOLDIERS
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules import harm
from skirmish.expedition.schema.people import Nature, Wish
from skirmish.expedition.state import Person
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire

T = TypeVar("T", Nature, Wish)
_POSTS = (
    ("sergeant",),
    ("chief",),
    ("guide",),
    SOLDIERS[1:],
    ("bearer",),
)  # a companion of each, if possible
_LOSSES = {"dead": "The grave of {}", "gone": "{} is gone"}


def bring_forward(umpire: Umpire, setting_out: bool = False) -> None:
    """Makes companions of the most experienced, until there are enough."""
    player, rules, known = umpire.player, umpire.tables.companions, companions.present(umpire)
    # Those just paid off still count, or hiring and dismissing would deal gifts afresh.
    known += [p for p in player.people.values() if p.gift and p.status == "home" and p.since == player.month]
    wanted, new = (rules.at_first if setting_out else rules.at_least) - len(known), list[Person]()
    if wanted <= 0:
        return
    others = sorted((p for p in player.people.values() if p.status == "fit" and not p.gift), key=_standing)
    for roles in (*_POSTS, *[()] * wanted):
        free = [person for person in others if not roles or person.role in roles]
        free = [p for p in free if all(p.first_name != each.first_name for each in known + new)] or free
        if free and len(new) < wanted and not any(person.role in roles for person in known + new):
            others.remove(free[0])
            new.append(_endow(umpire, free[0]))
    for number, person in enumerate(companions.present(umpire) if setting_out and new else new):
        headline = "" if number else "Your companions" if setting_out else "A new face at the fire"
        words = stories.introduction(umpire, person)
        umpire.tell(words, headline=headline, who=[person], topic="company")


def _standing(person: Person) -> tuple[bool, int]:
    return not person.promoted, -person.experience


def _endow(umpire: Umpire, person: Person) -> Person:
    player, tables = umpire.player, umpire.tables.companions
    known = [each for each in player.people.values() if each.gift]
    party, missed = companions.present(umpire), [each for each in known if each.since >= player.sailed]
    dice = Stream(derive(umpire.state.seed, "companion", umpire.state.turn, len(known)))

    def dealt(deck: Sequence[T], alike: Sequence[Person] = ()) -> str:
        fitting = [card.title for card in deck if person.role in (card.roles or [person.role])]
        for holders in (known, [*party, *alike, *missed], [*party, *alike], party):
            taken = {title for each in holders for title in (each.gift, each.flaw, each.wish)}
            if fresh := [title for title in fitting if title not in taken]:
                return dice.choice(fresh)
        return dice.choice(fitting or [card.title for card in deck])

    gift = dealt(tables.gifts)
    alike = [each for each in known if each.gift == gift]
    flaw, wish = dealt(tables.flaws, alike), dealt(tables.wishes, alike)
    return company.update(umpire, person.id, "", gift=gift, flaw=flaw, wish=wish)


def grant(umpire: Umpire, person: Person, headline: bool = True) -> None:
    if (wish := companions.wish_of(umpire, person)) and person.wish_is == "open":
        company.update(umpire, person.id, f"Had his wish: {wish.title}.", wish_is="met")
        companions.move_trust(umpire, [person], umpire.tables.companions.for_a_wish)
        title = f"{person.first_name}'s wish" * headline
        words = f"{person.title} has had his wish, {wish.title}."
        umpire.tell(words, "good", headline=title, who=[person], topic="companion")


class Reckon(CampaignStep, tag="reckon", topic="companion"):
    def run(self, umpire: Umpire) -> None:
        player = umpire.player
        for person in companions.present(umpire):
            wish = companions.wish_of(umpire, person)
            if wish and any(f.kind in wish.finds and distance(f.hex, player.at) <= 1 for f in player.notes):
                grant(umpire, person)
        for person in companions.present(umpire):
            _weigh_trust(umpire, person)
        for person in [p for p in player.people.values() if p.gift and p.status in _LOSSES]:
            if person.id not in player.mourned:
                player.mourned.append(person.id)
                words = f"{person.title}. {stories.what_became_of(umpire, person)}"
                headline = _LOSSES[person.status].format(person.first_name)
                umpire.tell(words, "bad", headline=headline, who=[person])
        bring_forward(umpire)


def _weigh_trust(umpire: Umpire, person: Person) -> None:
    """A bond is made at its number, and lasts until trust is back at nothing."""
    rules, name = umpire.tables.companions, umpire.player.explorer.name
    stays = person.role in LEADER_OF.values()  # [V] a chief or sergeant never deserts
    if person.bond and person.trust * (1 if person.bond == "devoted" else -1) <= 0:
        cooled = (
            f"is no longer devoted to {name}" if person.bond == "devoted" else f"has made it up with {name}"
        )
        company.update(umpire, person.id, bond="")
        umpire.tell(f"{person.title} {cooled}.", who=[person])
    elif (
        person.bond == "estranged" and not stays and person.status == "fit" and (umpire.hosts or umpire.port)
    ):
        gone = Departure("gone", f"Would go no further with {name}, and stayed at {umpire.place}.")
        harm.part_with(umpire, [person], f"Will go no further than {umpire.place}", gone)
    elif not person.bond and person.trust >= rules.devoted_at:
        company.update(umpire, person.id, f"Became devoted to {name}.", bond="devoted")
        loyal = "is" if stays else "will not desert, and is"
        words = f"{person.title} would now follow {name} anywhere. He {loyal} braver near you."
        umpire.tell(words, "good", headline=f"{person.first_name} is devoted", who=[person])
    elif not person.bond and person.trust <= rules.estranged_at:
        company.update(umpire, person.id, f"Fell out with {name}.", bond="estranged")
        then = "does his duty and no more" if stays else "means to leave at the next friendly town"
        words = f"{person.title} has fallen out with {name}. His gift is no longer yours, and he {then}."
        umpire.tell(words, "bad", headline=f"{person.first_name} is estranged", who=[person])
