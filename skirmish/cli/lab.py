"""The points lab's commands."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skirmish.cli.lab_running import run_job
from skirmish.cli.options import Json, RulesFile, argument, number, option, print_json
from skirmish.files.errors import choose, within
from skirmish.rules.files import load_rules

if TYPE_CHECKING:
    from skirmish.army.sheets.columns import Answers
    from skirmish.lab.jobs import Job
    from skirmish.rules.ruleset import Rules

lab = typer.Typer(rich_markup_mode=None, no_args_is_help=True)

_LIST = "A spreadsheet, army list, force or scenario, or a shipped one's name."
_FORCE = "A force file or a spreadsheet, or a shipped force's name."


def _experiment(prepare: Callable[..., "Job"]) -> None:
    """Adds a command with the parameters of `prepare` after its first two, and the options of `run_job`."""
    takes = inspect.signature(prepare).parameters
    own = [parameter for parameter in list(takes.values())[2:] if parameter.name != "rules_file"]
    unused = [option for name, option in (("_rules", "rules"), ("_answers", "columns")) if name in takes]
    shared = [each for each in inspect.signature(run_job).parameters.values() if each.name not in unused][1:]

    def command(**given: Any) -> None:
        asked = {parameter.name: given.pop(parameter.name) for parameter in own}
        asked |= {"rules_file": given["rules"]} if "rules_file" in takes else {}
        run_job(partial(prepare, **asked), **given)

    command.__signature__ = inspect.Signature(own + shared)  # type: ignore[attr-defined]
    lab.command(prepare.__name__, help=inspect.getdoc(prepare))(command)


@lab.callback()
def _lab() -> None:
    """Measure what profiles are worth, by playing real battles.

    Example: skirmish lab audit my-profiles.xlsx
    """


@_experiment
def audit(
    rules: "Rules",
    answers: "Answers",
    file: Annotated[str, argument("FILE", _LIST)],
    scale: Annotated[
        str | None, option("list|shipped", "Whose points. Usually the list's own, if it has five profiles.")
    ] = None,
    matchups: Annotated[
        bool, typer.Option("--matchups", help="Also set each profile against each other.")
    ] = False,
    abuse: Annotated[
        bool, typer.Option("--abuse", help="Also look for the most abusive legal force.")
    ] = False,
    budget: Annotated[int | None, number(1, 10_000_000, "Points for that force.")] = None,
    changes: Annotated[
        bool, typer.Option("--changes", help="Also try changes that would let a profile keep its price.")
    ] = False,
) -> "Job":
    """Judge each price of a list, and finish the list with whole numbers that hold.

    Example: skirmish lab audit my-profiles.xlsx
    """
    from skirmish.lab.inputs.listing import read_listing
    from skirmish.lab.jobs import audit_job

    with within("--scale"):
        whose = scale and choose("scale", scale, ("list", "shipped"))
    listing = read_listing(file, rules, answers)
    return audit_job(listing, rules, whose, matchups, abuse or budget is not None, budget, changes)


@_experiment
def duel(
    rules: "Rules",
    answers: "Answers",
    first: Annotated[str, argument("A", _FORCE)],
    second: Annotated[str, argument("B", "The same.")],
) -> "Job":
    """Set two forces against each other, on many tables and from both seats.

    Example: skirmish lab duel expedition plains --games 400 --seed 1
    """
    from skirmish.lab.jobs import duel_job

    return duel_job(first, second, rules, answers)


@_experiment
def price(
    rules: "Rules",
    answers: "Answers",
    file: Annotated[str, argument("FILE", f"{_LIST} Or a shipped profile's.")],
    profile: Annotated[str | None, argument("[PROFILE]", "Which, if the file has several.")] = None,
) -> "Job":
    """Find one profile's fair price against the shipped armies.

    Example: skirmish lab price my-profiles.xlsx Marines
    """
    from skirmish.lab.jobs import price_job

    return price_job(file, profile, rules, answers)


@_experiment
def attributes(
    rules: "Rules",
    answers: "Answers",
    file: Annotated[
        str | None, argument("[FILE]", "Study its weapons and traits, not the shipped ones.")
    ] = None,
    only: Annotated[str | None, option("A,B", "Study only these weapons and traits.")] = None,
) -> "Job":
    """Find what a die of each attribute, an AP, and each weapon and trait is worth.

    Example: skirmish lab attributes --only musket,spear,shield --minutes 10
    """
    from skirmish.lab.jobs import attributes_job

    names = None if only is None else [name for name in only.split(",") if name.strip()]
    return attributes_job(file, names, rules, answers)


@_experiment
def compare(
    _rules: "Rules",
    _answers: "Answers",
    first: Annotated[Path, argument("RULES_A", "A rules file, a saved set's name, standard or standard-1.")],
    second: Annotated[Path, argument("RULES_B", "The same.")],
    scenario: Annotated[
        list[str] | None,
        option("NAME", "Fight this scenario or encounter, not the lab's tables. May be repeated."),
    ] = None,
) -> "Job":
    """Find what a change of rules does, by fighting the same seeds under both.

    Example: skirmish lab compare standard ours.toml --scenario camp-attack --games 400
    """
    from skirmish.lab.jobs import compare_job

    return compare_job(load_rules(first), load_rules(second), scenario or ())


@_experiment
def formula(rules: "Rules", _answers: "Answers", rules_file: Path | None) -> "Job":
    """Fit the formula that prices any profile. With --rules, it is saved in that file if it is better.

    Example: skirmish lab formula --rules ours.toml --minutes 30
    """
    from skirmish.lab.jobs import formula_job
    from skirmish.rules.files import own_file

    return formula_job(rules, own_file(rules_file))


@_experiment
def balance(
    rules: "Rules",
    _answers: "Answers",
    scenario: Annotated[str, argument("SCENARIO", "A scenario's file or name.")],
) -> "Job":
    """Find how even a scenario is, and the smallest changes that would even it.

    Example: skirmish lab balance camp-attack --minutes 5
    """
    from skirmish.lab.jobs import balance_job
    from skirmish.scenario.building import load_scenario
    from skirmish.scenario.file import find_scenario
    from skirmish.scenario.writing import spelt_out

    load_scenario(path := find_scenario(scenario), rules)  # for its complaints
    return balance_job(spelt_out(path, rules), rules)


@lab.command()
def template(
    file: Annotated[Path, argument("[FILE]", "A new .xlsx, .csv or .tsv.")] = Path("profiles.xlsx"),
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Write a spreadsheet to start from.

    Example: skirmish lab template my-profiles.xlsx
    """
    from skirmish.lab.inputs.template import write_template

    load_rules(rules)
    write_template(file)
    if json:
        print_json({"file": str(file)})
    else:
        print(f"Wrote {file}. Put your own profiles in it, and then try: skirmish lab audit {file}")
