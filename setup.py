"""Builds an extension for each engine; everything else is in pyproject.toml."""

import copy
import os
import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CORE = Path("src/pushluck/_engines/compiled")
TWINS = CORE.with_name("python")
VERSION_FILE = Path("src/pushluck/_version.py")
VERSION = re.findall(r'"(.+)"', VERSION_FILE.read_text())[-1]
# A wheel must never ship without its core; an install from source may do without.
REQUIRED = os.environ.get("CIBUILDWHEEL") == "1" or os.environ.get("PUSHLUCK_REQUIRE_CORE") == "1"
STEPS = {"draw": ["forward", "table"], "race": ["race"]}  # the vector steps of each extension


class BuildExtensions(build_ext):
    def initialize_options(self):
        super().initialize_options()
        self.parallel = os.cpu_count()

    def build_extension(self, extension):
        if self.compiler.compiler_type != "msvc":
            # Only the steps that ask for a fused multiply-add get one.
            extension.extra_compile_args = ["-O3", "-ffp-contract=off"]
            if "-g" not in os.environ.get("CFLAGS", "").split():
                extension.extra_compile_args.append("-g0")
        # Extensions share some C files, so each needs a folder of its own for their objects.
        command = copy.copy(self)
        command.build_temp = os.path.join(self.build_temp, extension.name.rpartition(".")[2])
        build_ext.build_extension(command, extension)


def engine(source, folder):
    name = ".".join(source.relative_to(folder).with_suffix("").parts)
    steps = [CORE / f"c/{kind}_steps.c" for kind in STEPS.get(name, ())]
    sources = [source, CORE / "c/portable.c", *steps]
    return Extension(
        f"pushluck._engines.compiled.{name}",
        [path.as_posix() for path in sources],
        include_dirs=[CORE.as_posix()],
        depends=[path.as_posix() for path in (VERSION_FILE, *sorted(CORE.glob("c/*")))],
        # Bare, since quotes do not survive every compiler's command line.
        define_macros=[("PL_VERSION_TOKENS", VERSION)],
    )


extensions = cythonize(
    [
        *(engine(path, CORE) for path in sorted(CORE.glob("*.pyx"))),
        # A twin with a .pxd of types beside it is its own compiled engine's source.
        *(engine(path.with_suffix(".py"), TWINS) for path in sorted(TWINS.rglob("*.pxd"))),
    ],
    build_dir="build/cython",
    compiler_directives={
        "language_level": 3,
        "boundscheck": False,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
        "freethreading_compatible": True,
    },
)
for extension in extensions:
    extension.optional = not REQUIRED  # cythonize() would have dropped it

setup(ext_modules=extensions, cmdclass={"build_ext": BuildExtensions})
