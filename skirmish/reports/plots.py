"""Draws a plot as SVG, to be set in a page."""

import io
import warnings

from skirmish.files.errors import shorten
from skirmish.reports.document import Plot

# Users' names are never read as mathematics, and stay text that the browser sets in any script.
_SETTINGS = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "skirmish",
    "font.family": "serif",
}


def as_svg(plot: Plot) -> str:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(8.5, 0.9 + 0.27 * len(plot.marks)), layout="constrained")
        axes = figure.subplots()
        if plot.band:
            axes.axvspan(*plot.band, color="#4a6b33", alpha=0.14, linewidth=0)
        if plot.even is not None:
            axes.axvline(plot.even, color="#655540", linewidth=0.8)
        rows, colours = range(len(plot.marks)), [mark.colour for mark in plot.marks]
        axes.hlines(rows, [m.low for m in plot.marks], [m.high for m in plot.marks], colours, linewidth=2)
        axes.scatter([mark.value for mark in plot.marks], rows, 28, colours, zorder=3)
        axes.set_yticks(rows, [shorten(mark.label, 36) for mark in plot.marks])
        axes.set(ylim=(len(rows) - 0.4, -0.6), xlabel=plot.axis)
        axes.grid(alpha=0.2)
        axes.spines[["top", "right"]].set_visible(False)
        if plot.as_percent:
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        drawn = io.StringIO()
        figure.savefig(
            drawn,
            format="svg",
            transparent=True,
            metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")),
        )
    return drawn.getvalue()[drawn.getvalue().index("<svg") :]
