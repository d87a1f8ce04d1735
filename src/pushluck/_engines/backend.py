"""Chooses between the compiled engines and their pure-Python twins."""

from __future__ import annotations

import os
import sys

from .._version import VERSION
from .compiled import ISA_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    # PyInstaller finds the engines here. The twins' signatures are the interface.
    from .compiled import custom, race, scratch  # noqa: F401
    from .compiled import draw as _compiled_draw  # noqa: F401
    from .compiled.match import endgame, model  # noqa: F401
    from .python import custom as _custom_twin  # noqa: F401
    from .python import draw as draw
    from .python import race as _race_twin  # noqa: F401
    from .python.match import endgame as _endgame_twin  # noqa: F401
    from .python.match import model as _model_twin  # noqa: F401

_name = _reason = ""


def backend() -> str:
    """The engine in use: "avx512", "avx2", "neon", "wasm", "scalar" or "python"."""
    return _name


def backend_reason() -> str:
    """Why that engine was chosen, in words."""
    return _reason


def engine(name: str) -> ModuleType:
    """The backend's module of that name: `compiled/NAME.pyx`, or its twin `python/NAME.py`."""
    return _load("python", name) if _name == "python" else load_compiled(name)


def load_compiled(name: str = "draw") -> ModuleType:
    """An extension, or an ImportError that says what is wrong with it."""
    module = _load("compiled", name)
    # A vendored binary also registers under the name it was built with,
    # where an installed copy would take it for its own.
    built_as = ".".join(("pushluck", "_engines", "compiled", name))
    if module.__name__ != built_as and sys.modules.get(built_as) is module:
        del sys.modules[built_as]
    if module.VERSION != VERSION:
        raise ImportError(f"the compiled core is version {module.VERSION}, not {VERSION}")
    return module


def _load(folder: str, name: str) -> ModuleType:
    # Not importlib, which `import pushluck` would have to load.
    return __import__(f"{folder}.{name}", globals(), None, ["__name__"], 1)


def runnable() -> list[str]:
    """The compiled backends that this CPU can run, best last."""
    return [ISA_NAMES[isa] for isa in load_compiled().RUNNABLE]


def use(name: str, reason: str) -> None:
    """Switch every later call to a backend. Not safe while another thread computes."""
    global _name, _reason
    if name != "python":
        if name not in runnable():
            raise ImportError(f"this CPU and system can only run {', '.join(runnable())}")
        load_compiled().use(ISA_NAMES.index(name))
    elif _name in ISA_NAMES:
        load_compiled().use(None)
    _name, _reason = name, reason
    globals().update(draw=engine("draw"))


def _choose() -> None:
    asked = os.environ.get("PUSHLUCK_BACKEND", "").strip().lower()
    choices = (*ISA_NAMES, "compiled", "python")
    if asked:
        try:
            if asked not in choices:
                raise ImportError(f"the choices are {', '.join(choices)}")
            use(runnable()[-1] if asked == "compiled" else asked, f"PUSHLUCK_BACKEND is {asked}")
        except ImportError as error:
            raise ImportError(f"PUSHLUCK_BACKEND={asked} cannot be had: {error}") from error
        return
    try:
        use(runnable()[-1], "the fastest that this CPU and system can run")
    except ImportError as error:
        use("python", f"the compiled core did not load ({error})")
        if sys.implementation.name == "cpython" and sys.platform not in ("emscripten", "wasi"):
            import warnings

            warnings.warn(
                f"pushluck is running in pure Python, which is much slower: {_reason}. "
                "Install a wheel, or set PUSHLUCK_BACKEND=python to accept this.",
                RuntimeWarning,
                stacklevel=2,
            )


_choose()
