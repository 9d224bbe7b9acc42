"""The maths that a player studies: hands on a board, outs, prices, charts and simulated games."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
