"""The commands about equity, ranges and hand ranks."""
