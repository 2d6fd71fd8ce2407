"""The month's disaster card."""

import math

from skirmish.expedition.goods import ANIMALS, LEADER_OF, RANK_AND_FILE, STORES, one, total
from skirmish.expedition.rules import harm
from skirmish.expedition.rules.encounters import Foes, mustered, raiders
from skirmish.expedition.rules.fights import FightStep
from skirmish.expedition.rules.finds import note_story
from skirmish.expedition.rules.ground import camp_site
from skirmish.expedition.rules.month import Halt
from skirmish.expedition.rules.parley import Parley
from skirmish.expedition.rules.reunions import misses_the_camp
from skirmish.expedition.schema.decks import Disaster
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Faces, Umpire
from skirmish.expedition.world import World

_KINDS = {"bearers": "bearer", "askaris": "askari"}


def _has_a_victim(umpire: Umpire, card: Disaster) -> bool:
    player, march = umpire.player, umpire.march
    if card.effect in ("halt", "refuse") and march.pace == "rest":
        return False
    if card.effect == "wreck":
        return march.means == "canoe" and march.pace != "rest"
    if card.effect == "raid":
        sheltered = umpire.hosts and umpire.hosts.warriors
        return not sheltered and (card.whom != "bearers" or bool(player.count("bearer")))
    if card.effect in ("halt", "beast"):
        return True
    if kind := _KINDS.get(card.whom):
        return bool(player.count(kind) or (card.effect in ("sick", "die") and player.count(LEADER_OF[kind])))
    victims = {"anyone": RANK_AND_FILE, "animals": ANIMALS}.get(card.whom, (card.whom,))
    return not player.sick if card.whom == "explorer" else bool(total(player.have, *victims))


def is_avoided(world: World, card: Disaster) -> bool:
    """[V] Whether the explorer's speciality, or a talent of the same name, avoids this disaster."""
    return world.has_skill(card.avoided_by or "")


class DrawDisaster(CampaignStep, tag="disaster", topic="disaster"):
    def run(self, umpire: Umpire) -> None:
        card = umpire.state.dice.choice(umpire.tables.decks.disasters)
        if umpire.port or not umpire.is_in(card.where) or not _has_a_victim(umpire, card):
            return
        player, rules = umpire.player, umpire.tables.dangers
        if card.text in player.disasters and player.month - player.disasters[card.text] < rules.no_repeat_for:
            return
        if is_avoided(umpire, card):
            player.disasters[card.text] = player.month
            umpire.tell(f"{card.text} But {one(card.avoided_by or '')} knows what to do.", "good")
            return
        needs = rules.strikes_on[umpire.march.pace] + 1
        needs -= umpire.tables.camps.hill * (card.damp and camp_site(umpire) == "hill")
        serious = card.whom == "explorer" or card.effect in ("raid", "die")
        if not umpire.check("Avoiding a disaster", needs, "none comes.", card.text, serious):
            umpire.tell(card.text, "bad")
            umpire.march.struck, player.disasters[card.text] = True, player.month
            if _strike(umpire, card) or card.natural:
                note_story(umpire, "disaster", "An account of the disaster")


def _strike(umpire: Umpire, card: Disaster) -> bool:
    """Applies the card. Returns whether any person or animal was killed, fell sick or was attacked."""
    player = umpire.player
    match card.effect:
        case "refuse" if player.count("chief") and harm.leader_rolls(umpire, "chief", "to talk them round"):
            umpire.tell("Their chief talks them round.", "good")
        case "halt" | "refuse":
            umpire.then(Halt())
        case "spoil":
            spoilt = math.ceil(player.count(card.whom) * _how_many(umpire, card, "%") / 100)
            harm.lose(umpire, {card.whom: spoilt}, "Lost")
        case "wreck":
            sunk = {item: player.count(item) // (2 * player.count("canoe")) for item in STORES}
            harm.lose(umpire, {"canoe": 1} | sunk, "Lost")
        case "beast":
            _beast(umpire, card.animal)
        case "raid" if misses_the_camp(umpire):
            return False
        case "raid":
            _raid(umpire, card)
        case _ if card.whom == "explorer":
            harm.sicken_explorer(umpire)
        case _:
            return _afflict(umpire, card)
    return card.effect in ("beast", "raid", "sick")


def _how_many(umpire: Umpire, card: Disaster, unit: str = "") -> int:
    if card.most == 1:
        return 1
    return umpire.roll_number(
        "How many", 1, lambda faces: math.ceil(faces[0] * card.most / 6), f"{{}}{unit}."
    )


def _raid(umpire: Umpire, card: Disaster) -> None:
    def count(faces: Faces) -> int:
        return mustered(umpire, math.ceil(faces[0] * card.most / 6))

    warriors = count((6,)) if card.most == 1 else umpire.roll_number("How many", 1, count, "{}.")
    umpire.then(Parley("camp-attack", raiders(umpire, warriors)))


def _afflict(umpire: Umpire, card: Disaster) -> bool:
    count = _how_many(umpire, card)
    if kind := _KINDS.get(card.whom):
        if card.effect == "desert":  # [V] a chief or sergeant never does
            count = harm.fewer_desert(umpire, kind, min(count, umpire.player.count(kind)))
        count -= harm.saved_by_leader(umpire, kind, count)
        victims = harm.take(umpire.player.have, count, (kind, LEADER_OF[kind]))
    else:
        victims = harm.at_random(umpire, count, ANIMALS if card.whom == "animals" else RANK_AND_FILE)
    if not victims:
        umpire.tell("Nobody is the worse for it.", "good")
    elif card.effect == "sick":
        harm.sicken(umpire, victims)
    elif card.effect == "die":
        harm.lose(umpire, harm.with_leaders_at_risk(umpire, victims), "Dead", "dead", card.text)
    else:
        harm.lose(umpire, victims, "Deserted", why=card.text)
    return bool(victims) and card.effect != "desert"


def shot_needs(world: World) -> int:
    explorer, rules = world.player.explorer, world.tables.dangers
    marksman = explorer.speciality == "zoologist" or explorer.talents.get("hunter")
    return rules.marksman_shot_on if marksman else rules.shot_on


def _beast(umpire: Umpire, animal: str) -> None:
    if umpire.check(f"Shooting the {animal}", shot_needs(umpire), "it falls.", "a miss, and it attacks."):
        umpire.tell(f"The {animal} is shot.", "good")
    else:
        umpire.then(FightStep("animal", Foes(animal=animal)))
