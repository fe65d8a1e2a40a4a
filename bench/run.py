"""Runs Riffle beside its peers and prints the ratios, as Markdown tables. `make bench` calls it."""

import argparse
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import Cost, floor, medians, once, table

HERE = Path(__file__).resolve().parent
PEERS = {"Skia": "skia_peer", "Cairo": "cairo_peer", "Takumi": "takumi_peer", "Chromium": "chromium_peer"}
Contender = tuple[list[str], Path]


def render(case: str, output: str, *flags: str) -> Contender:
    is_still = case in ("cards", "photos")
    scene = ["cards.yaml", "--data", f"{case}.csv"] if is_still else [f"{case}.yaml", "--fps", "60"]
    return [str(options.riffle), "render", *scene, "--jobs", "1", "-o", output, *flags], Path(output)


def peer(name: str, case: str, count: int) -> Contender:
    output = f"out/{case}-{name}"
    return [sys.executable, str(HERE / "peers" / f"{PEERS[name]}.py"), case, str(count), output], Path(output)


def compare(heading: str, costs: dict[str, Cost], count: int) -> None:
    ours = costs["Riffle"]
    rows = [
        [
            name,
            f"{cost.cpu / count * 1000:.1f}",
            f"{cost.cpu / ours.cpu:.1f}×",
            f"{cost.output_bytes / count / 1000:.0f}",
            f"{ours.output_bytes / cost.output_bytes:.2f}×",
            f"{cost.megabytes:.0f}",
        ]
        for name, cost in sorted(costs.items(), key=lambda item: item[1].cpu)
    ]
    table(heading, ["", "CPU ms each", "× Riffle's", "KB each", "Riffle's size", "Peak MB"], rows)


def pictures(case: str, heading: str) -> None:
    count = 200 if case in ("cards", "photos") else 43
    names = [name for name in options.peers if count == 200 or name != "Takumi"]
    contenders = {"Riffle": render(case, f"out/{case}")} | {name: peer(name, case, count) for name in names}
    # The programs written by hand stand for compiled ones, so Python's start-up is not held against them.
    compare(heading, medians(contenders, options.rounds, self_timed={"Skia", "Cairo"}), count)
    print(f"\nThe floor: {floor(contenders['Riffle'][1]) / count * 1000:.2f} ms each")


def gif() -> None:
    once(*render("flip", "out/frames", "--fps", "50"))
    ffmpeg = ["ffmpeg", "-nostdin", "-framerate", "50", "-i", "out/frames/frame-%04d.png"]
    palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
    contenders = {
        "Riffle": render("flip", "out/riffle.gif", "--fps", "50", "--dither", "none"),
        "ffmpeg": ([*ffmpeg, "-filter_complex", palette, "out/ffmpeg.gif"], Path("out/ffmpeg.gif")),
    }
    # One slow spell of the machine can cover all of so short a run, so it takes more of them.
    costs = medians(contenders, 2 * options.rounds)
    compare("The flip as a GIF (Riffle draws it too; ffmpeg is given the frames)", costs, 1)
    print(f"\nThe floor: {floor(contenders['Riffle'][1]) * 1000:.1f} ms")
    for name, (_, file) in contenders.items():
        graph = "[0]format=rgb24[a];[1]fps=50,format=rgb24[b];[a][b]psnr"
        log = subprocess.run([*ffmpeg, "-i", file, "-lavfi", graph, "-f", "null", "-"], capture_output=True, text=True)
        print(f"PSNR of {name}'s: {float(re.findall(r'average:([0-9.]+)', log.stderr)[-1]):.1f} dB")


def diff() -> None:
    once(*render("cards", "out/a"))
    once(*render("cards", "out/b", "--data", "other.csv"))
    ours = [str(options.riffle), "diff", "out/a", "out/b", "--threshold", "0.1", "--ignore-antialiasing", "--jobs", "1"]
    theirs = [sys.executable, str(HERE / "peers/pixelmatch_peer.py"), "out/a", "out/b"]
    costs = medians({"Riffle": (ours, None), "pixelmatch": (theirs, None)}, options.rounds)
    seconds = {"Riffle": costs["Riffle"].cpu, "pixelmatch-fast, warm": float(costs["pixelmatch"].printed)}
    rows = [[name, f"{cpu * 5:.1f}", f"{cpu / seconds['Riffle']:.1f}×"] for name, cpu in seconds.items()]
    table("Comparing 200 pairs of preview cards that differ", ["", "CPU ms a pair", "× Riffle's"], rows)


def cold() -> None:
    contenders = {"Riffle": render("cards", "out/one.png", "--row", "1"), "Takumi": peer("Takumi", "cards", 1)}
    costs = medians(contenders, 2 * options.rounds)
    rows = [
        [name, f"{cost.wall * 1000:.0f}", f"{cost.wall / costs['Riffle'].wall:.1f}×"] for name, cost in costs.items()
    ]
    table("One card from a cold start", ["", "Wall ms", "× Riffle's"], rows)


def threads() -> None:
    rows = []
    for case in ("cards", "photos", "flip", "swipe"):
        contenders = {n: render(case, "out/threads", "--jobs", n) for n in "12"}
        # Two processes share nothing, so what they gain shows how far this machine's cores are really two.
        first, second = (shlex.join(render(case, f"out/pair/{name}")[0]) for name in "ab")
        contenders["pair"] = (["sh", "-c", f"{first} & {second} && wait $!"], Path("out/pair"))
        one, two, pair = (cost.wall for cost in medians(contenders, 2 * options.rounds).values())
        rows.append([case, f"{one * 1000:.0f}", f"{two * 1000:.0f}", f"{one / two:.2f}×", f"{2 * one / pair:.2f}×"])
    table("Two threads against one", ["", "Wall ms, one", "Wall ms, two", "Speed-up", "Of two processes"], rows)


def rows() -> None:
    batches = {n: render("cards", "out/rows", "--data", f"{n}.csv", "--scale", "0.25") for n in ("2000", "20000")}
    few, many = medians(batches, 1).values()
    lines = [
        ["2,000", f"{few.cpu:.2f}", f"{few.megabytes:.0f}"],
        ["20,000", f"{many.cpu:.2f}", f"{many.megabytes:.0f}"],
        ["Ratio", f"{many.cpu / few.cpu:.1f}×", f"{many.megabytes / few.megabytes:.2f}×"],
    ]
    table("Many rows, at a quarter of the size", ["Rows", "CPU s", "Peak MB"], lines)


CASES: dict[str, Callable[[], None]] = {
    "cards": partial(pictures, "cards", "200 preview cards that differ in their title"),
    "photos": partial(pictures, "photos", "200 preview cards, each with a photo of its own"),
    "flip": partial(pictures, "flip", "43 frames of a flip"),
    "zoom": partial(pictures, "zoom", "43 frames of a zoom-fade"),
    "swipe": partial(pictures, "swipe", "43 frames of a swipe off a stack"),
} | {case.__name__: case for case in (gif, diff, cold, threads, rows)}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
parser.add_argument("--rounds", type=int, default=9, help="runs of each, of which the median counts")
parser.add_argument("--riffle", type=lambda path: Path(path).resolve(), default=HERE.parent / ".build/release/riffle")
parser.add_argument("--folder", type=Path, default=HERE.parent / "Output/bench", help="where the pictures go")
options = parser.parse_args()

(options.folder / "out").mkdir(parents=True, exist_ok=True)
os.chdir(options.folder)
# In a process of its own, since a child's peak memory starts at its parent's.
subprocess.run([sys.executable, HERE / "prepare.py"], check=True)
for name in options.cases:
    CASES[name]()
