"""A picture that does not compress, for benchmarks that need a costly one."""

import random
import struct
import zlib


def noise(width: int, height: int) -> bytes:
    """A PNG file. The same size always gives the same pixels."""
    source = random.Random(width)
    rows = b"".join(b"\0" + source.randbytes(3 * width) for _ in range(height))
    chunks = [b"IHDR" + struct.pack(">II5B", width, height, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows, 1), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
