"""The leadership check. [V]"""

from skirmish.expedition.umpire import Umpire


def leadership_needs(rating: int) -> int:
    """Low is good. A 1 always fails, and a 6 always passes."""
    return min(6, max(2, rating))


def leads(umpire: Umpire, purpose: str, grave: bool = False) -> bool:
    needs = leadership_needs(umpire.player.explorer.leadership)
    return umpire.check(f"Leadership, {purpose}", needs, "passed.", "failed.", grave)
