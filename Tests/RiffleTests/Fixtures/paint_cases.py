"""Has Chromium draw each case of paint_cases.yaml, and stores the pictures for the tests of painting.

    /usr/bin/python3 Tests/RiffleTests/Fixtures/paint_cases.py

A case is a view with a `style`, which both Riffle and Chromium read as it stands.
"""

import html
from pathlib import Path

import yaml
from chromium_sheet import store_cells
from PIL import Image, ImageDraw

HERE = Path(__file__).resolve().parent
WIDTH, HEIGHT, COLUMNS = 96, 72, 12
STRIPES = "linear-gradient(90deg, #c33 20px, #fd5 0 38px, #123 0 58px, #3a9 0 76px, #ccc 0)"
PAGE = f"""<!doctype html><meta charset=utf-8><base href="{HERE.as_uri()}/"><style>
body {{ margin: 0; display: grid; grid-template-columns: repeat({COLUMNS}, {WIDTH}px); font-family: Inter;
  text-rendering: geometricPrecision }}
section, div, img {{ display: flex; flex-direction: column; position: relative; box-sizing: border-box;
  min-width: 0; min-height: 0; border: 0 solid }}
section {{ height: {HEIGHT}px; padding: 12px; contain: paint; background: white }}
[style*="display: flex"] {{ flex-direction: row }}
section > * {{ flex-grow: 1 }}
</style>"""


def element(view):
    style = html.escape(view.get("style", ""))
    if "image" in view:
        return f'<img style="{style}" src="{view["image"]}">'
    return f'<div style="{style}">{view.get("text", "")}{"".join(map(element, view.get("children", [])))}</div>'


def write_picture():
    picture = Image.new("RGBA", (16, 16), "teal")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((2, 2, 7, 7), "red")
    pen.rectangle((8, 8, 13, 13), (0, 128, 128, 0))
    picture.save(HERE / "paint.png", optimize=True)


def main():
    write_picture()
    cases = yaml.safe_load((HERE / "paint_cases.yaml").read_text())
    cells = [
        f'<section style="background: {STRIPES if name.startswith(("backdrop", "blend")) else "white"}">'
        f"{element(view)}</section>"
        for name, view in cases.items()
    ]
    flags = ["--allow-file-access-from-files"]
    store_cells(PAGE + "".join(cells), cases, HERE / "paint", cell=(WIDTH, HEIGHT), columns=COLUMNS, flags=flags)


main()
