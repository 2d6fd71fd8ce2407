from skirmish.ai.players import Player


def deeds(fight, name):
    """The actions that the veteran takes with one unit."""
    fight.activate(name)
    side, done = fight[name].side, []
    while fight.state.activation:
        asked = fight.battle.decision.side
        action = Player.seated("veteran", 0, asked).choose(fight.battle.view(asked))
        done += [action] * (asked == side)
        fight.do(action)
    return done


def activation(fight, name):
    return [type(action) for action in deeds(fight, name)]
