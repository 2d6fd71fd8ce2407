"""AP or dice for one friend's next activation. `battle/actions/give_orders.py` hands them over."""

from dataclasses import dataclass

from skirmish.army.ability import ForFriends


@dataclass(frozen=True)
class Orders(ForFriends):
    title, name_pattern = "orders", "(gives? |issues? )?(orders?|commands?)"

    @property
    def about(self) -> str:
        return f"As an action, it gives a friend {self.reach_words} {self.bonus} for its next activation."

    @property
    def points(self) -> int:
        return 3 * max(0, self.bonus.dice)
