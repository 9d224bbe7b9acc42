"""partypoker."""
