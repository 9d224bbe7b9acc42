"""PokerStars."""
