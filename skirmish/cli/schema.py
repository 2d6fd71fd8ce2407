from typing import Annotated

import typer

from skirmish.cli.options import Json, print_json


def schema(
    document: Annotated[str, typer.Argument(metavar="DOCUMENT", help="encounter or outcome.")],
    json: Json = True,
) -> None:
    """Print the JSON Schema of an encounter or an outcome, for other programs.

    Example: skirmish schema encounter
    """
    from skirmish.bridge.contract import schema_of

    print_json(schema_of(document))
