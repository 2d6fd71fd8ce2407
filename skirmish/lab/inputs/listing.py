"""The profiles that a user hands to the lab, from a spreadsheet, an army list, a force or a scenario."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from skirmish.army import forces, points
from skirmish.army.borrowing import catalogue_for, notes_on
from skirmish.army.entries import TraitEntry, WeaponEntry
from skirmish.army.forces import ForceFile, Recruit, UnitEntry, known_forces, load_force
from skirmish.army.formula import worth_of
from skirmish.army.lists import LEADER, Catalogue, ListFile, shipped_catalogue, unique
from skirmish.army.points import usual_figures
from skirmish.army.profiles import Profile, Weapon
from skirmish.army.sheets import Sheet, read_sheet
from skirmish.army.sheets.columns import Answers
from skirmish.army.sheets.headings import RESULTS
from skirmish.files.errors import BadInput, fold, look_up, within
from skirmish.files.folders import files_in, find_file, shipped
from skirmish.files.models import check
from skirmish.files.reading import expecting, read_toml
from skirmish.files.spreadsheets import is_spreadsheet
from skirmish.rules.fitted import formula_origin
from skirmish.rules.ruleset import Rules

T = TypeVar("T", WeaponEntry, TraitEntry)
BARE_HANDS = "bare-hands"
_OLD_PRICES = (
    "This sheet has the lab's prices in its last columns, but your own column is the one that is used. "
    "For the lab's, copy them into yours, or open prices.toml."
)


@dataclass(frozen=True)
class Listing:
    path: Path
    name: str
    file: ListFile  # only what the file itself defines
    catalogue: Catalogue
    profiles: dict[str, Profile]
    sheet: Sheet | None = None
    notes: list[str] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)  # each profile's first unit size, if stated

    def figures(self, key: str, rules: Rules) -> int:
        """The unit size at which a profile is priced."""
        profile = self.profiles[key]
        stated = self.sizes.get(key, 0) if profile.kind != "character" else 1
        return min(stated, rules.groups.largest) or usual_figures(profile, rules)

    def rows(self, rules: Rules) -> list[dict[str, Any]]:
        return [priced(profile, rules, self.figures(key, rules)) for key, profile in self.profiles.items()]


@cache
def shipped_lists() -> dict[str, Path]:
    """The shipped list files that contain profiles, by name."""
    lists = files_in(shipped("profiles", "lists"), ".toml")
    return {name: path for name, path in lists.items() if "profiles" in read_toml(path)}


def read_listing(
    name: str | Path, rules: Rules, answers: Answers | None = None, shared: bool = False
) -> Listing:
    """`answers` and `shared` are as for `read_sheet`."""
    scenarios = files_in(shipped("scenarios"), ".toml")
    path = find_file("list", str(name), scenarios | known_forces() | shipped_lists())
    if is_spreadsheet(path):
        sheet = read_sheet(path, rules, answers, shared)
        listing = _listing(path, sheet.file, [], rules)
        notes, lab_prices = list(sheet.notes), [it for it in sheet.columns if it.heading in RESULTS[-2:]]
        if lab_prices and not any(column.answered for column in lab_prices):
            notes.append(_OLD_PRICES)
        return replace(listing, sheet=sheet, notes=notes, sizes=sheet.figures)
    with expecting("a TOML file or a spreadsheet (CSV, TSV or xlsx)", path):
        data = read_toml(path)
    if answers and not shared:
        raise BadInput(f"{path}: --column is for a spreadsheet, and this is not one.")
    keys = {fold(key) for key in data}
    if "sides" in keys:
        from skirmish.scenario.file import read_scenario  # slow to load, and no other kind of file needs it

        scenario = read_scenario(path)
        listing = _listing(path, scenario, [unit for side in scenario.sides for unit in side.units], rules)
        for side in scenario.sides:
            if side.force:
                with within(path):
                    force = find_file("force", side.force, known_forces(), path.parent)
                    load_force(force, rules)  # called only to validate the file
                    listing = _joined(listing, read_listing(force, rules), side.name)
        return listing
    with within(path):
        file = check(ForceFile if "units" in keys else ListFile, data)
    return _listing(path, file, getattr(file, "units", ()), rules)


def _listing(path: Path, file: ListFile, units: Sequence[UnitEntry], rules: Rules) -> Listing:
    used = [unit.profile for unit in units]
    with within(path):
        catalogue = catalogue_for(file, path.parent, rules)
        profiles = {name: catalogue.profile(name, rules) for name in dict.fromkeys([*file.profiles, *used])}
    notes = notes_on(file, path.parent, rules)
    for profile in (profiles[name] for name in file.profiles):
        pays_the_sum = profile.points is None and rules.points.pay == "colonial"
        if pays_the_sum and (odd := points.odd_vitality(profile, rules)):
            notes.append(f"{profile.name}: {odd}")
    sizes = {name: figures for name in profiles if (figures := catalogue.profiles[name].figures)}
    sizes |= {unit.profile: unit.figures for unit in reversed(units) if unit.figures}
    return Listing(path, file.name or path.stem, file, catalogue, profiles, notes=notes, sizes=sizes)


def _joined(listing: Listing, force: Listing, side: str) -> Listing:
    """The listing plus a force's profiles. A different definition under a name in use is renamed."""
    weapons, new_weapons = _merged(listing.catalogue.weapons, force.catalogue.weapons)
    traits, new_traits = _merged(listing.catalogue.traits, force.catalogue.traits)
    entries, profiles = dict(listing.catalogue.profiles), dict(listing.profiles)
    sizes = dict(listing.sizes)
    for key, profile in force.profiles.items():
        if profile in profiles.values():
            continue
        entry, size = force.catalogue.profiles[key], force.sizes.get(key)
        if any(other.name == profile.name for other in profiles.values()):
            profile = replace(profile, name=f"{profile.name[:50]} ({side[:27]})")
        key = unique(fold(profile.name), profiles) if key in profiles else key
        gear = {
            "weapons": [new_weapons.get(name, name) for name in entry.weapons],
            "traits": [new_traits.get(name, name) for name in entry.traits],
        }
        profiles[key], entries[key] = profile, entry.model_copy(update={"name": profile.name, **gear})
        sizes |= {key: size} if size else {}
    notes = list(dict.fromkeys([*listing.notes, *force.notes]))
    return replace(
        listing, catalogue=Catalogue(weapons, traits, entries), profiles=profiles, notes=notes, sizes=sizes
    )


def _merged(ours: dict[str, T], theirs: dict[str, T]) -> tuple[dict[str, T], dict[str, str]]:
    """The merged entries, and a map from each name in `theirs` to its name after merging."""
    merged: dict[str, T] = dict(ours)
    names = dict[str, str]()
    for name, entry in theirs.items():
        names[name] = name if merged.get(name, entry) == entry else unique(name, {*merged, *theirs})
        merged[names[name]] = (
            entry if names[name] == name else entry.model_copy(update={"name": entry.name or name})
        )
    return merged, names


def ready_to_test(listing: Listing, rules: Rules) -> Listing:
    """The listing with bare hands given to unarmed profiles, and a note that names them."""
    if not listing.profiles:
        raise BadInput(f"{listing.path}: there are no profiles in it.")
    unarmed = [profile.name for profile in listing.profiles.values() if not profile.weapons]
    note = f"No weapon is given, so these are tested unarmed, fighting with bare hands: {', '.join(unarmed)}."
    profiles = {name: with_hands(profile, rules) for name, profile in listing.profiles.items()}
    return replace(listing, profiles=profiles, notes=[*listing.notes, note] if unarmed else listing.notes)


def with_hands(profile: Profile, rules: Rules) -> Profile:
    """Gives an unarmed profile bare hands, or the computer would keep it back as a camp follower."""
    hands = Weapon(BARE_HANDS, damage=rules.attack.unarmed_damage)
    return profile if profile.weapons else replace(profile, weapons=(hands,))


def read_force(
    name: str, rules: Rules, answers: Answers | None = None, shared: bool = False
) -> tuple[list[Recruit], Listing]:
    """Reads a force file, or a spreadsheet with a unit per row. sheet.csv:Zulu selects one faction."""
    found = re.fullmatch(r"(?i)(.+\.(?:csv|tsv|txt|xlsx)):([^/\\]+)", name)
    name, faction = found.groups() if found else (name, "")
    path = find_file("force", name, known_forces())
    listing, force = read_listing(path, rules, answers, shared), list[Recruit]()
    if listing.sheet is None and listing.profiles and not isinstance(listing.file, ForceFile):
        advice = f'A force lists its `units`, and can take them from here with lists = "{path.name}".'
        raise BadInput(f"{path}: this has profiles, but is not a force. {advice}")
    if listing.sheet is None:
        force = load_force(path, rules)
        if over := forces.over_budget(force, getattr(listing.file, "budget", None), rules):
            listing.notes.append(f"{listing.name}: {over}")
        return force, listing
    if not listing.profiles:
        raise BadInput(f"{path}: there are no profiles in it.")
    sheet = listing.sheet
    factions = {fold(p.faction): p.faction for p in listing.profiles.values() if p.faction}
    if faction:
        with within(path):
            faction = look_up("faction", faction, factions)
        chosen = {key: p for key, p in listing.profiles.items() if fold(p.faction) == fold(faction)}
        listing = replace(listing, name=faction, profiles=chosen)
    elif len(factions) > 1:
        whole = f"All of {path.name} is fielded as one force: {', '.join(factions.values())}."
        listing.notes.append(f'{whole} For one faction, write "{path.name}:{[*factions.values()][-1]}".')
    for key, profile in listing.profiles.items():
        stated, character = sheet.figures.get(key), profile.kind == "character"
        figures = 1 if character else stated or usual_figures(profile, rules)
        if not (stated or character):
            listing.notes.append(f"{profile.name} has no number under Figures, so {figures} are fielded.")
        price, units = points.unit_price(profile, figures, rules), (character and stated) or 1
        force += [Recruit(f"{key} {k}", profile.name, profile, figures, price) for k in range(units)]
    characters = (unit for unit in force if unit.profile.kind == "character")
    if leaders := [unit for unit in characters if LEADER in unit.profile.trait_names]:
        force[force.index(leaders[0])] = replace(leaders[0], leader=True)
    return force, listing


@cache
def _profiles_in(force: str) -> list[str]:
    file = check(ForceFile, read_toml(forces.shipped_forces()[force]))
    return list(dict.fromkeys(unit.profile for unit in file.units))


def opposing_lists(rules: Rules) -> dict[str, list[Profile]]:
    """The fighting profiles of each shipped army: those in its standard force."""
    names = ("expedition", "caravan", "plains", "forest", "village")
    return {name: [shipped_catalogue().profile(key, rules) for key in _profiles_in(name)] for name in names}


def fighting_lists(rules: Rules) -> dict[str, list[Profile]]:
    """All the armed profiles of each shipped army, with its leader first."""
    lists = (read_listing(path, rules).profiles.values() for path in shipped_lists().values())
    armies = {profile: army for army in lists for profile in army}
    return {
        name: list(dict.fromkeys(p for p in (*usual, *armies[usual[0]]) if p.weapons))
        for name, usual in opposing_lists(rules).items()
    }


def priced(profile: Profile, rules: Rules, figures: int = 0) -> dict[str, Any]:
    """A profile's values as read, with its prices in a unit of `figures`."""
    figures, ours = figures or usual_figures(profile, rules), shipped_catalogue().traits
    own_dice = [
        (t, t.bonus)
        for t in profile.traits
        if t.bonus and t.about != getattr(ours.get(t.name), "about", None)
    ]
    return {
        "name": profile.name,
        "kind": profile.kind,
        **{key: getattr(profile, key) for key in ("ap", "s", "ag", "m", "rs", "ini")},
        "vit": profile.vit or None,
        "weapons": [weapon.name for weapon in profile.weapons if weapon.name != BARE_HANDS],
        "traits": [trait.name for trait in profile.traits],
        "faction": profile.faction,
        "abilities": [
            {"from": item.name, "ability": str(ability)} for item, ability in (*profile.abilities, *own_dice)
        ],
        "points": points.colonial_sum(profile, rules.points),
        "items": [{"name": name, "points": cost} for name, cost in points.price_items(profile, rules.points)],
        "figures": figures,
        "colonial": round(points.colonial_price(profile, rules), 2),
        "fitted": points.fitted_price(profile, rules, figures),
        "fitted_to": formula_origin(rules)[0] or None,
        "refit": points.refit_notice(rules) or None,
        "beyond": worth_of(profile, figures, rules).beyond,
        "price": round(points.figure_price(profile, rules, figures), 2),
        "stated": profile.points is not None,
    }
