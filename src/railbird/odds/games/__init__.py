"""Many dealt games, and their log."""
