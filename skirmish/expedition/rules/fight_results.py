"""Resolves a fight, on the tabletop or the quick table, and applies each person's fate."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from skirmish.dice.streams import derive
from skirmish.expedition import company
from skirmish.expedition.company import Departure
from skirmish.expedition.goods import (
    ANIMALS,
    LEADER_OF,
    RANK_AND_FILE,
    SOLDIERS,
    STORES,
    amount_of,
    in_a_row,
    total,
)
from skirmish.expedition.rules import experience, ground, harm, neighbours, quick, regard
from skirmish.expedition.rules.captivity import Capture
from skirmish.expedition.rules.encounters import FightKind, Foes, called, described, encounter, followers
from skirmish.expedition.rules.experience import EXPLORER
from skirmish.expedition.rules.finds import note_story
from skirmish.expedition.state import FightRecord, Option, Person
from skirmish.expedition.umpire import CutShort, Umpire
from skirmish.wording import is_costly

QUICK = "quick"
_TITLES = {
    "charge": "A charge",
    "ambush": "An ambush",
    "river-ambush": "An ambush on the water",
    "camp-attack": "An attack on the camp",
    "animal": "An animal attacks",
    "rescue": "A rescue",
}
_MOST_PRAISED = 3
_FEW_STOOD = 3  # it is a deed to stand if no more than one in this many of his kind did


class FightResult(NamedTuple):
    winner: str
    fates: Mapping[int, str]  # by a person's id, or EXPLORER
    deeds: Mapping[int, Mapping[str, int]]
    goods: Mapping[str, int]  # goods lost
    foes: int  # enemies put out of action
    ruler: str = ""  # the fate of their leader, if it is known
    why: str = ""  # it ended, if it was fought as a battle
    ran: bool = False  # the party won by getting away, and does not hold the field
    taken: int = 0  # enemies who are its prisoners


def fight_it_out(
    umpire: Umpire,
    kind: FightKind,
    foes: Foes,
    prison: int,
    *,
    explorer_held: bool = False,
    warned: bool = False,
) -> FightResult:
    """`prison` is where any who are captured will be held, or in a rescue are held already."""
    player, held = umpire.player, company.held_at(umpire.player, prison) if kind == "rescue" else []
    sent = encounter(umpire, kind, foes, held, explorer_held=explorer_held, warned=warned)
    title, whom = _TITLES[kind], described(umpire, foes)
    umpire.tell(f"{title}: {whom}.", "bad")
    text = " ".join(
        filter(None, (f"The party must fight {whom}.", ground.described(sent), quick.outlook(umpire, sent)))
    )
    seed = derive(umpire.state.seed, "battle", umpire.state.dice.draws) % 1_000_000
    options = [Option(QUICK, "Roll on the quick table")]
    answer = umpire.ask("fight", title, text, options, encounter=sent, seed=seed)
    if answer == QUICK:
        result = _from_the_table(umpire, quick.roll(umpire, sent), foes, followers(umpire, kind, held))
    else:
        result = _from_the_outcome(umpire, answer, followers(umpire, kind, held))
        player.luck -= answer["luck_spent"]
        text = f'Fought as a miniatures battle, under the rules "{answer["rules"]}".'
        umpire.tell(f"{text} Luck spent: {answer['luck_spent']}.", "detail")
    if kind == "animal":  # an animal takes no prisoners, so "captured" followers have fled
        missing = (id for id, fate in result.fates.items() if fate == "captured" and id != EXPLORER)
        result = result._replace(fates={**result.fates, **dict.fromkeys(missing, "fled")})
    won, first = result.winner == "expedition", len(umpire.state.journal)
    costly = won and _is_costly(umpire, result, held)
    verdict = quick.WORDS[result.winner] if result.ran else quick.verdict(sent, result.winner)
    if won and foes.animal:
        verdict = (
            f"the {foes.animal} is "
            f"{'left behind' if result.ran else 'killed' if result.foes else 'driven off'}"
        )
    verdict = f"{verdict.capitalize()}{', at a heavy cost' * costly}. {result.why}".strip()
    toll = f" They lose {result.foes} of their {foes.warriors}." if foes.warriors else ""
    unhurt = all(fate == "fit" or _was(umpire, id) == fate for id, fate in result.fates.items())
    plate = (
        "hunt"
        if foes.animal and (won or unhurt)
        else "defeat"
        if not won
        else "triumph"
        if unhurt
        else "victory"
    )
    umpire.tell(
        verdict + toll,
        "plain" if costly else "good" if won else "bad",
        headline="After the fight",
        plate=plate,
        about=str(len(player.fought)),
    )
    _apply_fates(umpire, result, called(umpire, foes), prison, held)
    account = tuple(entry.text for entry in umpire.state.journal[first:])
    replay = "" if answer == QUICK else answer.get("replay", "")
    facts = (player.at, result.winner, sent, seed)
    player.fought.append(
        FightRecord(player.month, f"{title}: {whom}", account, kind != "animal", replay, *facts)
    )
    player.update_career(battles=player.career.battles + 1)
    umpire.march.troubled = True
    if kind != "animal":
        note_story(umpire, "battle", f"An account of a battle with {whom}")
    return result


def _was(umpire: Umpire, id: int) -> str:
    """The fate that would mean no new harm to someone."""
    player = umpire.player
    is_sick = player.sick if id == EXPLORER else player.people[id].status == "sick"
    return "wounded" if is_sick else "fit"


def _is_costly(umpire: Umpire, result: FightResult, held: Sequence[Person]) -> bool:
    """Whether a fight's new losses are heavy. Call it before they are taken off the party."""
    player = umpire.player
    before = {id: "wounded" for id, person in player.people.items() if person.status == "sick"}
    before |= {person.id: "captured" for person in held}
    people = sum(fate not in ("fit", before.get(id)) for id, fate in result.fates.items()) / len(result.fates)
    stores = total(result.goods, *STORES) / (total(player.have, *STORES) or 1)
    return is_costly(people, stores, result.fates[EXPLORER])


def apply_losses(umpire: Umpire, hex: int, foes: Foes, result: FightResult, turned_out: int = 100) -> None:
    """Takes a fight's losses off the people of a hex. `turned_out` is the percentage of them who fought."""
    people, lost = neighbours.all_peoples(umpire)[hex], min(result.foes, foes.warriors)
    people.warriors -= people.warriors * turned_out * lost // (100 * foes.warriors)
    if (ruler := people.ruler) and ruler == foes.leader and result.ruler == "dead":
        regard.record_deed(umpire, -2, f"you killed {ruler}", hex)
        neighbours.replace_ruler(umpire, people)
        umpire.tell(f"{ruler} is dead, and {people.ruler} will not forget it.")


def lose_explorer(result: FightResult) -> None:
    """Cuts the month short if the explorer was killed or captured."""
    if result.fates[EXPLORER] == "dead":
        harm.die("is killed in the fight", "fight")
    if result.fates[EXPLORER] == "captured":
        raise CutShort(Capture())


def _from_the_outcome(
    umpire: Umpire, outcome: Mapping[str, Any], present: Mapping[str, Person]
) -> FightResult:
    ids = {"explorer": EXPLORER} | {id: person.id for id, person in present.items()}
    return FightResult(
        outcome["winner"],
        {ids[id]: fate for id, fate in outcome["fates"].items()},
        {ids[id]: deeds for id, deeds in outcome.get("deeds", {}).items()},
        {
            **outcome["stores_lost"],
            "canoe": min(outcome.get("canoes_lost", 0), umpire.player.count("canoe")),
            **harm.take(umpire.player.have, outcome.get("pack_animals_lost", 0), ANIMALS),
        },
        sum(outcome["opposition"].get(fate, 0) for fate in quick.OUT_OF_ACTION),
        outcome.get("opposition_leader", ""),
        outcome.get("why", ""),
        (outcome["winner"], outcome["ended_by"]) == ("expedition", "goal"),
        outcome["opposition"].get("captured", 0),
    )


def _from_the_table(
    umpire: Umpire, toll: quick.QuickOutcome, foes: Foes, sent: Mapping[str, Person]
) -> FightResult:
    """Turns the quick table's totals into a result, picking at random who is hit and who did harm."""
    present, dice = sent.values(), company.side_stream(umpire, "deeds")
    fates, struck = {EXPLORER: toll.explorer} | {person.id: "fit" for person in present}, list[Person]()
    for fate, counts in toll.followers.items():
        struck += (people := company.pick(umpire, counts, but=struck))
        fates |= {person.id: fate for person in people}
    if toll.winner == "opposition":
        missing = (id for id, fate in list(fates.items()) if fate == "fled")
        fates |= {id: "captured" for id in missing if dice.uniform(0, 100) < umpire.tables.captivity.taken}
    if toll.winner != "expedition":
        fates |= {person.id: "captured" for person in present if person.status == "held"}
    shooters = [EXPLORER] * 3 + [person.id for person in present if person.item in SOLDIERS]
    wounds = Counter(dice.choice(shooters) for _ in range(toll.foes))
    deeds = {id: {"wounds": count} for id, count in wounds.items()}
    won = toll.winner == "expedition" and bool(foes.warriors)
    taken = round(toll.foes * umpire.tables.quick.their_prisoners / 100) * won
    chief_is_taken = taken and foes.leader and dice.uniform(0, 100) < umpire.tables.quick.their_chief
    ruler = "captured" if chief_is_taken else ""
    return FightResult(toll.winner, fates, deeds, toll.goods, toll.foes, ruler, taken=taken)


def _apply_fates(umpire: Umpire, result: FightResult, foe: str, prison: int, held: Sequence[Person]) -> None:
    player, prisoners = umpire.player, {person.id for person in held}
    present = [player.people[id] for id in result.fates if id not in (EXPLORER, *prisoners)]

    def those(fate: str) -> list[Person]:
        return [person for person in present if result.fates[person.id] == fate]

    _record_deeds(umpire, result, present, foe)
    harm.part_with(umpire, those("dead"), "Killed", Departure("dead", f"Killed in the fight with {foe}."))
    wounded = (person for person in those("wounded") if person.status == "fit")
    hurt = [company.update(umpire, person.id, f"Wounded by {foe}.", hurt=True) for person in wounded]
    harm.lay_up(umpire, hurt, "Wounded")
    fled = [p for p in those("fled") if p.role not in LEADER_OF.values()]  # [V] leaders never desert
    harm.part_with(umpire, fled, "Fled", Departure("gone", f"Fled from {foe}."))
    taken = [company.update(umpire, person.id, held_at=prison) for person in those("captured")]
    harm.part_with(umpire, taken, "Taken prisoner", Departure("held", f"Taken prisoner by {foe}."))
    harm.lose(umpire, result.goods, "Lost")
    # One who was carried into the fight sick comes out "wounded" too, and has no new wound.
    if result.fates[EXPLORER] == "wounded" and not player.sick:
        harm.wound_explorer(umpire)
    rules, left = umpire.tables.company, [EXPLORER, *(p.id for p in present if player.people[p.id].item)]
    deeds = {id: sum(result.deeds.get(id, {}).get(deed, 0) for deed in ("wounds", "guarded")) for id in left}
    if result.fates[EXPLORER] == "dead":
        return
    experience.gain(umpire, {id: rules.for_a_fight + min(rules.for_deeds, deeds[id]) for id in left})
    for deed in ("wounds", "guarded"):
        experience.gain(umpire, {id: result.deeds.get(id, {}).get(deed, 0) for id in left}, deed)
    for role in RANK_AND_FILE:
        kind = [person for person in present if person.item == role]
        if len(standing := [p for p in kind if result.fates[p.id] == "fit"]) * _FEW_STOOD <= len(kind):
            experience.credit(umpire, standing, "stood")


def _record_deeds(umpire: Umpire, result: FightResult, present: Sequence[Person], foe: str) -> None:
    praised = []
    for person in present:
        wounds, guarded = (result.deeds.get(person.id, {}).get(deed, 0) for deed in ("wounds", "guarded"))
        did = [f"dealt {amount_of(wounds, 'wound')}"] * bool(wounds)
        did += [f"took {amount_of(guarded, 'attack')} meant for another"] * bool(guarded)
        record = f"Against {foe}, {in_a_row(did)}." if did else ""
        company.update(umpire, person.id, record, fights=person.fights + 1, wounds=person.wounds + wounds)
        praised += [(wounds + 2 * guarded, f"{person.title} {in_a_row(did)}.")] * bool(did)
    if own := result.deeds.get(EXPLORER, {}).get("wounds", 0):
        praised.append((own, f"{umpire.player.explorer.name} dealt {amount_of(own, 'wound')}."))
    if praised:
        umpire.tell(" ".join(words for _, words in sorted(praised, reverse=True)[:_MOST_PRAISED]))
