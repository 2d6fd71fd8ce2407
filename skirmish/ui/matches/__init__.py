"""A battle with its players: starting, saving, resuming and replaying it."""
