"""The tracker's file, and what goes into it."""
