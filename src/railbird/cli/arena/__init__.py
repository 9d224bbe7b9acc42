"""The commands that seat strategies at a table."""
