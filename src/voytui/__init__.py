"""Statistics and verdicts for texts that nobody can read.

The names in `__init__.pyi` load on first use, so that `voytui --help` and the app's first paint do not
wait for numpy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
