"""What the peers are asked to draw. Each runs as `python PEER.py CASE COUNT OUT` in the benchmark's folder."""

import ctypes
import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

BOLD = "/usr/share/fonts/opentype/inter/Inter-Bold.otf"
REGULAR = "/usr/share/fonts/opentype/inter/Inter-Regular.otf"
BYLINE, NAME, SERIES = "cards.example · 5 min read", "Mission Commander", "Series 1 · No. 063"
PERSPECTIVE = 2000
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
# The portrait card is painted once, at MARGIN inside a sprite that has room for its shadow.
SPRITE, MARGIN, CENTER = (696, 960), (48, 60), (375, 525)


def title(index: int) -> str:
    noun = ["images", "posters", "covers", "banners"][index % 4]
    verb = ["rendered", "painted", "drawn", "created", "shaped"][index % 5]
    return f"Card {index + 100}: preview {noun} {verb} on the server"


def ease(time: float) -> float:
    """Smoothstep, which is within 0.03 of Riffle's default curve."""
    time = min(max(time, 0), 1)
    return time * time * (3 - 2 * time)


@dataclass
class Pose:
    is_back: bool = False
    turn: float = 0  # radians about the vertical axis, of the side that shows
    x: float = 0
    rotation: float = 0  # degrees
    scale: float = 1
    opacity: float = 1


@dataclass
class Job:
    case: str
    count: int
    out: Path

    @staticmethod
    def from_arguments() -> "Job":
        return Job(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))

    @property
    def is_still(self) -> bool:
        return self.case in ("cards", "photos")

    @property
    def size(self) -> tuple[int, int]:
        return (1200, 630) if self.is_still else (750, 1050)

    @property
    def sides(self) -> list[bool]:
        """For each side that is ever seen, whether it is the back."""
        return [False, True] if self.case == "flip" else [False]

    def photo(self, index: int = 0) -> Path:
        return Path(f"photo-{index}.jpg" if self.case == "photos" else "photo.jpg")

    def poses(self, index: int) -> list[Pose]:
        """The cards in one frame, bottom first."""
        time = index / max(self.count - 1, 1)
        progress = ease(time)
        if self.case == "flip":
            return [Pose(is_back=progress > 0.5, turn=math.pi * (progress - (progress > 0.5)))]
        if self.case == "zoom":
            return [Pose(scale=max(1 - progress, 1e-3), opacity=1 - progress)]
        behind = Pose(scale=0.95 + 0.05 * ease((time - 0.15) * 2))
        return [behind, Pose(x=progress * (1050 + math.hypot(600, 840)), rotation=36 * progress)]

    def encode(self, pixels: bytes | memoryview, order: str) -> bytes:
        """fpng, the quickest PNG encoder on PyPI. OpenCV drops the fourth channel faster than NumPy does."""
        import cv2
        import fpng
        import numpy

        cv2.setNumThreads(1)
        rows = numpy.frombuffer(pixels, numpy.uint8).reshape(self.size[1], self.size[0], 4)
        return fpng.from_ndarray(cv2.cvtColor(rows, cv2.COLOR_BGRA2RGB if order == "BGRX" else cv2.COLOR_RGBA2RGB))

    def run(self, draw: Callable[[int], bytes]) -> None:
        """Prints the CPU seconds that the pictures take, without the start-up, which the first one bears."""
        # Freed buffers are kept, or page faults would cost more than the encoding.
        for setting, size in ((M_TRIM_THRESHOLD, 256 << 20), (M_MMAP_THRESHOLD, 32 << 20)):
            ctypes.CDLL(None).mallopt(setting, size)
        self.out.mkdir(parents=True, exist_ok=True)
        (self.out / "0000.png").write_bytes(draw(0))
        start = time.process_time()
        for index in range(1, self.count):
            (self.out / f"{index:04d}.png").write_bytes(draw(index))
        print((time.process_time() - start) * self.count / max(1, self.count - 1))
