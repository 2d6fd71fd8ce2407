"""A report as one HTML file that needs nothing else, and prints well."""

from functools import cache
from html import escape
from typing import TYPE_CHECKING

from skirmish.reports.document import Document
from skirmish.reports.plots import as_svg

if TYPE_CHECKING:
    from jinja2 import Environment

_STYLE = """
body { font: 16px/1.45 Georgia, 'Times New Roman', serif; color: #2b2118; background: #f7f0dd;
       max-width: 60em; margin: 2em auto; padding: 0 1em; }
h1 { font-size: 2em; border-bottom: 3px double; padding-bottom: .2em; overflow-wrap: anywhere; }
h2 { font-size: 1.25em; margin: 1.6em 0 .4em; break-after: avoid; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; min-width: 60%; font-variant-numeric: lining-nums tabular-nums; }
th, td { text-align: left; padding: .2em .6em; vertical-align: top; }
th { border-bottom: 1px solid; vertical-align: bottom; }
tbody tr:nth-child(even) { background: #0000000b; }
tr, svg { break-inside: avoid; }
.figure { text-align: right; }
td.figure { white-space: nowrap; }
.note, footer { color: #655540; font-size: .9em; }
footer { border-top: 1px solid; margin-top: 2em; padding-top: .5em; }
svg { max-width: 100%; height: auto; }
@media print { body { background: none; margin: 0; font-size: 10.5pt; } }
"""


@cache
def _environment() -> "Environment":
    import jinja2

    return jinja2.Environment(
        loader=jinja2.PackageLoader("skirmish.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def render(template: str, /, **values: object) -> str:
    """Fills a file of the `templates` folder. Every value is escaped."""
    return _environment().get_template(template).render(values)


def page(title: str, body: str, style: str = "") -> str:
    """`body` is HTML. Nothing in the page may load or run anything."""
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n<body>\n{body}\n</body>\n</html>\n"
    )


def as_html(document: Document) -> str:
    return render("document.html", title=document.title, document=document, as_svg=as_svg)
