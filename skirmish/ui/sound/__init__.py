"""Sound effects and ambient loops, each synthesised on first use."""
