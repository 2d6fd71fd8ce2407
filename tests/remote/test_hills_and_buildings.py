"""Hills, doors and fires, as a guest has them."""

from skirmish.battle.actions.set_fire import SetFire
from skirmish.battle.rules.fires import fires_lit
from skirmish.play.ground import ground_words
from skirmish.remote.hosted import HostedBattle
from tests.actions import a
from tests.remote.tables import until
from tests.staging import file_of, patch, scenario, unit


def test_a_guest_has_the_hosts_ground_and_fires_the_thatch(serve, join, slot):
    terrain = [
        patch("hill", 1, 1, 7, 11) | {"level": 2},
        patch("building", 12, 1, 18, 11) | {"doors": [[18, 6]]},
    ]
    west, east = [unit("warrior", *file_of(11, 1.5, 9, 1.1))], [unit("hero", (15, 6))]
    made = scenario(
        west, east, terrain, {"buildings": {"fire_goals": 1}}, table={"width": 24, "depth": 12}, rounds=9
    )
    serve(hosted := HostedBattle.begin(made, slot))
    guests = [join(hosted.invitation(side)) for side in (0, 1)]
    for guest in guests:
        until(lambda guest=guest: guest.seat, *guests)
        guest.agree()

    def in_step():
        views = [guest.seat.view() for guest in guests if guest.seat.begun and not guest.seat.waiting]
        return len(views) == 2 and any(view.decision for view in views) and views[0].units == views[1].units

    while until(in_step, *guests) or not fires_lit(guests[0].seat.view().units.values()):
        seat = next(guest.seat for guest in guests if guest.seat.view().decision)
        view = seat.view()
        if view.asked.kind == "act":
            seat.submit(SetFire() if seat.side == 0 and not view.turn.attacked else a.EndActivation())
        else:
            seat.submit(a.Activate(view.asked.units[0]) if view.asked.units else a.ChooseFirst(0))
    for view in (guest.seat.view() for guest in guests):
        assert view.terms.layout == made.terms.layout
        assert (view.table.level_at((4, 6)), view.table.buildings[0].doors) == (2, ((18, 6),))
        assert "Alight" in ground_words(view, (15, 6)) == ground_words(hosted.battle.state, (15, 6))
