from skirmish.cli.options import Json, print_json
from skirmish.cli.printing import Record


def replay(record: Record, json: Json = False) -> None:
    """Watch a saved battle, step by step. With --json, print its account instead.

    Example: skirmish replay battle.json
    """
    from skirmish.battle.records.accounts import log_of, read_account
    from skirmish.ui.matches.slots import find_record

    account = read_account(find_record(record))
    if not json:
        from skirmish.ui.entry_points import open_replay

        open_replay(account)
        return
    view = account.seat.view()
    print_json(
        {
            "name": view.terms.name,
            "rules": view.rules.name,
            "seed": account.record and account.record.seed,
            "rounds": view.round,
            "finished": view.result is not None,
            "winner": view.result and view.result.winner,
            "account": log_of(account.seat),
        }
    )
