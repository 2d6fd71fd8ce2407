import itertools
import sys
from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli.options import Json, RulesFile, print_json


def rules(
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the rules to this file.")] = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Write the rules in force as commented TOML, which you can edit and pass as --rules.

    Example: skirmish rules --out my-rules.toml
    """
    from skirmish.files.reading import read_bytes
    from skirmish.files.writing import write_file
    from skirmish.ruleset import load_rules, rules_as_toml

    in_force = load_rules(rules)
    text = rules_as_toml(in_force)
    if out:
        if out.is_file() and (old := read_bytes(out)) not in (b"", text.encode("utf-8")):
            # It may hold an evening's house rules.
            copies = (out.with_name(f"{out.name}.old{number or ''}") for number in itertools.count())
            write_file(kept := next(copy for copy in copies if not copy.exists()), old)
            print(f"skirmish: the earlier {out} is kept as {kept}.", file=sys.stderr)
        write_file(out, text)
    if json:
        print_json(in_force.model_dump())
    else:
        print(f"Wrote {out}." if out else text.rstrip())
