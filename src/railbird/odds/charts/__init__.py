"""Tables to look things up in: starting hands, matchups, frequencies and seats."""
