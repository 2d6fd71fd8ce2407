"""An expedition's fights in the window: the form, the ways to fight, and the report."""
