"""The graphs that go with prices, charts and games."""
