"""The `veteran` player, which the recruit and the hint also think with."""
