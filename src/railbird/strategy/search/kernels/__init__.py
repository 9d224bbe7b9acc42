"""The search itself, compiled."""
