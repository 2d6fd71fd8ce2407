"""The computer's explorers: rivals in a game, and whole careers with no window."""
