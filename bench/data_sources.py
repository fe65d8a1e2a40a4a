#!/usr/bin/env python3
"""Checks that a workbook's cost grows with its rows and no faster, and that `--changed` spares nearly all of a run."""

import argparse
import os
import random
import statistics
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

import xlsxwriter  # type: ignore[import-untyped,import-not-found,unused-ignore]
from measure import medians, once

SCENE = """
canvas: {width: 400, height: 200}
card: {content: {text: "{{name}} {{kind}} {{price}} {{day}} {{rules}} {{= price * count}}"}}
"""
PEER = "import sys, openpyxl; print(sum(1 for _ in openpyxl.load_workbook(sys.argv[1], read_only=True).active.values))"
WORDS = ["the", "high", "valley", "road", "was", "slow", "and", "our", "patient", "mule", "knew", "every", "stone"]


def write_workbook(path: Path, rows: int) -> None:
    """As Excel saves it, with shared strings."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.set_column(2, 2, 12, book.add_format({"num_format": "$#,##0.00"}))
        sheet.set_column(3, 3, 12, book.add_format({"num_format": "d mmm yyyy"}))
        sheet.write_row(0, 0, ["name", "kind", "price", "day", "rules", "count"])
        for row in range(1, rows + 1):
            day, rules = date(2026, 1, 1) + timedelta(row % 900), " ".join(random.choices(WORDS, k=10))
            sheet.write_row(row, 0, [f"Card {row}", WORDS[row % 7], row * 0.37, day, rules, row % 9])


def write_post(folder: Path, number: int) -> None:
    title = " ".join(random.choices(WORDS, k=6)).capitalize()
    body = "\n\n".join(" ".join(random.choices(WORDS, k=80)) + " [more](https://example.org)." for _ in range(10))
    day = date(2020, 1, 1) + timedelta(number)
    (folder / f"post-{number}.md").write_text(f"---\ntitle: {title}\ndate: {day}\ntags: [a, walk]\n---\n\n{body}\n")


def workbooks(riffle: str, folder: Path, rows: int, rounds: int) -> bool:
    (folder / "scene.yaml").write_text(SCENE)
    contenders: dict[str, tuple[list[str], Path | None]] = {}
    for count in (rows // 10, rows):
        book = folder / f"{count}.xlsx"
        # In a process of its own, or this one's memory would count as its children's.
        if os.fork() == 0:
            write_workbook(book, count)
            os._exit(0)
        os.wait()
        command = [riffle, "check", str(folder / "scene.yaml"), "--data", str(book)]
        contenders[f"riffle check, {count:,} rows"] = (command, None)
    contenders[f"riffle inspect of the last of {rows:,} rows"] = (
        [riffle, "inspect", *command[2:], f"--row={rows}"],
        None,
    )
    contenders[f"openpyxl, read only, {rows:,} rows"] = ([sys.executable, "-c", PEER, str(book)], None)
    costs = medians(contenders, rounds)
    for name, cost in costs.items():
        print(f"{name}: {cost.cpu:.2f} s of CPU, {cost.megabytes:.0f} MB")
    small, large, *_ = costs.values()
    print(f"ten times the rows take {large.cpu / small.cpu:.1f} times the CPU (at most 11)")
    return large.cpu <= 11 * small.cpu and large.megabytes < 200


def posts(riffle: str, folder: Path, count: int, rounds: int) -> bool:
    once([riffle, "init", "blog", str(folder / "blog")], None)
    (folder / "posts").mkdir()
    for number in range(count):
        write_post(folder / "posts", number)
    output = folder / "previews"
    command = [riffle, "render", str(folder / "blog"), "--data", str(folder / "posts"), "-o", str(output)]
    full, changed = [], []
    for _ in range(rounds):
        full.append(once(command, output).cpu)
        write_post(folder / "posts", count // 2)
        cost = once([*command, "--changed", "--json"], None)
        if cost.printed.count('"path"') != 1:
            raise SystemExit(f"--changed did not draw exactly one picture:\n{cost.printed}")
        changed.append(cost.cpu)
    whole, part = statistics.median(full), statistics.median(changed)
    print(f"{count:,} posts: {whole:.2f} s of CPU; --changed {part:.2f} s, {part / whole:.1%} (under 10%)")
    return part < whole / 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("riffle", type=os.path.abspath)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--posts", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    random.seed(1)
    with tempfile.TemporaryDirectory() as name:
        os.environ["XDG_CACHE_HOME"] = name
        results = [
            workbooks(options.riffle, Path(name), options.rows, options.rounds),
            posts(options.riffle, Path(name), options.posts, options.rounds),
        ]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
