"""The state with its tables and map, and the plain facts that many rules ask for."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from skirmish import api
from skirmish.expedition.geography import Geography, Port, geography
from skirmish.expedition.hexes import around
from skirmish.expedition.schema.tables import Tables
from skirmish.expedition.state import CampaignState, Find, Hex, People, Player

_PLACES = {"mountain": "mountains", "jungle-mountain": "mountains", "jungle-swamp": "swamp", "lake": "reeds"}


@lru_cache(8)
def _is_standard(rules_as_json: str) -> bool:
    """Cached, since it validates every rule."""
    return api.is_standard(json.loads(rules_as_json))


class World:
    def __init__(
        self, state: CampaignState, tables: Tables, rules: Mapping[str, Any], land: Geography | None = None
    ) -> None:
        """`rules` holds every value of the battle rules, so later changes to the defaults have no effect."""
        self.state, self.tables, self.rules, self.chart = state, tables, rules, state.chart
        self.geography = land or geography(tables.map)

    @property
    def has_quick_table(self) -> bool:
        """Whether the quick table may be used: only under the standard rules, which it is fitted to."""
        return _is_standard(json.dumps(self.rules))

    @property
    def player(self) -> Player:
        return self.state.players[self.state.turn]

    @property
    def here(self) -> Hex:
        return self.chart.hexes[self.player.at]

    @property
    def port(self) -> Port | None:
        return self.geography.ports.get(self.player.at) if self.player.where == "africa" else None

    @property
    def hosts(self) -> People | None:
        """The people of this hex, if they are the player's friends."""
        people = self.here.people if self.player.where == "africa" else None
        return people if people and self.state.turn in people.friends else None

    @property
    def place(self) -> str:
        """Where the party is: a port, a friendly town, or as in "the jungle"."""
        named = self.port or self.hosts
        return named.name if named else f"the {_PLACES.get(self.here.terrain, self.here.terrain)}"

    @property
    def is_shared(self) -> bool:
        """Whether several people take turns at one screen."""
        return sum(not player.style for player in self.state.players) > 1

    @property
    def leadership_needs(self) -> int:
        """[V] The d6 roll that passes a leadership check. A 1 always fails, and a 6 always passes."""
        return min(6, max(2, self.player.explorer.leadership))

    def is_blank(self, hex: int) -> bool:
        return hex not in self.chart.hexes and hex in self.geography.land

    def river_between(self, one: int, other: int) -> bool:
        return self.chart.flows.get(one) == other or self.chart.flows.get(other) == one

    def has_river(self, hex: int) -> bool:
        """Whether a hex has a river. Water that only drains between lake or swamp hexes is none."""
        hexes = self.chart.hexes
        wet = hex in hexes and hexes[hex].is_wet
        return any(
            self.river_between(hex, near) and not (wet and near in hexes and hexes[near].is_wet)
            for near in around(hex)
        )

    def has_water(self, hex: int) -> bool:
        land = self.chart.hexes[hex]
        is_dry = land.terrain == "desert" and not land.has("oasis")
        return not is_dry or self.has_river(hex) or hex in self.geography.ports

    def is_in(self, places: list[str], hex: int | None = None) -> bool:
        """Whether the party, or `hex`, is in one of a card's places. An empty list means anywhere."""
        if not places:
            return True
        hex, march = self.player.at if hex is None else hex, self.player.march
        besides = {
            "river": self.has_river(hex),
            "people": bool(self.hosts),
            "afloat": march is not None and march.means == "canoe",
        }
        return any(besides.get(place, place in self.chart.hexes[hex].terrain) for place in places)

    def has_skill(self, name: str) -> bool:
        """Whether the explorer has this speciality or talent."""
        explorer = self.player.explorer
        return name == explorer.speciality or bool(explorer.talents.get(name))

    def title_of(self, find: Find) -> str:
        name = self.chart.names.get(find.id)
        return f"{name}: {find.title[:1].lower()}{find.title[1:]}" if name else find.title

    def worth(self, find: Find) -> int:
        """The find's points for the current player's explorer, with any speciality bonus."""
        return find.points + self.tables.specialities[self.player.explorer.speciality].get(find.kind, 0)

    def awaits_its_lake(self, find: Find) -> bool:
        """[V] Whether a find is in a half-mapped lake, and so cannot score yet."""
        return not find.id.startswith(("battle", "disaster")) and self.chart.hexes[find.hex].is_half_mapped

    def unpublished(self) -> list[Find]:
        return [find for find in self.player.notes if find.id not in self.chart.published]
