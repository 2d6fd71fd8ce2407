"""Runs battles: the tables, the workers, and the limits on time and games."""
