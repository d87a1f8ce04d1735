"""C functions for Cython (`cimport`) and Numba (`get_cython_function_address`).

`capi.pxd` declares them. Both tools look them up in `__pyx_capi__`, so this module
only has to publish the compiled core's. It cannot be imported without that core.
"""

from ._engines.backend import load_compiled

OK, INVALID, TOO_LARGE, NO_MEMORY = range(4)

__pyx_capi__ = load_compiled().__pyx_capi__
