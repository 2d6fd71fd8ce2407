"""Profiles, weapons, traits, forces and their points."""
