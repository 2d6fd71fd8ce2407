"""A month in Africa: how it opens, and the hunting, eating, recovery and desertion that close it."""

import math

from skirmish.expedition.goods import (
    LEADER_OF,
    ROLES,
    SICK,
    SOLDIERS,
    counted,
    listed,
    mouths,
    one,
    sick,
    total,
)
from skirmish.expedition.rules import harm, travel, water
from skirmish.expedition.rules.leadership import leads
from skirmish.expedition.state import Means, Pace, Step
from skirmish.expedition.turn import CutShort, Reading, Turn, step
from skirmish.expedition.world import World

_CLOSING = ("wait_in_the_desert", "eat", "recover", "desert", "bonus_discovery", "end_month")
_WILL_DESERT = tuple(role for role in harm.LEAST_MISSED if role not in LEADER_OF.values())


@step
def begin_month(turn: Turn, pace: Pace, means: Means) -> None:
    player = turn.player
    player.march, player.marked = travel.march_for(turn, pace, means), None
    turn.tell("In camp." if pace == "rest" else f"A {pace} month, {travel.HOW[means]}.", "detail")
    water.make_up_the_camels(turn)
    turn.then("disaster")


@step
def halt(turn: Turn) -> None:
    """Whatever was still to be tried this month is not."""
    raise CutShort(*map(Step, _CLOSING))


@step
def go_on(turn: Turn) -> None:
    if not turn.march.left:
        turn.then("halt")


@step
def build_canoe(turn: Turn) -> None:
    turn.tell("A tree is felled, and hollowed into a canoe.", "good", {"canoe": 1})


def hunters(world: World) -> int:
    player = world.player
    own = world.tables.hunting.hunter_counts if player.explorer.talents.get("hunter") else 1
    return total(player.have, *SOLDIERS) + (0 if player.sick else own)


def _hunt(turn: Turn) -> int:
    rules, guns = turn.tables.hunting, hunters(turn)
    shift = (
        rules.country[turn.here.terrain]
        + rules.pace[turn.march.pace]
        + rules.river * turn.has_river(turn.player.at)
    )
    lacking = mouths(turn.player.have) - turn.player.count("rations")

    def read(faces: tuple[int, ...]) -> Reading[int]:
        bag = math.floor(guns * rules.bag[max(1, min(len(rules.bag), faces[0] + shift)) - 1] + 0.5)
        return Reading(bag, f"{counted(bag, 'rations')}.", bag < lacking and faces[0] <= 2)

    return turn.roll(f"Hunting, at {shift:+}".replace("-", "−"), 1, read) if guns else 0


@step
def eat(turn: Turn) -> None:
    """What is shot does not keep. The explorer eats first."""
    player, march = turn.player, turn.march
    if turn.port or turn.hosts:
        player.starving = 0
        turn.tell("Lodged in port." if turn.port else "The party eats as guests.", "detail")
        return
    needed = max(0, mouths(player.have) - _hunt(turn))
    eaten = min(needed, player.count("rations"))
    if eaten:
        turn.tell(f"Ate {counted(eaten, 'rations')} from the stores.", "detail", {"rations": -eaten})
    unfed = needed - eaten
    player.starving, march.hungry = player.starving + 1 if unfed else 0, bool(unfed)
    if unfed:
        march.troubled, everyone = True, unfed == mouths(player.have)
        turn.tell(f"There is no food for {unfed} of the party.", "bad")
        harm.lose(turn, harm.take(player.have, unfed, _WILL_DESERT), "Deserted in hunger")
        if everyone and not player.sick:
            harm.sicken_explorer(turn, "is sick with hunger")


@step
def recover(turn: Turn) -> None:
    """Nobody rolls in the month of falling sick, so that there is always a chance to rest first."""
    player, march, rules = turn.player, turn.march, turn.tables.recovery
    shift = rules.pace[march.pace] + rules.doctor * (player.explorer.speciality == "doctor")
    shift += rules.sheltered * bool(turn.port or turn.hosts) + rules.hungry * march.hungry

    def outcome(who: str, grave: bool) -> str:
        def read(faces: tuple[int, ...]) -> Reading[str]:
            roll = sum(faces) + shift
            result = (
                "dies"
                if roll <= rules.dies_on
                else "recovers"
                if roll >= rules.recovers_on
                else "is no better"
            )
            return Reading(result, f"{who} {result}.", grave and result == "dies")

        return turn.roll(f"Recovery, at {shift:+}".replace("-", "−"), 2, read)

    results = {
        role: [
            outcome(one(role), False) for _ in range(player.count(sick(role)) - march.stricken.count(role))
        ]
        for role in ROLES
    }
    well = {role: each.count("recovers") for role, each in results.items()}
    if any(well.values()):
        turn.tell(
            f"Recovered: {listed(well)}.", "good", well | {sick(role): -count for role, count in well.items()}
        )
    harm.lose(turn, {sick(role): each.count("dies") for role, each in results.items()}, "Dead")
    own = outcome(player.explorer.name, True) if player.sick and "explorer" not in march.stricken else ""
    if own == "recovers":
        player.sick = False
        turn.tell(f"{player.explorer.name} is well again.", "good")
    elif own == "dies":
        harm.die("dies of sickness and exhaustion")


@step
def desert(turn: Turn) -> None:
    player, march, most = turn.player, turn.march, turn.tables.dangers.driven_desert_on
    if (
        march.bearer_work
        and player.count("askari")
        and not leads(turn, "to keep the askaris while carrying a load")
    ):
        going = math.ceil(player.count("askari") / 2)
        going -= harm.saved_by_leader(turn, "askari", going)
        harm.lose(turn, {"askari": going}, "Deserted a leader who does a bearer's work")
    if (
        march.troubled
        and player.count("arab")
        and not leads(turn, "to keep the Arab askaris after a bad month")
    ):
        harm.lose(turn, {"arab": math.ceil(player.count("arab") / 2)}, "Gone to seek a luckier caravan")
    if march.pace == "reckless" and player.count("bearer"):
        going = turn.roll(
            "The pace",
            1,
            lambda faces: (
                Reading(faces[0], "it is too much.")
                if faces[0] <= most
                else Reading(0, "the bearers keep it up.")
            ),
        )
        harm.lose(turn, {"bearer": min(going, player.count("bearer"))}, "Deserted at such a pace")


@step
def end_month(turn: Turn) -> None:
    player = turn.player
    player.march, player.bought = None, {}
    player.month += 1
    turn.then("pass_turn")


def has_sick(world: World) -> bool:
    return world.player.sick or bool(total(world.player.have, *SICK))


@step
def pass_turn(turn: Turn) -> None:
    """To whoever is furthest behind in time."""
    waiting = [(p.month, number) for number, p in enumerate(turn.state.players) if p.where != "done"]
    turn.state.turn = min(waiting)[1] if waiting else turn.state.turn
