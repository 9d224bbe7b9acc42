"""Saving tables as CSV, xlsx or Parquet, and pictures as PNG or SVG. Nothing here knows poker."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
