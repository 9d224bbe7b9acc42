"""Questions to the tracker, and their answers."""
