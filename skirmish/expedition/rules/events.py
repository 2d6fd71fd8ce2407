"""Choices on the march, from the deck of events."""

from collections.abc import Iterator, Mapping

from skirmish.dice.streams import Stream
from skirmish.expedition import companions, company
from skirmish.expedition.company import Departure
from skirmish.expedition.goods import (
    RANK_AND_FILE,
    SICK,
    SOLDIERS,
    amount_of,
    in_a_row,
    listed,
    mouths,
    one,
    signed,
)
from skirmish.expedition.rules import experience, harm, neighbours, regard
from skirmish.expedition.rules.encounters import Foes, mustered, raiders, warriors_of
from skirmish.expedition.rules.experience import EXPLORER
from skirmish.expedition.rules.fellowship import grant
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.rules.finds import chart_finds, is_found, new_find
from skirmish.expedition.rules.month import LoseAMonth
from skirmish.expedition.schema.events import LEADERSHIP, Choice, Effect, Event
from skirmish.expedition.state import Option, People, Person
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire, chance_of
from skirmish.expedition.world import World
from skirmish.wording import capitalised

_HELP = 2  # the bonus to the roll when something helps
_OFFENCE = -2  # a loss of regard this large ends a friendship
_LESSON = 2  # experience gained
_GROUPS = {"soldier": SOLDIERS, "anyone": RANK_AND_FILE, "sick": SICK, "old-hand": RANK_AND_FILE}
_FATES = {
    "dies": "dies",
    "sickens": "is laid up",
    "recovers": "recovers",
    "leaves": "leaves",
    "learns": "gains experience",
    "is-scarred": "is marked for life",
}
_OWN_FATES = {"sickens": "you are laid up", "recovers": "you recover", "learns": "you gain experience"}


def _candidates(world: World, event: Event) -> list[Person]:
    if event.who == "companion":
        return companions.fit(world)
    items, least = _GROUPS.get(event.who or "", (event.who,)), 3 * (event.who == "old-hand")
    return [p for p in world.player.people.values() if p.item in items and p.experience >= least]


def all_events(world: World) -> list[Event]:
    tables = world.tables.companions
    own = (
        event for deck in (tables.gifts, tables.flaws, tables.wishes) for each in deck for event in each.cards
    )
    return [*world.tables.events, *own]


def _own_cards(world: World) -> list[tuple[Event, Person]]:
    """The companions' cards that could come here. Each comes once to each of them."""
    cards = []
    for person in companions.fit(world):
        wish = companions.wish_of(world, person)
        decks = [nature.cards for nature in companions.natures(world, person)]
        decks += [wish.cards] if wish and person.wish_is == "open" else []
        unseen = (
            event for deck in decks for event in deck if _seen_as(event, person) not in world.player.events
        )
        cards += [(event, person) for event in unseen if _can_come(world, event)]
    return cards


def _can_come(world: World, event: Event) -> bool:
    march = world.player.march
    return world.is_in(event.where) and (event.in_camp or not (march and march.pace == "rest"))


def _seen_as(event: Event, person: Person) -> str:
    return f"{event.title}: {person.id}"


def _has(world: World, help: str) -> bool:
    if help == "soldier":
        return any(map(world.player.count, SOLDIERS))
    return bool(world.player.count(help) or companions.helper(world, help)) or world.has_skill(
        help.removesuffix("-talent")
    )


def needed(world: World, choice: Choice) -> int:
    """The d6 roll that the choice needs, or 1 if it cannot fail."""
    if not choice.roll:
        return 1
    face = world.leadership_needs if choice.roll == LEADERSHIP else choice.roll
    return max(2, face - _HELP * any(_has(world, help) for help in choice.helped_by))


def rations(world: World, months: float) -> int:
    return round(months * mouths(world.player.have))


def _offended(world: World, effect: Effect) -> People | None:
    return world.hosts if effect.word <= _OFFENCE else None


def _foes(world: World, effect: Effect) -> Foes:
    hosts = _offended(world, effect)
    if hosts and hosts.warriors:
        return warriors_of(world, hosts)
    return raiders(world, mustered(world, effect.raiders), effect.called)


def _gains(changes: Mapping[str, int]) -> list[str]:
    return [f"{'+' if by > 0 else '−'}{amount_of(abs(by), item)}" for item, by in changes.items() if by]


def _stakes(world: World, effect: Effect, who: Person | None) -> Iterator[str]:
    if effect.who and who:
        yield f"{who.first_name} {_FATES[effect.who]}"
    if who and who.gift:
        own = {
            "overcomes his flaw": effect.mends,
            "has his wish": effect.wish == "met",
            "gives up his wish": effect.wish == "lost",
        }
        yield from (f"{who.first_name} {words}" for words, holds in own.items() if holds)
        if effect.trust:
            yield f"{who.first_name}'s trust {signed(effect.trust)}"
    if effect.all_trust and companions.present(world):
        yield f"everyone's trust {signed(effect.all_trust)}"
    if effect.explorer:
        yield _OWN_FATES[effect.explorer]
    yield from _gains({"rations": rations(world, effect.food), "gifts": effect.gifts})
    for count, words in ((effect.sick, "sick"), (effect.desert, "desert"), (effect.heal, "more may mend")):
        if count := min(count, mouths(world.player.have) - 1):
            yield f"{count} {words}"
    told = {
        f"+{listed(effect.join)}": effect.join,
        f"a find worth {world.worth(new_find(world, 0, effect.kind, '', effect.points))}": effect.find,
        f"a {'better' if effect.word > 0 else 'worse'} name": effect.word,
        "the end of your welcome": _offended(world, effect),
        f"{amount_of(effect.months, 'month')} lost": effect.months,
        "news": effect.hearsay,
        f"a fight with {one(effect.animal or 'beast')}": effect.animal,
        f"a fight with about {_foes(world, effect).warriors}": effect.raiders,
    }
    yield from (words for words, holds in told.items() if holds)


def _option(world: World, number: int, choice: Choice, who: Person | None) -> Option:
    price = {"gifts": choice.gifts, "rations": rations(world, choice.food)}
    good = ", ".join(_stakes(world, choice.then, who))
    note = f"Costs {listed(price)}. " if any(price.values()) else ""
    if choice.otherwise:
        bad = ", ".join(_stakes(world, choice.otherwise, who))
        note += f"{chance_of(needed(world, choice))}: {good or 'no harm'}. Else {bad or 'nothing'}."
    elif good:
        note += f"{capitalised(good)}."
    barred = ""
    if choice.needs and not any(_has(world, help) for help in choice.needs):
        barred = f"That needs {' or '.join(one(help.removesuffix('-talent')) for help in choice.needs)}."
    elif any(world.player.count(item) < count for item, count in price.items()):
        barred = f"That takes {listed(price)}."
    return Option(str(number), _with_names(world, choice.label, who), note.strip(), barred)


def _with_names(world: World, text: str, who: Person | None, in_full: bool = False) -> str:
    """A companion goes by his first name, unless he is named `in_full` at his first mention."""
    name = who.title if who else "somebody"
    text = text.replace("{who}", name, 1) if in_full else text
    name = who.first_name if who and who.gift else name
    return text.replace("{who}", name).replace("{explorer}", world.player.explorer.name)


class DrawEvent(CampaignStep, tag="event", topic="event"):
    def run(self, umpire: Umpire) -> None:
        """Rolls for an event, unless in port, after a disaster, or the explorer is carried sick or alone."""
        player, march, dice = umpire.player, umpire.march, company.side_stream(umpire, "event")
        quiet = not (umpire.port or march.struck or (player.sick and march.pace != "rest"))
        if not quiet or mouths(player.have) == 1 or dice.roll(1)[0] > umpire.tables.dangers.event_on:
            return
        if not (drawn := _draw(umpire, dice)):
            return
        event, who = drawn
        options = [_option(umpire, number, choice, who) for number, choice in enumerate(event.choices)]
        urged = {
            option.key: {outlook: _with_names(umpire, line, who) for outlook, line in choice.urged.items()}
            for option, choice in zip(options, event.choices, strict=True)
        }
        text = _with_names(umpire, event.text, who, in_full=True)
        number = int(umpire.ask("event", event.title, text, options, urged, about=str(who.id) if who else ""))
        choice, label = event.choices[number], options[number].label
        player.events += [event.title, *([_seen_as(event, who)] if who and who.gift else [])]
        price = {"gifts": -choice.gifts, "rations": -rations(umpire, choice.food)}
        umpire.tell(
            f"{text} The choice: {label[0].lower()}{label[1:]}.", "plain", price, who=[who] if who else []
        )
        effect, needs = choice.then, needed(umpire, choice)
        if choice.otherwise:
            serious = _is_serious(choice.otherwise)
            harm_done = ", ".join(_stakes(umpire, choice.otherwise, who))
            badly = f"it goes badly: {harm_done}." if harm_done else "it goes badly."
            if not umpire.check(event.title, needs, "it goes well.", badly, serious):
                effect = choice.otherwise
        _apply_effect(umpire, event, effect, who, failed=effect is choice.otherwise)


def _draw(world: World, dice: Stream) -> tuple[Event, Person | None] | None:
    seen, own = world.player.events, _own_cards(world)
    if own and dice.roll(1)[0] <= world.tables.companions.own_card_on:
        return dice.choice([card for card in own if card[0].title not in seen] or own)
    here = (event for event in world.tables.events if _can_come(world, event))
    if not (fitting := [event for event in here if not event.who or _candidates(world, event)]):
        return None
    event = dice.choice([each for each in fitting if each.title not in seen] or fitting)
    people = _candidates(world, event) if event.who else []
    return event, dice.choice([person for person in people if person.gift] or people) if people else None


def _is_serious(effect: Effect) -> bool:
    return effect.who == "dies" or effect.explorer == "sickens" or bool(effect.raiders)


def _apply_effect(umpire: Umpire, event: Event, effect: Effect, who: Person | None, failed: bool) -> None:
    player, text = umpire.player, _with_names(umpire, effect.text, who)
    stores = {"rations": rations(umpire, effect.food), "gifts": effect.gifts}
    changes = {item: max(by, -player.count(item)) for item, by in stores.items()} | effect.join
    if gains := _gains(changes):
        text += f" ({in_a_row(gains)})"
    headline = (
        event.title
        if _is_serious(effect)
        or (who and (effect.who or who.gift) and (failed or effect.mends or effect.wish))
        else ""
    )
    umpire.tell(text, "bad" if failed else "plain", changes, headline=headline, who=[who] if who else [])
    companions.move_trust(umpire, companions.present(umpire), effect.all_trust)
    if who and who.gift:
        _change_companion(umpire, effect, who, text=_with_names(umpire, effect.text, who))
    if who and effect.who:
        _apply_fate(umpire, event, effect.who, who)
    if effect.explorer == "sickens" and not player.sick:
        harm.sicken_explorer(umpire, "is laid up")
    elif effect.explorer == "learns":
        experience.gain(umpire, {EXPLORER: _LESSON})
        experience.gain(umpire, {EXPLORER: 1}, "ventures")
    elif effect.explorer == "recovers" and player.sick:
        harm.cure_explorer(umpire)
    harm.cure(umpire, company.pick(umpire, harm.take(player.have, effect.heal, SICK)))
    harm.sicken(umpire, harm.at_random(umpire, effect.sick, RANK_AND_FILE))
    harm.lose(umpire, harm.take(player.have, effect.desert, harm.WILL_DESERT), "Deserted")
    if effect.word:
        regard.record_deed(umpire, effect.word, "")
    if effect.hearsay:
        neighbours.hear_of_the_country(umpire, "There is word", 1.0)
    if effect.find and not is_found(umpire, id := f"{player.at}:{effect.find}"):
        chart_finds(umpire, [new_find(umpire, player.at, effect.kind, effect.find, effect.points, id)])
    if effect.animal:
        umpire.then(FightStep("animal", Foes(animal=effect.animal)))
    hosts = _offended(umpire, effect)
    if effect.raiders:
        umpire.then(FightStep("charge", _foes(umpire, effect), at_home=bool(hosts and hosts.warriors)))
    if hosts:
        hosts.friends.remove(umpire.state.turn)
        umpire.tell(f"The party is no longer welcome at {hosts.name}.", "bad")
    umpire.then(*[LoseAMonth()] * effect.months)


def _change_companion(umpire: Umpire, effect: Effect, who: Person, text: str) -> None:
    companions.move_trust(umpire, [who], effect.trust, text)
    if effect.mends and who.flaw:
        company.update(umpire, who.id, f"Overcame his flaw: {who.flaw}.", flaw="")
    if effect.wish == "met":
        grant(umpire, who, headline=False)
    elif effect.wish == "lost":
        company.update(umpire, who.id, wish_is="lost")


def _apply_fate(umpire: Umpire, event: Event, fate: str, who: Person) -> None:
    where = event.title[0].lower() + event.title[1:]
    if fate == "dies":
        harm.part_with(umpire, [who], "Dead", Departure("dead", f"Died on the march: {where}."))
    elif fate == "leaves" and who.role in RANK_AND_FILE:  # [V] leaders never desert
        harm.part_with(umpire, [who], "Gone", Departure("gone", f"Left the party: {where}."))
    elif fate == "sickens" and who.status == "fit":
        harm.lay_up(umpire, [who], "Laid up")
    elif fate == "recovers" and who.status == "sick":
        harm.cure(umpire, [who])
    elif fate == "is-scarred":
        experience.scar(umpire, who.id)
    elif fate == "learns":
        company.update(umpire, who.id, "" if who.gift else f"Is in the journal: {where}.")
        experience.gain(umpire, {who.id: _LESSON})
        experience.credit(umpire, [who], "ventures")
