import json as json_module
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.cli.options import Json, RulesFile, Seed, print_json, two_players
from skirmish.files.errors import BadInput, within

if TYPE_CHECKING:
    from skirmish.bridge.encounter import Encounter

UNFINISHED = 3


def encounter(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="An encounter file, or a shipped sample's name.")
    ],
    auto: Annotated[bool, typer.Option("--auto", help="Resolve it at once, with no window.")] = False,
    seed: Seed = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the outcome here.")] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="A,B", help="Who plays the expedition, and the opposition: human, veteran or random."
        ),
    ] = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Fight an expedition's encounter, and report everyone's fate. An unfinished fight exits with 3.

    Example: skirmish encounter forest-ambush --auto --out outcome.json
    """
    from skirmish.ai.levels import HUMAN, LEVELS
    from skirmish.bridge.encounter import read_encounter
    from skirmish.dice.streams import fresh_seed
    from skirmish.files.writing import check_writable, write_file
    from skirmish.ruleset import load_rules

    fight, in_force = read_encounter(file), load_rules(rules)
    seats = two_players(
        players or f"{'veteran' if auto else HUMAN},veteran", LEVELS if auto else (HUMAN, *LEVELS)
    )
    if out:
        check_writable(out)
        if out.exists() and any(
            given.exists() and out.samefile(given) for given in (Path(file), rules) if given
        ):
            raise BadInput(f"{out}: the outcome would overwrite a file that it is made from.")

    from skirmish.ai.players import play_out
    from skirmish.bridge.outcome import conclude
    from skirmish.bridge.staging import stage

    def keep(outcome: dict[str, Any]) -> None:
        if out:
            write_file(out, json_module.dumps(outcome, indent=2) + "\n")

    chosen = fresh_seed() if seed is None else seed
    with within(file):
        battle = stage(fight, in_force, chosen).begin(chosen, history=not auto)
    if auto:
        play_out(battle, seats)
        outcome: dict[str, Any] | None = conclude(fight, battle)
    else:
        from skirmish.ui.opening import open_encounter

        outcome = open_encounter(fight, battle, seats, keep)
    if outcome is None:
        print(
            "skirmish: the fight is unfinished, so there is no outcome. Run this again to resume.",
            file=sys.stderr,
        )
        raise typer.Exit(UNFINISHED)
    keep(outcome)
    print_json(outcome) if json else print(_in_words(fight, outcome))


def _in_words(fight: "Encounter", outcome: dict[str, Any]) -> str:
    def listed(counts: dict[str, int]) -> str:
        return ", ".join(f"{count} {name}" for name, count in counts.items() if count) or "none"

    winner = "A draw" if outcome["winner"] == "draw" else f"The {outcome['winner']} won"
    lines = [f"{winner} in round {outcome['rounds']} (seed {outcome['seed']}; rules: {outcome['rules']})."]
    lines.append(f"  {fight.explorer.name}: {outcome['fates'][fight.explorer.id]}")
    roles: dict[str, Counter[str]] = {}
    for person in fight.people():
        if person.name:
            lines.append(f"  {person.name}: {outcome['fates'][person.id]}")
        else:
            roles.setdefault(person.role, Counter())[outcome["fates"][person.id]] += 1
    lines += [f"  {role.capitalize()}: {listed(fates)}" for role, fates in roles.items()]
    lines += [
        f"  Stores lost: {listed(outcome['stores_lost'])}",
        f"  Opposition: {listed(outcome['opposition'])}",
    ]
    return "\n".join(lines)
