"""Ignition, Bovada and Bodog."""
