"""Plays the log out, with its movement, dice and sound."""
