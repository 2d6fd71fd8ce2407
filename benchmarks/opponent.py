"""How well the computer plays: its strength, its conduct, and its idea of who is winning."""

import time
from collections import Counter
from statistics import fmean

from benchmarks.encounters import by_kind
from benchmarks.estimates import Aim, mean, ratio, share
from benchmarks.follies import FOLLIES
from benchmarks.section import Report, Run, battles, table
from benchmarks.self_play import Watched, by_scenario, scenario_names
from calibration.cases import EVEN, MIXED, begun
from skirmish.ai.master.winning import score_of
from skirmish.ai.players import Player
from skirmish.ai.warming import warm_up
from skirmish.army.lists import shipped_catalogue
from skirmish.battle.actions import all_kinds
from skirmish.runner import rare_garbage_collection
from skirmish.scenario.file import shipped_scenarios

_RIVALS = {"rush": 1.0, "recruit": 2.0, "random": 0.3}  # the share of the usual sample
_ON_MIRROR = {"rush": Aim(0.75), "recruit": Aim(0.7), "random": Aim(0.95)}
_ELSEWHERE = {"rush": Aim(0.65), "recruit": Aim(0.7)}
_SPEAR_SEATS = (
    *(("horns-of-the-bull", side) for side in (0, 1)),
    *((name, 1) for name in ("camp-attack", "flying-column", "jungle-ambush")),
)


def contest(name: str, level: str, rival: str, seed: int, seat: int) -> tuple[float, list[float]]:
    """The level's score, and the CPU seconds of all its thought and of its longest decision."""
    warm_up()
    battle, seconds = begun(name, seed), [0.0]
    players = [Player.seated(level if side == seat else rival, seed, side) for side in (0, 1)]
    with rare_garbage_collection():
        while decision := battle.decision:
            began = time.process_time()
            action = players[decision.side].choose(battle.view(decision.side))
            seconds += [time.process_time() - began] * (decision.side == seat)
            battle.apply(action)
    assert battle.result is not None
    return score_of(battle.result.winner, seat), [sum(seconds), max(seconds)]


def _contests(
    run: Run, names: list[str], level: str, rival: str, pairs: int
) -> list[tuple[float, list[float]]]:
    """The battles take turns, and each seed is played from both seats."""
    turns = sorted((names[k % len(names)], seed) for k, seed in enumerate(run.seeds(pairs)))
    return run.each(contest, ((name, level, rival, seed, seat) for name, seed in turns for seat in (0, 1)))


def strength(run: Run) -> Report:
    groups = {
        "`mirror`": (["mirror"], 50, _ON_MIRROR),
        "The other scenarios": (
            [n for n in shipped_scenarios() if n not in ("mirror", "tutorial")],
            50,
            _ELSEWHERE,
        ),
        "Even encounters": ([f"even: {kind}" for kind in EVEN], 20, _ELSEWHERE),
        "Mixed forces": ([MIXED], 20, {}),
    }
    rows, played, found = [], [], {}
    for title, (names, pairs, aims) in groups.items():
        rows.append([title])
        for rival, part in _RIVALS.items():
            played.append(games := _contests(run, names, "veteran", rival, round(pairs * part)))
            score = found[title, rival] = share(score for score, _ in games)
            rows[-1].append(f"{score} ({aims[rival].judge(score)})" if rival in aims else str(score))
    text = table(("Battles", *(f"Against `{rival}`" for rival in _RIVALS)), rows)
    return Report(text, battles(*played), str(found["`mirror`", "rush"]))


def master(run: Run) -> Report:
    names = scenario_names()
    games = _contests(run, names, "master", "veteran", 3 * len(names))
    score, seconds = share(score for score, _ in games), mean((seconds[0] for _, seconds in games), ".1f")
    longest = max(seconds[1] for _, seconds in games)
    heads = (
        "The `master`'s score against the `veteran`",
        "Aim",
        "CPU seconds of thought in a battle",
        "In its longest decision",
    )
    return Report(
        table(
            heads,
            [
                (
                    score,
                    Aim(0.75).judge(score),
                    seconds,
                    f"{longest:.1f} ({Aim(most=2, style='.0f').judge(longest)})",
                )
            ],
        ),
        battles(games),
        str(score),
    )


def _self_play(run: Run) -> list[Watched]:
    return [game for fought in (by_scenario(run), by_kind(run)) for each in fought.values() for game in each]


def conduct(run: Run) -> Report:
    counts = [Counter(game["counts"]) for game in _self_play(run)]
    idle, back = (
        share(each["idle"] for each in counts),
        ratio(((c["back"], c["moves"]) for c in counts), ".1%"),
    )
    follies = {words: mean((100 * each[name] for each in counts), ".1f") for name, words in FOLLIES.items()}
    rows = [(words, found, Aim(most=2, style=".0f").judge(found)) for words, found in follies.items()]
    fought = by_scenario(run)
    seats = [(game["counts"], side) for name, side in _SPEAR_SEATS for game in fought[name]]
    unused_spears = ratio((c[f"idle groups {side}"], c[f"spear groups {side}"]) for c, side in seats)
    alone = share(c[f"leader alone {side}"] for c, side in seats)
    unused = [kind.title for kind in all_kinds() if not any(each[f"action {kind.tag}"] for each in counts)]
    text = (
        f"{table(('Deed', 'In 100 battles', 'Aim'), rows)}\n\n"
        f"- Groups with only close weapons that never attack: {unused_spears}. "
        f"The aim is {Aim(most=0.25).judge(unused_spears)}.\n"
        f"- Battles in which the leader is left alone: {alone}. The aim is {Aim(most=0.1).judge(alone)}.\n"
        f"- Battles with three idle rounds running: {idle}. The aim is {Aim(most=0.02).judge(idle)}.\n"
        f"- Moves that go back to where the unit came from: {back}.\n"
        f"- Actions that were never chosen: {', '.join(unused) or 'none'}."
    )
    return Report(text, battles(counts))


def usage(run: Run) -> Report:
    games, catalogue = _self_play(run), shipped_catalogue()
    total = sum((Counter(game["counts"]) for game in games), Counter[str]())
    things = [f"action {kind.tag}" for kind in all_kinds()]
    things += [f"weapon {name}" for name in catalogue.weapons] + [
        f"trait {name}" for name in catalogue.traits
    ]
    rows = [(thing, f"{100 * total[thing] / len(games):.1f}") for thing in things]
    return Report(table(("What came into play", "In 100 battles"), rows), battles(games))


def winning(run: Run) -> Report:
    """Each position counts for the side that was favoured. The margins are by battle, not by position."""
    games, rows = _self_play(run), []
    said = [[(c, g["score"]) if c >= 0.5 else (1 - c, 1 - g["score"]) for c in g["chances"]] for g in games]
    for tenth in range(5, 10):
        among = [[pair for pair in game if min(9, int(10 * pair[0])) == tenth] for game in said]
        chance, score = (ratio((sum(pair[k] for pair in game), len(game)) for game in among) for k in (0, 1))
        rows.append((f"{tenth}0% to {tenth + 1}0%", f"{chance.value:.0%}", score))
    error = fmean((chance - score) ** 2 for game in said for chance, score in game)
    evens = fmean((0.5 - score) ** 2 for game in said for _, score in game)
    text = table(("It said", "On average", "The side scored"), rows)
    text += f"\n\nIts mean squared error is {error:.3f}, against {evens:.3f} for always saying evens."
    return Report(text, battles(games))
