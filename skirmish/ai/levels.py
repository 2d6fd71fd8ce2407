"""The computer's levels by name. Menus read this without loading the engine."""

LEVELS = ("veteran", "recruit", "rush", "random")
HUMAN = "human"
