"""A weapon that must be set up to be fired."""

from dataclasses import dataclass

from skirmish.army.ability import Ability


@dataclass(frozen=True)
class MoveOrFire(Ability):
    title, of_shots, roots = "move or fire", True, True
    name_pattern = (
        "move or (fire|shoot)|(fire|shoot) or move|(can ?not|ca not|may not) move (and )?(fire|shoot)"
    )
    about = "It cannot shoot, or hold a shot, in an activation in which it moves."

    def bars_shot(self, weapon: str, moved: bool) -> str:
        return f"Move or fire: it has moved, so the {weapon} cannot be fired." if moved else ""
