"""The whole rules in words, with the numbers in force, for the manual and the window alike."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from skirmish.army.profiles import title_in_a_line
from skirmish.battle.rules.traits import FromTrait
from skirmish.files.folders import shipped
from skirmish.rules.files import standard_rules
from skirmish.rules.house_rules import changes_in
from skirmish.rules.ruleset import Rule, Rules, every_rule
from skirmish.wording import capitalised, counted

_UNITS = {"dice": "die", "goals": "goal", "shots": "shot"}
_CHANGES = "Changes that come first"
_NAMED_BY_LEAD = ("Other traits", "Abilities", "Special actions")  # a row's lead is its modifier's name


class Passage(NamedTuple):
    """A paragraph, an item of a list, or a row of a table."""

    chapter: str
    lead: str
    text: str
    modifiers: tuple[str, ...] = ()  # the modifiers that this passage explains

    def mentions(self, words: str) -> bool:
        return words.casefold() in f"{self.lead} {self.text}".casefold()


def section_of(chapter: str) -> str:
    """A chapter's title without its source mark, such as [V]."""
    return chapter.partition(" [")[0]


def terrain_kinds(terrain: Mapping[str, str], goings: str) -> str:
    """The kinds that count as any of the goings, such as "open path"."""
    kinds = (kind.replace("-", " ") for kind, going in terrain.items() if going in goings.split())
    return ", ".join(kinds) or "none"


class _Numbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, dict):
            return terrain_kinds(value, format_spec)
        if format_spec in _UNITS:
            return counted(value, _UNITS[format_spec], format_spec)
        return format(value, format_spec or ("" if isinstance(value, str) else "g"))


def _filled(text: str, rules: Rules) -> str:
    return _Numbers().vformat(text, (), dict(rules) | {"name": " ".join(rules.name.split())})


def _quoted(text: str) -> list[Rule]:
    """The rule keys that the text quotes as `{heading.key}`."""
    fields = {field for _, field, *_ in Formatter().parse(text)}
    return [rule for rule in every_rule() if f"{rule.heading}.{rule.key}" in fields]


def _setting(rule: Rule, value: object) -> str:
    return capitalised(f"{rule.heading} {rule.key} = ".replace("_", " ")) + str(value)


@cache
def _prose() -> str:
    return shipped("assets", "rules.md").read_text(encoding="utf-8")


@cache
def _source() -> str:
    """The rulebook's Markdown. Each section ends with a table of the keys that its prose leaves out."""
    sections = []
    for text in re.split(r"\n(?=## )", _prose()):
        section, quoted = section_of(text.splitlines()[0].lstrip("# ")), _quoted(text)
        rows = "".join(
            f"| {_setting(rule, f'{{{rule.heading}.{rule.key}}}')} "
            f"| {capitalised(rule.declared.meaning)} [{rule.declared.mark}] |\n"
            for rule in every_rule()
            if rule.section == section and rule not in quoted and rule.heading != "terrain"
        )
        sections.append(f"{text}\n| Setting | Meaning |\n|---|---|\n{rows}" if rows else text)
    return "\n".join(sections)


def passages_of(rules: Rules) -> list[Passage]:
    passages = list(_other_changes(rules))
    for chapter, lead, text in _unfilled_passages():
        section = section_of(chapter)
        names = [rule.declared.modifier for rule in _quoted(f"{lead} {text}") if rule.section == section]
        if section in _NAMED_BY_LEAD and lead:
            names += [lead, lead.split()[0]] if section == "Abilities" else [lead]
        lead, text = capitalised(_filled(lead, rules)), _filled(text, rules)
        passages.append(Passage(chapter, lead, text, tuple(_modifier_key(name) for name in names if name)))
    return passages


def _unfilled_passages() -> Iterator[tuple[str, str, str]]:
    """Numbers are filled in afterwards, so that a user's name for the rules is never read as Markdown."""
    chapter = ""
    for block in SyntaxTreeNode(MarkdownIt().enable("table").parse(_source())).children:
        if block.tag == "h3":
            yield chapter, _plain(block), ""
        elif block.type == "heading":
            chapter = _plain(block)
        elif block.type == "table":
            yield from ((chapter, *row) for row in _rows(block))
        else:
            yield from ((chapter, *_led(each)) for each in block.walk() if each.type == "inline")


def manual_page() -> str:
    return _filled(_source(), standard_rules())


def chapters_of(passages: list[Passage]) -> dict[str, list[Passage]]:
    return {title: list(group) for title, group in groupby(passages, lambda passage: passage.chapter)}


def _modifier_key(name: str) -> str:
    return re.sub(r"\d[\d.]*", "#", name.casefold())


def rule_for(modifier: str, passages: list[Passage]) -> Passage:
    """The passage that explains a modifier, or "To hit" if none does, as for a weapon's dice."""
    names: list[str] = [modifier]
    if isinstance(modifier, FromTrait):  # such as "Elder near", or "crew 3 of 4"
        names += [title_in_a_line(modifier.trait), modifier.partition(" ")[0]]
    found = (each for name in map(_modifier_key, names) for each in passages if name in each.modifiers)
    return next(found, None) or next(each for each in passages if each.lead == "To hit")


def _other_changes(rules: Rules) -> Iterator[Passage]:
    """Changed keys that the prose does not quote, such as switches, which may make some of it untrue."""
    changed, quoted = changes_in(rules), _quoted(_prose())
    for rule in every_rule():
        if rule.key in changed.get(rule.heading, {}) and rule not in quoted:
            lead = _setting(rule, _Numbers().format_field(rule.value_in(rules), ""))
            yield Passage(_CHANGES, lead, f"{capitalised(rule.declared.meaning)}. See {rule.section}.")


def _plain(node: SyntaxTreeNode) -> str:
    leaves = (each for each in node.walk() if each.type in ("text", "code_inline", "softbreak"))
    return "".join(each.content if each.type != "softbreak" else " " for each in leaves)


def _led(inline: SyntaxTreeNode) -> tuple[str, str]:
    """Splits a paragraph into its lead (an opening sentence in bold, if any) and the rest."""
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
        yield lead, "\n".join(told)


if __name__ == "__main__":
    Path("docs/rules.md").write_text(manual_page(), encoding="utf-8")
