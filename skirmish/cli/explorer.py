from typing import Annotated

from skirmish.cli.options import Json, Seed, number, print_json, seed_or_fresh


def explorer(
    count: Annotated[int, number(1, 1_000_000, "How many to roll.")] = 1,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Roll explorers: sex, speciality, leadership rating (low is good) and talents.

    Example: skirmish explorer --count 3 --seed 1
    """
    from skirmish.bridge.explorers import roll_explorer
    from skirmish.dice.streams import Stream, derive

    dice = Stream(derive(seed_or_fresh(seed), "explorers"))
    rolled = [roll_explorer(dice) for _ in range(count)]
    if json:
        print_json(rolled)
        return
    for one in rolled:
        talents = ((f"{name} {n}" if n > 1 else name).title() for name, n in one["talents"].items())
        print(
            f"{one['sex'].title()} {one['speciality']}, leadership {one['leadership']}: {', '.join(talents)}"
        )
