"""What an explorer can note and publish, and the month's bonus discovery."""

from skirmish.expedition.state import Find
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire
from skirmish.expedition.world import World

WONDERS = ("city", "mines", "kingdom", "livingstone")
GREAT = ("source", *WONDERS)
NAMEABLE = ("source", "city", "lake", "peak", "cataract", "oasis", "spring", "plant", "animal")


def new_find(world: World, hex: int, kind: str, title: str, more: int = 0, id: str = "") -> Find:
    return Find(id or f"{hex}:{kind}", hex, kind, title, world.tables.points.get(kind, 0) + more)


def chart_finds(umpire: Umpire, finds: list[Find]) -> None:
    """Adds finds to the chart and the notes. It changes the chart, so no roll may follow in this step."""
    for find in finds:
        umpire.chart.hexes[find.hex].finds.append(find)
        umpire.note(find)
        if find.kind not in ("land", "river", "shore", "people", "friends"):
            headline, plate = (find.title, find.kind) if find.kind in GREAT else ("", "")
            once = ", once its lake is fully mapped" * umpire.awaits_its_lake(find)
            text = f"{find.title}: {umpire.worth(find)} to publish{once}."
            umpire.tell(text, "good", headline=headline, plate=plate, about=find.id, topic="find")


def is_found(world: World, id: str) -> bool:
    return any(find.id == id for land in world.chart.hexes.values() for find in land.finds)


class BonusDiscovery(CampaignStep, tag="bonus_discovery"):
    def run(self, umpire: Umpire) -> None:
        hex = umpire.player.at
        if not umpire.march.news:
            return
        card = umpire.state.dice.choice(umpire.tables.decks.discoveries)
        id = card.title if card.depth else f"{hex}:{card.title}"
        deep = umpire.geography.depth[hex] >= max(1, card.depth)
        if deep and umpire.is_in(card.where) and not is_found(umpire, id):
            chart_finds(umpire, [new_find(umpire, hex, card.kind, card.title, id=id)])


def note_story(umpire: Umpire, kind: str, title: str) -> None:
    """[V] A journalist scores for the expedition's own battles and disasters, and never for a rival's."""
    id = f"{kind}:{umpire.state.turn}:{umpire.state.dice.draws}:{len(umpire.state.journal)}"
    find = Find(id, umpire.player.at, kind, title, umpire.tables.points[kind])
    if umpire.worth(find):
        umpire.note(find)
        umpire.tell(f"{title}: {umpire.worth(find)} to publish.", "good", topic="funds")
