"""A row's kind and arm. What the row says overrides its section's title."""

import re

from skirmish.army.sheets.headings import IGNORE
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row
from skirmish.army.sheets.special_rules import phrases_in
from skirmish.army.sheets.values import arm_in, kind_in
from skirmish.files.errors import shorten

_ON_FOOT = re.compile(r"(?i)\b(dismounted|unmounted|not mounted|on foot)\b|[(\[]foot[)\]]")
_MOUNTED = re.compile(r"(?i)\b(mounted|on horse(back|s)?)\b")
_MAY_BE_IRREGULAR = re.compile(r"(?i)\b(lev(y|ies)|militias?|trib(al|esmen)|natives?|warriors?)\b")


def arm_of(row: Row, remarks: Remarks) -> str:
    """Cavalry, artillery or neither."""
    typed, name = row.typed(row.column("kind")), row.typed(row.column("name"))
    arm = arm_in(typed)[0] or ("" if re.search("(?i)foot|infantry", typed) else row.section.arm)
    # Only a whole phrase counts, since "may fight dismounted" is said of riders.
    cells = (row.typed(column) for column in row.columns if column.meaning in ("traits", "about"))
    phrases = [phrase for cell in cells for phrase in phrases_in(cell)]
    if _ON_FOOT.search(f"{name}, {typed}") or any(map(_ON_FOOT.fullmatch, phrases)):
        return "" if arm == "cavalry" else arm
    if not arm and any(map(_MOUNTED.fullmatch, re.findall(r"[(\[](.+?)[)\]]", name))):
        return "cavalry"
    if not arm and _MOUNTED.search(name) and not any(map(_MOUNTED.search, phrases)):
        remarks.note(row.place("name"), 'it is on foot. If it rides, put "mounted" under Traits.')
    if arm and not typed and arm_in(name)[0] != arm:
        advice = 'Say what it is under Kind, as in "regular" or "regular cavalry", or give it a section.'
        if re.search(r"(?i)\b(foot|infantry)\b", name):
            remarks.ask(
                row.place("name"), f"its name says that it is on foot, but it is under {arm}. {advice}"
            )
        elif row.section.is_past_a_gap and not any(map(_MOUNTED.fullmatch, phrases)):
            remarks.ask(row.place("name"), f"an empty row parts it from the {arm} above. {advice}")
    return arm


def kind_of(
    row: Row, arm: str, vit: int | None, figures: int | None, states_vit: bool, remarks: Remarks
) -> str | None:
    column = row.column("kind")
    typed = _ON_FOOT.sub("", arm_in(row.typed(column))[1]).strip(" ,-/()")
    kind, place = kind_in(typed), row.place("kind" if column else "vit")
    if column and not row.typed(column) and re.search("(?i)section|category|role", column.heading):
        remarks.ask(place, "it is empty, and could mean the same as above. Say what kind the row is.")
    if column and typed and not kind:
        advice = (
            f"Write character, regular or irregular or, to pass over its column, {column.how_to_say(IGNORE)}."
        )
        remarks.ask(place, f'"{shorten(row.typed(column))}" is not a kind. {advice}')
        return None
    if not kind and ((vit and vit > 1) or (arm == "artillery" and (figures or 1) == 1)):
        return "character"
    named = re.search(r"(?i)\b((?:ir)?regular)s?\b", row.typed(row.column("name")))
    is_a_group = kind == "group" or (not kind and row.section.kind != "character" and (figures or 1) > 1)
    if named and (is_a_group or (not kind and row.section.kind in ("regular", "irregular", "group"))):
        return named[1].casefold()
    if kind in (None, "group") and row.section.kind in ("regular", "irregular"):
        return row.section.kind
    kind = kind or row.section.kind
    if not kind and (
        arm or row.section.arm or row.typed(column) or (states_vit and not vit) or (figures or 1) > 1
    ):
        kind = "group"
    if kind == "group" and (title := row.section.sort) and _MAY_BE_IRREGULAR.search(title.text):
        advice = 'Put "Regular" or "Irregular" before it, or say which under Kind.'
        remarks.ask(title.place, f'"{shorten(title.text)}" could be regulars or irregulars. {advice}')
    if kind == "group":
        remarks.note(place, 'it is taken to be a group of regulars. If not, put "irregular" under Kind.')
        return "regular"
    if not kind and not figures:
        remarks.note(place, "it has no Kind, so it is taken to be a character.")
    return kind or "character"
