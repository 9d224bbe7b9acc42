"""888poker."""
