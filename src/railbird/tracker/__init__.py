"""A player's hands in one DuckDB file, and the statistics of everybody in them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
