"""Results as pages to read, keep and print."""
