"""What a chief who has lived through a fight with the party remembers of it."""

from dataclasses import replace
from typing import Any

from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.state import OldFoe
from skirmish.expedition.world import World


def known_foe(world: World, foes: Foes) -> OldFoe | None:
    return next((foe for foe in world.player.foes if (foe.name, foe.of) == (foes.leader, foes.name)), None)


def remember(world: World, foes: Foes, town: int, memory: str) -> None:
    """He bears a grudge. One who has already come back once does not come again."""
    player = world.player
    if known_foe(world, foes):
        revise(world, foes, memory=memory, hex=player.at, month=player.month, warriors=foes.warriors)
    elif foes.leader:
        foe = OldFoe(foes.leader, foes.name, town, player.at, player.month, foes.warriors, foes.way, memory)
        player.foes.append(foe)


def spare(world: World, foes: Foes, memory: str) -> None:
    revise(world, foes, memory=memory, grateful=True, settled=False)


def forget(world: World, foes: Foes) -> None:
    if foe := known_foe(world, foes):
        world.player.foes.remove(foe)


def revise(world: World, foes: Foes, **changes: Any) -> None:
    if foe := known_foe(world, foes):
        world.player.foes[world.player.foes.index(foe)] = replace(foe, **changes)
