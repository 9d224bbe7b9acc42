"""The ways to state a spot: typed, pasted, from a file or from a played hand."""
