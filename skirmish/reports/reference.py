"""The rules on one page, quoted from the rulebook and the actions, with the numbers in force."""

from functools import partial

from skirmish.battle.actions import all_kinds
from skirmish.battle.engine.action import Topic
from skirmish.battle.rules import giving_way
from skirmish.reports import rulebook, volley_table
from skirmish.reports.pages import render
from skirmish.rules.ruleset import Rules


def reference_page(rules: Rules) -> str:
    def actions(topic: Topic) -> list[str]:
        return [line for kind in all_kinds() if kind.topic == topic and (line := kind.reference(rules))]

    return render(
        "reference.html",
        title=f"SuperSystem Colonial at a glance: {rules.name}",
        rules=rules,
        excerpts=partial(rulebook.excerpts, rules),
        actions=actions,
        giving_way=giving_way.in_words(rules),
        volley=partial(volley_table.cell, rules),
        changes=[rulebook.setting_in(rules, rule) for rule in rulebook.changed_in(rules)],
    )
