"""Winamax."""
