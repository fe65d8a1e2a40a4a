"""Has Chromium draw each case of text_cases.yaml, and stores the pictures for TextChromiumTests.

    /usr/bin/python3 Tests/RiffleTests/Fixtures/text_cases.py

A case is the keys of one text view. They become the style of a block, with the CSS in `css` after them.
"""

import html
import re
import subprocess
import tempfile
from pathlib import Path

import yaml
from chromium_sheet import store_cells

HERE = Path(__file__).resolve().parent
WIDTH, HEIGHT, COLUMNS = 320, 140, 6
LENGTHS = {"fontSize", "letterSpacing", "wordSpacing", "width", "textUnderlineOffset", "textDecorationThickness"}
PAGE = f"""<!doctype html><meta charset=utf-8><style>
body {{ margin: 0; display: grid; grid-template-columns: repeat({COLUMNS}, {WIDTH}px); will-change: opacity }}
div {{ height: {HEIGHT}px; padding: 10px; box-sizing: border-box; contain: paint; background: white }}
p {{ margin: 0; font: 24px/30px Inter; white-space: pre-wrap; overflow-wrap: break-word;
  text-rendering: geometricPrecision }}
code {{ font-family: "Noto Sans Mono CJK JP" }}
</style>"""


def block(case):
    keys = dict(case["view"])
    text, language = keys.pop("text"), keys.pop("lang", "en")
    content = case.get("html", text if keys.pop("markup", False) else html.escape(text))
    rules = [
        re.sub("[A-Z]", lambda capital: "-" + capital[0].lower(), key)
        + f":{value}{'px' if key in LENGTHS and not isinstance(value, str) else ''}"
        for key, value in keys.items()
    ]
    style = html.escape(";".join([*rules, case.get("css", "")]))
    return f'<div><p lang="{language}" style="{style}">{content}</p></div>'


def main():
    cases = yaml.safe_load((HERE / "text_cases.yaml").read_text())
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["/usr/bin/python3", HERE / "make_font_folders.py", folder], check=True)
        faces = (Path(folder) / "faces.css").read_text()
        head = f'{PAGE}<base href="{Path(folder).as_uri()}/"><style>{faces}</style>'
        page = head + "".join(block(case) for case in cases.values())
        flags = ["--virtual-time-budget=3000"]
        store_cells(page, cases, HERE / "text", cell=(WIDTH, HEIGHT), columns=COLUMNS, flags=flags)


main()
