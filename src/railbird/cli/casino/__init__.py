"""The casino's commands."""
