"""Play an MP4 and a WebM in headless Chromium, and hold the flat colours on the screen against the still's.

usage: check_video.py RIFFLE [--chromium /usr/bin/chromium]
It needs Playwright for Python, and Pillow.
"""

import argparse
import io
import json
import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

COLORS = ["#1DB954", "#E11D48", "#2563EB", "#FACC15", "#FFFFFF", "#000000", "#808080", "#202020", "#0D1033", "#F5D0FE"]
PAGE = "#FF8000"
TOLERANCE = 3


def scene(width, height, colors):
    stripes = [{"flexGrow": 1, "background": color} for color in colors]
    dot = {"id": "dot", "position": "absolute", "width": 8, "height": 8, "background": "white"}
    return {
        "canvas": {"width": width, "height": height, "flexDirection": "row", "children": [*stripes, dot]},
        "card": {},
        "timeline": [{"animate": {"view": "dot", "to": {"x": 100}, "duration": 0.4}}],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("riffle")
    parser.add_argument("--chromium", default="/usr/bin/chromium")
    options = parser.parse_args()
    # Players guess the colours of an untagged video from its height, so there is one on each side of 720.
    cases = [(kind, size, COLORS) for kind in ("mp4", "webm") for size in ((401, 201), (1280, 720))]
    cases.append(("webm", (401, 201), ["transparent", "#1DB954", "#2563EB80"]))
    worst = 0
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        browser = playwright.chromium.launch(executable_path=options.chromium)
        tab = browser.new_page(viewport={"width": 1300, "height": 740})
        for number, (kind, (width, height), colors) in enumerate(cases):
            (folder / "scene.json").write_text(json.dumps(scene(width, height, colors)))
            for output in (f"{number}.{kind}", "still.png"):
                command = [options.riffle, "render", folder / "scene.json", "--strict", "-o", folder / output]
                subprocess.run(command, check=True, capture_output=True)
            page = folder / f"{number}.html"
            page.write_text(f"<body style='margin: 0; background: {PAGE}'><video muted src={number}.{kind}></video>")
            tab.goto(page.as_uri())
            tab.evaluate("document.querySelector('video').play()")
            tab.wait_for_function("document.querySelector('video').ended")
            duration = tab.evaluate("document.querySelector('video').duration")
            assert abs(duration - 0.42) < 0.011, duration
            shown = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
            still = Image.open(folder / "still.png").convert("RGBA")
            still = Image.alpha_composite(Image.new("RGBA", still.size, PAGE), still).convert("RGB")
            points = [(int((index + 0.5) * width / len(colors)), height // 2) for index in range(len(colors))]
            pairs = [(shown.getpixel(point), still.getpixel(point)) for point in points]
            miss = max(abs(a - b) for pair in pairs for a, b in zip(*pair, strict=True))
            print(f"{kind} at {width} × {height}: within {miss} levels", pairs if miss > TOLERANCE else "")
            worst = max(worst, miss)
        browser.close()
    assert worst <= TOLERANCE


if __name__ == "__main__":
    main()
