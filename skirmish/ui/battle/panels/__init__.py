"""The pages, cards and dialogs round the table."""
