"""Before a step is taken with more than the bearers can carry, the player says what is to be done."""

from skirmish.expedition import company
from skirmish.expedition.goods import listed
from skirmish.expedition.rules.loads import lightened, load_of
from skirmish.expedition.state import Option
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import CutShort, Umpire


class CheckTheLoad(CampaignStep, tag="check_the_load"):
    def run(self, umpire: Umpire) -> None:
        """Does not ask if the explorer has no askaris to lose, or has already agreed to carry a load."""
        player, march = umpire.player, umpire.march
        load = load_of(umpire, march.means)
        player.shouldering &= load.bearer_work
        at_stake = load.bearer_work and player.count("askari") and not player.shouldering
        if (
            not march.left
            or not (load.refusal or at_stake)
            or (left := lightened(umpire, march.means)) is None
        ):
            return
        dropped = {item: count - left[item] for item, count in player.have.items() if count > left[item]}
        options = [
            *[Option("drop", "Leave some behind", f"That is {listed(dropped)}.")] * bool(dropped),
            Option(
                "carry",
                "Carry a load yourself",
                "Half the askaris may desert a leader who does.",
                load.refusal,
            ),
            Option("halt", "Let me choose", "The party waits, while you open its stores."),
        ]
        text = f"The load is {load.weight}, and the party can carry {load.capacity}."
        answer = umpire.ask("load", "Too much to carry", text, options)
        if answer == "halt":
            raise CutShort
        player.shouldering = answer == "carry"
        if answer == "drop":
            changes = {item: -count for item, count in dropped.items()}
            umpire.tell(
                f"Left behind: {listed(dropped)}.",
                "plain",
                changes,
                parting=company.Parting("gone", "Left behind on the march."),
            )
