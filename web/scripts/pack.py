"""Zips the Python that the page runs: python pack.py WORK.

It is all bytecode, because compiling in the browser would take most of the start-up time.
"""

import importlib.util
import marshal
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WEB = Path(__file__).parent.parent
# PEP 552: a hash that is never checked, in place of a date, so that builds repeat.
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# The larger parts of the standard library that neither Pyodide nor the package needs to start.
UNUSED = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl/", "doctest", "http/", "imaplib", "mailbox"),
    *("optparse", "pdb", "pickletools", "pydoc", "unittest/", "wsgiref/", "xml"),
)


def pack(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in sorted(files):
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True, optimize=2)
                name, data = f"{name}c", HEADER + marshal.dumps(code)
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)


def package(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in folder.rglob("*"):
        if path.suffix in (".py", ".so"):
            yield path.relative_to(folder.parent).as_posix(), path.read_bytes()


work = Path(sys.argv[1])
ours = chain(package(work / "lib" / "pushluck"), package(WEB / "page"))
pack(work / "packages.zip", (file for file in ours if not file[0].startswith("pushluck/cli/")))
with ZipFile(WEB / "node_modules" / "pyodide" / "python_stdlib.zip") as stdlib:
    names = [name for name in stdlib.namelist() if not name.startswith(UNUSED)]
    pack(work / "stdlib.zip", [(name, stdlib.read(name)) for name in names])
    # Only a visitor who opens a workbook loads these.
    xml = [(name, stdlib.read(name)) for name in stdlib.namelist() if name.startswith("xml/")]
    excel = (package(work / "workbooks" / name) for name in ("openpyxl", "et_xmlfile"))
    pack(work / "workbooks.zip", chain(xml, *excel))
