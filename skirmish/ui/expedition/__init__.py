"""The screens of the expedition game."""
