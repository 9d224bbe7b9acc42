"""Reviewing a player's own hands with the advisor."""
