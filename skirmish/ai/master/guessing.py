"""What the enemy's blinds might hide, from nothing but what a side has seen."""

from dataclasses import replace

from skirmish.army.lists import shipped_catalogue
from skirmish.army.points import unit_price, usual_figures
from skirmish.battle.engine.units import Roster, Unit
from skirmish.battle.engine.views import View
from skirmish.dice.streams import Stream

_DECOYS = 0.4  # the share of markers that are guessed to be decoys


def guesses(view: View, stream: Stream) -> list[Unit]:
    """A unit for each blind: like one already seen, or else warriors or a lion. At least one is real."""
    blinds = [unit for unit in view.on_table(1 - view.side) if unit.blind]
    if not blinds:
        return []
    seen = [unit.roster for unit in view.units.values() if unit.side != view.side and unit.is_armed]
    likely = [roster for roster in seen if roster.figures > 1 or "animal" in roster.profile.trait_names]
    surely, guessed = stream.choice(blinds), []
    for blind in blinds:
        if blind is not surely and stream.uniform() < _DECOYS:
            guessed.append(blind.but(roster=replace(blind.roster, decoy=True)))
            continue
        like = stream.choice(likely) if likely else _default_guess(view)
        roster = Roster(f"{blind.id}?", like.name, blind.side, like.profile, like.figures, like.points)
        guessed.append(blind.but(roster=roster, figures=tuple(range(like.figures)), vit=like.profile.vit))
    return guessed


def _default_guess(view: View) -> Roster:
    hunts = view.terms.sides[1 - view.side].goal.kind == "prey"
    profile = shipped_catalogue().profile("lion" if hunts else "warrior", view.rules)
    figures = usual_figures(profile, view.rules)
    return Roster("", profile.name, 1 - view.side, profile, figures, unit_price(profile, figures, view.rules))
