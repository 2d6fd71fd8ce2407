"""The whole rules in words, with the numbers in force, for the manual and the window alike."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from skirmish.files.folders import shipped
from skirmish.rules.files import standard_rules
from skirmish.rules.house_rules import changes_in
from skirmish.rules.ruleset import Rules, every_rule
from skirmish.wording import capitalised, counted

_UNITS = {"dice": "die", "goals": "goal", "shots": "shot"}
_CHANGES = "Changes that come first"
# For a modifier that is not the lead of a passage, words that are in its rule.
_RULES_OF = {
    "soft cover": "soft: +",
    "hard cover": "hard: +",
    "prone": "A prone unit cannot move",
    "prone target": "against the prone",
    "from hiding": "attacking from hiding",
    "friends in contact": "friendly unit touching",
    "ganging up": "on a character, +1",
    "charge": "includes the attack",
    "close range": "at close range",
}


class Passage(NamedTuple):
    """A paragraph, an item of a list, or a row of a table."""

    chapter: str
    lead: str
    text: str

    def mentions(self, words: str) -> bool:
        return words.casefold() in f"{self.lead} {self.text}".casefold()


class _Numbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in _UNITS:
            return counted(value, _UNITS[format_spec], format_spec)
        return format(value, format_spec or ("" if isinstance(value, str) else "g"))


def _source() -> str:
    return shipped("assets", "rules.md").read_text(encoding="utf-8")


def as_markdown(rules: Rules) -> str:
    name = re.sub(r"([^\w\s])", r"\\\1", " ".join(rules.name.split()))  # a user's name for them stays text
    return _Numbers().vformat(_source(), (), dict(rules) | {"name": name})


def passages_of(rules: Rules) -> list[Passage]:
    passages, chapter = list(_other_changes(rules)), ""
    for block in SyntaxTreeNode(MarkdownIt().enable("table").parse(as_markdown(rules))).children:
        if block.type == "heading":
            chapter = _plain(block) if block.tag != "h3" else chapter
            passages += [Passage(chapter, _plain(block), "")] * (block.tag == "h3")
        elif block.type == "table":
            passages += (Passage(chapter, *row) for row in _rows(block))
        else:
            passages += (Passage(chapter, *_led(each)) for each in block.walk() if each.type == "inline")
    return passages


def chapters_of(passages: list[Passage]) -> dict[str, list[Passage]]:
    return {title: list(group) for title, group in groupby(passages, lambda passage: passage.chapter)}


def rule_for(modifier: str, passages: list[Passage]) -> Passage:
    """Dice from a weapon, or from a trait of the user's own, lead to the roll to hit."""
    named = [each for each in passages if each.lead.casefold() == modifier.casefold()]
    sought = _RULES_OF.get(modifier, "Ag + accuracy")
    return (named or [each for each in passages if each.mentions(sought) and each.chapter != _CHANGES])[0]


def _other_changes(rules: Rules) -> Iterator[Passage]:
    """Those that the text has no place for, such as switches, which may make some of it untrue."""
    changed, source = changes_in(rules), _source()
    for rule in every_rule():
        if rule.key in changed.get(rule.heading, {}) and f"{{{rule.heading}.{rule.key}" not in source:
            lead = f"{rule.heading} {rule.key} = {rule.value_in(rules)}".replace("_", " ").capitalize()
            yield Passage(_CHANGES, lead, rule.declared.meaning)


def _plain(node: SyntaxTreeNode) -> str:
    leaves = (each for each in node.walk() if each.type in ("text", "code_inline", "softbreak"))
    return "".join(each.content if each.type != "softbreak" else " " for each in leaves)


def _led(inline: SyntaxTreeNode) -> tuple[str, str]:
    """A sentence of its own in bold is a lead."""
    text, bold = _plain(inline), next((_plain(each) for each in inline.children if each.type == "strong"), "")
    lead = bold if text.startswith(bold) and bold.endswith((".", ":")) else ""
    rest = text.removeprefix(lead).strip()
    return lead.rstrip(".:"), capitalised(rest)


def _rows(table: SyntaxTreeNode) -> Iterator[tuple[str, str]]:
    heads, *rows = ([_plain(cell) for cell in row.children] for row in table.walk() if row.type == "tr")
    for lead, *cells in rows:
        told = [
            f"{head}: {cell}" if len(cells) > 1 else cell
            for head, cell in zip(heads[1:], cells, strict=True)
            if cell
        ]
        yield capitalised(lead), "\n".join(told)


if __name__ == "__main__":
    Path("docs/rules.md").write_text(as_markdown(standard_rules()), encoding="utf-8")
