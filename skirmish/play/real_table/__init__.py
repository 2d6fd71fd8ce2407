"""What the people at a real table are told to do, and the leeway that their entries get."""
