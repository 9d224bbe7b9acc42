"""The Casino page."""
