"""Runs this build beside release 0.1, on that release's own templates, and prints the ratios as Markdown tables."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

import varied_rows
from measure import floor, medians, table

HERE = Path(__file__).resolve().parent
STILLS = ["link-preview", "playing-card", "product", "trading-card", "profile", "flashcard", "swipe", "pick-a-card"]
ANIMATIONS = STILLS[3:]
COLUMNS = ["Work", "0.1, ms", "Now, ms", "Speed-up", "Floor, ms", "Size, against 0.1's"]


def compare(label: str, arguments: list[str], suffix: str = "", count: int = 1, is_wall: bool = False) -> list[str]:
    """One row of a table. The outputs stay in `out/0.1` and `out/now`, with `suffix` after that."""
    contenders: dict[str, tuple[list[str], Path | None]] = {
        name: (
            [str(riffle), "render", *arguments, "--jobs", "1", "-o", f"out/{name}{suffix}"],
            Path(f"out/{name}{suffix}"),
        )
        for name, riffle in (("0.1", options.release), ("now", options.riffle))
    }
    old, new = medians(contenders, options.rounds * (3 if is_wall else 1)).values()
    before, after = (old.wall, new.wall) if is_wall else (old.cpu, new.cpu)
    times = [f"{seconds / count * 1000:.1f}" for seconds in (before, after)]
    least = f"{floor(Path(f'out/now{suffix}')) / count * 1000:.2f}"
    return [label, *times, f"{before / after:.2f}×", least, f"{new.output_bytes / old.output_bytes:.2f}×"]


def varied() -> None:
    rows = [
        compare(name, [name, "--data", str(varied_rows.write(Path(name))), "--at", "0"], count=varied_rows.COUNT)
        for name in varied_rows.MAKERS
    ]
    table("200 varied rows as PNG: CPU for each", COLUMNS, rows)


def lossy() -> None:
    rows = []
    for format in ("jpeg", "webp"):
        for data in ("cards", "photos"):
            scene = ["cards.yaml", "--data", f"{data}-{format}.csv"]
            count = 200 if format == "jpeg" else 40
            lines = Path(f"{data}.csv").read_text().splitlines(keepends=True)
            Path(scene[-1]).write_text("".join(lines[: count + 1]))
            row = compare(f"{format}, {data}", [*scene, "--format", format], count=count)
            shutil.rmtree("out/exact", ignore_errors=True)
            subprocess.run([options.riffle, "render", *scene, "-o", "out/exact"], check=True, capture_output=True)
            # In a process of its own, since a child's peak memory starts at its parent's.
            judge = [sys.executable, str(HERE / "psnr.py"), "out/exact", "out/0.1", "out/now"]
            rows.append(row + subprocess.check_output(judge, text=True).split())
    table("Preview cards in lossy formats: CPU for each", [*COLUMNS, "0.1, dB", "Now, dB"], rows)


def cold() -> None:
    arguments = ["cards.yaml", "--data", "cards.csv", "--row", "1"]
    table("One card from a cold start: wall time", COLUMNS, [compare("cards", arguments, ".png", is_wall=True)])


def templates() -> None:
    rows = [compare(f"{name}, its rows", [name, "--at", "0", "--format", "png"], suffix(name)) for name in STILLS]
    rows += [compare(f"{name}, frames", [name, "--format", "frames"]) for name in ANIMATIONS]
    table("The templates as they come: CPU for the whole run", COLUMNS, rows)


def suffix(template: str) -> str:
    """A stack or a grid is one picture."""
    return ".png" if "\narrange:" in (Path(template) / "scene.yaml").read_text() else ""


CASES = {case.__name__: case for case in (varied, lossy, cold, templates)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
parser.add_argument("--rounds", type=int, default=9, help="runs of each, of which the median counts")
parser.add_argument("--riffle", type=lambda path: Path(path).resolve(), default=HERE.parent / ".build/release/riffle")
parser.add_argument("--release", type=lambda path: Path(path).resolve(), default=HERE.parent / ".build/riffle-0.1")
parser.add_argument("--folder", type=Path, default=HERE.parent / "Output/bench", help="where the pictures go")
options = parser.parse_args()

(options.folder / "out").mkdir(parents=True, exist_ok=True)
os.chdir(options.folder)
subprocess.run([sys.executable, HERE / "prepare.py"], check=True)
for name in STILLS:
    shutil.rmtree(name, ignore_errors=True)
    subprocess.run([options.release, "init", name], check=True, capture_output=True)
for name in options.cases:
    CASES[name]()
