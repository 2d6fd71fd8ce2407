"""The points lab's commands."""

from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli.lab_running import Run
from skirmish.cli.options import Columns, Json, RulesFile, column_meanings, print_json
from skirmish.dice.streams import LARGEST_SEED
from skirmish.files.errors import choose, within

lab = typer.Typer(rich_markup_mode=None, no_args_is_help=True)

Games = Annotated[
    int | None, typer.Option(min=1, max=10_000_000, metavar="N", help="At most so many battles.")
]
Minutes = Annotated[float | None, typer.Option(metavar="N", help="At most so long.")]
LabSeed = Annotated[
    int, typer.Option(min=0, max=LARGEST_SEED, metavar="N", help="The same seed gives the same result.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="Workers. Usually one for each core.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Fight on this Dask cluster.")]
Level = Annotated[
    str, typer.Option(metavar="LEVEL", help="Who plays both sides: veteran, recruit, rush or random.")
]
Out = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Where the report and other files go.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Forget the battles of earlier runs of this command.")]
_LIST = "A spreadsheet, army list, force or scenario, or a shipped one's name."
_FORCE = "A force file or a spreadsheet, or a shipped force's name."


@lab.callback()
def _lab() -> None:
    """Measure what profiles are worth, by playing real battles.

    Example: skirmish lab audit my-profiles.xlsx --minutes 10
    """


@lab.command()
def audit(
    file: Annotated[str, typer.Argument(metavar="FILE", help=_LIST)],
    games: Games = None,
    minutes: Minutes = None,
    seed: LabSeed = 1,
    scale: Annotated[
        str | None,
        typer.Option(
            metavar="list|shipped", help="Whose points. Usually the list's own, if it has five profiles."
        ),
    ] = None,
    matchups: Annotated[
        bool, typer.Option("--matchups", help="Also set each profile against each other.")
    ] = False,
    abuse: Annotated[
        bool, typer.Option("--abuse", help="Also look for the most abusive legal force.")
    ] = False,
    budget: Annotated[
        int | None, typer.Option(min=1, max=10_000_000, metavar="N", help="Points for that force.")
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    player: Level = "veteran",
    out: Out = None,
    fresh: Fresh = False,
    columns: Columns = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Rank a whole list, with a fair price and a verdict for each profile.

    Example: skirmish lab audit my-profiles.xlsx --minutes 10
    """
    run = Run(rules, player, seed, games, minutes, jobs, scheduler, fresh)
    from skirmish.lab.inputs.listing import read_listing
    from skirmish.lab.jobs import audit_job

    with within("--scale"):
        whose = scale and choose("scale", scale, ("list", "shipped"))
    listing = read_listing(file, run.rules, column_meanings(columns))
    run.go(audit_job(listing, run.rules, whose, matchups, abuse or budget is not None, budget), out, json)


@lab.command()
def duel(
    first: Annotated[str, typer.Argument(metavar="A", help=_FORCE)],
    second: Annotated[str, typer.Argument(metavar="B", help="The same.")],
    games: Games = None,
    minutes: Minutes = None,
    seed: LabSeed = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    player: Level = "veteran",
    out: Out = None,
    fresh: Fresh = False,
    columns: Columns = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Set two forces against each other, on many tables and from both seats.

    Example: skirmish lab duel expedition plains --games 400 --seed 1
    """
    run = Run(rules, player, seed, games, minutes, jobs, scheduler, fresh)
    from skirmish.lab.jobs import duel_job

    run.go(duel_job(first, second, run.rules, column_meanings(columns)), out, json)


@lab.command()
def price(
    file: Annotated[str, typer.Argument(metavar="FILE", help=f"{_LIST} Or a shipped profile's.")],
    profile: Annotated[
        str | None, typer.Argument(metavar="[PROFILE]", help="Which, if the file has several.")
    ] = None,
    games: Games = None,
    minutes: Minutes = None,
    seed: LabSeed = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    player: Level = "veteran",
    out: Out = None,
    fresh: Fresh = False,
    columns: Columns = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Find one profile's fair price against the shipped armies.

    Example: skirmish lab price my-profiles.xlsx Marines
    """
    run = Run(rules, player, seed, games, minutes, jobs, scheduler, fresh)
    from skirmish.lab.jobs import price_job

    run.go(price_job(file, profile, run.rules, column_meanings(columns)), out, json)


@lab.command()
def attributes(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Study its weapons and traits, not the shipped ones."),
    ] = None,
    only: Annotated[
        str | None, typer.Option(metavar="A,B", help="Study only these weapons and traits.")
    ] = None,
    games: Games = None,
    minutes: Minutes = None,
    seed: LabSeed = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    player: Level = "veteran",
    out: Out = None,
    fresh: Fresh = False,
    columns: Columns = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Find what a die of each attribute, an AP, and each weapon and trait is worth.

    Example: skirmish lab attributes --only musket,spear,shield --minutes 10
    """
    run = Run(rules, player, seed, games, minutes, jobs, scheduler, fresh)
    from skirmish.lab.jobs import attributes_job

    names = None if only is None else [name for name in only.split(",") if name.strip()]
    run.go(attributes_job(file, names, run.rules, column_meanings(columns)), out, json)


@lab.command()
def template(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="A new .xlsx, .csv or .tsv.")] = Path(
        "profiles.xlsx"
    ),
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Write a spreadsheet to start from.

    Example: skirmish lab template my-profiles.xlsx
    """
    from skirmish.lab.inputs.template import write_template
    from skirmish.ruleset import load_rules

    load_rules(rules)
    write_template(file)
    if json:
        print_json({"file": str(file)})
    else:
        print(f"Wrote {file}. Put your own profiles in it, and then try: skirmish lab audit {file}")
