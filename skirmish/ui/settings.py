"""The player's preferences, kept between games."""

import json
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, write_file

Speed = Literal["normal", "fast", "instant"]
TextSize = Literal["small", "medium", "large"]
Habit = Literal["ask", "always", "never"]

PACES: dict[Speed, float] = {"normal": 1.0, "fast": 2.5, "instant": 1e6}
TEXT_SCALES: dict[TextSize, float] = {"small": 0.88, "medium": 1.0, "large": 1.2}
HABITS = {
    "first": "Go first",
    "dive": "Dive!",
    "bodyguard": "Bodyguard",
    "held-shot": "Held shots",
    "luck": "Offer Luck",
}


class Settings(BaseModel):
    speed: Speed = "normal"
    text_size: TextSize = "medium"
    full_screen: bool = False
    follow: bool = True
    rules: str = ""  # the name of the set in force, unless it is the standard one
    habits: dict[str, Habit] = Field(default_factory=dict)

    @classmethod
    def load(cls) -> "Settings":
        try:
            return cls.model_validate(read_json(user_folder() / "settings.json"))
        except (BadInput, ValidationError):
            return cls()

    def change(self, name: str, value: object) -> None:
        setattr(self, name, value)
        with suppress(BadInput):  # they then last until the window closes; the autosave reports the folder
            make_folder(user_folder())
            write_file(user_folder() / "settings.json", json.dumps(self.model_dump(), indent=2))

    def habit(self, question: str) -> Habit:
        return self.habits.get(question, "ask")

    def set_habit(self, question: str, habit: Habit) -> None:
        self.change("habits", self.habits | {question: habit})
