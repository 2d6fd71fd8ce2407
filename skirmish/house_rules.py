"""Named sets of house rules in the user's folder, and what each number and switch means."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

from skirmish.files.errors import BadInput
from skirmish.files.folders import file_called, files_in, shipped, user_folder
from skirmish.files.reading import read_text
from skirmish.files.sharing import save_work, seen_in
from skirmish.files.toml_text import document_text
from skirmish.ruleset import Going, Rules, changed_rules, load_rules, standard_rules

MARKS = {
    "C": "from the SuperSystem Colonial rules",
    "S": "from public summaries of SuperSystem or a sister game",
    "H": "our own house rule",
}


class Rule(NamedTuple):
    heading: str
    key: str
    mark: str
    meaning: str
    options: tuple[str, ...]  # of a switch
    whole: bool

    def value_in(self, rules: Rules) -> Any:
        section = getattr(rules, self.heading)
        return section[self.key] if isinstance(section, dict) else getattr(section, self.key)


@cache
def every_rule() -> list[Rule]:
    """As profiles/rules.toml lists and explains them."""
    found, heading = [], ""
    for text in read_text(shipped("profiles", "rules.toml")).splitlines():
        if section := re.fullmatch(r"\[(\w+)\]", text):
            heading = section[1]
        elif heading and (rule := re.fullmatch(r"([\w-]+) = .*?# \[([CSH])\] (.*)", text)):
            key, mark, meaning = rule.groups()
            kind = (
                Going
                if heading == "terrain"
                else type(getattr(standard_rules(), heading)).model_fields[key].annotation
            )
            found.append(Rule(heading, key, mark, meaning, get_args(kind), kind is int))
    return found


def changes_in(rules: Rules) -> dict[str, dict[str, Any]]:
    changes: dict[str, dict[str, Any]] = {}
    for rule in every_rule():
        if rule.value_in(rules) != rule.value_in(standard_rules()):
            changes.setdefault(rule.heading, {})[rule.key] = rule.value_in(rules)
    return changes


def as_changes(rules: Rules) -> dict[str, Any]:
    """As a rules file would hold them."""
    return {"name": rules.name, **changes_in(rules)}


def with_value(rules: Rules, rule: Rule, value: Any) -> Rules:
    changes = changes_in(rules)
    changes.setdefault(rule.heading, {})[rule.key] = value
    return changed_rules({"name": rules.name, **changes})


def own_sets() -> dict[str, Path]:
    return files_in(user_folder() / "rules", ".toml")


def path_for(name: str) -> Path:
    return file_called(name, user_folder() / "rules", ".toml")


def save_set(
    rules: Rules,
    name: str,
    opened: Rules | None = None,
    kept: Callable[[Path], object] = lambda copy: None,
) -> Rules:
    """Only what differs is written, so that a later correction to another rule reaches this set too.

    A file that holds anything but the rules that were `opened` is set aside, and `kept` is told where.
    """
    if name.casefold() == standard_rules().name.casefold():
        raise BadInput(f'"{standard_rules().name}" is the name of the rules as they come. Choose another.')
    path, changes, seen = path_for(name), changes_in(rules), None
    with suppress(BadInput):
        if opened and opened.name == name and load_rules(path) == opened:
            seen = seen_in(path)
    if copy := save_work(path, document_text({"name": name, **changes}, tuple(changes)), seen):
        kept(copy)
    return load_rules(path)
