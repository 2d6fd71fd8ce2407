"""What the lab reads, and a sheet to start from."""
