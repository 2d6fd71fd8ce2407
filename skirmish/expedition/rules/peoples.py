"""Finding and meeting a people: the policy, their attitude, and setting one people against another."""

import math
from fractions import Fraction
from functools import cache
from itertools import product

from skirmish.expedition import company
from skirmish.expedition.goods import amount_of, heads
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules import neighbours, regard, wants
from skirmish.expedition.rules.encounters import FightKind, match_for, mustered, warriors_of
from skirmish.expedition.rules.fights import FallBack
from skirmish.expedition.rules.finds import chart_finds, new_find
from skirmish.expedition.rules.friends import befriend
from skirmish.expedition.rules.month import Halt
from skirmish.expedition.rules.parley import Parley
from skirmish.expedition.schema.decks import TerrainCard
from skirmish.expedition.state import Option, People
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Faces, Reading, Umpire, chance_of
from skirmish.expedition.world import World

ATTITUDES = "NCA"  # from best to worst
_WORDS = {"N": "they will talk.", "C": "they charge.", "A": "they lie in ambush."}
_OWN_WORDS = {
    "withdraw": {"N": "they let the party go."},
    "fortify": dict.fromkeys("CA", "they attack the camp."),
}
_LED_TO_WAR = "you led them into war"
_POLICIES = {
    "gifts": "Approach openly, with gifts",
    "armed": "Approach under arms",
    "fortify": "Fortify a camp, and wait",
    "withdraw": "Withdraw",
}


class LookForPeople(CampaignStep, tag="look_for_people", topic="people"):
    def run(self, umpire: Umpire) -> None:
        land, hex, sizes = umpire.here, umpire.player.at, umpire.tables.peoples.warriors

        def read(card: TerrainCard) -> Reading[str | None]:
            words = f"a {card.people} people lives here." if card.people else "nobody lives here."
            return Reading(card.people, words, card.people == "large")

        if not land.entered:
            if hex not in umpire.chart.unmet and (size := umpire.draw("Who lives here", read)):
                warriors = umpire.roll_number(
                    "Their warriors", 1, lambda d6: sizes[size] + d6[0], "there are {}."
                )
                neighbours.add_people(umpire, hex, warriors, size)
            if hex in umpire.chart.unmet:
                land.people = umpire.chart.unmet.pop(hex)
                neighbours.suit_to_a_lake(umpire, land.people, hex)
                chart_finds(umpire, [new_find(umpire, hex, "people", f"The people of {land.people.name}")])
        umpire.march.news |= not land.entered  # [V] a hex that is mapped from outside earns no discovery
        land.entered = True
        if guides := company.counted_as(umpire.player, "guide") if umpire.player.count("guide") else []:
            teller = f"{guides[0].name}, the guide, has heard"
            neighbours.hear_of_the_country(umpire, teller, umpire.tables.peoples.guide_knows / 100)
            if land.people:
                neighbours.learn_of(umpire, land.people)
        if land.people and land.people.must_be_met_by(umpire.state.turn):
            umpire.then(Meet())
        elif land.people:
            name = land.people.name
            umpire.tell(f"Among friends at {name}." if umpire.hosts else f"The people of {name} keep away.")


def _people(world: World) -> People:
    assert world.here.people is not None
    return world.here.people


def _attitude_on(world: World, policy: str, roll: int) -> str:
    """The attitude (A, C or N) that a policy gives on a roll, which already includes its modifiers."""
    table, roll = world.tables.policies[policy], max(2, roll)
    return "A" if roll <= table.ambush else "C" if roll <= table.charge else "N"


def _shift(world: World) -> int:
    return sum(by for _, by in regard.reasons(world))


def _best_and_worst(results: list[str], lady: bool, antagonised: bool) -> tuple[str, str]:
    """[V] The better and the worse of the results that may stand. For a Lady a die decides between them."""
    ranked = sorted(results, key=ATTITUDES.index)[1 if antagonised else 0 :]
    return ranked[0] if lady else ranked[-1], ranked[-1]


def chances(world: World, policy: str, shift: int | None = None) -> dict[str, Fraction]:
    """The chance of each attitude. Pass `shift`, the total modifier, to avoid recomputing it."""
    player, shift = world.player, _shift(world) if shift is None else shift
    once = [_attitude_on(world, policy, sum(faces) + shift) for faces in product(range(1, 7), repeat=2)]
    failing = world.leadership_needs - 1 if heads(player.have, "boer") else 0
    return _chances(tuple(map(once.count, ATTITUDES)), player.explorer.sex == "lady", Fraction(failing, 6))


@cache
def _chances(ways: tuple[int, ...], lady: bool, failing: Fraction) -> dict[str, Fraction]:
    """Each attitude's chance, from its `ways` in 36. `failing` is the chance that Boers antagonise."""
    once, odds = dict(zip(ATTITUDES, ways, strict=True)), dict.fromkeys(ATTITUDES, Fraction(0))
    for antagonised, share in ((False, 1 - failing), (True, failing)):
        rolls = 1 + lady + antagonised
        for results in product(ATTITUDES, repeat=rolls) if share else ():
            for stands in _best_and_worst(list(results), lady, antagonised):
                odds[stands] += share * Fraction(math.prod(once[result] for result in results), 2 * 36**rolls)
    return odds


def attitude(umpire: Umpire, policy: str) -> str:
    lady = umpire.player.explorer.sex == "lady"
    antagonised = bool(heads(umpire.player.have, "boer")) and not umpire.leads("to keep the Boers civil")
    words = _WORDS | _OWN_WORDS.get(policy, {})

    def read(faces: Faces) -> Reading[str]:
        result = _attitude_on(umpire, policy, sum(faces) + _shift(umpire))
        return Reading(result, words[result], result != "N")

    results = [umpire.roll("Their attitude", 2, read) for _ in range(1 + lady + antagonised)]
    better, worse = _best_and_worst(results, lady, antagonised)

    def pick(faces: Faces) -> Reading[str]:
        if faces[0] % 2:
            return Reading(worse, f"odd, so {words[worse]}", True)
        return Reading(better, f"even, so {words[better]}")

    return worse if better == worse else umpire.roll("Which result stands for a Lady", 1, pick)


def _allies(world: World) -> tuple[int, People] | None:
    """The nearest friends who would attack this people, and their hex. Kin will not, and none will twice."""
    peoples, at = neighbours.all_peoples(world), world.player.at
    unwilling = {hex for hex, kin in neighbours.ties_of(peoples, at).items() if kin}
    unwilling |= {word.hex for word in world.player.words if word.deed == _LED_TO_WAR}
    near = [
        (hex, people)
        for hex, people in sorted(peoples.items())
        if people.warriors and world.state.turn in people.friends and hex not in unwilling
        if distance(hex, at) <= world.tables.peoples.allies_within
    ]
    return min(near, default=None, key=lambda each: distance(each[0], at))


def _options(umpire: Umpire) -> list[Option]:
    people, options, shift = _people(umpire), [], _shift(umpire)

    def short_of(item: str, count: int) -> str:
        return f"That takes {amount_of(count, item)}." if umpire.player.count(item) < count else ""

    for policy, label in _POLICIES.items():
        chance, gifts = chances(umpire, policy, shift), wants.gifts_for(umpire, people)
        odds = {result: f"{float(each):.0%}" for result, each in chance.items()}
        attack = f"{1 - float(chance['N']):.0%}"
        results = f"Friends {odds['N']}, charge {odds['C']}, ambush {odds['A']}."
        note = {
            "gifts": f"Costs {amount_of(gifts, 'gifts')}. {results}",
            "armed": results,
            "fortify": f"Ends the move. Friends {odds['N']}, attack on the camp {attack}.",
            "withdraw": f"Go back, and end the move. Attacked on the way {attack}.",
        }[policy]
        options.append(Option(policy, label, note, short_of("gifts", gifts) if policy == "gifts" else ""))
    if neighbours.is_known(umpire, people):
        promise = wants.promise_to(umpire, people)
        note = f"Friends {float(chances(umpire, 'want', shift)['N']):.0%}. It then costs {promise.price}."
        options.insert(0, Option("want", promise.label, note, short_of(promise.item, promise.amount)))
    if allies := _allies(umpire):
        leads = chance_of(umpire.leadership_needs)
        note = f"Leadership {leads}: pass while they fight, with a worse name. Else both turn on you."
        options.append(Option("incite", f"Set {allies[1].name} against them", note))
    return options


def _introduction(umpire: Umpire, people: People) -> str:
    rallied, reasons = mustered(umpire, people.warriors) - people.warriors, regard.reasons(umpire)
    told = ["A guide could have told you what they want, and how they fight."] if people.sort else []
    if neighbours.is_known(umpire, people):
        told = [people.aim, neighbours.described(umpire, umpire.player.at)]
    more = f", and {rallied} more would rally against so many guns" if rallied else ""
    told += [
        f"They have {amount_of(people.warriors, 'warrior')}{more}.",
        match_for(umpire, umpire.player.have, people),
    ]
    return " ".join(told).strip() + (f"\nOn the roll: {regard.in_words(reasons)}." if reasons else "")


class Meet(CampaignStep, tag="meet", topic="people"):
    def run(self, umpire: Umpire) -> None:
        people, options = _people(umpire), _options(umpire)
        title = f"The people of {people.name}"
        if people.sort:
            title = f"{people.ruler} of {people.name}, {people.sort}"
        policy = umpire.ask("policy", title, _introduction(umpire, people), options)
        if policy == "incite":
            _incite(umpire, people)
            return
        gifts = wants.gifts_for(umpire, people) * (policy == "gifts")
        label = next(option.label for option in options if option.key == policy)
        umpire.tell(f"At {people.name}: {label.lower()}.", "plain", {"gifts": -gifts})
        result = attitude(umpire, policy)
        if result != "N":
            in_the_open: FightKind = "charge" if result == "C" else "ambush"
            _attack(umpire, people, "camp-attack" if policy == "fortify" else in_the_open)
        elif policy == "want":
            wants.keep_promise(umpire, people)
        elif policy != "withdraw":
            befriend(umpire)
        if policy == "withdraw":
            umpire.then(FallBack(start=umpire.player.at))
        if policy in ("withdraw", "fortify"):
            umpire.then(Halt())


def _attack(umpire: Umpire, people: People, kind: FightKind) -> None:
    kind = "river-ambush" if kind == "ambush" and umpire.march.means == "canoe" else kind
    umpire.then(Parley(kind, warriors_of(umpire, people), at_home=True))


def _incite(umpire: Umpire, people: People) -> None:
    nearest = _allies(umpire)
    assert nearest is not None
    hex, allies = nearest
    if umpire.leads(f"to set {allies.name} against {people.name}", serious=True):
        people.warriors, allies.warriors = math.ceil(people.warriors / 2), math.ceil(allies.warriors / 2)
        both = f"{allies.name} and {people.name}"
        regard.record_deed(umpire, -3, "you brought war on them")
        regard.record_deed(umpire, -2, _LED_TO_WAR, hex)
        umpire.tell(f"{both} go to war, and each loses half its warriors. The party slips by.")
        return
    allies.friends.remove(umpire.state.turn)
    allies.enemies.append(umpire.state.turn)
    umpire.tell(f"{allies.name} will have none of it, and warns {people.name}.", "bad")
    _attack(umpire, people, "ambush")
