"""The iPoker network."""
