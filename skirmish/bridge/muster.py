"""Forms an encounter's people into units. Each figure remembers whom it stands for."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from skirmish.army.abilities.mounted import Mounted
from skirmish.army.equipping import given
from skirmish.army.forces import Recruit, load_force, read_force, shipped_forces
from skirmish.army.lists import UNARMED, shipped_catalogue
from skirmish.army.looks import UNPAINTED, Paint
from skirmish.army.points import unit_price
from skirmish.army.profiles import Profile, vitality
from skirmish.army.temperaments import STEADY
from skirmish.battle.engine.units import Unit
from skirmish.bridge.encounter import Encounter, Person
from skirmish.bridge.experience import seasoned, seniority
from skirmish.files.errors import within
from skirmish.files.folders import find_file, shipped
from skirmish.files.reading import read_toml
from skirmish.rules.ruleset import Rules
from skirmish.scenario.building import enlist, in_reserve, with_leader

T = TypeVar("T")
EXPEDITION, OPPOSITION = 0, 1
_Figures = Sequence[tuple[str, ...]]


@cache
def tables() -> dict[str, Any]:
    return read_toml(shipped("profiles", "encounters.toml"))


def scale_of(encounter: Encounter) -> float:
    """The number of people for each armed figure. Both sides use it, which preserves the odds."""
    if encounter.opposition.force:
        return 1.0
    ours = (not encounter.explorer.held) + sum(map(_fights, encounter.people()))
    theirs = encounter.opposition.heads
    larger, smaller = max(ours, theirs), min(ours, theirs)
    return float(max(1, min(larger / tables()["most_figures"], smaller / tables()["least_figures"])))


def expedition(encounter: Encounter, rules: Rules, first_groups: bool = False) -> list[Unit]:
    """`first_groups` forms it as the first releases did, to size a table that one of them printed."""
    people, scale, most = encounter.people(), scale_of(encounter), tables()["most_figures"]
    if encounter.kind in tables()["on_foot"]:
        people = [replace(person, mounted=False) for person in people]
    soldiers = _by_role([p for p in people if _fights(p)], scale, rules, askaris=8 if first_groups else 0)
    armed = _in_waves(soldiers if encounter.explorer.held else [_explorer(encounter, rules), *soldiers], most)
    # However many bearers there are, they take only the figures that the soldiers leave.
    unarmed = [person for person in people if is_fielded(person) and not (_fights(person) or person.held)]
    room = max(tables()["least_bearers"], most - sum(unit.size for unit in armed if not unit.roster.late))
    loads = tables()["loads"] if "ambush" in encounter.kind and not first_groups else 1
    bearers = _by_role(unarmed, max(scale, len(unarmed) / room), rules, loads)
    party = armed + _in_waves(bearers, room + 5, waves=1)
    return _led_by_the_best(party) if encounter.explorer.held else party


def _led_by_the_best(party: list[Unit]) -> list[Unit]:
    def merit(unit: Unit) -> tuple[int, ...]:
        rank = {"sergeant": 2, "guide": 0}.get(unit.roster.role, 1)
        return rank, unit.is_armed, not unit.roster.came_wounded, unit.profile.rs, unit.profile.ini

    able = (u for u in party if u.is_character and u.roster.role != "chief" and not u.roster.late)
    best = max(able, key=merit, default=None)
    return [unit.but(roster=replace(unit.roster, leader=True)) if unit is best else unit for unit in party]


def prisoners(encounter: Encounter, rules: Rules) -> list[Unit]:
    """The unarmed captives: the explorer if held, and then the held followers as one group."""
    units = [_explorer(encounter, rules)] if encounter.explorer.held else []
    if held := [person for person in encounter.people() if person.held]:
        units.append(_held_followers(held, rules))
    return [unit.but(captive=True) for unit in units]


def _held_followers(held: list[Person], rules: Rules) -> Unit:
    room = min(len(held), tables()["most_prisoners"], rules.groups.largest)
    alone = [person for person in held if person.character or person.example][: room - 1]
    rest = _shared_out([person for person in held if person not in alone], room - len(alone))
    figures, profile = [*([person] for person in alone), *rest], shipped_catalogue().profile("porter", rules)
    profile = _armed_with(profile, UNARMED, ["loyal"], rules)  # they have nowhere to run but to their friends
    profile = replace(profile, name="Prisoner", about="They wait for a friend to reach them.")
    ids = [tuple(person.id for person in people) for people in figures]
    unit = _unit("prisoners", "Prisoners", profile, ids, EXPEDITION, rules, "prisoner")
    return _of_these(unit, held, rules)


def opposition(encounter: Encounter, rules: Rules, folder: Path) -> list[Unit]:
    foes, scale = encounter.opposition, scale_of(encounter)
    if foes.force:
        with within("opposition"):
            force = load_force(find_file("force", foes.force, shipped_forces(), folder), rules)
        units = [
            _unit(f"enemy-{r.id}", r.name, r.profile, [("",)] * r.figures, OPPOSITION, rules, leader=r.leader)
            for r in force
        ]
        return with_leader(units)
    if foes.animal:
        profile = shipped_catalogue().profile(foes.animal, rules)
        figures = _nameless(foes.heads, scale)
        beasts = _formed(foes.animal, profile.name, profile, figures, 1, OPPOSITION, rules)
        return _in_waves(list(beasts), tables()["most_animals"])
    return _in_waves(_war_band(encounter, scale, rules), tables()["most_figures"])


def temperament_and_paint(encounter: Encounter, folder: Path) -> tuple[str, Paint]:
    """The opposition's. A temperament that the encounter names comes before its force's or its country's."""
    foes = encounter.opposition
    if foes.force:
        force = read_force(find_file("force", foes.force, shipped_forces(), folder))
        return foes.temperament or force.temperament, force.paint
    if foes.temperament or foes.animal:
        return foes.temperament or STEADY, UNPAINTED
    return str(tables()["warriors"]["temperament"][encounter.terrain]), UNPAINTED


def is_fielded(person: Person) -> bool:
    """A wounded character fights on. Wounded henchmen are carried, even as characters if they are unarmed."""
    return not (person.wounded and _is_a_henchman(person)) or (person.character and person.is_armed)


def _is_a_henchman(person: Person) -> bool:
    return "group" in tables()["roles"][person.role]


def _fights(person: Person) -> bool:
    return person.is_armed and is_fielded(person) and not person.held


def _armed_with(profile: Profile, weapon: str | None, more_traits: Sequence[str], rules: Rules) -> Profile:
    """The profile with more traits, and with `weapon` replacing those of its kind (ranged or close)."""
    weapons = () if weapon == UNARMED else profile.weapons
    if weapon and weapon != UNARMED:
        own = shipped_catalogue().weapon(weapon)
        weapons = (own, *(w for w in weapons if (w.range is None) != (own.range is None)))
    traits = (*profile.traits, *(shipped_catalogue().trait(name, rules) for name in more_traits))
    return replace(profile, weapons=weapons, traits=traits)


def _riding(profile: Profile, mounted: bool, rules: Rules) -> Profile:
    if not mounted:
        return profile
    return replace(given(profile, Mounted(), None, rules), ap=profile.ap + tables()["rider_ap"])


def _explorer(encounter: Encounter, rules: Rules) -> Unit:
    explorer, profile = encounter.explorer, shipped_catalogue().profile("expedition-leader", rules)
    resolve = tables()["resolve"][str(explorer.leadership)]
    # Only a doctor by speciality helps the wounded: the talent counts against disasters alone.
    has = {"doctor": explorer.speciality == "doctor", "hunter": explorer.talents.hunter}
    skills = [name for name in has if has[name]] + ["loyal"] * explorer.held  # as any prisoner is
    profile = replace(
        _armed_with(profile, UNARMED if explorer.held else explorer.weapon, skills, rules),
        rs=resolve,
        m=tables()["mind"][str(explorer.leadership)] if rules.encounters.leadership == "both" else profile.m,
        vit=vitality(profile.s, resolve, rules.vitality),
        look="lady" if explorer.sex == "lady" else profile.look,
    )
    profile = seasoned(profile, [explorer], rules)
    profile = _riding(profile, explorer.mounted and encounter.kind not in tables()["on_foot"], rules)
    leads = not explorer.held
    unit = _unit("explorer", explorer.name, profile, [(explorer.id,)], EXPEDITION, rules, "explorer", leads)
    return _hurt(unit, rules) if explorer.condition == "wounded" else unit


def _hurt(unit: Unit, rules: Rules) -> Unit:
    vit = max(1, math.floor(unit.vit * rules.ending.wounded_share))
    return unit.but(vit=vit, roster=replace(unit.roster, came_wounded=True))


def _by_role(
    people: list[Person], scale: float, rules: Rules, loads: int = 1, askaris: int = 0
) -> list[Unit]:
    """Bearers form a group for each of `loads`, so far as each can have two figures."""
    alike: dict[tuple[str, str | None, bool, bool, bool], list[Person]] = {}
    for person in sorted(people, key=lambda person: list(tables()["roles"]).index(person.role)):
        kind = (person.role, person.weapon, person.wounded, person.mounted)
        alike.setdefault((*kind, person.character and _is_a_henchman(person)), []).append(person)
    kinds = []
    for (role, weapon, wounded, mounted, promoted), members in alike.items():
        entry, members = tables()["roles"][role], sorted(members, key=seniority, reverse=True)
        profile = _armed_with(
            shipped_catalogue().profile(entry["profile"], rules), weapon, entry.get("traits", ()), rules
        )
        profile = _riding(_as_a_character(profile, rules) if promoted else profile, mounted, rules)
        figures, title = _figures_for(members, scale), profile.name if promoted else entry["name"]
        title = f"{title} ({weapon.replace('-', ' ')})" if weapon else title
        on_foot_too = mounted and (role, weapon, wounded, False, promoted) in alike
        title = f"{title}, mounted" if on_foot_too else title
        units, group = [], 1 if promoted else (role == "askari" and askaris) or entry.get("group", 1)
        if _fights(members[0]) and 0 < rules.encounters.two_groups_from <= len(figures):
            group = min(
                group, math.ceil(len(figures) / 2)
            )  # so that one failed check is not the whole battle
        elif role == "bearer":
            group = min(group, max(2, math.ceil(len(figures) / loads)))
        examples = sum(person.example for person in members)
        for unit in _formed(role, title, profile, figures, group, EXPEDITION, rules, examples):
            unit = _of_these(unit, members, rules)
            marks = ("character" * promoted, "wounded" * wounded, weapon, "mounted" * mounted)
            roster = replace(
                unit.roster,
                id="-".join(filter(None, (unit.id, *marks))),
                name=unit.roster.name_of(0) if unit.size == 1 else unit.name,
            )
            units.append((_hurt(unit, rules) if wounded else unit).but(id=roster.id, roster=roster))
        kinds.append(units)
    return _in_turn(kinds)


def _as_a_character(profile: Profile, rules: Rules) -> Profile:
    vit = vitality(profile.s, profile.rs, rules.vitality)
    return replace(profile, kind="character", slot="character", vit=vit, about=tables()["promoted"])


def _figures_for(people: list[Person], scale: float) -> _Figures:
    """Examples come first. They, characters and those with a name have a figure each."""
    people = sorted(people, key=lambda person: not person.example)
    alone = {person.id: None for person in people if person.name or person.character or person.example}
    rest = [person.id for person in people if person.id not in alone]
    return [*((id,) for id in alone), *map(tuple, _shared_out(rest, math.ceil(len(rest) / scale - 1e-9)))]


def _of_these(unit: Unit, people: Sequence[Person], rules: Rules) -> Unit:
    """The unit with the names and experience of the people whom it stands for."""
    known, roster = {person.id: person for person in people}, unit.roster
    figures = [[known[id] for id in ids] for ids in roster.people]
    profile = seasoned(roster.profile, [person for each in figures for person in each], rules)
    names = tuple(
        f"{first.called} and {len(rest)} more" if first.called and rest else first.called
        for first, *rest in figures
    )
    unit = _unit(unit.id, unit.name, profile, roster.people, EXPEDITION, rules, roster.role)
    return unit.but(roster=replace(unit.roster, names=names if any(names) else ()))


def _war_band(encounter: Encounter, scale: float, rules: Rules) -> list[Unit]:
    count, band = encounter.opposition.heads, tables()["warriors"]

    def profile(role: str) -> Profile:
        traits = band["at_home"].get(encounter.terrain, ())
        on_foot = _armed_with(shipped_catalogue().profile(role, rules), None, traits, rules)
        return _riding(on_foot, encounter.opposition.mounted and encounter.kind != "river-ambush", rules)

    leaders = []
    for role, name in (("chief", encounter.opposition.leader), ("champion", None)):
        if name or count >= band[f"{role}_from"]:
            id, title, leads = f"enemy-{role}", name or role.title(), role == "chief"
            leaders.append(_unit(id, title, profile(role), [("",)], OPPOSITION, rules, role, leads))
    mix, rest = band["mix"].get(encounter.kind) or band["mix"][encounter.terrain], count - len(leaders)
    mix = band["ways"].get(encounter.opposition.way, mix)
    main, *others = mix
    shares = {role: round(rest * mix[role] / sum(mix.values())) for role in others}
    shares = {role: heads for role, heads in shares.items() if heads >= 3 * scale}
    kinds = []
    for role, heads in {main: rest - sum(shares.values()), **shares}.items():
        name, figures = band["names"][role], _nameless(heads, scale)
        kinds.append(list(_formed(role, name, profile(role), figures, band["group"], OPPOSITION, rules)))
    return leaders + _in_turn(kinds)


def _nameless(heads: int, scale: float) -> _Figures:
    return [tuple(people) for people in _shared_out([""] * heads, math.ceil(heads / scale - 1e-9))]


def _formed(
    role: str,
    name: str,
    profile: Profile,
    figures: _Figures,
    group: int,
    side: int,
    rules: Rules,
    apart: int = 0,
) -> Iterator[Unit]:
    """The first `apart` figures are spread over the groups."""
    groups = _dealt(figures, math.ceil(len(figures) / min(group, rules.groups.largest)), apart)
    for number, members in enumerate(groups, 1):
        title = name if len(groups) == 1 else f"{name} {number}"
        yield _unit(f"{role}-{number}", title, profile, members, side, rules, role)


def _unit(
    id: str,
    name: str,
    profile: Profile,
    figures: _Figures,
    side: int,
    rules: Rules,
    role: str = "",
    leader: bool = False,
) -> Unit:
    points = unit_price(profile, len(figures), rules)
    unit = enlist(Recruit(id, name, profile, len(figures), points, leader), side, rules)
    return unit.but(roster=replace(unit.roster, role=role, people=tuple(figures)))


def _in_turn(kinds: list[list[Unit]]) -> list[Unit]:
    """Interleaves the kinds in proportion, one of each first, so that every wave has a similar mix."""
    placed = [(number / len(units), unit) for units in kinds for number, unit in enumerate(units)]
    return [unit for _, unit in sorted(placed, key=lambda entry: entry[0])]


def _in_waves(units: list[Unit], most: int, waves: int = 0) -> list[Unit]:
    fielded, figures = [], 0
    for unit in units:
        if figures < most * (waves or tables()["waves"]):
            # Shares are rounded up, and a figure or two over is no reason to keep a whole group back.
            fielded.append(unit if figures + unit.size / 2 <= most else in_reserve(unit))
        figures += unit.size
    return fielded


def _dealt(things: Sequence[T], shares: int, first: int) -> list[list[T]]:
    """As `_shared_out`, but the `first` are dealt round, one to each share in turn."""
    sizes = [len(share) for share in _shared_out(things, shares)]
    seats = [(row, share) for share, size in enumerate(sizes) for row in range(size)]
    front = dict.fromkeys(sorted(seats)[:first])
    seated = dict(zip([*front, *(seat for seat in seats if seat not in front)], things, strict=True))
    return [[seated[row, share] for row in range(size)] for share, size in enumerate(sizes)]


def _shared_out(things: Sequence[T], shares: int) -> list[Sequence[T]]:
    return [things[len(things) * k // shares : len(things) * (k + 1) // shares] for k in range(shares)]
