"""Compares two folders with pixelmatch-fast, and prints the CPU seconds that took once its JIT was warm."""

import sys
import time
from pathlib import Path

from pixelmatch import pixelmatch

pairs = [(first, Path(sys.argv[2]) / first.name) for first in sorted(Path(sys.argv[1]).glob("*.png"))]
pixelmatch(*pairs[0])
start = time.process_time()
for pair in pairs:
    pixelmatch(*pair)
print(time.process_time() - start)
