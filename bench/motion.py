"""Measures motion: frames against Chromium's, GIFs against gifsicle's, and the memory of a long video.

usage: motion.py RIFFLE [--cases frames gif memory] [--rounds 3] [--templates NAME...]
It exits with 1 if a target is missed.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy
from measure import medians, once
from PIL import Image, ImageSequence

HERE = Path(__file__).resolve().parent
STORY = HERE / "scenes" / "story.yaml"
TEMPLATES = ["profile", "trading-card", "flashcard", "swipe", "pick-a-card", "promo", "year-in-review"]
STEPS = {
    "view": "{animate: {view: title, from: {y: 120, opacity: 0}, duration: SECONDS, curve: linear}}",
    "counter": "{animate: {var: n, to: 48213, duration: SECONDS, curve: linear}}",
}


def story(seconds: float, *cases: str) -> str:
    steps = ", ".join(STEPS[case].replace("SECONDS", str(seconds)) for case in cases)
    name = f"{'-'.join(cases)}-{seconds}.yaml"
    Path(name).write_text(f"{STORY.read_text()}timeline: [{{together: [{steps}]}}]\n")
    return name


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def frames(riffle: str, rounds: int) -> bool:
    """A frame's cost is the difference between a long run and a short one, which leaves out each side's start."""
    heading("What changes", "Riffle, CPU ms a frame", "Chromium", "Ratio", "Ratio with the start")
    short, long, ratios = 11, 101, []
    for case in STEPS:
        contenders: dict[str, tuple[list[str], Path | None]] = {}
        for count in (short, long):
            ours = [riffle, "render", story((count - 1) / 50, case), "--jobs", "1", "-o", "ours"]
            theirs = [sys.executable, str(HERE / "peers" / "chromium_story.py"), case, str(count), "theirs"]
            contenders |= {f"ours {count}": (ours, Path("ours")), f"theirs {count}": (theirs, Path("theirs"))}
        cpu = {name: cost.cpu for name, cost in medians(contenders, rounds).items()}
        each = [(cpu[f"{side} {long}"] - cpu[f"{side} {short}"]) / (long - short) * 1000 for side in ("ours", "theirs")]
        ratios.append(each[1] / each[0])
        whole = cpu[f"theirs {long}"] / cpu[f"ours {long}"]
        row(case, f"{each[0]:.2f}", f"{each[1]:.1f}", f"{ratios[-1]:.0f}×", f"{whole:.0f}×")
    return min(ratios) >= 20


def shown_frames(gif: str, fps: float) -> Iterator[Image.Image]:
    """What a viewer shows in the middle of each frame's time."""
    index, end = 0, 0.0
    for frame in ImageSequence.Iterator(Image.open(gif)):
        end += frame.info["duration"] / 1000
        picture = frame.convert("RGBA")
        while (index + 0.5) / fps < end:
            index += 1
            yield picture


def psnr(render: list[str], gif: str, fps: float) -> tuple[float, int]:
    """Over the opaque pixels of the frames as they were drawn, and the number of those frames."""
    once([*render, "--fps", str(fps), "--format", "frames", "-o", "drawn"], Path("drawn"))
    files, error, count = sorted(Path("drawn").glob("*.png")), 0.0, 0
    for file, shown in zip(files, shown_frames(gif, fps), strict=True):
        drawn = numpy.asarray(Image.open(file).convert("RGBA"))
        opaque = drawn[..., 3] == 255
        difference = drawn[..., :3].astype(numpy.int32) - numpy.asarray(shown)[..., :3]
        error += float((difference * difference).sum(axis=2)[opaque].sum())
        count += 3 * int(opaque.sum())
    return float(10 * numpy.log10(255**2 * count / error)), len(files)


def gifs(riffle: str, rounds: int, templates: list[str]) -> bool:
    heading("Template", "KB", "gifsicle's", "dB", "gifsicle's", "Frames", "gifsicle's", "CPU s", "Drawing and gifsicle")
    is_met = True
    for template in templates:
        once([riffle, "init", template], None)
        is_deck = "arrange:" in Path(template, "scene.yaml").read_text()
        render = [riffle, "render", template, "--jobs", "1", *([] if is_deck else ["--row", "1"])]
        draw = [*render, "--fps", "20", "-o", "plain.gif"]
        squeeze = ["gifsicle", "-O3", "--lossy=40", "plain.gif", "-o", "theirs.gif"]
        once(draw, None)
        budget = once(squeeze, Path("theirs.gif")).output_bytes
        fit = [*render, "--max-bytes", str(budget), "-o", "ours.gif"]
        costs = medians({"draw": (draw, None), "squeeze": (squeeze, None), "fit": (fit, Path("ours.gif"))}, rounds)
        rate = re.search(r"has ([0-9.]+) fps", subprocess.run(fit, capture_output=True, text=True, check=True).stderr)
        # The note rounds the rates that have whole delays.
        fps = 50.0 if rate is None else 100 / round(100 / float(rate[1])) if "." in rate[1] else float(rate[1])
        (ours, our_frames), (theirs, their_frames) = psnr(render, "ours.gif", fps), psnr(render, "theirs.gif", 20)
        cpu, their_cpu = costs["fit"].cpu, costs["draw"].cpu + costs["squeeze"].cpu
        sizes = [costs["fit"].output_bytes // 1000, budget // 1000]
        row(
            template, *sizes, f"{ours:.1f}", f"{theirs:.1f}", our_frames, their_frames, f"{cpu:.1f}", f"{their_cpu:.1f}"
        )
        is_met &= ours >= theirs and our_frames >= 0.7 * their_frames and cpu < their_cpu
    return is_met


def memory(riffle: str) -> bool:
    """Riffle's own resident memory, without ffmpeg's, while a view and a counter change in every frame."""
    command = [riffle, "render", story(60, *STEPS), "--fps", "30", "-o", "long.mp4"]
    samples = []
    with subprocess.Popen(command) as process:
        while process.poll() is None:
            found = re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            samples += [int(found[1]) / 1024] if found else []
            time.sleep(0.05)
    if process.returncode != 0:
        raise SystemExit("the video failed")
    peaks = [float(part.max()) for part in numpy.array_split(samples, 4)]
    heading("Peak MB in the first quarter", "Second", "Third", "Last")
    row(*[f"{peak:.0f}" for peak in peaks])
    # How many frames are on their way at once varies by one or two, of 8 MB each.
    return max(peaks[2:]) <= max(peaks[:2]) + 17


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("riffle", type=Path)
    parser.add_argument("--cases", nargs="+", choices=["frames", "gif", "memory"], default=["frames", "gif", "memory"])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--templates", nargs="+", default=TEMPLATES)
    options = parser.parse_args()
    riffle = str(options.riffle.resolve())
    cases = {
        "frames": lambda: frames(riffle, options.rounds),
        "gif": lambda: gifs(riffle, options.rounds, options.templates),
        "memory": lambda: memory(riffle),
    }
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        missed = [case for case in options.cases if not cases[case]()]
    if missed:
        raise SystemExit(f"missed the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
