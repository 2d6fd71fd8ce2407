"""The rules on one page, with the numbers in force."""

from functools import partial
from typing import Any

from skirmish.battle.actions import all_kinds
from skirmish.battle.engine.action import Topic
from skirmish.battle.rules import giving_way
from skirmish.reports import volley_table
from skirmish.reports.pages import render
from skirmish.reports.rulebook import terrain_kinds
from skirmish.rules.house_rules import changes_in
from skirmish.rules.ruleset import Rules, every_rule


def reference_page(rules: Rules) -> str:
    def actions(topic: Topic) -> list[str]:
        return [line for kind in all_kinds() if kind.topic == topic and (line := kind.reference(rules))]

    headings: dict[str, dict[str, Any]] = {}
    for rule in every_rule():
        if isinstance(value := rule.value_in(rules), float):
            value = int(value) if value.is_integer() else round(value, 6)
        headings.setdefault(rule.heading, {})[rule.key] = value
    return render(
        "reference.html",
        **headings,
        title=f"SuperSystem Colonial at a glance: {rules.name}",
        actions=actions,
        kinds=partial(terrain_kinds, rules.terrain),
        giving_way=giving_way.in_words(rules),
        volley=partial(volley_table.cell, rules),
        changes=[
            f"{heading} {key} = {headings[heading][key]}".replace("_", " ")
            for heading, keys in changes_in(rules).items()
            for key in keys
        ],
    )
