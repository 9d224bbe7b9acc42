"""Hands on a board: made hands, draws, outs and texture."""
