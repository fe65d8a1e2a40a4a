"""Checks that the manual's pictures and its table of keys are what Riffle makes today. `make manual` renews them."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops, ImageFilter, ImageSequence

PROJECT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(PROJECT / "scripts"))
import manual  # noqa: E402


def looks_the_same(a, b):
    """Another version of a lossy encoder gives other noise, which the blur and the 24 levels allow for."""
    frames = [
        [frame.convert("RGBa").filter(ImageFilter.BoxBlur(1)) for frame in ImageSequence.Iterator(Image.open(path))]
        for path in (a, b)
    ]
    return [frame.size for frame in frames[0]] == [frame.size for frame in frames[1]] and all(
        high <= 24 for pair in zip(*frames, strict=True) for _, high in ImageChops.difference(*pair).getextrema()
    )


with TemporaryDirectory() as work:
    fresh, kept = Path(work), PROJECT / "docs"
    pictures = manual.build(Path(sys.argv[1]).resolve(), fresh)
    stale = [name for name in pictures if not looks_the_same(fresh / name, kept / name)]
    stale += ["keys.md"] * ((fresh / "keys.md").read_text() != (kept / "keys.md").read_text())
if stale or not pictures:
    sys.exit(f"Run `make manual`. These are out of date: {', '.join(stale)}")
print(f"The manual's {len(pictures)} pictures and its table of keys are current.")
