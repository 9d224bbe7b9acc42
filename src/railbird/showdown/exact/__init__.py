"""Equity with every outcome counted."""
