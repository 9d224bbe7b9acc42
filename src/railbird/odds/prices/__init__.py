"""The arithmetic of calling and betting."""
