"""The numbers and switches in force, and the sets of them that are shipped or that users make."""
