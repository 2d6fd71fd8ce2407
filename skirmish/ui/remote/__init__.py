"""Playing a friend on another computer."""
