"""Tolerant reading, clear errors and atomic writes. Knows none of our formats."""
