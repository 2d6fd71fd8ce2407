"""A player who gives any order at all, legal or not."""

from contextlib import suppress

from skirmish.expedition import goods, hexes, outfits, routes
from skirmish.expedition.state import MEANS, PACES, StandingOrders
from skirmish.files.errors import BadInput
from skirmish.ui.expedition.standing_orders import LABELS


def any_order(game, dice):
    """Gives whether it was taken."""
    with suppress(BadInput):
        _order(game, dice)
        return True
    return False


def _order(game, dice):
    player, luck, means = game.player, dice.uniform(), dice.choice(("foot", *MEANS))
    if game.is_over:
        game.camp()
    elif game.question:
        game.answer(dice.choice(game.question.options).key)
    elif player.where == "europe":
        ports = [port.name for port in game.geography.ports.values()]
        game.lecture() if luck < 0.3 else game.retire() if luck < 0.35 else game.sail(dice.choice(ports[:4]))
    elif game.port and player.notes and luck < 0.5:
        game.go_home()
    elif game.port and luck < 0.7:
        game.trade(outfits.suggested(game, means, dice.uniform()))
    elif luck < 0.15:
        game.trade({dice.choice((*goods.GOODS, *goods.SICK)): dice.choice((-3, -1, 1, 2))})
    elif luck < 0.2:
        game.leave(dice.choice([0, *player.people]))
    elif luck < 0.25:
        game.give_orders(StandingOrders(**{what: dice.choice(list(LABELS[what])) for what in LABELS}))
    elif luck < 0.3:
        dice.choice((game.camp, game.camp, game.build_canoe))()
    else:
        homeward = len(player.trail) > 12 and routes.way_home(game, means)
        game.go(homeward[0] if homeward else dice.choice(hexes.around(player.at)), dice.choice(PACES), means)
