"""What is built on the players: advice, reviews and checks."""
