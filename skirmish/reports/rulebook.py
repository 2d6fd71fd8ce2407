"""The whole rules in words, with the numbers in force, for the manual and the window alike."""

import re
from collections.abc import Iterator, Sequence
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
_MARK = re.compile(r" \[[CSH][^]]*\]")  # where a rule comes from, such as [H]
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


def without_marks(text: str) -> str:
    return _MARK.sub("", text)


class _Numbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, dict):  # {terrain:open path} lists the kinds that count as open or path
            kinds = (kind for kind, going in value.items() if going in format_spec.split())
            return ", ".join(kinds).replace("-", " ") or "none"
        if format_spec in _UNITS:
            return counted(value, _UNITS[format_spec], format_spec)
        return format(value, format_spec or ("" if isinstance(value, str) else "g"))


def _filled(text: str, rules: Rules) -> str:
    return _Numbers().vformat(text, (), dict(rules) | {"name": " ".join(rules.name.split())})


@cache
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


@cache
def _unfilled_passages() -> list[tuple[str, str, str]]:
    """Numbers are filled in afterwards, so that a user's name for the rules is never read as Markdown."""
    chapter, found = "", []
    for block in SyntaxTreeNode(MarkdownIt().enable("table").parse(_source())).children:
        if block.tag == "h3":
            found.append((chapter, _plain(block), ""))
        elif block.type == "heading":
            chapter = _plain(block)
        elif block.type == "table":
            found += [(chapter, *row) for row in _rows(block)]
        else:
            found += [(chapter, *_led(each)) for each in block.walk() if each.type == "inline"]
    return found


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


def changed_in(rules: Rules) -> list[Rule]:
    changed = changes_in(rules)
    return [rule for rule in every_rule() if rule.key in changed.get(rule.heading, {})]


def setting_in(rules: Rules, rule: Rule) -> str:
    return _setting(rule, _Numbers().format_field(rule.value_in(rules), ""))


def _other_changes(rules: Rules) -> Iterator[Passage]:
    """Changed keys that the prose does not quote, such as switches, which may make some of it untrue."""
    for rule in changed_in(rules):
        if rule not in _quoted(_prose()):
            meaning = f"{capitalised(rule.declared.meaning)}. See {rule.section}."
            yield Passage(_CHANGES, setting_in(rules, rule), meaning)


def excerpts(rules: Rules, section: str, also: Sequence[str] = (), skip: Sequence[str] = ()) -> list[Passage]:
    """A section in brief: each passage as far as its last sentence with a number, or with words of `also`.

    Sentences with words of `skip` are left out, and so are those that a zero switches off. A key that the
    prose does not quote is given with its meaning if it is changed, since it may overrule the prose.
    """
    if gone := [words for words in also if words not in " ".join(_prose().split())]:
        raise LookupError(f"the rulebook no longer says {gone}")

    def is_off(text: str) -> bool:
        numbers = [rule.value_in(rules) for rule in _quoted(text) if rule.section == section]
        return bool(numbers) and not any(numbers)

    found, changed = [], changed_in(rules)
    for chapter, lead, text in _unfilled_passages():
        is_a_setting = " = {" in lead
        if (
            section_of(chapter) != section
            or is_off(text)
            or (is_a_setting and _quoted(lead)[0] not in changed)
        ):
            continue
        sentences = re.split(r"(?<=\.) (?=[A-Z])|\n", without_marks(text))
        kept = [
            each for each in sentences if not (is_off(each) or any(words in lead + each for words in skip))
        ]
        while kept and not any(words in lead + kept[-1] for words in ("{", *also)):
            kept.pop()
        if text := " ".join(f"{each.rstrip('.')}." for each in kept):
            found.append(Passage(section, capitalised(_filled(lead, rules)), _filled(text, rules)))
    return found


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
