"""Where strategies meet: matches, leagues, and tables for other people's bots."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
