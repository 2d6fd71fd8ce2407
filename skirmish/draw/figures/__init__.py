"""Miniatures, portraits and the badges on them."""
