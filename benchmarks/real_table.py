"""Fights with miniatures: how a club's table changes an encounter, and how many cards the computer takes."""

from collections import Counter
from dataclasses import replace

from benchmarks.encounters import encounter, resolved
from benchmarks.estimates import Aim, share
from benchmarks.section import Report, Run, table
from calibration.quick_battles import KINDS, Document
from skirmish.ai.players import Player
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.battle.engine.terms import RealTable
from skirmish.bridge.encounter import check_encounter
from skirmish.bridge.staging import stage
from skirmish.play.real_table.teller import Teller
from skirmish.rules.files import standard_rules

_OWNED = (("jungle", 5, 7, 5), ("scrub", 3, 5, 4), ("rocks", 2, 4, 3), ("hill", 1, 10, 7), ("boma", 8, 4, 1))
_SCENERY = [{"kind": kind, "count": count, "size": size} for kind, count, *size in _OWNED]
_TABLES = {
    "Generated": None,
    **{
        f'{w}" by {d}"': {"width": w, "depth": d, "scenery": _SCENERY}
        for w, d in ((36, 30), (48, 36), (72, 48))
    },
}


def _fight(kind: str, club: Document | None, seed: int) -> Document:
    return encounter(kind, ("veldt", "jungle")[seed % 2], 24) | {"table": club}


def cards_shown(kind: str, seed: int) -> list[int]:
    """For each activation of the computer's. Cards are made when the window would make them."""
    staged = stage(check_encounter(_fight(kind, _TABLES['36" by 30"'], seed)), standard_rules(), seed)
    battle = replace(staged, terms=replace(staged.terms, real_table=RealTable())).begin(seed)
    teller = Teller(LocalSeat(battle, 0), lambda side: side == 0)
    players, counts = [Player.seated("veteran", seed, side) for side in (0, 1)], Counter[int]()
    turn, is_theirs = 0, False
    while asked := battle.decision:
        if asked.side == 0 or asked.kind in ("activate", "ruling"):
            cards = teller.cards(
                asked if asked.kind == "ruling" else None, asked.kind not in ("activate", "act")
            )
            if is_theirs:
                counts[turn] += len(cards)
        if asked.kind == "activate":
            turn, is_theirs = turn + 1, asked.side == 1
        battle.apply(players[asked.side].choose(battle.view(asked.side)))
    return list(counts.values())


def section(run: Run) -> Report:
    seeds, rows = run.seeds(40), []
    for kind in KINDS:
        tables = (
            run.each(resolved, ((_fight(kind, club, k), k) for k in seeds)) for club in _TABLES.values()
        )
        rows.append((f"`{kind}`", *(share(game["won"] for game in games) for games in tables)))
    fights = run.each(cards_shown, ((kind, seed) for kind in KINDS for seed in run.seeds(10)))
    counts = [count for fight in fights for count in fight]
    brief = share(count <= 2 for count in counts)
    text = (
        f"{table(('The expedition wins', *_TABLES), rows)}\n\n"
        f"Of the computer's {len(counts):,} activations on the smallest table, "
        f"{brief} took at most two cards, "
        f"and the longest took {max(counts)}. The aim is all of them: {Aim(1.0).verdict(brief)}."
    )
    return Report(text, f"{len(seeds)} battles a cell, and {len(fights)} for the cards")
