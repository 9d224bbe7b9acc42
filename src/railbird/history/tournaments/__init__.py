"""Finishes, prizes and bounties."""
