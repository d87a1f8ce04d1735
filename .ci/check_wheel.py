"""Checks that each wheel named is small, has its core and types, and has no sources."""

import sys
from pathlib import Path
from zipfile import ZipFile

for wheel in map(Path, sys.argv[1:]):
    names = ZipFile(wheel).namelist()
    binaries = [name for name in names if name.endswith((".so", ".pyd")) and "_compiled/" in name]
    sources = [name for name in names if name.endswith((".c", ".h", ".inc", ".pyx", ".pxi"))]
    wanted = {"pushluck/py.typed", "pushluck/capi.pxd", "pushluck/_engines/compiled/table.pyi"}
    size = wheel.stat().st_size
    print(f"{wheel.name}: {size:,} bytes")
    if size >= 1_000_000 or len(binaries) != 2 or sources or not wanted <= set(names):
        sys.exit(f"{binaries=} {sources=} missing={wanted - set(names)}")
