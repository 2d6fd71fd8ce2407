"""The ground, and all that stands on it."""
