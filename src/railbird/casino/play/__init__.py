"""One round at the table: its deck, seats and phases."""
