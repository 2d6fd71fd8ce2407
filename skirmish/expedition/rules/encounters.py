"""Builds a fight's encounter for the bridge, and estimates the party's strength."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from skirmish.expedition import company
from skirmish.expedition.goods import ANIMALS, ROLES, SOLDIERS, STORES, amount_of, one, total
from skirmish.expedition.rules import ground, quick
from skirmish.expedition.rules.experience import in_battle
from skirmish.expedition.rules.neighbours import all_peoples, is_known
from skirmish.expedition.state import People, Person
from skirmish.expedition.world import World

FightKind = Literal["charge", "ambush", "river-ambush", "camp-attack", "animal", "rescue"]
_CHARACTERS = ("sergeant", "chief", "guide")
_REGIONS = {"jungle-mountain": "jungle", "jungle-swamp": "swamp", "lake": "swamp"}


@dataclass(frozen=True)
class Foes:
    """Warriors, or else an animal."""

    name: str = ""
    warriors: int = 0
    animal: str = ""
    way: str = ""
    leader: str = ""


def mustered(world: World, warriors: int) -> int:
    """How many warriors turn out. A party with many soldiers draws some of the neighbours too."""
    rules = world.tables.peoples
    return warriors + round(rules.rally * max(0, total(world.player.have, *SOLDIERS) - rules.rally_over))


def raiders(world: World, warriors: int, called: str = "Raiders") -> Foes:
    dice, known = company.side_stream(world, "raiders"), {foe.name for foe in world.player.foes}
    way, names = dice.choice(("muskets", "spears", "javelins")), world.tables.decks.ruler_names
    known |= {people.ruler.rpartition(" ")[2] for people in all_peoples(world).values()}
    return Foes(called, warriors, way=way, leader=dice.choice([n for n in names if n not in known] or names))


def warriors_of(world: World, people: People) -> Foes:
    return Foes(people.name, mustered(world, people.warriors), way=people.way, leader=people.ruler)


def _is_a_town(world: World, foes: Foes) -> bool:
    return any(people.name == foes.name for people in all_peoples(world).values())


def called(world: World, foes: Foes) -> str:
    """As in "Kasenga", "Mosi's slavers" or "the lion"."""
    if foes.animal or _is_a_town(world, foes):
        return f"the {foes.animal}" if foes.animal else foes.name
    band = foes.name.lower() or "warriors"
    return f"{foes.leader}'s {band}" if foes.leader else band


def described(world: World, foes: Foes) -> str:
    """As in "20 warriors of Kasenga under Chief Mosi", "30 raiders" or "a lion"."""
    if foes.animal:
        return one(foes.animal)
    who = (
        f"{amount_of(foes.warriors, 'warrior')} of {foes.name}"
        if _is_a_town(world, foes)
        else amount_of(foes.warriors, "raider")
    )
    return f"{who} under {foes.leader}" if foes.leader else who


def followers(world: World, kind: FightKind, held: Sequence[Person] = ()) -> dict[str, Person]:
    """The followers present, by encounter id. Only fit soldiers and guides go to a rescue."""
    people, numbers = dict[str, Person](), Counter[str]()
    for person in sorted(company.in_the_party(world.player), key=lambda p: (ROLES.index(p.role), p.item)):
        if kind != "rescue" or person.item in (*SOLDIERS, "guide"):
            numbers[person.item] += 1
            people[f"{person.item.replace(' ', '-')}-{numbers[person.item]}"] = person
    return people | {f"held-{person.id}": person for person in held}


def encounter(
    world: World,
    kind: FightKind,
    foes: Foes,
    held: Sequence[Person] = (),
    *,
    explorer_held: bool = False,
    warned: bool = False,
) -> dict[str, Any]:
    """`warned` is whether the guide has seen an ambush."""
    player, state, present = world.player, world.state, followers(world, kind, held)
    roles = {"explorer", *(person.role for person in present.values())}
    riding = {"mounted": True} if player.march and player.march.in_the_saddle else {}
    when = f"player {state.turn + 1}, month {player.month + 1}, die {state.dice.draws}"
    baggage = {
        "stores": {item: player.count(item) for item in STORES},
        "canoes": player.count("canoe"),
        "pack_animals": total(player.have, *ANIMALS),
    }
    return {
        "format": "skirmish-encounter",
        "version": 1,
        "id": f"expedition {state.seed}, {when}",
        "kind": kind,
        "terrain": _country(world),
        "river": world.has_river(player.at) or world.here.terrain == "lake",
        "explorer": _explorer(world) | riding | ({"held": True} if explorer_held else {}),
        "followers": [
            {"id": id, "called": person.title, **_follower(world, person), **riding}
            for id, person in present.items()
        ],
        **({} if kind == "rescue" else baggage),
        **ground.setting(world, kind, foes.name, roles, warned),
        "opposition": {key: value for key, value in asdict(foes).items() if value},
    }


def _country(world: World) -> str:
    return _REGIONS.get(world.here.terrain, world.here.terrain)


def _explorer(world: World) -> dict[str, Any]:
    player, explorer = world.player, world.player.explorer
    return {
        "id": "explorer",
        **asdict(explorer),
        "talents": explorer.talents | {"luck": player.luck, "know": player.know},
        "condition": "wounded" if player.sick else "fit",
        **in_battle(world, player.career),
    }


def _follower(world: World, person: Person) -> dict[str, Any]:
    own = in_battle(world, person) if person.marks or person.gift else {}
    if person.role not in _CHARACTERS and (person.promoted or person.gift):
        own["character" if person.promoted else "example"] = True
    own |= {"held": True} if person.status == "held" else {}
    return {"role": person.role, "condition": "wounded" if person.status == "sick" else "fit", **own}


def strength_of(world: World, have: Mapping[str, int]) -> float:
    """Such a party's strength, in askaris. People not yet hired count as inexperienced."""
    entries = []
    for role in ROLES:
        known = company.counted_as(world.player, role)[: have.get(role, 0)] if role != "bearer" else []
        entries += [_follower(world, person) for person in known]
        entries.append({"role": role, "count": have.get(role, 0) - len(known)})
    return quick.strength(world.tables.quick, {"explorer": _explorer(world), "followers": entries})


def match_for(world: World, have: Mapping[str, int], people: People | None = None) -> str:
    """How many warriors the party beats half the time, of this hex's `people` or of any.

    It is "" if the quick table does not apply under these rules.
    """
    if not world.has_quick_table:
        return ""
    table = world.tables.quick
    each = quick.menace(table, _country(world), people.way * is_known(world, people)) if people else 1
    count = round(strength_of(world, have) * quick.even_odds(table) / (each or 1))  # tables may say 0
    return f"The party is a match for about {amount_of(count, 'warrior')}."
