"""The state of a battle, what each side sees of it, and the judge of every action."""
