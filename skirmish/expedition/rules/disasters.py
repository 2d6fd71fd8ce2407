"""The month's disaster card."""

import math

from skirmish.expedition.goods import ANIMALS, LEADER_OF, ROLES, STORES, one, total
from skirmish.expedition.rules import harm
from skirmish.expedition.rules.fights import mustered, story
from skirmish.expedition.tables import Disaster
from skirmish.expedition.turn import Reading, Turn, step
from skirmish.expedition.world import World

_KINDS = {"bearers": "bearer", "askaris": "askari"}
_ANYONE = tuple(role for role in ROLES if role not in LEADER_OF.values())


def _has_a_victim(turn: Turn, card: Disaster) -> bool:
    player, march = turn.player, turn.march
    if card.effect in ("halt", "refuse") and march.pace == "rest":
        return False
    if card.effect == "wreck":
        return march.means == "canoe" and march.pace != "rest"
    if card.effect in ("halt", "beast", "raid"):
        return True
    if kind := _KINDS.get(card.whom):
        return bool(player.count(kind) or (card.effect in ("sick", "die") and player.count(LEADER_OF[kind])))
    victims = {"anyone": _ANYONE, "animals": ANIMALS}.get(card.whom, (card.whom,))
    return not player.sick if card.whom == "explorer" else bool(total(player.have, *victims))


def is_avoided(world: World, card: Disaster) -> bool:
    """[V] The Botanist, Doctor and Geologist talents count as the speciality for this alone."""
    explorer = world.player.explorer
    return card.avoided_by == explorer.speciality or bool(explorer.talents.get(card.avoided_by or ""))


@step
def disaster(turn: Turn) -> None:
    card = turn.state.dice.choice(turn.tables.decks.disasters)
    if turn.port or not turn.is_in(card.where) or not _has_a_victim(turn, card):
        return
    if is_avoided(turn, card):
        turn.tell(
            f"{card.text} But {one(card.avoided_by or '')} knows what to do.",
            "good",
        )
        return
    needs, grave = (
        turn.tables.dangers.strikes_on[turn.march.pace] + 1,
        card.whom == "explorer" or card.effect in ("raid", "die"),
    )
    if not turn.check("Avoiding a disaster", needs, "none comes.", card.text, grave):
        turn.tell(card.text, "bad")
        if strike(turn, card) or card.natural:
            story(turn, "disaster", "An account of the disaster")


def strike(turn: Turn, card: Disaster) -> bool:
    """Gives whether anyone, man or beast, was killed, fell sick or was attacked."""
    player = turn.player
    match card.effect:
        case "halt":
            turn.then("halt")
        case "refuse" if player.count("chief") and harm.leader_rolls(turn, "chief", "to talk them round"):
            turn.tell("Their chief talks them round.", "good")
        case "refuse":
            turn.then("halt")
        case "spoil":
            harm.lose(
                turn,
                {card.whom: math.ceil(player.count(card.whom) * _how_many(turn, card, "%") / 100)},
                "Lost",
            )
        case "wreck":
            canoes = player.count("canoe")
            harm.lose(
                turn, {"canoe": 1} | {item: player.count(item) // (2 * canoes) for item in STORES}, "Lost"
            )
        case "beast":
            _beast(turn, card.animal)
        case "raid":
            turn.then(
                "fight",
                kind="camp-attack",
                foes={"name": "Raiders", "warriors": mustered(turn, _how_many(turn, card))},
            )
        case _ if card.whom == "explorer":
            harm.sicken_explorer(turn)
        case _:
            return _afflict(turn, card)
    return card.effect in ("beast", "raid", "sick")


def _how_many(turn: Turn, card: Disaster, unit: str = "") -> int:
    def read(faces: tuple[int, ...]) -> Reading[int]:
        count = math.ceil(faces[0] * card.most / 6)
        return Reading(count, f"{count}{unit}.")

    return turn.roll("How many", 1, read) if card.most > 1 else 1


def _afflict(turn: Turn, card: Disaster) -> bool:
    count = _how_many(turn, card)
    if kind := _KINDS.get(card.whom):
        if card.effect == "desert":  # [V] a chief or sergeant never does
            count = min(count, turn.player.count(kind))
        count -= harm.saved_by_leader(turn, kind, count)
        victims = harm.take(turn.player.have, count, (kind, LEADER_OF[kind]))
    else:
        victims = harm.at_random(turn, count, ANIMALS if card.whom == "animals" else _ANYONE)
    if not victims:
        turn.tell("Thanks to their leader, nobody is the worse.", "good")
    elif card.effect == "sick":
        harm.sicken(turn, victims)
    elif card.effect == "die":
        harm.lose(turn, harm.with_leaders_at_risk(turn, victims), "Dead")
    else:
        harm.lose(turn, victims, "Deserted")
    return bool(victims) and card.effect != "desert"


def shot_needs(world: World) -> int:
    explorer, rules = world.player.explorer, world.tables.dangers
    return (
        rules.marksman_shot_on
        if explorer.speciality == "zoologist" or explorer.talents.get("hunter")
        else rules.shot_on
    )


def _beast(turn: Turn, animal: str) -> None:
    if turn.check(f"Shooting the {animal}", shot_needs(turn), "it falls.", "a miss, and it attacks."):
        turn.tell(f"The {animal} is shot.", "good")
    else:
        turn.then("fight", kind="animal", foes={"animal": animal})
