"""Solid models, and the renderer that makes pictures of them."""
