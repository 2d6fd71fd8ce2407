"""The command line: one thin module for each command, which imports what it needs when it runs."""

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from skirmish import __version__
from skirmish.cli.code_pages import spell_out_missing_letters
from skirmish.cli.lab import lab
from skirmish.cli.options import RulesFile, tell
from skirmish.cli.printing import printing
from skirmish.files.errors import BadInput

COMMANDS = [
    "play",
    "host",
    "join",
    "replay",
    "scenarios",
    "encounter",
    "expedition",
    "explorer",
    "simulate",
    "points",
    "odds",
    "measure",
    "table",
    "river",
    "check",
    "rules",
    "schema",
]
BAD_INPUT = 2


def _menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    rules: RulesFile = None,
) -> None:
    """Miniatures battles under the rules SuperSystem Colonial. With no command, opens the game.

    Example: skirmish play jungle-ambush
    """
    if version:
        print(f"skirmish {__version__}")
        raise typer.Exit
    if context.invoked_subcommand and rules:
        raise BadInput(f"put --rules after the command: skirmish {context.invoked_subcommand} … --rules FILE")
    if context.invoked_subcommand is None:
        from skirmish.rules.files import load_rules
        from skirmish.ui.entry_points import open_menu

        open_menu(load_rules(rules) if rules else None)


def _application() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True)(_menu)
    for name in COMMANDS:
        app.command(name)(getattr(import_module(f"skirmish.cli.{name}"), name))
    app.add_typer(lab, name="lab")
    app.add_typer(printing, name="print")
    return app


def _start_and_stop_quickly() -> None:
    """Imports make many objects and no garbage, so searching them for cycles is wasted, above all at exit."""
    gc.set_threshold(20_000, 3, 3)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy sets a thread spinning on each core


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:  # the process is ours
        _start_and_stop_quickly()
    spell_out_missing_letters()
    try:
        _application()(arguments, prog_name="skirmish")
    except BadInput as error:
        tell(str(error))
        sys.exit(BAD_INPUT)
