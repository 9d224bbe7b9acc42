"""Scenario files in the format of OpenHoldem's TestSuite: reading, running and writing them."""
