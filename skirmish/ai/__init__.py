"""Computer players. They see only their side's view."""
