"""Pools of dice, seeded streams to roll them from, and their exact odds."""
