"""A hand as a replayer shows it."""
