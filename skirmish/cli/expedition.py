from pathlib import Path
from typing import Annotated, Any

import typer

from skirmish.cli import options
from skirmish.cli.options import Jobs, Json, RulesFile, Seed, argument, number, option, print_json
from skirmish.files.errors import BadInput, choose, within
from skirmish.files.folders import is_one_of


def expedition(
    saved: Annotated[Path | None, argument("[SAVED]", "A saved expedition to carry on with.")] = None,
    auto: Annotated[
        bool, typer.Option("--auto", help="The computer plays whole careers, with no window.")
    ] = False,
    games: Annotated[int | None, number(1, 100_000, "How many careers.")] = None,
    seed: Seed = None,
    combat: Annotated[
        str | None, option("HOW", "bridge (the usual), for automatic battles, or quick.")
    ] = None,
    style: Annotated[
        str | None, option("NAME", "careful (the usual), reckless, or a trick such as lecturing.")
    ] = None,
    jobs: Jobs = None,
    tables: Annotated[
        Path | None, option("FILE", "A TOML file of the expedition's tables to change.")
    ] = None,
    write_tables: Annotated[Path | None, option("FILE", "Only write the standard tables, to edit.")] = None,
    replays: Annotated[Path | None, option("FOLDER", "Keep a replay of each automatic battle here.")] = None,
    book: Annotated[Path | None, option("FILE", "Only write a saved expedition's book, as HTML.")] = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Explore Africa, in a campaign whose fights are miniatures battles.

    Example: skirmish expedition --auto --games 100 --seed 1 --combat quick
    """
    from skirmish.expedition import saving
    from skirmish.expedition.computer.careers import play_careers
    from skirmish.expedition.computer.styles import STYLES
    from skirmish.expedition.tables import load_tables, tables_text
    from skirmish.files.writing import make_folder, write_with_backup
    from skirmish.rules.files import load_rules
    from skirmish.rules.fitted import is_standard

    if write_tables:
        write_with_backup(write_tables, tables_text())
        print_json({"file": str(write_tables)}) if json else print(f"Wrote {write_tables}.")
        return
    if saved and (auto or tables or rules or seed is not None):
        raise BadInput("a saved expedition has its own dice, tables and rules, and is played in the window.")
    if book:
        if not saved or is_one_of(book, [saved]):
            raise BadInput("--book needs a saved expedition, and a file of its own to write.")
        from skirmish.ui.expedition.book import book_page

        game = saving.load(saved)
        write_with_backup(book, book_page(game, game.state.turn))
        print_json({"file": str(book)}) if json else print(f"Wrote {book}.")
        return
    own_tables, in_force = load_tables(tables), load_rules(rules)
    if not auto:
        if games or combat or style or jobs or replays or json:
            raise BadInput("--games, --combat, --style, --jobs, --replays and --json go with --auto.")
        if saved:
            saving.load(saved)  # so that a bad file is refused before any window opens
        from skirmish.ui.entry_points import open_expedition

        open_expedition(in_force if rules else None, own_tables, seed, saved)
        return
    with within("--combat"):
        quick = choose("kind of combat", combat or "bridge", ("bridge", "quick")) == "quick"
    if quick and not is_standard(in_force):
        quick = False
        options.tell("the quick table is for the standard rules, so these fights are real battles.")
    with within("--style"):
        style = choose("style", style or "careful", STYLES)
    seed = options.seed_or_fresh(seed)
    if replays:
        if quick:
            raise BadInput("--replays needs battles, and --combat quick fights none.")
        make_folder(replays)
    careers = play_careers(games or 1, seed, style, quick, own_tables, in_force.model_dump(), jobs, replays)
    print_json(careers) if json else print(_in_words(careers, seed))


def _in_words(careers: list[dict[str, Any]], seed: int) -> str:
    from skirmish.expedition.goods import amount_of

    lines = [
        f"{c['explorer']}, {c['speciality']}: {amount_of(c['expeditions'], 'expedition')}, "
        f"{amount_of(c['battles'], 'battle')}, "
        f"{amount_of(c['points'], 'point')}; {'retired' if c['survived'] else 'died'}."
        for c in careers[:20]
    ]
    if len(careers) > 20:
        lines.append(f"… and {len(careers) - 20} more.")
    made, deaths = sum(c["expeditions"] for c in careers), sum(not c["survived"] for c in careers)
    points, first = sum(c["points"] for c in careers) / len(careers), careers[0]
    home = f"Home from {made - deaths} of {amount_of(made, 'expedition')} ({1 - deaths / made:.0%})"
    lines.append(f"{home}, with {points:.1f} points a career.")
    lines.append(f"Seed {seed}; tables: {first['tables']}; rules: {first['rules']}.")
    return "\n".join(lines)
