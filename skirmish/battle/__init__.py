"""The rules engine: a battle offers one decision at a time and applies one action."""
