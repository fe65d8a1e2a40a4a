"""usage: psnr.py EXACT FOLDER...  Prints the PSNR of each folder's pictures against those in EXACT, over RGB."""

import sys
from pathlib import Path
from typing import Any

import numpy
from PIL import Image


def pictures(folder: str) -> list[Any]:
    return [numpy.asarray(Image.open(file).convert("RGB"), float) for file in sorted(Path(folder).iterdir())[:20]]


exact = pictures(sys.argv[1])
for folder in sys.argv[2:]:
    error = numpy.mean([numpy.mean((a - b) ** 2) for a, b in zip(exact, pictures(folder), strict=True)])
    print(f"{10 * numpy.log10(255**2 / error):.2f}")
