"""Scenarios run against a strategy."""
