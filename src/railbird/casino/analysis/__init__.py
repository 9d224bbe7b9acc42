"""The game solved: advice, the house edge, simple strategies and simulated sessions."""
