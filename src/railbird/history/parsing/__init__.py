"""What the readers of all sites share."""
