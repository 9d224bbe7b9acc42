"""Strategies against each other: matches and leagues."""
