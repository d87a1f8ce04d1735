"""Streams a text file in constant memory."""

import codecs
import io
import os
import sys
from collections.abc import Iterator

BLOCK_BYTES = 16384
MAX_LINE = 1_000_000


def blocks_of_lines(path: str) -> Iterator[tuple[int, list[str], float]]:
    """The whole lines that each read brings, the first one's number, and the share read so far.

    A read takes what a pipe has, and does not wait for a full block.
    """
    is_piped = path == "-"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")(), True)
    number, read, rest = 1, 0, ""
    with open(sys.stdin.fileno() if is_piped else path, "rb", closefd=not is_piped) as file:
        size = os.fstat(file.fileno()).st_size
        while True:
            block = file.read1(BLOCK_BYTES)
            try:
                lines = (rest + decoder.decode(block, final=not block)).split("\n")
            except UnicodeDecodeError:
                name = "standard input" if is_piped else path
                raise ValueError(f"{name} is not UTF-8 text; save it as CSV UTF-8") from None
            if len(lines[0]) > MAX_LINE:  # the others are shorter than a block
                raise ValueError(f"line {number} is past the limit of {MAX_LINE:,} characters")
            if not block:
                yield number, lines, 1.0
                return
            rest, read = lines.pop(), read + len(block)
            yield number, lines, min(read / size, 1) if size else 0.0
            number += len(lines)
