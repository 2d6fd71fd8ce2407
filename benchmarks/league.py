"""How the computer fares against the league's lazy players, and the best reply that a search finds."""

from dataclasses import asdict, replace
from functools import partial
from statistics import fmean

from benchmarks.estimates import Aim, share
from benchmarks.section import Report, Run, battles, table
from benchmarks.self_play import scenario_names
from calibration import league, scripted
from calibration.cases import EVEN, begun
from calibration.veteran import Values, searched
from skirmish.ai.master import player as master
from skirmish.ai.master.winning import score_of
from skirmish.ai.veteran import player as veteran
from skirmish.ai.veteran.weights import standard_weights
from skirmish.runner import rare_garbage_collection

_LEVELS: dict[str, scripted.Script] = {"veteran": veteran.choose, "master": master.choose}
_PAIRS = {"veteran": 39, "master": 5}
_SEARCHED = 1200  # battles
_BEST_SEATS = 3
_MOST, _MOST_STANDING_STILL = Aim(most=0.25), Aim(most=0.4)


def challenge(name: str, player: str | Values, level: str, seed: int, seat: int) -> float:
    """The score of a league player, or of a veteran with other weights."""
    script = (
        league.PLAYERS[player]
        if isinstance(player, str)
        else partial(veteran.choose, weights=replace(standard_weights(), **player))
    )
    with rare_garbage_collection():
        scripted.play(battle := begun(name, seed), script, seat, rival=_LEVELS[level])
    assert battle.result is not None
    return score_of(battle.result.winner, seat)


def _against(run: Run, player: str | Values, level: str, first: int, pairs: int) -> list[float]:
    """The scenarios take turns from the `first` on, and each seed is played from both seats."""
    names = scenario_names()
    turns = ((names[(first + k) % len(names)], seed) for k, seed in enumerate(run.seeds(pairs)))
    return run.each(challenge, ((name, player, level, seed, seat) for name, seed in turns for seat in (0, 1)))


def standings(run: Run) -> Report:
    weights = asdict(standard_weights())
    reply = searched(run.each, range(run.seed + 10**6, run.seed + 10**6 + run.size(_SEARCHED)), weights)
    entrants: list[tuple[str, str, str | Values]] = [
        (script.__doc__ or "", "yes" if name in league.TUNED_ON else "no", name)
        for name, script in league.PLAYERS.items()
    ]
    entrants.append(("The veteran, with the weights that a search found best against it.", "no", reply))
    rows, played = [], []
    for number, (words, tuned, player) in enumerate(entrants):
        more = 1 if isinstance(player, str) else 3
        games = [
            _against(run, player, level, number * pairs, more * pairs) for level, pairs in _PAIRS.items()
        ]
        rows.append((words, tuned, *map(share, games), _MOST.judge(share(games[1]))))
        played += games
    heads = ("Player", "Tuned against", "Its score against `veteran`", "Against `master`", "Aim")
    return Report(table(heads, rows), battles(*played))


def standing_still(run: Run) -> Report:
    """The best seats are picked on some seeds and reported on others, or luck would flatter them."""
    rows, played = [], []
    for names in (scenario_names(), [f"even: {kind}" for kind in EVEN]):
        seats = [(name, seat) for name in names for seat in (0, 1)]
        trials = [_never_moving(run, *each, range(run.seed - run.size(20), run.seed)) for each in seats]
        best = sorted(zip(seats, trials, strict=True), key=lambda each: -fmean(each[1]))[:_BEST_SEATS]
        for (name, seat), _ in best:
            played.append(games := _never_moving(run, name, seat, run.seeds(80)))
            title = f"`{name.removeprefix('even: ')}`" + (", an even encounter" if ":" in name else "")
            rows.append(
                (title, ("first", "second")[seat], share(games), _MOST_STANDING_STILL.judge(share(games)))
            )
    return Report(table(("Fight", "Side", "Score", "Aim"), rows), battles(*played))


def _never_moving(run: Run, name: str, seat: int, seeds: range) -> list[float]:
    return run.each(challenge, ((name, "never_moves", "veteran", abs(seed), seat) for seed in seeds))
