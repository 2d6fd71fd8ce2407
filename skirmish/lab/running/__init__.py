"""Gets battles fought: on which tables, by which workers, and within what limits."""
