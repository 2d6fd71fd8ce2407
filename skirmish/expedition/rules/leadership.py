"""The leadership check. [V]"""

from skirmish.expedition.turn import Turn


def needed(rating: int) -> int:
    """Low is good. A 1 always fails, and a 6 always passes."""
    return min(6, max(2, rating))


def leads(turn: Turn, purpose: str, grave: bool = False) -> bool:
    return turn.check(
        f"Leadership, {purpose}", needed(turn.player.explorer.leadership), "passed.", "failed.", grave
    )
