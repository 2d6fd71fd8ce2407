"""Named sets of house rules in the user's folder."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from skirmish.files.errors import BadInput, fold
from skirmish.files.folders import file_called, files_in, user_folder
from skirmish.files.sharing import hash_if_readable, save_work
from skirmish.files.toml_text import document_text
from skirmish.rules.files import (
    SHIPPED_SETS,
    changed_rules,
    is_shipped_name,
    load_rules,
    own_formula,
    shipped_set,
    standard_rules,
    stated_base,
)
from skirmish.rules.ruleset import Rule, Rules, every_rule


def changes_in(rules: Rules, base: str = "standard") -> dict[str, dict[str, Any]]:
    changes: dict[str, dict[str, Any]] = {}
    for rule in every_rule():
        if rule.value_in(rules) != rule.value_in(shipped_set(base)):
            changes.setdefault(rule.heading, {})[rule.key] = rule.value_in(rules)
    return changes


def with_value(rules: Rules, rule: Rule, value: Any) -> Rules:
    values = rules.model_dump()
    values[rule.heading][rule.key] = value
    return changed_rules(values)


def own_sets() -> dict[str, Path]:
    return files_in(user_folder() / "rules", ".toml")


def path_for(name: str) -> Path:
    return file_called(name, user_folder() / "rules", ".toml")


def _own_file(rules: Rules) -> Path | None:
    """One that was written by hand need not be called what its set is."""
    for path in (path_for(rules.name), *own_sets().values()):
        with suppress(BadInput):
            if load_rules(path) == rules:
                return path
    return None


def base_of(rules: Rules) -> str:
    """The shipped set that they were made from. If no file of the user's says which, the nearest."""
    if not is_shipped_name(rules.name) and (path := _own_file(rules)):
        return stated_base(path)
    return min(SHIPPED_SETS, key=lambda base: sum(map(len, changes_in(rules, base).values())))


def name_to_remember(rules: Rules) -> str:
    """What `remembered_set` finds them by. It is empty for the standard rules, or if nothing would."""
    if is_shipped_name(rules.name):
        return "" if rules == standard_rules() else fold(rules.name)
    path = _own_file(rules)
    return "" if path is None else path.name if path.stem in SHIPPED_SETS else path.stem


def remembered_set(name: str) -> Rules:
    """The user's own come first, since one may be older than a shipped set of much the same name."""
    if name in SHIPPED_SETS:
        return shipped_set(name)
    return load_rules(own_sets().get(fold(name.removesuffix(".toml")), Path(name)))


def save_set(
    rules: Rules,
    name: str,
    opened: Rules | None = None,
    kept: Callable[[Path], object] = lambda copy: None,
    base: str = "standard",
) -> Rules:
    """Only what differs from `base` is written, so that a later correction to that reaches this set too.

    A file that holds anything but the rules that were `opened` is set aside, and `kept` is told where.
    """
    if is_shipped_name(name):
        raise BadInput(f'"{name}" is the name of a set that comes with the game. Choose another.')
    path, changes, seen = path_for(name), changes_in(rules, base), None
    with suppress(BadInput):
        if opened and opened.name == name and load_rules(path) == opened:
            seen = hash_if_readable(path)
    changes["formula"] = own_formula(rules)
    head = {"name": name} if base == "standard" else {"name": name, "base": base}
    if copy := save_work(path, document_text({**head, **changes}, tuple(changes)), seen):
        kept(copy)
    return load_rules(path)
