"""Games that are solved."""
