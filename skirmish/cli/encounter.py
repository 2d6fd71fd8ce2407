import json as json_module
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.cli.options import Json, RulesFile, Seed, print_json, two_players
from skirmish.files.errors import BadInput, within
from skirmish.files.writing import check_writable, write_output

if TYPE_CHECKING:
    from skirmish.bridge.encounter import Encounter
    from skirmish.bridge.outcome import Outcome

UNFINISHED = 3


def encounter(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="An encounter file, a shipped sample's name, or - for standard input."
        ),
    ],
    auto: Annotated[bool, typer.Option("--auto", help="Resolve it at once, with no window.")] = False,
    seed: Seed = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the outcome here.")] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="Who plays the expedition, and its enemy: human, master, veteran, recruit, rush or random.",
        ),
    ] = None,
    forecast: Annotated[
        int, typer.Option(min=0, max=100_000, metavar="N", help="Only forecast it, from N automatic battles.")
    ] = 0,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Fight an expedition's encounter, and report everyone's fate. An unfinished fight exits with 3.

    Example: skirmish encounter forest-ambush --auto --out outcome.json
    """
    from skirmish.ai.levels import HUMAN, LEVELS
    from skirmish.bridge.encounter import read_encounter
    from skirmish.dice.streams import fresh_seed
    from skirmish.rules_files import load_rules

    fight, in_force, chosen = read_encounter(file), load_rules(rules), fresh_seed() if seed is None else seed
    seats = two_players(players, LEVELS if auto else (HUMAN, *LEVELS)) if players else None
    if forecast and (out or players):
        raise BadInput(
            "--forecast gives no outcome and is played by veterans, so it takes no --out or --players."
        )
    if out and str(out) == "-":
        out, json = None, True
    if out:
        check_writable(out)
        if out.exists() and any(
            given.exists() and out.samefile(given) for given in (Path(file), rules) if given
        ):
            raise BadInput(f"{out}: the outcome would overwrite a file that it is made from.")

    from skirmish.bridge import resolving
    from skirmish.bridge.printed import printed_rules, printed_seed
    from skirmish.bridge.staging import stage

    if seed is None and not auto:
        chosen = printed_seed(fight, otherwise=chosen)
    if rules is None and not auto:
        in_force = printed_rules(fight, chosen, otherwise=in_force)

    def keep(outcome: "Outcome") -> None:
        if out:
            write_output(out, json_module.dumps(outcome, indent=2) + "\n", "outcome")

    with within(file):
        staged = stage(fight, in_force, chosen, Path(file).parent)
    if forecast:
        outlook = resolving.summed_up(fight, resolving.rehearsals(fight, staged, chosen, forecast))
        print_json(outlook) if json else print("\n".join(resolving.forecast_lines(outlook)))
        return
    if auto:
        outcome: Outcome | None = resolving.resolve(fight, staged, chosen, seats or resolving.VETERANS)
    else:
        from skirmish.ui.entry_points import open_encounter

        outcome = open_encounter(fight, staged, chosen, seats, keep)
    if outcome is None:
        print(
            "skirmish: the fight is unfinished, so there is no outcome. Run this again to resume.",
            file=sys.stderr,
        )
        raise typer.Exit(UNFINISHED)
    try:
        keep(outcome)
    finally:  # a file that is open elsewhere must not cost the outcome
        print_json(outcome) if json else print(_in_words(fight, outcome))


def _in_words(fight: "Encounter", outcome: "Outcome") -> str:
    from skirmish.bridge.encounter import ROLE_NAMES
    from skirmish.bridge.outcome import losses_in_words

    def listed(counts: Mapping[Any, int]) -> str:
        return ", ".join(f"{count} {name}" for name, count in counts.items() if count) or "none"

    winner = "A draw" if outcome["winner"] == "draw" else f"The {outcome['winner']} won"
    lines = [f"{winner} in round {outcome['rounds']} (seed {outcome['seed']}; rules: {outcome['rules']})."]
    lines.append(f"  {fight.explorer.name}: {outcome['fates'][fight.explorer.id]}")
    roles: dict[str, Counter[str]] = {}
    for person in fight.people():
        if person.name:
            lines.append(f"  {person.name}: {outcome['fates'][person.id]}")
        else:
            roles.setdefault(ROLE_NAMES[person.role], Counter())[outcome["fates"][person.id]] += 1
    lines += [f"  {role}: {listed(fates)}" for role, fates in roles.items()]
    lines += [
        f"  Lost or spent: {', '.join(losses_in_words(outcome)) or 'none'}",
        f"  Opposition: {listed(outcome['opposition'])}",
    ]
    return "\n".join(lines)
