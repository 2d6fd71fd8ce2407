"""Whole careers: whether they are sound, and whether care or any trick pays."""

from collections import Counter

from benchmarks.estimates import mean, ratio
from benchmarks.section import Report, Run, table
from skirmish.expedition.audit import faults
from skirmish.expedition.computer.autopilot import MOST_DECISIONS, Autopilot
from skirmish.expedition.computer.careers import new_career
from skirmish.expedition.computer.styles import STYLES
from skirmish.expedition.tables import standard_tables

_LENGTH = 3  # expeditions in a game of tricks


def career(style: str, seed: int, quick: bool = True) -> dict[str, float]:
    """The audit runs whenever the chart has changed, and at the end."""
    game, cards = new_career(seed, standard_tables(), {}), Counter[str]()
    pilot, mapped, faulty = Autopilot(game, style, quick), 0, False
    for _ in range(MOST_DECISIONS):
        if question := game.question:
            cards[question.kind] += 1
        pilot.decide()
        if game.is_over or len(game.chart.hexes) != mapped:
            mapped, faulty = len(game.chart.hexes), faulty or bool(faults(game))
        if game.is_over:
            break
    record = game.player.career
    return {
        "unsound": faulty or not game.is_over,
        "expeditions": record.expeditions,
        "home": record.expeditions - (record.fate == "dead"),
        "points": record.points,
        "fights": record.battles,
        "dead": record.fate == "dead",
        "by violence": record.death in ("fight", "wound", "captivity"),
        "loads": cards["load"],
    }


def careers(run: Run) -> Report:
    rows, ways = [], (("careful", True, 1000), ("careful", False, 150), ("reckless", True, 200))
    for style, quick, count in ways:
        seeds = run.seeds(count)
        games = run.each(career, ((style, seed, quick) for seed in seeds))
        styles = {"home": ".0%", "points": ".0f", "fights": ".1f", "loads": ".1f"}
        cells = [ratio(((game[key], game["expeditions"]) for game in games), styles[key]) for key in styles]
        violent = ratio((game["by violence"], game["dead"]) for game in games)
        unsound = [f"seed {seed}" for seed, game in zip(seeds, games, strict=True) if game["unsound"]]
        how = f"`{style}`, {'quick table' if quick else 'battles'}"
        rows.append((how, f"{len(seeds):,}", *cells, violent, ", ".join(unsound) or "none"))
    heads = (
        *("Style", "Careers", "Got home", "Points", "Fights", "Cards about a load"),
        *("Deaths by fights, wounds or captivity", "Stalled, or failed the audit"),
    )
    return Report(table(heads, rows), "points, fights and cards are for one expedition")


def short_game(style: str, seed: int) -> tuple[float, int]:
    """Its points, and the expeditions that got home."""
    played = new_career(seed, standard_tables(), {}, _LENGTH)
    Autopilot(played, style, quick=True).play()
    return played.player.score, _LENGTH - sum(career.fate == "dead" for career in played.player.careers)


def tricks(run: Run) -> Report:
    seeds, rows = run.seeds(200), []
    played = {style: run.each(short_game, ((style, seed) for seed in seeds)) for style in STYLES}
    for style, games in played.items():
        leads = (own[0] - other[0] for own, other in zip(games, played["careful"], strict=True))
        rows.append((f"`{style}`", mean(leads, "+.0f"), ratio((home, _LENGTH) for _, home in games)))
    text = table(("Style", "Points more than careful play", "Got home"), rows)
    return Report(text, f"{len(seeds):,} games of {_LENGTH} expeditions a row")
