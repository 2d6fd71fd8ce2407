"""A battle written down: saves, JSON, the log in words, and what is counted from it."""
