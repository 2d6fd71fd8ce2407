"""What a run hands back: its report, proposed prices and files."""
