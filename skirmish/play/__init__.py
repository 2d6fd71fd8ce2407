"""What a player is offered and warned of, worked out from a seat's view. It needs no window."""
