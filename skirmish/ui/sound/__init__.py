"""Sound, all of it synthesised when it is first wanted."""
