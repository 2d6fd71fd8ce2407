"""What a referee needs to know of one fight, with its own numbers in place of the rules' percentages."""

import re
from collections.abc import Iterator

from skirmish.battle.actions.order_of_march import OrderOfMarch
from skirmish.battle.engine.position import Position
from skirmish.battle.goals import goal_of, goal_words
from skirmish.battle.records.narration import READINESS
from skirmish.battle.rules import column, surprise, warning
from skirmish.battle.rules.giving_way import in_words, nerve_of
from skirmish.battle.rules.scoring import units_of
from skirmish.dice.pools import signed
from skirmish.reports.rulebook import Passage, passages_of, section_of, without_marks
from skirmish.wording import counted, listed

Step = tuple[str, str]  # its name, and what to do
_ON_THE_CARDS = ("Other traits", "Abilities")
_OMITTED = ("", "The rules", "Points and forces", "Encounters", "Goals")


def has_secrets(position: Position, side: int) -> bool:
    return any(u.side == side and (u.blind or u.status == "reserve") for u in position.units.values())


def goal_in_public(position: Position, side: int) -> str:
    """It gives no number that would tell what blinds or reserves hold."""
    words = goal_words(position, side, own=not has_secrets(position, side))
    return re.sub(r"^(defeat|stop) (you|them)\b", r"\1 the enemy", words).replace("of their", "of its")


def breaking_point(position: Position, side: int) -> tuple[str, int]:
    """When a side gives way, in words, and the fighters that it must have lost, or 0 if none are counted."""
    rules, nerve = position.rules.ending, nerve_of(position, side)
    if nerve is None:
        return "Animals never give way as a side.", 0
    if rules.counts == "points":
        return f"It gives way when it has lost {nerve.limit:.0f} points of fighters.", 0
    words = f"It has {counted(nerve.whole, 'fighter')}, and gives way when {nerve.limit:.0f} are lost"
    leader = next((unit for unit in units_of(position, side) if unit.roster.leader), None)
    unled = leader and nerve_of(position.supposing(leader.but(status="down")), side)
    if leader and unled and unled.limit != nerve.limit:
        words += f", or {unled.limit:.0f} while {leader.name} is lost"
    if odds := position.rules.encounters.too_many:
        words += f". It stays if it has {odds:g} steady fighters to each of the enemy's, and none is unseen"
    if goal_of(position, side).takes_stores and (loads := position.terms.sides[side].goal.loads):
        with_leader = ", with its leader not lost" * goal_of(position, side).runs_for_it
        words += f". It stays while it holds or has carried off {counted(loads, 'load')}{with_leader}"
    if any(unit.status == "reserve" and not unit.roster.arrives for unit in units_of(position, side)):
        words += f". Reserves that wait for room add to that as they come on. {in_words(position.rules)[:-1]}"
    return f"{words}.", round(nerve.limit)


def steps(position: Position, labels: dict[str, str]) -> list[Step]:
    """The fight from first to last."""
    found = [
        ("Order of march", _order_of_march(position, labels)),
        ("Deployment", _deployment(position)),
        ("Surprise", _surprise(position)),
        ("Each round", _a_round(position)),
        ("Loads", _loads(position, labels)),
        *_goals(position),
        ("A round's end", _end_of_a_round(position)),
        ("Time is up", _time_is_up(position)),
        ("Afterwards", _afterwards(position)),
    ]
    return [(name, words) for name, words in found if words]


def _order_of_march(position: Position, labels: dict[str, str]) -> str:
    terms = position.terms
    if terms.column is None:
        return ""
    scouts, rest = (
        ", ".join(labels[unit.id] for unit in column.in_order(position) if unit.ahead == ahead)
        for ahead in (True, False)
    )
    return (
        f"Scouting: {scouts or 'nobody'}. Then, from front to rear: {rest}. "
        f"{terms.sides[terms.column.side].name} may change this before the enemy deploys, "
        f"with the head of the column where it is. {OrderOfMarch.reference(terms.rules)} "
        "Scouts are characters or armed groups. They search after the surprise roll, "
        "even where they cannot see."
    )


def _deployment(position: Position) -> str:
    terms, units = position.terms, position.units.values()
    placing = [
        terms.sides[k].name for k in (0, 1) if any(u.side == k and u.status == "waiting" for u in units)
    ]
    if not placing:
        return "Every unit starts where the map shows it."
    clear = f'more than {terms.rules.deployment.clear_of_enemies:g}" from any enemy'
    who = f"{placing[0]} sets down its units, in its area on the map and {clear}."
    if len(placing) == 2:
        first = "The column goes first" if terms.column else "The leaders roll Ini, and the loser goes first"
        who = f"Each side sets down all its units, in its area on the map and {clear}. {first}."
    blinds = (
        " A blind is set down as a numbered marker, and its player notes what it hides. "
        "One that an enemy can see "
        "outside cover is revealed before anything else happens."
    )
    return who + blinds * any(unit.blind for unit in units)


def _surprise(position: Position) -> str:
    terms, opening = position.terms, position.terms.surprise
    if opening is None:
        return ""
    name, wide = terms.sides[opening.side].name, terms.rules.surprise.margin
    holding = "; all who may Hold start holding, which costs nothing" * bool(terms.column)
    meanings = {how: said + holding * warning.stands_to(terms.rules, how) for how, said in READINESS.items()}
    meanings["caught"] = meanings["caught"].replace(
        "is short of AP", f"loses {terms.rules.surprise.caught_share:.0%} of its AP (round the loss down)"
    )
    if opening.known:
        return f"There is no roll. {name} is {meanings[opening.known]}."
    ready = position
    for unit in units_of(position, opening.side):
        ready = ready.supposing(unit.but(status="fighting")) if unit.status == "waiting" else ready
    pool = surprise.lookout(ready)[1] if ready.on_table(opening.side) else None
    dice = f"{counted(pool.dice, 'die', 'dice')} ({pool})" if pool else "its best Mind"
    again = (
        f" It may roll again for each of: {listed(opening.second_chances)}." if opening.second_chances else ""
    )
    return (
        f"{name} rolls {dice} against the enemy's {opening.stealth.ready(terms.rules.dice).dice}.{again} "
        f"By its margin of goals it is: {signed(-wide)} or worse, {meanings['caught']}. "
        f"Up to 0, {meanings['startled']}. Under {wide}, {meanings['ready']}. {wide} or more, "
        f"{meanings['forewarned']}."
    )


def _a_round(position: Position) -> str:
    if position.rules.round.initiative == "order":
        return "All units act in falling order of Ini, and those that tie roll Ini."
    return (
        "The leaders roll Ini, and the one with more goals says who starts. "
        "A tie goes to the higher Ini, and "
        "is rolled again if those are level. The sides then take turns, one unit or marker at a time, "
        "until each has acted once."
    )


def _loads(position: Position, labels: dict[str, str]) -> str:
    loads = [load for load in position.terms.objectives if load.stores]
    if not loads:
        return ""
    bearers = [f"{labels[u.roster.id]} carries {u.carrying}" for u in position.units.values() if u.carrying]
    carrying = f"{listed(bearers)}. " if bearers else ""
    return f'{carrying}{_of_goals(position, "loads")} It must be within {loads[0].within:g}" to be picked up.'


def _of_goals(position: Position, lead: str) -> str:
    """The rulebook's passage on a goal, or on what goals are played for."""
    rules = (each for each in passages_of(position.rules) if section_of(each.chapter) == "Goals")
    return next(each.text for each in rules if lead in each.lead.lower().split(", ")).rstrip(".") + "."


def _goals(position: Position) -> Iterator[Step]:
    for number, side in enumerate(position.terms.sides):
        if side.goal.kind != "defeat":
            rule = _of_goals(position, side.goal.kind.replace("-", " "))
            words = f"It must {goal_in_public(position, number)}. It wins {rule[0].lower()}{rule[1:]}"
            yield f"How {side.name} wins", f"{words} It also wins if the enemy gives way."
    if any(goal_of(position, side).takes_captives for side in (0, 1)):
        yield "Captives", _of_goals(position, "captives")
    if any(unit.captive for unit in position.units.values()):
        yield "Freeing captives", _of_goals(position, "freeing captives")


def _end_of_a_round(position: Position) -> str:
    terms = position.terms
    words = ["Fires burn."] if position.table.buildings else []
    if terms.flags:
        words.append(
            "A side whose goal is to hold scores each objective that it alone has an unbroken figure near."
        )
    words.append(
        f"See whether a goal is met. Then, from round {terms.rules.ending.from_round}, "
        "see whether a side gives way: "
        "its number is on its own page. Fighters are lost when down, fled or captured, "
        "or while they are broken "
        "and have failed to rally. One that gives way loses. If both do, it is a draw."
    )
    for side in terms.sides:
        if side.reinforced:
            words.append(f"{side.name} has reserves, the last of which come for round {side.reinforced}.")
    if any(unit.status == "reserve" for unit in position.units.values()):
        words.append(
            "Reserves are then set down, just before their round, "
            f'within {terms.rules.deployment.depth:g}" of their edge.'
        )
    return " ".join(words)


def _time_is_up(position: Position) -> str:
    terms = position.terms
    if terms.stalemate is not None:
        return f"If time runs out, the winner is {terms.sides[terms.stalemate].name}. Nobody is then pursued."
    words = [
        f"After round {terms.rounds} the higher score wins. "
        "A side scores the points on the card of each enemy "
        "who is down, fled or captured, and for a group a share for each figure."
    ]
    for number, side in enumerate(terms.sides):
        goal = goal_of(position, number)
        worth = listed(sorted({str(load.points) for load in terms.objectives if load.stores}))
        if goal.marches:
            words.append(f"{side.name} had to get through, so if it has the higher score it is a draw.")
        if goal.scores_flags:
            words.append(f"{side.name} adds what it has scored from objectives.")
        elif goal.takes_stores and not goal.marches:
            words.append(f"{side.name} adds {worth} for each load that it has carried off.")
        elif not (goal.takes_stores or goal.takes_captives) and side.goal.edge:
            words.append(f"{side.name} adds the points of its own units that got through.")
    return " ".join(
        [*words, "It is a draw if the scores are level, or the loser has reserves still to come."]
    )


def _afterwards(position: Position) -> str:
    rules = position.rules.ending
    return (
        "First, a side that gave way or withdrew is pursued, "
        "and one that got through rolls for those left behind. "
        f"Second, roll a die for each figure that is down: dead on {rules.dead_on} or less, "
        "and otherwise wounded. "
        "Third, if a side lost the field or left them behind, "
        "each of its wounded who is down is captured on "
        f"{rules.captured_on} or less. The rules for these are under The end."
    )


def rules_needed(position: Position) -> dict[str, list[Passage]]:
    """The rulebook by chapter, less what cannot arise or is told elsewhere on these pages."""
    terms, table = position.terms, position.table
    unused = {*_OMITTED, *_ON_THE_CARDS}
    unused |= set() if table.has_hills or table.buildings else {"Hills and buildings"}
    afloat = any(unit.afloat for unit in position.units.values())
    chapters: dict[str, list[Passage]] = {}
    skipping = False
    for passage in passages_of(terms.rules):
        section = section_of(passage.chapter)
        if not passage.text or section not in chapters:
            skipping = passage.lead.startswith("Canoes") and not afloat
        is_a_setting = " = " in passage.lead and section != "Changes that come first"
        if not (section in unused or skipping or is_a_setting):
            told = passage._replace(
                lead=without_marks(passage.lead), text=_in_a_line(without_marks(passage.text))
            )
            chapters.setdefault(section, []).append(told)
    return chapters


def _in_a_line(row: str) -> str:
    """A row of a table, whose cells come on separate lines."""
    return ". ".join(cell.rstrip(".") for cell in row.splitlines()) + "." if row else ""
