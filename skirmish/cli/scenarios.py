import textwrap

from skirmish.cli.options import Json, print_json


def scenarios(json: Json = False) -> None:
    """List the shipped scenarios.

    Example: skirmish scenarios
    """
    from skirmish.scenario.file import read_scenario, shipped_scenarios

    files = {name: read_scenario(path) for name, path in shipped_scenarios().items()}
    if json:
        print_json([{"name": name, "title": file.name, "about": file.about} for name, file in files.items()])
        return
    for name, file in files.items():
        print(textwrap.fill(f"{name:<16}{file.about}", 100, subsequent_indent=" " * 16))
