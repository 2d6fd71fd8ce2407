"""Whether the shipped prices are fair: to the shipped forces, to unseen profiles, and against abuse."""

import math
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from statistics import median, quantiles

from scipy.stats import binom

from benchmarks.estimates import NO_CASE, Aim, Estimate
from benchmarks.section import Report, Run, battles, table
from calibration.cases import armed_profiles
from skirmish.army.forces import load_force, shipped_forces
from skirmish.army.lists import ListFile, shipped_catalogue
from skirmish.army.wishes import Wish, granted
from skirmish.dice.streams import derive
from skirmish.files.models import check
from skirmish.files.reading import read_toml
from skirmish.lab.experiments.abuse import most_abusive
from skirmish.lab.experiments.formula import errors_on_unseen
from skirmish.lab.inputs.listing import opposing_lists
from skirmish.lab.running.battle_pairs import BattlePair, Force
from skirmish.lab.running.battle_runner import BattleRunner
from skirmish.lab.running.table_pool import TABLES
from skirmish.lab.statistics.score_intervals import score_of, without_luck
from skirmish.rules.files import standard_rules

_BUDGETS = {450: "", 250: "-small"}  # with the ending of their shipped forces' names
_HAND_BUILT = Path(__file__).with_name("abusive_forces.toml")
_STRONGEST = (
    *((name, 450) for name in ("bombers", "threshers", "gun-teams", "swift-archers", "ordered-spears")),
    *((name, 450) for name in ("slight-auras", "unled-axes")),
    ("foot-duellists", 250),
)
_NO_ABUSE = Aim(most=0.7)
_LITTLE_LUCK = 0.05  # with more, the largest errors say little of the formula
_UNSEEN_BATCHES = 2  # the lab tries at least six profiles in each


def _shipped(budget: int) -> dict[str, Force]:
    rules = standard_rules()
    paths = {name: shipped_forces()[name + _BUDGETS[budget]] for name in opposing_lists(rules)}
    return {name: tuple(load_force(path, rules)) for name, path in paths.items()}


def _score(runner: BattleRunner, forces: Sequence[tuple[Force, Force]], label: str) -> Estimate:
    """The first force's, with luck subtracted as in a duel. The tables take turns."""
    pairs = [
        BattlePair(k % TABLES, derive(runner.settings.seed, label, k), two) for k, two in enumerate(forces)
    ]
    results = [result for _, result in runner.fight(pairs)]
    steadier = without_luck([result.score for result in results], [result.mean_luck for result in results])
    score, interval = score_of([(pair.table, each) for pair, each in zip(pairs, steadier, strict=True)])
    return Estimate(score, *interval)


def shipped_pairs(run: Run) -> Report:
    rows, aim = dict[str, list[str]](), Aim(0.4, 0.6)
    with run.lab() as runner:
        for budget in _BUDGETS:
            for (one, first), (other, second) in combinations(_shipped(budget).items(), 2):
                name = f"`{one}` against `{other}`"
                score = _score(runner, [(first, second)] * run.size(2 * TABLES), f"{name} at {budget}")
                rows.setdefault(name, [name]).append(f"{score} ({aim.verdict(score)})")
        text = table(("Forces", *(f"At {budget} points (aim: {aim})" for budget in _BUDGETS)), rows.values())
        return Report(text, f"{runner.progress.games:,} battles")


def formula_error(run: Run) -> Report:
    """Runs only the trial of `lab formula`, on the shipped formula."""
    unseen, games = [], 0
    for batch in range(_UNSEEN_BATCHES):
        with run.lab(batch) as runner:
            runner.plan(max(48, run.size(3840)))  # the lab needs eight battles for each profile
            unseen += errors_on_unseen(runner, runner.rules, runner.rules)
            games += runner.progress.games
    errors, luck = sorted(abs(row["error"]) for row in unseen), median(row["noise"] for row in unseen)
    typical, most = median(errors), quantiles(errors, n=10, method="inclusive")[-1]
    outer = max(
        0, int(binom.ppf(0.025, len(errors), 0.5)) - 1
    )  # errors beyond each end of the median's interval
    low, high = errors[outer], errors[-1 - outer]
    # Luck adds to the error, so it cannot count against the formula.
    own, least = (math.sqrt(max(0, error**2 - luck**2)) for error in (typical, low))
    aims, found = (
        (Aim(most=0.1), Aim(most=0.25)),
        (Estimate(own, least, high), most if luck <= _LITTLE_LUCK else NO_CASE),
    )
    rows = [
        ("Median error", f"{typical:.0%} ({low:.0%} to {high:.0%})", aims[0].judge(found[0])),
        ("Nine in ten are within", f"{most:.0%}", aims[1].judge(found[1])),
        ("The median error that luck alone would give a perfect formula", f"{luck:.0%}", ""),
    ]
    text = table(("Measure", "Result", "Aim"), rows)
    if any(aim.verdict(each) != "met" for aim, each in zip(aims, found, strict=True)):
        text += "\n\n**The formula is not shown to meet its aims.**"
    headline = f"{typical:.0%} out for a new profile, in a trial where luck alone would give {luck:.0%}"
    return Report(text, f"{len(unseen)} profiles in {games:,} battles", headline)


def _by_hand(run: Run, entrants: Sequence[tuple[str, int]], pairs: int) -> Report:
    rules, file, found = standard_rules(), read_toml(_HAND_BUILT), []
    wanted, catalogue = file.pop("forces"), shipped_catalogue().plus(check(ListFile, file), rules)
    with run.lab() as runner:
        for name, budget in entrants:
            wishes = [
                Wish(catalogue.profile(key, rules), *sizes, any_slot=True) for key, *sizes in wanted[name]
            ]
            force, rivals = tuple(granted(wishes, budget, rules)), list(_shipped(budget).values())
            if not force:  # the budget buys no legal one
                continue
            turns = [(force, rivals[(k + k // len(rivals)) % len(rivals)]) for k in range(run.size(pairs))]
            found.append((_score(runner, turns, name), name, budget))
    found.sort(key=lambda row: -row[0].value)
    rows = [(f"`{name}`", budget, score, _NO_ABUSE.judge(score)) for score, name, budget in found]
    return Report(
        table(("Force", "Budget", "Score", "Aim"), rows), f"{battles(turns, turns)} a row", str(found[0][0])
    )


def strongest_by_hand(run: Run) -> Report:
    return _by_hand(run, _STRONGEST, 35)


def all_by_hand(run: Run) -> Report:
    return _by_hand(run, [(name, b) for name in read_toml(_HAND_BUILT)["forces"] for b in _BUDGETS], 20)


def search(run: Run) -> Report:
    """Its size is the lab's own, whatever the scale."""
    rows, profiles = [], list(armed_profiles().values())
    with run.lab() as runner:
        for budget in _BUDGETS:
            for force in most_abusive(runner, profiles, budget, list(_shipped(budget).values()))["forces"]:
                units = ", ".join(f"{unit['figures']} {unit['name']}" for unit in force["units"])
                score = Estimate(force["score"], *force["interval"])
                rows.append((units, budget, score, _NO_ABUSE.judge(score)))
        return Report(table(("Force", "Budget", "Score", "Aim"), rows), f"{runner.progress.games:,} battles")
