"""For each card on the pages here, prints how many pixels its back lies from its front once the paper is turned.

A card is known by its colour, which leaves out a band along its top, so a back that is upside down is far off too.
"""

import sys
from pathlib import Path

import numpy as np
from PIL import Image


def boxes(pixels):
    reds = np.where((pixels[..., 1] == 0) & (pixels[..., 2] == 255), pixels[..., 0], 0)
    for red in range(20, 256, 20):
        mask = reds == red
        rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
        if rows.size:
            yield red, np.array([columns[0], rows[0], columns[-1], rows[-1]])


pages = [np.asarray(Image.open(path)) for path in sorted(Path().glob("page-*.ppm"))]
for front, back in zip(pages[::2], pages[1::2], strict=True):
    behind = dict(boxes(back[:, ::-1] if sys.argv[1] == "sideways" else back[::-1]))
    for red, box in boxes(front):
        print(np.abs(box - behind[red]).max())
