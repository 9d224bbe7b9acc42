"""The value of each action, by a search against the opponents' models."""
