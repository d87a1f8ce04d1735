"""Lets one process at a time change a file. The system frees the lock of one that is killed."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """A save replaces the file itself, so the lock is on a passing one beside it."""
    target = Path(os.path.realpath(path))
    lock = target.parent / f".pushluck-{crc32(os.fsencode(target.name.casefold())):08x}.lock"
    try:
        descriptor = _acquire(lock)
    except OSError as error:  # the lock's name would mean nothing to the user
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        yield
    finally:
        _release(lock, descriptor)


if sys.platform == "win32":
    import msvcrt

    def _acquire(lock: Path) -> int:
        descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)  # it tries for ten seconds
        except OSError:
            os.close(descriptor)
            raise
        return descriptor

    def _release(lock: Path, descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        os.close(descriptor)
        with contextlib.suppress(OSError):  # refused while another has it open, who removes it
            lock.unlink()

else:
    _TRIES = 100  # and then go on without, as on a share whose files have no lasting numbers

    def _acquire(lock: Path) -> int:
        for _ in range(_TRIES):
            descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
            with contextlib.suppress(ImportError, OSError):  # Pyodide and some shares have no locks
                import fcntl

                fcntl.flock(descriptor, fcntl.LOCK_EX)
            with contextlib.suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(descriptor), lock.stat()):
                    return descriptor
            os.close(descriptor)  # its last holder removed it while we waited
        return os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)

    def _release(lock: Path, descriptor: int) -> None:
        with contextlib.suppress(OSError):
            lock.unlink()
        os.close(descriptor)
