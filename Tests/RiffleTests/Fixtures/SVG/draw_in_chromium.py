#!/usr/bin/env python3
"""Has Chromium draw each SVG here as an <img> on white, and stores the pictures in chromium.png, eight to a row.

First come the lines of features.txt, each a name, a tab and the inside of an SVG. Then come the files, by name. They
are written in the manner of each program's export, and none came from the program itself.
"""

import base64
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
WIDTH, HEIGHT, COLUMNS = 160, 120, 8
ROOT = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">%s</svg>'

documents = [(ROOT % line.split("\t")[1]).encode() for line in (HERE / "features.txt").read_text().splitlines()]
documents += [path.read_bytes() for path in sorted(HERE.glob("*.svg"))]
images = "".join(f'<img src="data:image/svg+xml;base64,{base64.b64encode(each).decode()}">' for each in documents)
rows = -(-len(documents) // COLUMNS)
with tempfile.TemporaryDirectory() as folder:
    page = Path(folder, "page.html")
    page.write_text(
        f"<style>body {{ margin: 0 }} img {{ float: left; width: {WIDTH}px; height: {HEIGHT}px }}</style>{images}"
    )
    flags = "--headless --no-sandbox --hide-scrollbars --disable-lcd-text --font-render-hinting=none --lang=en-US"
    # The window is taller than the page, since Chromium counts its own bars in it.
    size = f"--window-size={WIDTH * COLUMNS},{HEIGHT * (rows + 2)}"
    subprocess.run(
        ["chromium", *flags.split(), size, f"--screenshot={HERE / 'chromium.png'}", page.as_uri()], check=True
    )
