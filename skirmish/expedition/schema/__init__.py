"""What the expedition's tables and decks may hold, with the limits of each value."""
