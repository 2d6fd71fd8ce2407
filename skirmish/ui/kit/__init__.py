"""What screens are made of: layout, controls, text and dialogs."""
