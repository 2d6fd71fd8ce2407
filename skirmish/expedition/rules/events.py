"""Choices on the march, from the deck of events."""

from collections.abc import Iterator, Mapping

from skirmish.expedition import company
from skirmish.expedition.company import Departure
from skirmish.expedition.goods import RANK_AND_FILE, SICK, SOLDIERS, amount_of, in_a_row, listed, mouths, one
from skirmish.expedition.rules import experience, harm, neighbours, regard
from skirmish.expedition.rules.encounters import Foes, raiders, warriors_of
from skirmish.expedition.rules.experience import EXPLORER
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
    items, least = _GROUPS.get(event.who or "", (event.who,)), 3 * (event.who == "old-hand")
    return [p for p in world.player.people.values() if p.item in items and p.experience >= least]


def _has(world: World, help: str) -> bool:
    if help == "soldier":
        return any(map(world.player.count, SOLDIERS))
    return bool(world.player.count(help)) or world.has_skill(help.removesuffix("-talent"))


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
    return raiders(world, effect.raiders, effect.called)


def _gains(changes: Mapping[str, int]) -> list[str]:
    return [f"{'+' if by > 0 else '−'}{amount_of(abs(by), item)}" for item, by in changes.items() if by]


def _stakes(world: World, effect: Effect, who: Person | None) -> Iterator[str]:
    if effect.who and who:
        yield f"{who.name.split()[0]} {_FATES[effect.who]}"
    if effect.explorer:
        yield _OWN_FATES[effect.explorer]
    yield from _gains({"rations": rations(world, effect.food), "gifts": effect.gifts})
    for count, words in ((effect.sick, "sick"), (effect.desert, "desert"), (effect.heal, "more may mend")):
        if count:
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


def _with_names(world: World, text: str, who: Person | None) -> str:
    name = who.title if who else "somebody"
    return text.replace("{who}", name).replace("{explorer}", world.player.explorer.name)


class DrawEvent(CampaignStep, tag="event", topic="event"):
    def run(self, umpire: Umpire) -> None:
        """Rolls for an event, unless in port, at rest, after a disaster, or the explorer is sick or alone."""
        player, march, dice = umpire.player, umpire.march, company.side_stream(umpire, "event")
        quiet = march.pace != "rest" and not (umpire.port or march.struck or player.sick)
        if not quiet or mouths(player.have) == 1 or dice.roll(1)[0] > umpire.tables.dangers.event_on:
            return
        here = (event for event in umpire.tables.events if umpire.is_in(event.where))
        fitting = [event for event in here if not event.who or _candidates(umpire, event)]
        if not fitting:
            return
        event = dice.choice([each for each in fitting if each.title not in player.events] or fitting)
        who = dice.choice(_candidates(umpire, event)) if event.who else None
        options = [_option(umpire, number, choice, who) for number, choice in enumerate(event.choices)]
        text = _with_names(umpire, event.text, who)
        number = int(umpire.ask("event", event.title, text, options, about=str(who.id) if who else ""))
        choice, label = event.choices[number], options[number].label
        player.events.append(event.title)
        price = {"gifts": -choice.gifts, "rations": -rations(umpire, choice.food)}
        umpire.tell(f"{text} The choice: {label[0].lower()}{label[1:]}.", "plain", price)
        effect, needs = choice.then, needed(umpire, choice)
        if choice.otherwise:
            serious = _is_serious(choice.otherwise)
            if not umpire.check(event.title, needs, "it goes well.", "it goes badly.", serious):
                effect = choice.otherwise
        _apply_effect(umpire, event, effect, who, failed=effect is choice.otherwise)


def _is_serious(effect: Effect) -> bool:
    return effect.who == "dies" or effect.explorer == "sickens" or bool(effect.raiders)


def _apply_effect(umpire: Umpire, event: Event, effect: Effect, who: Person | None, failed: bool) -> None:
    player, text = umpire.player, _with_names(umpire, effect.text, who)
    stores = {"rations": rations(umpire, effect.food), "gifts": effect.gifts}
    changes = {item: max(by, -player.count(item)) for item, by in stores.items()} | effect.join
    if gains := _gains(changes):
        text += f" ({in_a_row(gains)})"
    headline = event.title if _is_serious(effect) or (failed and effect.who) else ""
    umpire.tell(text, "bad" if failed else "plain", changes, headline=headline)
    if who and effect.who:
        _apply_fate(umpire, event, effect.who, who)
    if effect.explorer == "sickens":
        harm.sicken_explorer(umpire, "is laid up")
    elif effect.explorer == "learns":
        experience.gain(umpire, {EXPLORER: _LESSON})
    elif effect.explorer == "recovers":
        player.sick = False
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
        company.update(umpire, who.id, f"Is in the journal: {where}.")
        experience.gain(umpire, {who.id: _LESSON})
