"""Draws a plot as SVG, to be set in a page."""

import io
import math
import warnings
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from skirmish.files.errors import shorten
from skirmish.reports.document import Plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from skirmish.reports.fortunes import Fortunes

# Users' names are never read as mathematics, and stay text that the browser sets in any script.
_SETTINGS = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "skirmish",
    "font.family": "serif",
}


def as_svg(plot: Plot) -> str:
    from matplotlib.ticker import PercentFormatter

    def draw(axes: "Axes") -> None:
        if plot.band:
            axes.axvspan(*plot.band, color="#4a6b33", alpha=0.14, linewidth=0)
        if plot.even is not None:
            axes.axvline(plot.even, color="#655540", linewidth=0.8)
        rows, colours = range(len(plot.marks)), [mark.colour for mark in plot.marks]
        axes.hlines(rows, [m.low for m in plot.marks], [m.high for m in plot.marks], colours, linewidth=2)
        axes.scatter([mark.value for mark in plot.marks], rows, 28, colours, zorder=3)
        axes.set_yticks(rows, [shorten(mark.label, 36) for mark in plot.marks])
        axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=plot.axis)
        if plot.as_percent:
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))

    return _drawn(0.9 + 0.27 * len(plot.marks), draw)


def fortunes_svg(fortunes: "Fortunes", inks: Sequence[str]) -> str:
    def draw(axes: "Axes") -> None:
        times = [moment.time for moment in fortunes.moments]
        rounds, (first, second) = math.ceil(times[-1]) or 1, (shorten(name, 20) for name in fortunes.sides)
        if fortunes.by_nerve:
            ours, theirs = zip(*(moment.nerve for moment in fortunes.moments), strict=True)
            lines = axes.plot(times, ours, "-", color=inks[0]) + axes.plot(times, theirs, "--", color=inks[1])
            axes.legend(lines, (first, second), loc="lower left", frameon=False)
            axes.set_yticks((0, 0.5, 1), ("Gives way", "Half its nerve", "All its nerve"))
        else:
            chances = [moment.standing for moment in fortunes.moments]
            leads = [c >= 0.5 for c in chances], [c <= 0.5 for c in chances]
            for ink, ahead in zip(inks, leads, strict=True):
                axes.fill_between(times, chances, 0.5, ahead, interpolate=True, color=ink, alpha=0.3, lw=0)
            axes.plot(times, chances, color="#2b2118", linewidth=1.2)
            odds = (f"Victory for {second}", "3 to 1", "Even", "3 to 1", f"Victory for {first}")
            axes.set_yticks((0, 0.25, 0.5, 0.75, 1), odds)
        for number, turn in enumerate(fortunes.turns, 1):
            disc = {"boxstyle": "circle", "color": "#2b2118"}
            axes.text(
                turn.after.time, turn.height, str(number), color="white", ha="center", va="center", bbox=disc
            )
        axes.set_xticks(range(rounds + 1), [""] * (rounds + 1))
        names = [f"Round {k + 1}" if rounds < 10 else str(k + 1) for k in range(rounds)]
        axes.set_xticks([k + 0.5 for k in range(rounds)], names, minor=True)
        axes.tick_params(axis="x", which="minor", length=0)
        axes.set(xlim=(0, rounds), ylim=(-0.04, 1.04))

    return _drawn(2.7, draw)


def _drawn(height: float, draw: Callable[["Axes"], None]) -> str:
    import matplotlib
    from markupsafe import Markup
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(8.5, height), layout="constrained")
        draw(axes := figure.subplots())
        axes.grid(alpha=0.2)
        axes.spines[["top", "right"]].set_visible(False)
        no_metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(drawn := io.StringIO(), format="svg", transparent=True, metadata=no_metadata)
    return Markup(drawn.getvalue()[drawn.getvalue().index("<svg") :])  # matplotlib has escaped its text
