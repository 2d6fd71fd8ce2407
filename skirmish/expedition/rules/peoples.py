"""Finding and meeting a people: the policy, their attitude, and setting one people against another."""

import math
from fractions import Fraction
from itertools import product

from skirmish.expedition.goods import amount_of, heads
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules.fights import FallBack, Fight, FightKind, Foes, match_for, mustered
from skirmish.expedition.rules.finds import chart_finds, new_find
from skirmish.expedition.rules.leadership import leadership_needs, leads
from skirmish.expedition.rules.month import Halt
from skirmish.expedition.state import Option, People
from skirmish.expedition.steps import Step
from skirmish.expedition.tables import TerrainCard
from skirmish.expedition.umpire import Faces, Reading, Umpire
from skirmish.expedition.world import World

ATTITUDES = "NCA"  # from best to worst
_WORDS = {"N": "they will talk.", "C": "they charge.", "A": "they lie in ambush."}
_POLICIES = {
    "gifts": "Approach openly, with gifts",
    "armed": "Approach under arms",
    "fortify": "Fortify a camp, and wait",
    "withdraw": "Withdraw",
}


class LookForPeople(Step, tag="look_for_people"):
    def run(self, umpire: Umpire) -> None:
        land, hex, sizes = umpire.here, umpire.player.at, umpire.tables.peoples.warriors

        def read(card: TerrainCard) -> Reading[str | None]:
            words = f"a {card.people} people lives here." if card.people else "nobody lives here."
            return Reading(card.people, words, card.people == "large")

        def count(faces: Faces) -> Reading[int]:
            return Reading(sizes[size or ""] + faces[0], f"there are {sizes[size or ''] + faces[0]}.")

        if not land.entered and (size := umpire.draw("Who lives here", read)):
            warriors = umpire.roll("Their warriors", 1, count)
            land.people = People(_new_name(umpire), warriors)
            chart_finds(umpire, [new_find(umpire, hex, "people", f"The people of {land.people.name}")])
        umpire.march.news |= not land.entered  # [V] a hex that is mapped from outside earns no discovery
        land.entered = True
        if land.people and land.people.must_be_met_by(umpire.state.turn):
            umpire.then(Meet())
        elif land.people:
            name = land.people.name
            umpire.tell(f"Among friends at {name}." if umpire.hosts else f"The people of {name} keep away.")


def _new_name(umpire: Umpire) -> str:
    decks = umpire.tables.decks
    taken = {land.people.name for land in umpire.chart.hexes.values() if land.people}
    start = umpire.state.dice.choice(decks.name_starts)
    names = [(start + end)[:60] for end in decks.name_ends]
    return umpire.state.dice.choice([name for name in names if name not in taken] or names)


def _people(world: World) -> People:
    assert world.here.people is not None
    return world.here.people


def gifts_for(world: World) -> int:
    return math.ceil(_people(world).warriors / world.tables.peoples.warriors_to_a_gift)


def _attitude_on(world: World, policy: str, roll: int) -> str:
    table = world.tables.policies[policy]
    shift = world.tables.peoples.enemy if world.state.turn in _people(world).enemies else 0
    roll = max(2, roll + shift)
    return "A" if roll <= table.ambush else "C" if roll <= table.charge else "N"


def _left_open(results: list[str], lady: bool, antagonised: bool) -> tuple[str, str]:
    """[V] The better and the worse of the results that may stand. For a Lady a die decides between them."""
    ranked = sorted(results, key=ATTITUDES.index)[1 if antagonised else 0 :]
    return ranked[0] if lady else ranked[-1], ranked[-1]


def chances(world: World, policy: str) -> dict[str, Fraction]:
    player = world.player
    once = dict.fromkeys(ATTITUDES, 0)
    for first, second in product(range(1, 7), repeat=2):
        once[_attitude_on(world, policy, first + second)] += 1
    lady, odds = player.explorer.sex == "lady", dict.fromkeys(ATTITUDES, Fraction(0))
    failing_faces = leadership_needs(player.explorer.leadership) - 1 if heads(player.have, "boer") else 0
    failing = Fraction(failing_faces, 6)
    for antagonised, share in ((False, 1 - failing), (True, failing)):
        rolls = 1 + lady + antagonised
        for results in product(ATTITUDES, repeat=rolls) if share else ():
            for stands in _left_open(list(results), lady, antagonised):
                odds[stands] += share * Fraction(math.prod(once[result] for result in results), 2 * 36**rolls)
    return odds


def attitude(umpire: Umpire, policy: str) -> str:
    lady = umpire.player.explorer.sex == "lady"
    antagonised = bool(heads(umpire.player.have, "boer")) and not leads(umpire, "to keep the Boers civil")

    def read(faces: Faces) -> Reading[str]:
        result = _attitude_on(umpire, policy, sum(faces))
        words = "they let the party go." if (result, policy) == ("N", "withdraw") else _WORDS[result]
        return Reading(result, words, result != "N")

    results = [umpire.roll("Their attitude", 2, read) for _ in range(1 + lady + antagonised)]
    better, worse = _left_open(results, lady, antagonised)

    def pick(faces: Faces) -> Reading[str]:
        if faces[0] % 2:
            return Reading(worse, f"odd, so {_WORDS[worse]}", True)
        return Reading(better, f"even, so {_WORDS[better]}")

    return worse if better == worse else umpire.roll("Which result stands for a Lady", 1, pick)


def _allies(world: World) -> People | None:
    near = (
        (distance(hex, world.player.at), hex, land.people)
        for hex, land in world.chart.hexes.items()
        if land.people and land.people.warriors and world.state.turn in land.people.friends
    )
    far, _, people = min(near, default=(math.inf, 0, None), key=lambda entry: entry[:2])
    return people if far <= world.tables.peoples.allies_within else None


def _options(umpire: Umpire) -> list[Option]:
    options, gifts = [], gifts_for(umpire)
    for policy, label in _POLICIES.items():
        odds = {result: f"{float(chance):.0%}" for result, chance in chances(umpire, policy).items()}
        attack = f"{1 - float(chances(umpire, policy)['N']):.0%}"
        results = f"Friends {odds['N']}, charge {odds['C']}, ambush {odds['A']}."
        note = {
            "gifts": f"Costs {amount_of(gifts, 'gifts')}. {results}",
            "armed": results,
            "fortify": f"Ends the move. Friends {odds['N']}, attack on the camp {attack}.",
            "withdraw": f"Go back, and end the move. Attacked on the way {attack}.",
        }[policy]
        short = policy == "gifts" and umpire.player.count("gifts") < gifts
        options.append(
            Option(policy, label, note, f"That takes {amount_of(gifts, 'gifts')}." if short else "")
        )
    if allies := _allies(umpire):
        chance = (7 - leadership_needs(umpire.player.explorer.leadership)) / 6
        note = f"Leadership {chance:.0%}: pass while they fight. Else both turn on you."
        options.append(Option("incite", f"Set {allies.name} against them", note))
    return options


class Meet(Step, tag="meet"):
    def run(self, umpire: Umpire) -> None:
        people, me = _people(umpire), umpire.state.turn
        rallied = mustered(umpire, people.warriors) - people.warriors
        text = f"They have {amount_of(people.warriors, 'warrior')}"
        text += f", and {rallied} more would rally against so many guns. " if rallied else ". "
        text += match_for(umpire, umpire.player.have)
        if me in people.enemies:
            text += " They have fought you before."
        policy = umpire.ask("policy", f"The people of {people.name}", text, _options(umpire))
        if policy == "incite":
            _incite(umpire, people)
            return
        gifts = gifts_for(umpire) if policy == "gifts" else 0
        umpire.tell(f"At {people.name}: {_POLICIES[policy].lower()}.", "plain", {"gifts": -gifts})
        result = attitude(umpire, policy)
        if result != "N":
            in_the_open: FightKind = "charge" if result == "C" else "ambush"
            _attack(umpire, people, "camp-attack" if policy == "fortify" else in_the_open)
        elif policy != "withdraw":
            people.friends.append(me)
            people.enemies[:] = [player for player in people.enemies if player != me]
            umpire.tell(f"The people of {people.name} make the party welcome, and will trade.", "good")
            if not umpire.here.has("friends"):
                chart_finds(
                    umpire, [new_find(umpire, umpire.player.at, "friends", f"A welcome at {people.name}")]
                )
        if policy == "withdraw":
            umpire.then(FallBack(start=umpire.player.at))
        if policy in ("withdraw", "fortify"):
            umpire.then(Halt())


def _attack(umpire: Umpire, people: People, kind: FightKind) -> None:
    people.enemies[:] = sorted({*people.enemies, umpire.state.turn})
    kind = "river-ambush" if kind == "ambush" and umpire.march.means == "canoe" else kind
    umpire.then(Fight(kind, Foes(people.name, mustered(umpire, people.warriors)), at_home=True))


def _incite(umpire: Umpire, people: People) -> None:
    allies = _allies(umpire)
    assert allies is not None
    if leads(umpire, f"to set {allies.name} against {people.name}", grave=True):
        people.warriors, allies.warriors = math.ceil(people.warriors / 2), math.ceil(allies.warriors / 2)
        both = f"{allies.name} and {people.name}"
        umpire.tell(f"{both} go to war, and each loses half its warriors. The party slips by.")
        return
    allies.friends.remove(umpire.state.turn)
    allies.enemies.append(umpire.state.turn)
    umpire.tell(f"{allies.name} will have none of it, and warns {people.name}.", "bad")
    _attack(umpire, people, "ambush")
