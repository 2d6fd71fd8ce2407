"""Scenario files, and the battles that they describe."""
