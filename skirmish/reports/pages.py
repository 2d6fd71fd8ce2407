"""A report as one HTML file that needs nothing else, and prints well."""

from functools import cache
from typing import TYPE_CHECKING

from skirmish.reports.document import Document
from skirmish.reports.plots import as_svg

if TYPE_CHECKING:
    from jinja2 import Environment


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


def as_html(document: Document) -> str:
    return render("document.html", title=document.title, document=document, as_svg=as_svg)
