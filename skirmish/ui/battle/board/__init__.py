"""The table and all that is drawn on it."""
