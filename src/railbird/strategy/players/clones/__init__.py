"""Sparring partners that play like a tracked player."""
