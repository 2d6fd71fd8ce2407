"""Terrain, measuring, sight, routes and placing bases."""
