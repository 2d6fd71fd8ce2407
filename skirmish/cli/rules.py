from pathlib import Path
from typing import Annotated

from skirmish.cli.options import Json, RulesFile, option, print_json


def rules(
    out: Annotated[Path | None, option("FILE", "Write the rules to this file.")] = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Write the rules in force as commented TOML, which you can edit and pass as --rules.

    Example: skirmish rules --out my-rules.toml
    """
    from skirmish.files.writing import write_with_backup
    from skirmish.rules.files import load_rules, rules_as_toml, stated_base

    in_force = load_rules(rules)
    text = rules_as_toml(in_force, stated_base(rules))
    if out:
        write_with_backup(out, text)
    if json:
        print_json(in_force.model_dump())
    else:
        print(f"Wrote {out}." if out else text.rstrip())
