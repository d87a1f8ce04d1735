"""Checks that each wheel named is small, has every extension and its types, and has no sources."""

import sys
from pathlib import Path
from zipfile import ZipFile

CORE = "pushluck/_engines/compiled"
SOURCES = Path(__file__).parent.parent / "src" / CORE
ENGINES = sorted(
    path.relative_to(folder).with_suffix("").as_posix()
    for folder, pattern in [(SOURCES, "*.pyx"), (SOURCES.with_name("python"), "*/*.pxd")]
    for path in folder.glob(pattern)
)
WANTED = {"pushluck/py.typed", "pushluck/capi.pxd", *(f"{CORE}/{name}.pyi" for name in ENGINES)}

for wheel in map(Path, sys.argv[1:]):
    names = ZipFile(wheel).namelist()
    binaries = [name for name in names if name.endswith((".so", ".pyd")) and name.startswith(CORE)]
    built = sorted(name.removeprefix(f"{CORE}/").partition(".")[0] for name in binaries)
    sources = [name for name in names if name.endswith((".c", ".h", ".inc", ".pyx"))]
    size = wheel.stat().st_size
    print(f"{wheel.name}: {size:,} bytes")
    if size >= 1_000_000 or not built or built != ENGINES or sources or WANTED - set(names):
        sys.exit(f"{built=} {ENGINES=} {sources=} missing={WANTED - set(names)}")
