"""A person against strategies."""
