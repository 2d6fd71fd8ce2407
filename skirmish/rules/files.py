"""Sets of rules as they are shipped, changed by a file, saved with a game and written out."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from skirmish.files.errors import BadInput, choose, fold, look_up, within
from skirmish.files.folders import file_name, files_in, find_file, shipped, user_folder
from skirmish.files.models import check, fold_keys, fold_names
from skirmish.files.reading import read_toml
from skirmish.rules.keys import MARKS
from skirmish.rules.ruleset import TERRAIN_NOTE, Rules, every_rule

FIRST_SET = "standard-1"
SHIPPED_SETS = ("standard", FIRST_SET)
# Terms of the price that some saved games hold, and that no formula has now.
_DROPPED_TERMS = {"irregular_size", "irregular_hit", "irregular_reach", "sweep_damage"}
_PREFACE = """The numbers and switches of the battle rules. Distances are inches, from base edge to base edge.
To change some, copy them with their [heading] into a file of your own and pass it as --rules FILE.
"""


@cache
def shipped_set(name: str) -> Rules:
    values = _standard_values() if name == "standard" else read_toml(shipped("profiles", f"{name}.toml"))
    return check(Rules, values | read_toml(shipped("profiles", "fitted/formula.toml")))


def _standard_values() -> dict[str, Any]:
    values: dict[str, Any] = {"name": "Standard"}
    for rule in every_rule():
        values.setdefault(rule.heading, {})[rule.key] = rule.declared.standard
    return values


def standard_rules() -> Rules:
    return shipped_set("standard")


def is_shipped_name(name: str) -> bool:
    """Spelt in any way that would find a shipped set."""
    return fold(file_name(name)) in SHIPPED_SETS


def _base_in(changes: dict[str, Any]) -> str:
    for heading, section in changes.items():
        # A line that is added at the foot of a file falls under its last heading.
        if isinstance(section, dict) and is_shipped_name(str(fold_keys(section).get("base"))):
            raise BadInput(f"`base` is under [{heading}]. Move it to the top, above every [heading].")
    base = fold_keys(changes).get("base", "standard")
    with within("base"):
        if isinstance(base, dict):
            raise BadInput('must be the name of a set of rules. Did you mean the heading "bases"?')
        return choose("set of rules", str(base), SHIPPED_SETS)


def changed_rules(changes: Mapping[str, Any]) -> Rules:
    """A shipped set with some keys changed, as in `{"base": "standard-1", "charge": {"damage": 3}}`."""
    changes = fold_keys(dict(changes))
    merged = shipped_set(_base_in(changes)).model_dump()
    changes.pop("base", None)
    if "initiative" in changes:  # the one switch that people write without its heading
        merged["round"]["initiative"] = changes.pop("initiative")
    for heading, section in changes.items():
        if heading == "formula" and isinstance(section, dict):
            section = dict(section)
            merged["fitted_to"] = section.pop("fitted_to", changes.get("fitted_to", ""))
            with within("formula"):
                merged[heading] = _whole_formula(section, merged[heading])
        elif isinstance(section, dict) and isinstance(merged.get(heading), dict):
            merged[heading] |= fold_names(section) if heading == "terrain" else fold_keys(section)
        else:
            merged[heading] = section
    return check(Rules, merged)


def _whole_formula(section: dict[str, Any], ours: dict[str, float]) -> dict[str, Any]:
    """What a file leaves out is as in the shipped formula, or in version 0.1's if it has a retired term."""
    first = _first_formula()
    terms = {fold(term): term for term in ours | first}
    given = {
        look_up("term", key, terms): value for key, value in section.items() if key not in _DROPPED_TERMS
    }
    return (ours if given.keys() <= ours.keys() else first) | given


@cache
def _first_formula() -> dict[str, float]:
    return dict(read_toml(shipped("profiles", "formula-1.toml"))["formula"])


def saved_rules(values: Mapping[str, Any]) -> Rules:
    """Those of a saved game. A key that it lacks is newer than it is, and is as in the first set."""
    rules = changed_rules({**values, "base": FIRST_SET})
    return _truly_named(rules, f"{rules.name[:60]}, as saved")


def _file_of(path: Path | None) -> Path | str:
    """Resolves a `--rules` value: to a file's path, or to a name if it means a built-in set."""
    if path is None:
        return "standard"
    if path.is_file():
        return path
    if fold(str(path)) in SHIPPED_SETS:
        return fold(str(path))
    own = files_in(user_folder() / "rules", ".toml")
    known = dict.fromkeys(SHIPPED_SETS, path) | own  # the shipped names are there to be suggested
    return own.get(fold(file_name(str(path)))) or find_file("set of rules", str(path), known)


def own_file(path: Path | None) -> Path | None:
    """The one that `load_rules` reads, unless that is a shipped set's."""
    file = _file_of(path)
    return None if isinstance(file, str) or file.resolve().parent == shipped("profiles").resolve() else file


def load_rules(path: Path | None) -> Rules:
    """`path` may also be the name of a shipped set, or of one in the user's folder."""
    if isinstance(file := _file_of(path), str):
        return shipped_set(file)
    changes = read_toml(file)
    with within(file):
        return named_apart(changed_rules(changes), file.stem)


def stated_base(path: Path | None) -> str:
    """The shipped set that gives `load_rules` whatever the file leaves out."""
    if isinstance(file := _file_of(path), str):
        return file
    changes = read_toml(file)
    with within(file):
        return _base_in(changes)


def named_apart(rules: Rules, source: str) -> Rules:
    """Changed rules must never pass for a shipped set in a result."""
    return _truly_named(rules, f"House rules ({source[:60]})")


def _truly_named(rules: Rules, otherwise: str) -> Rules:
    """Rules with a shipped name become the set whose values they have, as the first "Standard" does."""
    if not is_shipped_name(rules.name):
        return rules
    for ours in map(shipped_set, SHIPPED_SETS):
        if rules.model_copy(update={"name": ours.name}) == ours:
            return ours
    return rules.model_copy(update={"name": otherwise})


def rules_as_toml(rules: Rules, base: str = "standard") -> str:
    """A rules file of every key, each with its mark and meaning."""
    import tomlkit

    def line(key: str, value: Any) -> str:
        whole = isinstance(value, float) and value.is_integer()
        return f"{key} = {tomlkit.item(int(value) if whole else value).as_string()}"

    def comment(text: str) -> list[str]:
        return [f"# {each}".strip() for each in text.splitlines()]

    lines = [*comment("\n".join([_PREFACE, *(f"[{mark}] {source}" for mark, source in MARKS.items())])), ""]
    if base != "standard":
        lines.append(f"{line('base', base)}  # a key that is left out takes its value from this set")
    lines.append(f"{line('name', rules.name)}  # results say which rules they were fought under")
    for heading, group in groupby(every_rule(), lambda rule: rule.heading):
        keys = {line(rule.key, rule.value_in(rules)): rule.declared for rule in group}
        note = TERRAIN_NOTE if heading == "terrain" else getattr(rules, heading).__doc__
        width = max(map(len, keys))
        lines += ["", *comment(note or ""), f"[{heading}]"]
        lines += (f"{text:{width}}  # [{key.mark}] {key.meaning}" for text, key in keys.items())
    return with_formula("\n".join(lines) + "\n", own_formula(rules))


def own_formula(rules: Rules) -> dict[str, float | str]:
    """As a file holds it. Nothing, if it is the shipped one."""
    origin = {"fitted_to": rules.fitted_to} if rules.fitted_to else {}
    return {} if rules.formula == standard_rules().formula else {**origin, **rules.formula}


def with_formula(text: str, formula: Mapping[str, float | str]) -> str:
    """A rules file with this in place of any formula that it had, and otherwise as it was written."""
    import tomlkit

    document = tomlkit.parse(text)
    for heading in [heading for heading in document if fold(heading) == "formula"]:
        del document[heading]
    if formula:
        document["formula"] = dict(formula)
    return tomlkit.dumps(document)
