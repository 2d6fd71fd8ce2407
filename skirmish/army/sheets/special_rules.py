"""The abilities that a row gives: in a cell of special rules, a column of their own, or a trait's dice."""

import re
from contextlib import suppress
from dataclasses import replace

from skirmish.army.abilities import ability_called, ability_in
from skirmish.army.ability import Ability, ForFriends
from skirmish.army.bonuses import AP, ROLLS_AND_AP
from skirmish.army.entries import TraitEntry
from skirmish.army.lists import Catalogue, abilities_by_name, shipped_catalogue, unique
from skirmish.army.phrases import plain, split_outside_brackets
from skirmish.army.profiles import title_in_a_line
from skirmish.army.sheets.remarks import Remarks
from skirmish.army.sheets.rows import Row
from skirmish.army.sheets.values import Item, is_only_a_use
from skirmish.files.errors import BadInput, fold, shorten


def abilities_of(
    row: Row, remarks: Remarks, catalogue: Catalogue, shoots: bool = True
) -> tuple[list[Ability], list[str]]:
    """The abilities of a weapon or trait, and the text of any rules that the game lacks."""
    found, lacking = list[Ability](), list[str]()
    for cell, text in row.texts("traits"):
        for phrase in (phrase for phrase in phrases_in(text) if not is_only_a_use(phrase, not shoots)):
            try:
                abilities = _of_the_trait(phrase, catalogue) or [ability_in(phrase)]
            except BadInput as error:
                remarks.note(cell.place, f"{error} It is kept by name, and not simulated.")
                lacking.append(phrase)
                continue
            for ability in abilities:
                if ability.of_shots and not shoots:
                    remarks.note(cell.place, f'"{ability}" is for a weapon that shoots, so it is left out.')
                else:
                    found.append(ability)
    return found, lacking


def _of_the_trait(name: str, catalogue: Catalogue) -> list[Ability]:
    """A weapon's rule may be one that the sheet defines with its traits."""
    entry = catalogue.traits.get(fold(name))
    return entry.all_abilities if entry and entry != shipped_catalogue().traits.get(fold(name)) else []


def abilities_in_words(name: str, text: str) -> list[Ability]:
    """Parses a rule's text. Returns nothing unless all of it parses, since the rest might limit the rule."""
    if whole := ability_called(f"{name} {text}") or ability_called(text):
        return [whole] if text else []
    parts = [ability_called(phrase) for phrase in phrases_in(text)]
    return [part for part in parts if part] if all(parts) else []


def kept_by_name(words: str, catalogue: Catalogue) -> str:
    """A trait for a rule that the game lacks. It does nothing, but is printed on the card."""
    name = _key(words) or "rule"
    ours = name in shipped_catalogue().traits or ability_called(name)
    if name in catalogue.traits and not ours:
        return name
    name = f"{name}-rule" if ours else name
    about = "" if title_in_a_line(name) == words.casefold() else words[:2000]
    catalogue.traits.setdefault(name, TraitEntry(points=0, about=about))
    return name


def _key(words: str) -> str:
    return fold(shorten(re.sub(r"[^\w .+-]", "", words), 70))


def phrases_in(text: str) -> list[str]:
    return [
        phrase
        for part in split_outside_brackets(text, r"[;\n]|,(?!\d)|\.(?!\d)")
        for phrase in ([part] if ability_called(part) else split_outside_brackets(part, r"[/&|]|\band\b"))
    ]


def for_friends(row: Row, roll: str, dice: int | None, when: str, remarks: Remarks) -> Ability | None:
    """A trait whose dice or AP go to others, as in: Orders, AP, +2, friend within 6."""
    named = ability_called(row.text("name"))
    friends = re.search(r"\b(friend|friendly unit|ally)\b|\b(friends|friendly|allies)\b", plain(when))
    is_ap = plain(roll) in map(plain, ROLLS_AND_AP[AP])
    if not (roll and dice and (friends or is_ap or "within" in plain(when))):
        return None
    if isinstance(named, ForFriends):
        kind = named.title
    elif friends:
        kind = "orders" if friends[1] else "aura"
    elif is_ap:
        advice = 'Put them in the AP of its profile or, for others, write "friends within 6" under When.'
        raise row.error_at("roll", f"a trait cannot give its own unit AP. {advice}")
    else:
        return None
    try:
        ability = ability_in(f"{kind} {dice:+d} {roll} {when}")
    except BadInput as error:
        raise row.error_at("when", str(error)) from None
    if not isinstance(named, ForFriends):
        remarks.note(row.place("when"), f"it is read as {ability}. {ability.about}")
    return ability


def note_if_for_others(row: Row, trait: TraitEntry, remarks: Remarks) -> None:
    if trait.roll and re.search(
        r"\b(within|friend|allie|enem(y|ies) (units? )?(get|suffer|have))", plain(trait.about)
    ):
        advice = (
            'For friends, write "friends within 6" under When. Nothing gives dice to enemies, or takes them.'
        )
        remarks.note(row.place("about"), f"its dice are for its own rolls, whatever this says. {advice}")


def with_own_numbers(item: Item, catalogue: Catalogue) -> Item:
    """Handles a trait with its own numbers, such as Orders (9"), adding the variant to the catalogue."""
    name, numbers = item.name, item.aside
    if name is None and (found := re.fullmatch(r"(\D+) (\d.*)", item.bare)):
        name, numbers = fold(found[1]), found[2]
    if item.count and not numbers and item.typed.endswith((")", "]")):
        numbers = str(item.count)
    if not numbers or name is None or (entry := catalogue.traits.get(name)) is None:
        return item
    abilities = entry.abilities or abilities_by_name(name, entry)
    for index, ability in enumerate(abilities):
        with suppress(BadInput):
            changed = [*abilities[:index], ability.amended(plain(numbers)), *abilities[index + 1 :]]
            if changed != abilities:
                own = entry.model_copy(update={"abilities": changed, "name": name})
                name = _defined(catalogue, f"{name} {numbers}", own)
            return replace(item, name=name, aside="", count=None)
    return replace(item, name=None) if abilities and item.aside else item


def _defined(catalogue: Catalogue, words: str, entry: TraitEntry) -> str:
    name = _key(words)
    name = name if catalogue.traits.get(name, entry) == entry else unique(name, catalogue.traits)
    catalogue.traits[name] = entry
    return name
