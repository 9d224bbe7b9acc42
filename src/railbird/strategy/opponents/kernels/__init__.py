"""The opponent model's hot loops. Amounts are in big blinds."""
