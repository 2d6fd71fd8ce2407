import json as json_module
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.cli import options
from skirmish.cli.options import Jobs, Json, RulesFile, Seed, argument, number, option, print_json
from skirmish.files.errors import BadInput, within
from skirmish.files.folders import is_one_of
from skirmish.files.writing import check_writable, write_output

if TYPE_CHECKING:
    from skirmish.bridge.encounter import Encounter
    from skirmish.bridge.outcome import Outcome

UNFINISHED = 3


def encounter(
    file: Annotated[
        str, argument("FILE", "An encounter file, a shipped sample's name, or - for standard input.")
    ],
    auto: Annotated[bool, typer.Option("--auto", help="Resolve it at once, with no window.")] = False,
    seed: Seed = None,
    out: Annotated[Path | None, option("FILE", "Write the outcome here.")] = None,
    players: Annotated[
        str | None,
        option(
            "A,B", "Who plays the expedition, and its enemy: human, master, veteran, recruit, rush or random."
        ),
    ] = None,
    forecast: Annotated[int, number(0, 100_000, "Only forecast it, from N automatic battles.")] = 0,
    jobs: Jobs = None,
    replay: Annotated[Path | None, option("FILE", "With --auto: keep its replay here.")] = None,
    report: Annotated[Path | None, option("FILE", "With --auto: write its report here, as HTML.")] = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Fight an expedition's encounter, and report everyone's fate. An unfinished fight exits with 3.

    Example: skirmish encounter forest-ambush --auto --out outcome.json
    """
    from skirmish.ai.levels import HUMAN, LEVELS
    from skirmish.bridge.encounter import read_encounter
    from skirmish.rules.files import load_rules

    fight, in_force, chosen = read_encounter(file), load_rules(rules), options.seed_or_fresh(seed)
    seats = options.two_players(players, LEVELS if auto else (HUMAN, *LEVELS)) if players else None
    if forecast and (out or players):
        raise BadInput(
            "--forecast gives no outcome and is played by veterans, so it takes no --out or --players."
        )
    if jobs and not forecast:
        raise BadInput("--jobs goes with --forecast.")
    if out and str(out) == "-":
        out, json = None, True
    if (replay or report) and (forecast or not auto):
        raise BadInput("--replay and --report go with --auto. The window keeps its own replays.")
    written = {"outcome": out, "replay": replay, "report": report}
    _check_targets({what: path for what, path in written.items() if path}, [Path(file), rules])

    from skirmish.bridge import resolving
    from skirmish.bridge.concluding import conclude
    from skirmish.bridge.printed import as_printed, printed_rules, printed_seed
    from skirmish.bridge.staging import stage
    from skirmish.reports.battle_files import write_battle_files

    if seed is None and not auto:
        chosen = printed_seed(fight, otherwise=chosen)
    if rules is None and not auto:
        in_force = printed_rules(fight, chosen, otherwise=in_force)

    def keep(outcome: "Outcome") -> None:
        if out:
            write_output(out, json_module.dumps(outcome, indent=2) + "\n", "outcome")

    with within(file):
        staged = (stage if auto else as_printed)(fight, in_force, chosen, Path(file).parent)
    if forecast:
        outlook = resolving.summed_up(fight, resolving.rehearsals(fight, staged, chosen, forecast, jobs))
        print_json(outlook) if json else print("\n".join(resolving.forecast_lines(fight, outlook)))
        return
    battle = resolving.fought(staged, chosen, seats or resolving.VETERANS) if auto else None
    if battle:
        outcome: Outcome | None = conclude(fight, battle)
    else:
        from skirmish.ui.entry_points import open_encounter

        outcome = open_encounter(fight, staged, chosen, seats, keep, Path(file).parent)
    if outcome is None:
        options.tell("the fight is unfinished, so there is no outcome. Run this again to resume.")
        raise typer.Exit(UNFINISHED)
    try:
        keep(outcome)
        if battle:
            write_battle_files(battle, replay, report)
    finally:  # a file that is open elsewhere must not cost the outcome
        print_json(outcome) if json else print(_in_words(fight, outcome))


def _check_targets(targets: Mapping[str, Path], sources: list[Path | None]) -> None:
    if len({path.resolve() for path in targets.values()}) < len(targets):
        raise BadInput("--out, --replay and --report each need a file of their own.")
    for what, path in targets.items():
        check_writable(path)
        if is_one_of(path, sources):
            raise BadInput(f"{path}: the {what} would overwrite a file that it is made from.")


def _in_words(fight: "Encounter", outcome: "Outcome") -> str:
    from skirmish.bridge import news
    from skirmish.bridge.encounter import ROLE_NAMES
    from skirmish.bridge.outcome import deeds_in_words

    def listed(counts: Mapping[Any, int]) -> str:
        return ", ".join(f"{count} {name}" for name, count in counts.items() if count) or "none"

    how = f"round {outcome['rounds']}; seed {outcome['seed']}; rules: {outcome['rules']}"
    lines = [f"{news.headline_of(fight, outcome)} ({how}).", *news.why_and_cost(fight, outcome)]

    def told(id: str, name: str, fate: str) -> str:
        deeds = deeds_in_words(outcome.get("deeds", {}).get(id, {}))
        return f"  {name}: {fate}{'; ' * bool(deeds)}{deeds}"

    explorer = fight.explorer
    lines.append(
        told(explorer.id, explorer.name, news.fate_in_words(explorer, outcome["fates"][explorer.id]))
    )
    roles: dict[str, Counter[str]] = {}
    for person in fight.people():
        fate = news.fate_in_words(person, outcome["fates"][person.id])
        stands_out = fate != "fit" or person.id in outcome.get("deeds", {})
        if person.name or (person.called and stands_out):
            lines.append(told(person.id, person.called, fate))
        else:
            role = ROLE_NAMES[person.role] + " (prisoners)" * person.held
            roles.setdefault(role, Counter())[fate] += 1
    lines += [f"  {role}: {listed(fates)}" for role, fates in roles.items()]
    lines += [*news.news_of_the_prisoners(fight, outcome), *news.news_of_their_chief(fight, outcome)]
    return "\n".join(lines)
