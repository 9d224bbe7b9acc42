"""From a strategy's name to a player."""
