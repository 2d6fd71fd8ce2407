from skirmish.cli.options import Json, print_json
from skirmish.cli.printing import Record


def replay(record: Record, json: Json = False) -> None:
    """Watch a saved battle, step by step. With --json, print its account instead.

    Example: skirmish replay battle.json
    """
    from skirmish.ui.matches.match import Match
    from skirmish.ui.matches.slots import find_record

    match = Match.load(find_record(record))
    if not json:
        from skirmish.ui.entry_points import open_replay

        open_replay(match)
        return
    from skirmish.battle.narration import tell
    from skirmish.battle.scene import Scene

    battle, account = match.battle, list[str]()
    scene = Scene(battle.terms, battle.opening, match.viewers[0])
    for entry in filter(None, map(scene.seen, battle.log or ())):
        account += [line.text for line in tell(scene, entry)]
        scene.apply(entry)
    facts = {
        "name": battle.terms.name,
        "rules": battle.terms.rules.name,
        "seed": battle.seed,
        "rounds": scene.round,
    }
    print_json(
        facts
        | {
            "finished": battle.result is not None,
            "winner": battle.result and battle.result.winner,
            "account": account,
        }
    )
