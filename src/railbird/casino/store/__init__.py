"""The ledger's file."""
