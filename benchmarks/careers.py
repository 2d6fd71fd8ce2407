"""Whole careers with the quick table: whether they are sound, and whether care or any trick pays."""

from benchmarks.estimates import mean, ratio
from benchmarks.section import Report, Run, table
from skirmish.expedition.audit import faults
from skirmish.expedition.computer.autopilot import MOST_DECISIONS, Autopilot
from skirmish.expedition.computer.careers import new_career
from skirmish.expedition.computer.styles import STYLES
from skirmish.expedition.tables import standard_tables

_LENGTH = 3  # expeditions in a game of tricks


def career(style: str, seed: int) -> dict[str, float]:
    """The audit runs whenever the chart has changed, and at the end."""
    game = new_career(seed, standard_tables(), {})
    pilot, mapped, faulty = Autopilot(game, style, quick=True), 0, False
    for _ in range(MOST_DECISIONS):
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
    }


def careers(run: Run) -> Report:
    seeds, rows = run.seeds(100), []
    for style in ("careful", "reckless"):
        games = run.each(career, ((style, seed) for seed in seeds))
        styles = {"home": ".0%", "points": ".0f", "fights": ".1f"}
        cells = [ratio(((game[key], game["expeditions"]) for game in games), styles[key]) for key in styles]
        unsound = [f"seed {seed}" for seed, game in zip(seeds, games, strict=True) if game["unsound"]]
        rows.append((f"`{style}`", *cells, ", ".join(unsound) or "none"))
    heads = (
        "Style",
        "Got home",
        "Points an expedition",
        "Fights an expedition",
        "Stalled, or failed the audit",
    )
    return Report(table(heads, rows), f"{len(seeds):,} careers a row")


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
