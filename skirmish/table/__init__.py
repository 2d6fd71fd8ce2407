"""Terrain, measuring, sight, routes and setting down bases."""
