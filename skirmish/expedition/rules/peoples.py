"""Meeting a people: the explorer's policy, their attitude, and setting one people against another."""

import math
from fractions import Fraction
from itertools import product

from skirmish.expedition.goods import counted, heads
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules.fights import match_for, mustered
from skirmish.expedition.rules.leadership import leads, needed
from skirmish.expedition.rules.mapping import found, record
from skirmish.expedition.state import Option, People
from skirmish.expedition.turn import Reading, Turn, step
from skirmish.expedition.world import World

ATTITUDES = "NCA"  # from best to worst
_WORDS = {"N": "they will talk.", "C": "they charge.", "A": "they lie in ambush."}
_POLICIES = {
    "gifts": "Approach openly, with gifts",
    "armed": "Approach under arms",
    "fortify": "Fortify a camp, and wait",
    "withdraw": "Withdraw",
}


def _people(world: World) -> People:
    assert world.here.people is not None
    return world.here.people


def gifts_for(world: World) -> int:
    return math.ceil(_people(world).warriors / world.tables.peoples.warriors_to_a_gift)


def _attitude_on(world: World, policy: str, roll: int) -> str:
    table = world.tables.policies[policy]
    roll = max(2, roll + world.tables.peoples.enemy * (world.state.turn in _people(world).enemies))
    return "A" if roll <= table.ambush else "C" if roll <= table.charge else "N"


def _left_open(results: list[str], lady: bool, antagonised: bool) -> tuple[str, str]:
    """[V] The better and the worse of the results that may stand. For a Lady a die decides between them."""
    ranked = sorted(results, key=ATTITUDES.index)[antagonised:]
    return ranked[0] if lady else ranked[-1], ranked[-1]


def chances(world: World, policy: str) -> dict[str, Fraction]:
    player = world.player
    once = dict.fromkeys(ATTITUDES, 0)
    for first, second in product(range(1, 7), repeat=2):
        once[_attitude_on(world, policy, first + second)] += 1
    lady, odds = player.explorer.sex == "lady", dict.fromkeys(ATTITUDES, Fraction(0))
    failing = Fraction(needed(player.explorer.leadership) - 1, 6) * bool(heads(player.have, "boer"))
    for antagonised, share in ((False, 1 - failing), (True, failing)):
        rolls = 1 + lady + antagonised
        for results in product(ATTITUDES, repeat=rolls) if share else ():
            for stands in _left_open(list(results), lady, antagonised):
                odds[stands] += share * Fraction(math.prod(once[result] for result in results), 2 * 36**rolls)
    return odds


def attitude(turn: Turn, policy: str) -> str:
    lady = turn.player.explorer.sex == "lady"
    antagonised = bool(heads(turn.player.have, "boer")) and not leads(turn, "to keep the Boers civil")

    def read(faces: tuple[int, ...]) -> Reading[str]:
        result = _attitude_on(turn, policy, sum(faces))
        return Reading(
            result,
            "they let the party go." if (result, policy) == ("N", "withdraw") else _WORDS[result],
            result != "N",
        )

    results = [turn.roll("Their attitude", 2, read) for _ in range(1 + lady + antagonised)]
    better, worse = _left_open(results, lady, antagonised)

    def pick(faces: tuple[int, ...]) -> Reading[str]:
        odd = bool(faces[0] % 2)
        return (
            Reading(worse, f"odd, so {_WORDS[worse]}", True)
            if odd
            else Reading(better, f"even, so {_WORDS[better]}")
        )

    return worse if better == worse else turn.roll("Which result stands for a Lady", 1, pick)


def _allies(world: World) -> People | None:
    near = (
        (distance(hex, world.player.at), hex, land.people)
        for hex, land in world.chart.hexes.items()
        if land.people and land.people.warriors and world.state.turn in land.people.friends
    )
    far, _, people = min(near, default=(math.inf, 0, None), key=lambda entry: entry[:2])
    return people if far <= world.tables.peoples.allies_within else None


def _options(turn: Turn) -> list[Option]:
    options, gifts = [], gifts_for(turn)
    for policy, label in _POLICIES.items():
        odds = {result: f"{float(chance):.0%}" for result, chance in chances(turn, policy).items()}
        attack = f"{1 - float(chances(turn, policy)['N']):.0%}"
        note = {
            "gifts": (
                f"Costs {counted(gifts, 'gifts')}. Friends {odds['N']}, charge {odds['C']}, "
                f"ambush {odds['A']}."
            ),
            "armed": f"Friends {odds['N']}, charge {odds['C']}, ambush {odds['A']}.",
            "fortify": f"Ends the move. Friends {odds['N']}, attack on the camp {attack}.",
            "withdraw": f"Go back, and end the move. Attacked on the way {attack}.",
        }[policy]
        short = policy == "gifts" and turn.player.count("gifts") < gifts
        options.append(Option(policy, label, note, f"That takes {counted(gifts, 'gifts')}." * short))
    if allies := _allies(turn):
        chance = (7 - needed(turn.player.explorer.leadership)) / 6
        note = f"Leadership {chance:.0%}: pass while they fight. Else both turn on you."
        options.append(Option("incite", f"Set {allies.name} against them", note))
    return options


@step
def meet(turn: Turn) -> None:
    people, me = _people(turn), turn.state.turn
    rallied = mustered(turn, people.warriors) - people.warriors
    text = f"They have {counted(people.warriors, 'warrior')}"
    text += f", and {rallied} more would rally against so many guns. " if rallied else ". "
    text += match_for(turn, turn.player.have) + " They have fought you before." * (me in people.enemies)
    policy = turn.ask("policy", f"The people of {people.name}", text, _options(turn))
    if policy == "incite":
        _incite(turn, people)
        return
    gifts = gifts_for(turn) * (policy == "gifts")
    turn.tell(f"At {people.name}: {_POLICIES[policy].lower()}.", "plain", {"gifts": -gifts})
    result = attitude(turn, policy)
    if result != "N":
        _attack(
            turn, people, "camp-attack" if policy == "fortify" else "charge" if result == "C" else "ambush"
        )
    elif policy != "withdraw":
        people.friends.append(me)
        people.enemies[:] = [player for player in people.enemies if player != me]
        turn.tell(f"The people of {people.name} make the party welcome, and will trade.", "good")
        if not turn.here.has("friends"):
            record(turn, [found(turn, turn.player.at, "friends", f"A welcome at {people.name}")])
    if policy == "withdraw":
        turn.then("fall_back", start=turn.player.at)
    if policy in ("withdraw", "fortify"):
        turn.then("halt")


def _attack(turn: Turn, people: People, kind: str) -> None:
    people.enemies[:] = sorted({*people.enemies, turn.state.turn})
    kind = "river-ambush" if kind == "ambush" and turn.march.means == "canoe" else kind
    turn.then(
        "fight",
        kind=kind,
        foes={"name": people.name, "warriors": mustered(turn, people.warriors)},
        at_home=True,
    )


def _incite(turn: Turn, people: People) -> None:
    allies = _allies(turn)
    assert allies is not None
    if leads(turn, f"to set {allies.name} against {people.name}", grave=True):
        people.warriors, allies.warriors = math.ceil(people.warriors / 2), math.ceil(allies.warriors / 2)
        turn.tell(
            f"{allies.name} and {people.name} go to war, and each loses half its warriors. "
            "The party slips by."
        )
        return
    allies.friends.remove(turn.state.turn)
    allies.enemies.append(turn.state.turn)
    turn.tell(f"{allies.name} will have none of it, and warns {people.name}.", "bad")
    _attack(turn, people, "ambush")


@step
def fall_back(turn: Turn, start: int) -> None:
    player = turn.player
    if player.at == start and len(player.trail) > 1 and player.trail[-2] in turn.chart.hexes:
        player.trail.append(player.trail[-2])
        turn.tell("The party goes back the way that it came.")
