"""The expedition game. It reaches battles only through `skirmish.api`, as another program would."""
