"""The commands that ask a strategy."""
