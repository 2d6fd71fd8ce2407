"""Turns an expedition's encounter into a battle, and the battle into an outcome."""
