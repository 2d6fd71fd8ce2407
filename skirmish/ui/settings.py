"""The player's preferences, kept between games."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, Field, ValidationError

from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.locks import user_folder_lock
from skirmish.files.reading import read_json
from skirmish.files.writing import make_folder, write_file, write_with_backup

Speed = Literal["normal", "fast", "instant"]
TextSize = Literal["small", "medium", "large"]
Volume = Literal["quiet", "medium", "loud"]
Habit = Literal["ask", "always", "never"]
Opponent = Literal["recruit", "veteran", "master"]
_Pixels = Annotated[int, Field(gt=0)]
_Stored = dict[str, Any]

PACES: dict[Speed, float] = {"normal": 1.0, "fast": 2.5, "instant": 1e6}
TEXT_SCALES: dict[TextSize, float] = {"small": 0.88, "medium": 1.0, "large": 1.2}
VOLUMES: dict[Volume, float] = {"quiet": 0.25, "medium": 0.55, "loud": 1.0}
_BY_STRENGTH = ("random", "rush", *get_args(Opponent))
HABITS = {
    "first": "Go first",
    "dive": "Dive!",
    "bodyguard": "Bodyguard",
    "held-shot": "Held shots",
    "luck": "Luck in battle",
    "chart-luck": "Luck on the chart",
}


class Habits(BaseModel):
    """One person's remembered answers, which are given without asking."""

    end_after_attack: bool = True
    habits: dict[str, Habit] = Field(default_factory=dict)

    def change(self, name: str, value: object) -> None:
        setattr(self, name, value)

    def habit(self, question: str) -> Habit:
        return self.habits.get(question, "ask")

    def set_habit(self, question: str, habit: Habit) -> None:
        self.change("habits", self.habits | {question: habit})


class Settings(Habits):
    speed: Speed = "normal"
    text_size: TextSize = "medium"
    full_screen: bool = False
    window: tuple[_Pixels, _Pixels] | None = None  # its size when last closed
    volume: Volume = "medium"
    muted: bool = False
    follow: bool = True
    tilted: bool = True  # or else the table is seen from overhead
    names: bool = True  # tags beside the units
    end_when_spent: bool = True
    opponent: Opponent = "veteran"  # where the screen offers no choice of level
    real_dice: tuple[bool, bool] = (False, False)  # for each side, at a real table
    rules: str = ""  # the name of the set in force, unless it is the standard one
    won: dict[str, list[str]] = Field(default_factory=dict)  # by a scenario's name, the levels beaten in it

    @classmethod
    def load(cls) -> "Settings":
        """Reads the saved settings. A damaged one takes its default, and the others are kept."""
        return cls.model_validate(_valid_part(_stored() or {}))

    def change(self, name: str, value: object) -> None:
        super().change(name, value)
        _store(lambda stored: {name: value})

    def beaten(self, scenario: str) -> list[str]:
        """The levels beaten in a scenario, from the weakest to the strongest."""
        return [level for level in _BY_STRENGTH if level in self.won.get(scenario, ())]

    def note_a_win(self, scenario: str, level: str) -> None:
        def with_it(won: dict[str, list[str]]) -> dict[str, list[str]]:
            return won | {scenario: sorted({*won.get(scenario, ()), level})}

        self.won = with_it(self.won)
        _store(lambda stored: {"won": with_it(stored.get("won", {}))})

    def set_habit(self, question: str, habit: Habit) -> None:
        self.habits = self.habits | {question: habit}
        _store(lambda stored: {"habits": stored.get("habits", {}) | {question: habit}})


def view_keys(settings: Settings) -> dict[str, Callable[[], None]]:
    """The keys that change how a table is shown."""
    return {
        "f5": lambda: settings.change("tilted", not settings.tilted),
        "f4": lambda: settings.change("names", not settings.names),
    }


def _path() -> Path:
    return user_folder() / "settings.json"


def _stored() -> _Stored | None:
    """The settings file's content, or None if it is missing or unreadable."""
    try:
        return read_json(_path())
    except BadInput:
        return None


def _valid_part(stored: _Stored) -> _Stored:
    try:
        Settings.model_validate(stored)
    except ValidationError as error:
        damaged = {fault["loc"][0] for fault in error.errors()}
        return {name: value for name, value in stored.items() if name not in damaged}
    return stored


def _store(changes: Callable[[_Stored], _Stored]) -> None:
    """Writes only these changes to the settings file, since another open copy may have made its own."""
    with suppress(BadInput):  # changes then last until exit; the autosave reports a bad folder
        make_folder(user_folder())
        with user_folder_lock():
            stored = _stored()
            valid = _valid_part(stored or {})
            text = json.dumps(Settings().model_dump() | valid | changes(valid), indent=2)
            if valid == stored:
                write_file(_path(), text)
            else:
                write_with_backup(_path(), text)
