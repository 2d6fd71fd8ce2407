"""What the window does when it meets a bug."""
