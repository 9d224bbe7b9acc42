"""The Tracker page."""
