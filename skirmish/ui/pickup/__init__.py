"""Setting up a battle of the players' own making."""
