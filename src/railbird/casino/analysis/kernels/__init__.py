"""The hot loops of the analysis."""
