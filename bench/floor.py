"""usage: floor.py OUTPUT  Prints the CPU seconds that copying its pictures' pixels and writing its bytes take."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

output = Path(sys.argv[1])
files = [file for file in sorted(output.rglob("*")) if file.is_file() and file.suffix != ".json"] or [output]
with Image.open(files[0]) as first:
    size, frames = 4 * first.width * first.height, getattr(first, "n_frames", 1)
source, target = memoryview(bytearray(b"\1" * size)), memoryview(bytearray(b"\2" * size))
contents = [file.read_bytes() for file in files]


def once() -> float:
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        start = time.process_time()
        for number, content in enumerate(contents):
            for _ in range(frames):
                target[:] = source
            Path(folder, str(number)).write_bytes(content)
        return time.process_time() - start


print(statistics.median(once() for _ in range(5)))
