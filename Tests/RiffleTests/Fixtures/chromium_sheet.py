"""Has Chromium draw a page of cases in a grid, and cuts it into a picture for each."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image


def store_cells(markup, names, destination, *, cell, columns, flags):
    """Replaces the pictures in `destination` with the page's cells, which `names` lists row by row."""
    width, height = cell
    with tempfile.TemporaryDirectory() as folder:
        page, shot = Path(folder, "page.html"), Path(folder, "shot.png")
        page.write_text(markup)
        # The window is taller than the page that it shows, so it gets some rows to spare.
        size = f"--window-size={width * columns},{height * (len(names) // columns + 5)}"
        command = ["chromium", "--headless", "--no-sandbox", "--disable-background-networking", "--disable-lcd-text"]
        command += ["--font-render-hinting=none", "--hide-scrollbars", *flags, f"--user-data-dir={folder}/profile"]
        command += [size, f"--screenshot={shot}", page.as_uri()]
        subprocess.run(command, check=True, capture_output=True, timeout=120)
        sheet = Image.open(shot).convert("RGB")
    destination.mkdir(exist_ok=True)
    for old in destination.glob("*.png"):
        old.unlink()
    for index, name in enumerate(names):
        x, y = index % columns * width, index // columns * height
        sheet.crop((x, y, x + width, y + height)).save(destination / f"{name}.png", optimize=True)
