#!/usr/bin/env python3
"""Asks Chromium to lay out seeded random flex trees, and stores its answers for the layout tests.

    python3 Tests/RiffleViewsTests/Fixtures/layout_fixture.py                  # rewrites the fixture
    python3 Tests/RiffleViewsTests/Fixtures/layout_fixture.py --css            # the one with CSS's units and box keys
    python3 Tests/RiffleViewsTests/Fixtures/layout_fixture.py --seed 7 --trees 1000 -o /tmp/more.txt
    RIFFLE_LAYOUT_FIXTURE=/tmp/more.txt swift test --filter ChromiumTests

It needs Debian's `chromium` and nothing outside the standard library.

Each line of the fixture is a view, indented by its depth: its CSS, a bar, and its frame in its parent. Two
properties are not CSS: `words` holds the widths of a text's words, and `image` a picture's own size. A view that is
not displayed has no frame. The first line ends in the size of the viewport.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

FIXTURE = Path(__file__).resolve().parent / "chromium.txt"
ALIGNMENTS = ["flex-start", "flex-end", "center", "stretch", "baseline"]
DISTRIBUTIONS = ["flex-start", "flex-end", "center", "stretch", "space-between", "space-around", "space-evenly"]

# A word is a block as high as its line, hanging a quarter of that below the baseline, so no font is involved.
PAGE = """<!doctype html>
<style>
div, p, img { display: flex; flex-direction: column; box-sizing: border-box; position: relative;
  min-width: 0; min-height: 0; margin: 0; border: 0 solid }
p { display: block; font-size: 0; line-height: 0 }
i { display: inline-block; height: var(--line); vertical-align: calc(var(--line) / -4) }
</style>
<body>%s<script>
onload = () => {
  const frames = [...document.querySelectorAll("div, p, img")].map(view => {
    if (!view.getClientRects().length) return []
    const own = view.getBoundingClientRect()
    const parent = view.parentNode == document.body ? own : view.parentNode.getBoundingClientRect()
    return [own.x - parent.x, own.y - parent.y, own.width, own.height]
  })
  document.body.textContent = "FRAMES" + JSON.stringify([[innerWidth, innerHeight], ...frames])
}
</script>"""


@dataclass
class View:
    style: dict[str, str] = field(default_factory=dict)
    children: list["View"] = field(default_factory=list)

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "View"]]:
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)

    def css(self) -> str:
        return ";".join(f"{name}:{value}" for name, value in self.style.items())

    def html(self) -> str:
        if "image" in self.style:
            width, height = self.style["image"].split()
            svg = f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
            return f'<img style="{self.css()}" src="data:image/svg+xml,{svg}viewBox=\'0 0 {width} {height}\'/>">'
        if "words" in self.style:
            words = "".join(f'<i style="width:{width}px"></i>' for width in self.style["words"].split())
            return f'<p style="{self.css()}">{words}</p>'
        return f'<div style="{self.css()}">{"".join(child.html() for child in self.children)}</div>'


class Generator(random.Random):
    def pixels(self, low: int, high: int) -> str:
        return f"{self.randint(low, high)}px"

    def length(self, low: int, high: int) -> str:
        return f"{self.randint(low // 2, high // 2)}%" if self.random() < 0.3 else self.pixels(low, high)

    def sometimes(self, *options: tuple[str, float, str]) -> dict[str, str]:
        return {name: value for name, chance, value in options if self.random() < chance}

    def edges(self) -> dict[str, str]:
        return self.sometimes(
            ("padding", 0.3, " ".join(self.pixels(0, 14) for _ in range(4))),
            ("border-width", 0.15, self.pixels(1, 6)),
        )

    def flow(self) -> dict[str, str]:
        return self.sometimes(
            ("flex-direction", 0.7, self.choice(["row", "row", "row", "row-reverse", "column-reverse"])),
            ("flex-wrap", 0.35, self.choice(["wrap", "wrap", "wrap-reverse"])),
            ("justify-content", 0.45, self.choice(DISTRIBUTIONS)),
            ("align-items", 0.45, self.choice(ALIGNMENTS)),
            ("align-content", 0.3, self.choice(DISTRIBUTIONS)),
            ("row-gap", 0.3, self.pixels(1, 16)),
            ("column-gap", 0.3, self.pixels(1, 16)),
        )

    def placement(self) -> dict[str, str]:
        is_absolute = self.random() < 0.14
        margins = ["auto" if self.random() < 0.15 else self.pixels(-6, 16) for _ in range(4)]
        sides = ["left", "top", "right", "bottom"]
        return self.sometimes(
            ("width", 0.35, self.length(10, 220)),
            ("height", 0.35, self.length(10, 220)),
            ("min-width", 0.1, self.length(10, 140)),
            ("min-height", 0.1, self.length(10, 140)),
            ("max-width", 0.12, self.length(30, 220)),
            ("max-height", 0.12, self.length(30, 220)),
            ("aspect-ratio", 0.12, self.choice(["0.5", "0.75", "1", "1.5", "2"])),
            ("margin", 0.3, " ".join(margins)),
            ("align-self", 0.25, self.choice(ALIGNMENTS)),
            ("flex-grow", 0.3, self.choice(["0.25", "1", "1", "2", "3"])),
            ("flex-shrink", 0.25, self.choice(["0", "0", "0.5", "2"])),
            ("flex-basis", 0.18, self.choice(["0px", self.length(0, 160), self.length(0, 160)])),
            ("position", float(is_absolute), "absolute"),
            *((side, 0.5 if is_absolute else 0.04, self.length(-20, 70)) for side in sides),
        )

    def view(self, levels: int) -> View:
        style = self.placement() | self.edges()
        if levels > 0 and self.random() < 0.55:
            return View(style | self.flow(), [self.view(levels - 1) for _ in range(self.randint(1, 3))])
        kind = self.random()
        if kind < 0.5:
            words = " ".join(str(self.randint(8, 60)) for _ in range(self.randint(1, 7)))
            style |= {"words": words, "--line": f"{self.choice([12, 16, 24, 32])}px"}
        elif kind < 0.75:
            style["image"] = f"{self.randint(20, 160)} {self.randint(20, 160)}"
        return View(style)

    def tree(self) -> View:
        style = {"width": self.pixels(150, 600), "height": self.pixels(150, 600)} | self.edges() | self.flow()
        return View(style, [self.view(self.randint(0, 3)) for _ in range(self.randint(1, 4))])


class CSSGenerator(Generator):
    """Adds CSS's units, percentages of spacing, shorthands and one-sided keys."""

    def pixels(self, low: int, high: int) -> str:
        sizes = {
            "px": 1,
            "rem": 16,
            "em": 16,
            "pt": 96 / 72,
            "mm": 96 / 25.4,
            "cm": 96 / 2.54,
            "in": 96,
            "vw": 8,
            "vh": 5,
        }
        unit = self.choice(list(sizes))
        return f"{round(self.randint(low, high) / sizes[unit], 3):g}{unit}"

    def length(self, low: int, high: int) -> str:
        plain, fixed, share = super().length(low, high), self.pixels(low, high), f"{self.randint(10, 80)}%"
        sums = [f"calc({share} + {self.pixels(0, 30)})", f"min({share}, {fixed})", f"max({fixed}, {share})"]
        return self.choice([plain] * 6 + sums + [f"clamp(20px, {share}, {fixed})", f"calc({fixed} / 2 + 1rem)"])

    def spacing(self, low: int) -> str:
        return f"{self.randint(0, 8)}%" if self.random() < 0.3 else self.pixels(low, 14)

    def edges(self) -> dict[str, str]:
        side = self.choice(["top", "right", "bottom", "left", "inline", "block"])
        return self.sometimes(
            ("padding", 0.2, " ".join(self.spacing(0) for _ in range(self.randint(1, 4)))),
            (f"padding-{side}", 0.2, self.spacing(0)),
            # Chromium rounds a border down to whole pixels, and Riffle's layout does not depend on the scale.
            ("border-width", 0.1, " ".join(f"{self.randint(0, 6)}px" for _ in range(self.randint(1, 4)))),
            (f"border-{side}", 0.15, f"{self.randint(1, 6)}px {self.choice(['solid', 'dashed', 'none'])}"),
        )

    def flow(self) -> dict[str, str]:
        return super().flow() | self.sometimes(
            ("gap", 0.2, " ".join(self.spacing(1) for _ in range(self.randint(1, 2)))),
            ("font-size", 0.2, self.choice(["12px", "1.25em", "75%", "1.5rem"])),
        )

    def placement(self) -> dict[str, str]:
        style, side = super().placement(), self.choice(["top", "right", "bottom", "left", "inline", "block"])
        insets = " ".join(self.choice(["auto", self.length(-20, 70)]) for _ in range(self.randint(1, 4)))
        return style | self.sometimes(
            (f"margin-{side}", 0.25, self.choice(["auto", self.spacing(-6), self.spacing(-6)])),
            ("flex", 0.2, self.choice(["1", "2", "none", "auto", "initial", "1 0 40px", "2 30%", "0 2 5rem"])),
            ("inset", 0.4 if "position" in style else 0, insets),
            ("order", 0.15, str(self.randint(-2, 2))),
            ("box-sizing", 0.15, "content-box"),
            ("display", 0.03, "none"),
            (
                self.choice(["width", "width", "min-width", "max-width", "flex-basis", "height"]),
                0.15,
                self.choice(["fit-content", "min-content", "max-content"]),
            ),
        )

    def view(self, levels: int) -> View:
        view = super().view(levels)
        # A text's own font size is 0 in the page.
        if "words" in view.style:
            view.style = {name: re.sub(r"(\d)em", r"\1rem", value) for name, value in view.style.items()}
        return view

    def tree(self) -> View:
        tree = super().tree()
        # The root has no parent in Riffle to take a percentage from.
        tree.style = {name: value for name, value in tree.style.items() if "padding" not in name or "%" not in value}
        return tree


def ask_chromium(trees: list[View]) -> list[list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "trees.html")
        # Every tree sits at the page's origin, where coordinates are most precise.
        roots = [View(tree.style | {"position": "absolute"}, tree.children) for tree in trees]
        page.write_text(PAGE % "".join(root.html() for root in roots))
        flags = ["--headless", "--no-sandbox", "--disable-background-networking", f"--user-data-dir={folder}/profile"]
        command = ["chromium", *flags, "--dump-dom", page.as_uri()]
        output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout
    answer = re.search(r"FRAMES(\[\[.*\]\])", output)
    if not answer:
        raise SystemExit("chromium gave no frames")
    frames: list[list[float]] = json.loads(answer[1])
    return frames


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--trees", type=int, default=300)
    parser.add_argument("-o", "--output", type=Path)
    parser.add_argument("--css", action="store_true")
    options = parser.parse_args()

    generator = (CSSGenerator if options.css else Generator)(options.seed)
    trees = [generator.tree() for _ in range(options.trees)]
    version = subprocess.run(["chromium", "--version"], capture_output=True, text=True, check=True).stdout.split()[1]
    (width, height), *frames = ask_chromium(trees)
    lines = [f"# {options.trees} trees from seed {options.seed}, laid out by Chromium {version} in {width} {height}"]
    views = [entry for tree in trees for entry in tree.walk()]
    for (depth, view), frame in zip(views, frames, strict=True):
        lines.append(f"{' ' * depth}{view.css()}|{' '.join(f'{round(number, 2):g}' for number in frame)}")
    output = options.output or FIXTURE.with_stem("chromium-css" if options.css else "chromium")
    output.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
