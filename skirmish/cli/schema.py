from typing import Annotated

from skirmish.cli.options import Json, argument, print_json


def schema(
    document: Annotated[str, argument("DOCUMENT", "encounter or outcome.")],
    json: Json = True,
) -> None:
    """Print the JSON Schema of an encounter or an outcome, for other programs.

    Example: skirmish schema encounter
    """
    from skirmish.bridge.contract import schema_of

    print_json(schema_of(document))
