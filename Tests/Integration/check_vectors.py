"""Holds Poppler's picture of each PDF, and Chromium's of each SVG, against Riffle's own PNG of the same scene.

usage: check_vectors.py RIFFLE FOLDER [WORD...]
It takes every template and every scene among the tests' fixtures, or those with one of the words in their path, and
leaves the three pictures of each side by side in FOLDER.
"""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter
from playwright.sync_api import sync_playwright

PROJECT = Path(__file__).resolve().parents[2]
# The blur excuses edges that differ by less than a pixel, since only the PNG's are snapped.
LEVELS, SHARE = 48, 0.01


def on_white(picture, size):
    picture = picture.convert("RGBA").crop((0, 0, *size))
    return Image.alpha_composite(Image.new("RGBA", size, "white"), picture).convert("RGB")


def share_differing(a, b):
    red, green, blue = ImageChops.difference(*(each.filter(ImageFilter.GaussianBlur(1)) for each in (a, b))).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return sum(counts[LEVELS + 1 :]) / sum(counts)


def pictures(riffle, scene, folder, page):
    def run(*words):
        subprocess.run([str(word) for word in words], cwd=folder, check=True, capture_output=True)

    for suffix in ["png", "pdf", "svg"]:
        run(riffle, "render", scene, "--row", 1, "--at", 0, "-o", f"a.{suffix}")
    own = Image.open(folder / "a.png")
    width, height = own.size
    run("qpdf", "--check", "a.pdf")
    # Poppler does not smooth the edges of a clip, so it draws at twice the size.
    run("pdftoppm", "-r", 2 * round(own.info.get("dpi", [96])[0]), "-singlefile", "-png", "a.pdf", "poppler")
    (folder / "a.html").write_text(f'<body style="margin: 0"><img src="a.svg" width="{width}" height="{height}">')
    page.set_viewport_size({"width": width, "height": height})
    page.goto((folder / "a.html").as_uri())
    others = [Image.open(folder / "poppler.png").reduce(2), Image.open(io.BytesIO(page.screenshot()))]
    return [on_white(each, own.size) for each in [own, *others]]


def main():
    riffle, output, words = Path(sys.argv[1]).resolve(), Path(sys.argv[2]), sys.argv[3:]
    output.mkdir(parents=True, exist_ok=True)
    scenes = [
        *PROJECT.glob("Resources/Templates/*/scene.yaml"),
        *PROJECT.glob("Tests/RiffleGoldenTests/Fixtures/**/*.yaml"),
    ]
    scenes = [scene for scene in sorted(scenes) if not words or any(word in str(scene) for word in words)]
    failed = 0
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path="/usr/bin/chromium").new_page()
        for scene in scenes:
            with tempfile.TemporaryDirectory() as folder:
                three = pictures(riffle, scene, Path(folder), page)
            name = scene.parent.name if scene.stem == "scene" else scene.stem
            pdf, svg = (share_differing(three[0], other) for other in three[1:])
            failed += max(pdf, svg) > SHARE
            print(f"{name:32} pdf {pdf:6.2%}  svg {svg:6.2%}{'  FAILED' * (max(pdf, svg) > SHARE)}", flush=True)
            sheet = Image.new("RGB", (3 * three[0].width, three[0].height))
            for index, picture in enumerate(three):
                sheet.paste(picture, (index * picture.width, 0))
            sheet.save(output / f"{name}.png", compress_level=1)
    print(f"{len(scenes)} scenes, {failed} failed")
    return 1 if failed or not scenes else 0


if __name__ == "__main__":
    sys.exit(main())
