"""The `veteran` player, whose scoring the recruit, the master and the hints also use."""
