"""Accounts, finished rounds and the audit."""
