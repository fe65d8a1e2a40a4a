"""Times whole processes, with all that they start."""

import ctypes
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36


@dataclass
class Cost:
    cpu: float
    wall: float
    # The peak of the largest process, so less than the whole for a browser.
    megabytes: float
    output_bytes: int
    printed: str


def pictures(folder: Path) -> list[Path]:
    return [file for file in folder.rglob("*") if file.suffix in (".png", ".jpg", ".webp")]


def once(command: list[str], output: Path | None) -> Cost:
    if output is not None:
        shutil.rmtree(output) if output.is_dir() else output.unlink(missing_ok=True)
    # Orphans, such as a browser's helpers, then become our children and are counted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall, usages = time.perf_counter() - start, [usage]
        process.returncode = os.waitstatus_to_exitcode(status)
        try:
            while True:
                usages.append(os.wait3(0)[2])
        except ChildProcessError:
            pass
        out.seek(0)
        errors.seek(0)
        # `riffle diff` exits with 1 when pictures differ.
        if process.returncode != 0 and not (process.returncode == 1 and command[1] == "diff"):
            raise SystemExit(f"{' '.join(command)} failed:\n{errors.read()}")
        files = [] if output is None else pictures(output) if output.is_dir() else [output]
        return Cost(
            cpu=sum(each.ru_utime + each.ru_stime for each in usages),
            wall=wall,
            megabytes=max(each.ru_maxrss for each in usages) / 1024,
            output_bytes=sum(file.stat().st_size for file in files),
            printed=out.read(),
        )


def medians(
    contenders: dict[str, tuple[list[str], Path | None]], rounds: int, self_timed: Container[str] = ()
) -> dict[str, Cost]:
    """Runs the contenders in turn, so that a slow spell of the machine falls on all of them.

    Those that are `self_timed` print their own CPU seconds.
    """
    runs = [{name: once(*contender) for name, contender in contenders.items()} for _ in range(rounds)]
    result = runs[-1]
    for name, cost in result.items():
        cost.wall = statistics.median(run[name].wall for run in runs)
        cost.cpu = statistics.median(float(run[name].printed) if name in self_timed else run[name].cpu for run in runs)
    return result


def floor(output: Path) -> float:
    """In a process of its own, since a child's peak memory starts at its parent's."""
    return float(subprocess.check_output([sys.executable, Path(__file__).with_name("floor.py"), output]))


def table(heading: str, columns: list[str], rows: list[list[str]]) -> None:
    print(f"\n### {heading}\n")
    for row in [columns, ["---"] * len(columns), *rows]:
        print("| " + " | ".join(row) + " |", flush=True)
