"""Laying a river valley from tiles."""
