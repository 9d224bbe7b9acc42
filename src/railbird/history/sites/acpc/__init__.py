"""The Annual Computer Poker Competition."""
