"""A club's own table: its size, the scenery that it owns, and fights laid out on it."""
