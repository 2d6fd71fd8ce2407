import os
import re
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from skirmish.cli.options import Json, RulesFile, Seed, argument, option, print_json, seed_or_fresh
from skirmish.files.errors import BadInput, choose, shorten, within
from skirmish.table.layout import REGIONS


def table(
    scenario: Annotated[
        str | None, argument("[SCENARIO]", "Use this scenario's table, instead of a new one.")
    ] = None,
    region: Annotated[str, option("NAME", f"{', '.join(REGIONS)}.")] = "veldt",
    size: Annotated[str, option("WxD", "Inches, from 24 to 120 each way.")] = "48x48",
    river: Annotated[str, option("LAYOUT", "single, forked or volcano.")] = "",
    trail: Annotated[bool, typer.Option("--trail", help="A trail from west to east.")] = False,
    camp: Annotated[bool, typer.Option("--camp", help="A camp in the middle.")] = False,
    village: Annotated[bool, typer.Option("--village", help="At least one village.")] = False,
    seed: Seed = None,
    out: Annotated[Path | None, option("FILE", "Save it as a new scenario.")] = None,
    png: Annotated[Path | None, option("FILE", "Paint it, with an inch grid.")] = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Generate a table, to play on or to set up with real scenery.

    Example: skirmish table --region jungle --river forked --seed 3 --out valley.toml --png valley.png
    """
    from skirmish.battlefields.generate import CAMP, TableSpec, generate
    from skirmish.files.writing import check_writable, write_output, write_with_backup
    from skirmish.rules.files import load_rules
    from skirmish.scenario.file import find_scenario, read_scenario
    from skirmish.scenario.writing import scenario_text

    in_force, chosen = load_rules(rules), seed_or_fresh(seed)
    if out and png and os.path.realpath(out) == os.path.realpath(png):
        raise BadInput(f"{out}: --out and --png need a file each.")
    for path in filter(None, (out, png)):
        check_writable(path)
    if scenario:
        if (region, size) != ("veldt", "48x48") or river or trail or camp or village or seed is not None:
            raise BadInput("give a SCENARIO, or the options for a new table, but not both.")
        file = read_scenario(path := find_scenario(scenario))
        with within(path):
            layout, title = file.layout(), file.name or path.stem
    else:
        country = choose("region", region, REGIONS)
        wanted = TableSpec(
            country, *_size(size), river, trail=trail, camp=CAMP if camp else 0.0, village=village
        )
        layout = generate(wanted, chosen).layout
        title = f"{country.title()} {'valley' if river else 'table'} {chosen}"
    troubles: dict[Path, str] = {}  # a file that is open elsewhere does not cost the other
    if out:
        try:
            write_with_backup(out, scenario_text(layout, title[:80], "Two equal forces meet."))
        except BadInput as error:
            troubles[out] = str(error)
    if png:
        from skirmish.draw.terrain.maps import map_picture

        try:
            write_output(png, map_picture(layout, title, in_force.terrain), "picture")
        except BadInput as error:
            troubles[png] = str(error)
    if json:
        terrain = [piece.entry() for piece in layout.pieces]
        facts = {"width": layout.width, "depth": layout.depth, "region": layout.region, "terrain": terrain}
        print_json(facts if scenario else {"seed": chosen} | facts)
    else:
        kinds = Counter(piece.kind for piece in layout.pieces if piece.kind != "open").most_common()
        pieces = ", ".join(f"{count} {kind}" for kind, count in kinds)
        print(f'{title}, {layout.width:g}" by {layout.depth:g}": {pieces}.')
        for path in (path for path in (out, png) if path and path not in troubles):
            print(f"Wrote {path}.")
        if not (out or png):
            print("Add --out FILE or --png FILE to keep it.")
    if troubles:
        raise BadInput(" ".join(troubles.values()))


def _size(text: str) -> tuple[float, float]:
    found = re.fullmatch(
        r'\s*(\d{1,9}(?:\.\d+)?)"?(?:\s*[x×,]\s*(\d{1,9}(?:\.\d+)?)"?)?\s*', text, re.IGNORECASE
    )
    if not found:
        raise BadInput(f'--size is the width and depth in inches, as in 48x36, not "{shorten(text)}".')
    return float(found[1]), float(found[2] or found[1])
