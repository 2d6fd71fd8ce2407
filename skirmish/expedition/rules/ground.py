"""The map makes the battle: the hex, the camp, the order of march and the guide decide the table."""

from collections.abc import Collection, Mapping
from typing import Any

from skirmish.dice.streams import derive
from skirmish.expedition.goods import SOLDIERS, in_a_row
from skirmish.expedition.hexes import around, distance
from skirmish.expedition.rules import neighbours
from skirmish.expedition.world import World

_FOOTHILLS = 2  # mountain hexes next to this one
_CAMPS: dict[str, dict[str, Any]] = {
    "water": {},
    "hill": {"high_ground": "expedition"},
    "hidden": {"fence": False},
}
_COLUMNS = ("ambush", "river-ambush", "animal")


def camp_site(world: World) -> str:
    """The standing order, unless it is for a hill and the country has none."""
    site = world.player.orders.camp
    return "water" if site == "hill" and world.here.is_wet else site


def setting(world: World, kind: str, foes: str, roles: Collection[str], warned: bool) -> dict[str, Any]:
    """An encounter's `ground`, `march` and `surprise`. `foes` is their name, and `roles` are the party's."""
    hexes, here, people = world.chart.hexes, world.here, neighbours.all_peoples(world)
    reach = 1 if kind == "rescue" else 0  # a rescue may set out from the next hex
    at_home = any(p.name == foes and distance(hex, world.player.at) <= reach for hex, p in people.items())
    heights = sum("mountain" in hexes[near].terrain for near in around(world.player.at) if near in hexes)
    ground: dict[str, Any] = {"village": at_home}
    if "mountain" in here.terrain or (heights >= _FOOTHILLS and not here.is_wet):
        ground["hills"] = True
    knows = (
        derive(world.state.seed, "ground", world.player.at) % 100 < world.tables.peoples.guide_knows_a_hill
    )
    guided = knows and world.player.count("guide")
    if kind == "camp-attack":
        ground |= _CAMPS[camp_site(world)]
    elif kind == "charge" and guided and not here.is_wet:
        ground["high_ground"] = "expedition"
    elif kind in ("charge", "ambush") and ground.get("hills") and not warned:
        ground["high_ground"] = "opposition"
    told: dict[str, Any] = {"ground": ground} | ({"surprise": "forewarned"} if warned else {})
    soldiers, order = [role for role in SOLDIERS[1:] if role in roles], world.player.orders.march
    if kind in _COLUMNS and order != "scouting":
        others = [role for role in ("guide", "explorer", "sergeant", "chief", "bearer") if role in roles]
        told["march"] = {"order": soldiers + others if order == "van" else others + soldiers, "scouts": []}
    return told


def described(encounter: Mapping[str, Any]) -> str:
    """What the map has made of a fight, for its card."""
    ground, camp = encounter.get("ground", {}), encounter["kind"] == "camp-attack"
    ours = "your camp is on a hill" if camp else "the guide has found you a hill to stand on"
    told = {
        "it is under the fence of their town": ground.get("village") and encounter["kind"] != "rescue",
        "the country is hilly": ground.get("hills") and "high_ground" not in ground,
        ours: ground.get("high_ground") == "expedition",
        "they have the high ground": ground.get("high_ground") == "opposition",
        "your hidden camp has no fence": ground.get("fence") is False,
        "you are forewarned": encounter.get("surprise") == "forewarned",
    }
    facts = [words for words, holds in told.items() if holds]
    return f"{in_a_row(facts).capitalize()}." if facts else ""
