import sys
from functools import partial
from typing import Annotated

import typer

from skirmish.cli.options import Json, argument, option, print_json
from skirmish.files.errors import BadInput, choose, within


def join(
    invitation: Annotated[str, argument("INVITATION", "The line that the host sent.")],
    player: Annotated[
        str | None, option("LEVEL", "With no window: master, veteran, recruit, rush or random.")
    ] = None,
    force: Annotated[str | None, option("FILE", "With --player: a force to bring.")] = None,
    wait: Annotated[
        int,
        typer.Option(
            min=0, metavar="SECONDS", help="With --player: how long to wait for a host that has gone."
        ),
    ] = 600,
    json: Json = False,
) -> None:
    """Take a seat at a battle on another computer. An unfinished one exits with 3.

    Example: skirmish join skirmish://192.168.1.20:7457/TOKEN/FINGERPRINT --player veteran
    """
    from skirmish.ai.levels import LEVELS
    from skirmish.remote.invitations import read_invitation

    invited = read_invitation(invitation)
    if force and not player:
        raise BadInput("--force goes with --player. In the window, press Bring a force.")

    from skirmish.ai.warming import warm_up
    from skirmish.army.drafts import ForceDraft
    from skirmish.army.forces import known_forces
    from skirmish.battle.records.results import summary_of
    from skirmish.cli.encounter import UNFINISHED
    from skirmish.files.folders import find_file
    from skirmish.remote.guest import Guest
    from skirmish.remote.playing import play_seat
    from skirmish.ui.matches.slots import keep_replay

    if player:
        with within("--player"):
            level = choose("player", player, LEVELS)
        bring = partial(ForceDraft.load, find_file("force", force, known_forces())) if force else None
        warm_up()
        guest = Guest(invited)
        try:
            seat = play_seat(guest, level, wait, bring, partial(print, file=sys.stderr))
            keep_replay(seat.terms.name, seat.record)
            guest.finish()
        finally:
            guest.client.close()
    else:
        from skirmish.ui.entry_points import open_invitation

        if (played := open_invitation(invited)) is None:
            raise typer.Exit(UNFINISHED)
        seat = played
    result = seat.view().result
    assert result is not None and seat.battle is not None
    if json:
        print_json({"winner": result.winner, "rounds": result.rounds, "dice_verified": seat.finding.fair})
    else:
        headline, why, cost, _ = summary_of(seat.battle.state)
        print(f"{headline}, in round {result.rounds}. {why} {cost} {seat.finding.words}")
