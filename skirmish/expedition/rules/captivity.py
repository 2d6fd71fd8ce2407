"""An explorer who is a prisoner, with no party left to help."""

from skirmish.expedition.hexes import distance
from skirmish.expedition.rules.careers import Death, PassTurn, disband
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import CutShort, Faces, Reading, Umpire
from skirmish.expedition.world import World

_HEXES_A_MONTH = 3  # for a prisoner who is brought to the coast


def chance_of_dying(world: World) -> float:
    rules, faces = world.tables.captivity, range(1, 7)
    ends = [
        face
        for face in faces
        if face <= rules.dies_on or face >= rules.released_on or face == rules.escapes_on
    ]
    return sum(face <= rules.dies_on for face in ends) / len(ends)


class Capture(CampaignStep, tag="capture", topic="fight"):
    def run(self, umpire: Umpire) -> None:
        text = f"{umpire.player.explorer.name} is taken prisoner."
        umpire.tell(text, "bad", headline="A prisoner", plate="captivity")
        disband(umpire, "What is left of the party scatters.")
        umpire.then(MonthInCaptivity())


class MonthInCaptivity(CampaignStep, tag="captivity", topic="fight"):
    def run(self, umpire: Umpire) -> None:
        player, rules = umpire.player, umpire.tables.captivity

        def read(faces: Faces) -> Reading[str]:
            if faces[0] <= rules.dies_on:
                return Reading("dies", "the prisoner dies.", True)
            if faces[0] >= rules.released_on:
                return Reading("released", "the prisoner is let go.")
            if faces[0] == rules.escapes_on:
                return Reading("escapes", "the prisoner escapes.")
            return Reading("", "another month passes.")

        result = umpire.roll("Captivity", 1, read)
        player.month += 1
        if result == "dies":
            raise CutShort(Death("dies in captivity", "captivity"))
        if result:
            player.sick = False
            player.update_career(hurt=False)
        if result == "released":
            port = min(umpire.geography.ports, key=lambda hex: distance(hex, player.at))
            player.month += distance(port, player.at) // _HEXES_A_MONTH
            player.trail = [port]
            reached = umpire.geography.ports[port].name
            text = f"Traders ransom {player.explorer.name}, notebooks and all, and reach {reached}."
            umpire.tell(text, "good")
        elif result == "escapes":
            text = f"{player.explorer.name} slips away by night, with the notebooks and a little food."
            umpire.tell(text, "good", {"rations": rules.rations})
        umpire.then(PassTurn() if result else MonthInCaptivity())
