"""One file for each rule. Actions and steps call these to check a position or change the state."""
