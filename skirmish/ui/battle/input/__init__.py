"""Turns the player's clicks and remembered answers into actions."""
