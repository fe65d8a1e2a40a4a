#!/usr/bin/env python3
"""Checks that a batch's CPU has no cliff where a cache would overflow: with more fonts, and with larger cards.

A row's CPU is what a longer batch costs beyond a batch of two rows, so loading the files once is left out.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from measure import once
from noise_picture import noise

SMALL_FONT = "/usr/share/fonts/truetype/noto/NotoSansOgham-Regular.ttf"
LARGE_FONTS = [f"/usr/share/fonts/opentype/noto/NotoSansCJK-{weight}.ttc" for weight in ("Regular", "Bold")]
BOUND = 1.5


def font_scene(folder: Path, count: int) -> dict[str, object]:
    """The large fonts come first, and the text uses only the very first."""
    fonts = LARGE_FONTS[:count] + [str(shutil.copy(SMALL_FONT, folder / f"{n}.ttf")) for n in range(count - 2)]
    text = {"text": "日本 {{t}}", "fontFamily": "Noto Sans CJK JP", "fontSize": 80}
    return {"canvas": {"width": 1200, "height": 630, "background": "white"}, "fonts": fonts, "card": {"content": text}}


def picture_scene(side: int) -> dict[str, object]:
    views = [
        {"image": "background.png", "position": "absolute", "width": "100%", "height": "100%"},
        {"image": "logo.png", "width": 150, "height": 100},
        {"text": "Row {{t}}", "fontSize": side // 10},
    ]
    return {"canvas": {"width": side, "height": side}, "card": {"content": {"children": views}}}


def row_cpu(riffle: Path, folder: Path, scene: dict[str, object], rows: int) -> float:
    def cpu(count: int) -> float:
        file, output = folder / "scene.json", folder / "out"
        file.write_text(json.dumps(scene | {"data": [{"t": n} for n in range(count)]}))
        return once([str(riffle), "render", str(file), "--jobs", "1", "-o", str(output)], output).cpu

    # A virtual machine's first use of the memory that holds these files can cost more than drawing them.
    cpu(rows + 2)
    return (cpu(rows + 2) - cpu(2)) / rows


def report(title: str, costs: dict[int, float], unit: str) -> bool:
    ratio = max(costs.values()) / min(costs.values())
    figures = ", ".join(f"{size}: {cost:.3g}" for size, cost in costs.items())
    print(f"{title} ({unit}): {figures}. The most is {ratio:.2f} times the least (the bound is {BOUND})")
    return 1 <= ratio <= BOUND


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("riffle", type=Path)
    parser.add_argument("--seconds", type=float, default=60, help="no further round starts after this")
    parser.add_argument("--rows", type=int, default=20, help="in a batch of large cards; fonts get 25 times as many")
    arguments = parser.parse_args()
    fonts: dict[int, list[float]] = {count: [] for count in (1, 2, 50, 200)}
    sides: dict[int, list[float]] = {side: [] for side in (2000, 2100, 2500, 3000, 4000)}
    with tempfile.TemporaryDirectory() as name:
        folder, end = Path(name), time.monotonic() + arguments.seconds
        (folder / "background.png").write_bytes(noise(1500, 1000))
        (folder / "logo.png").write_bytes(noise(600, 400))
        while not fonts[1] or time.monotonic() < end:
            for count, costs in fonts.items():
                costs.append(1e3 * row_cpu(arguments.riffle, folder, font_scene(folder, count), 25 * arguments.rows))
            for side, costs in sides.items():
                costs.append(1e9 * row_cpu(arguments.riffle, folder, picture_scene(side), arguments.rows) / side**2)
    results = [
        report(title, {size: statistics.median(costs) for size, costs in runs.items()}, unit)
        for title, runs, unit in (("By listed fonts", fonts, "ms a row"), ("By side", sides, "ns a pixel"))
    ]
    if not all(results):
        sys.exit("FAILED")


if __name__ == "__main__":
    main()
