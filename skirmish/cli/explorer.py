from typing import Annotated

import typer

from skirmish.cli.options import Json, Seed, print_json


def explorer(
    count: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many to roll.")] = 1,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Roll explorers: sex, speciality, leadership rating (low is good) and talents.

    Example: skirmish explorer --count 3 --seed 1
    """
    from skirmish.bridge.explorers import roll_explorer
    from skirmish.dice.streams import Stream, derive, fresh_seed

    dice = Stream(derive(fresh_seed() if seed is None else seed, "explorers"))
    rolled = [roll_explorer(dice) for _ in range(count)]
    if json:
        print_json(rolled)
        return
    for one in rolled:
        talents = ((f"{name} {n}" if n > 1 else name).title() for name, n in one["talents"].items())
        print(
            f"{one['sex'].title()} {one['speciality']}, leadership {one['leadership']}: {', '.join(talents)}"
        )
