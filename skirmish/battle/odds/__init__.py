"""The facts that a roll depends on, and its exact chances."""
