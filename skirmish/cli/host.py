import hashlib
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from skirmish.cli.options import Json, RulesFile, ScenarioName, option, print_json, scenario_called
from skirmish.files.errors import BadInput, within
from skirmish.files.folders import is_one_of, user_folder
from skirmish.files.writing import check_writable, write_output


def host(
    scenario: ScenarioName,
    listen: Annotated[str, option("ADDRESS:PORT", "The one address to listen on. Port 0 takes a free one.")],
    invitations: Annotated[Path, option("FILE", "Write each side's invitation here, one a line.")],
    advertise: Annotated[
        str | None, option("ADDRESS[:PORT]", "Where the guests find it, if a port is forwarded.")
    ] = None,
    rules: RulesFile = None,
    json: Json = False,
) -> None:
    """Umpire a battle for two guests, with no window. The same command resumes an unfinished one.

    Example: skirmish host mirror --listen 192.168.1.20:7457 --invitations invitations.txt
    """
    from skirmish.ai.warming import warm_up
    from skirmish.battle.records.results import summary_of
    from skirmish.remote.hosted import HostedBattle
    from skirmish.remote.invitations import read_address, read_listening_address
    from skirmish.remote.playing import umpire
    from skirmish.remote.server import Server
    from skirmish.scenario.file import find_scenario
    from skirmish.ui.matches.slots import HOSTED, keep_replay

    with within("--listen"):
        address = read_listening_address(listen)
    with within("--advertise"):
        advertised = read_address(advertise, usual_port=0) if advertise else None
    if address.is_everywhere and not advertised:
        raise BadInput(
            f"nobody can be invited to {address.host}. Add --advertise with the address to give out."
        )
    check_writable(invitations)
    file = find_scenario(scenario)
    if is_one_of(invitations, (file, rules)):
        raise BadInput(f"{invitations}: the invitations would overwrite a file that the battle is made from.")
    key = hashlib.sha256(repr((file.resolve(), invitations.resolve())).encode()).hexdigest()[:20]
    slot = user_folder() / HOSTED / "umpired" / f"{key}.json"
    warm_up()
    if resumed := slot.exists():
        hosted = HostedBattle.load(slot)
    else:
        hosted = HostedBattle.begin(scenario_called(scenario, rules), slot)
    if (last := hosted.arranged.listening) and not address.port:
        address = address._replace(port=last.port)  # or the invitations would lead nowhere
    server = Server(hosted, address, advertised)
    try:
        if hosted.trouble:
            raise BadInput(f"the battle cannot be saved. {hosted.trouble}")
        write_output(invitations, "".join(f"{hosted.invitation(side)}\n" for side in (0, 1)), "invitations")
        doing = f"Resuming the battle in {slot}" if resumed else "Hosting"
        print(
            f"{doing}, on {hosted.arranged.listening}. The invitations are in {invitations}.", file=sys.stderr
        )
        umpire(server, partial(print, file=sys.stderr))
    finally:
        server.stop()
    result, terms = hosted.battle.result, hosted.battle.terms
    assert result is not None
    replay = keep_replay(terms.name, hosted.record())
    hosted.discard()
    if json:
        print_json({"winner": result.winner, "rounds": result.rounds, "replay": str(replay)})
    else:
        headline, why, cost, _ = summary_of(hosted.battle.state)
        print(f"{headline}, in round {result.rounds}. {why} {cost} The replay is {replay}.")
