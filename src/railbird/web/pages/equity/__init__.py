"""The Equity page."""
