"""Times 600 cards as a duplex PDF, against Chromium's print to PDF of the same design, and 6,000 against 600.

usage: deck.py RIFFLE [--cards 600] [--rounds 3]
"""

import argparse
import csv
import html
import os
import subprocess
import tempfile
from pathlib import Path

from measure import medians

Row = dict[str, str]

STYLE = """
@page { size: A4; margin: 0 }
* { box-sizing: border-box; margin: 0 }
body { font-family: Inter; color: #fffaf0; print-color-adjust: exact }
section { height: 297mm; display: grid; grid-template: repeat(3, 3.5in) / repeat(3, 2.5in); place-content: center;
  break-after: page }
section.backs { direction: rtl }
.card { display: flex; flex-direction: column; border-radius: .125in; overflow: hidden; direction: ltr }
.front { padding: .18in; gap: .08in; background: linear-gradient(#ffffff30, #00000030), var(--tint) }
header { display: flex; align-items: center; gap: .08in; font: 800 15pt Inter; white-space: nowrap }
header b { width: .36in; height: .36in; display: grid; place-content: center; border-radius: 50%; font-size: 16pt;
  background: #fffaf0; color: var(--tint) }
.front img { flex: 1; min-height: 0; object-fit: contain }
footer { height: .98in; padding: .1in; border-radius: .08in; background: #fffaf0; color: #1f2937; font: 9pt/1.3 Inter }
footer p { font: 800 7pt Inter; color: var(--tint); margin-bottom: .04in }
.back { align-items: center; justify-content: center; gap: .1in; background: radial-gradient(#17607a, #0b2a40);
  font: 800 15pt Inter; letter-spacing: 2pt }
.back img { width: 1.3in }
"""


def write_rows(deck: Path, count: int) -> list[Row]:
    """The template's cards over and over, each with a text of its own."""
    with (deck / "cards.csv").open() as file:
        cards = list(csv.DictReader(file))
    rows = [cards[index % len(cards)].copy() for index in range(count)]
    for index, row in enumerate(rows):
        row["rule"] += f" ({index + 1})"
    with (deck / f"{count}.csv").open("w") as file:
        writer = csv.DictWriter(file, list(cards[0]))
        writer.writeheader()
        writer.writerows(rows)
    return rows


def page(rows: list[Row]) -> str:
    def front(row: Row) -> str:
        cell = {name: html.escape(value) for name, value in row.items()}
        return (
            f'<div class="card front" style="--tint: {cell["tint"]}"><header><b>{cell["points"]}</b>{cell["name"]}'
            f'</header><img src="{cell["suit"]}.svg"><footer><p>{cell["kind"]}</p>{cell["rule"]}</footer></div>'
        )

    back = '<div class="card back"><img src="wave.svg">TIDEPOOL</div>'
    sheets = [rows[start : start + 9] for start in range(0, len(rows), 9)]
    return f"<!doctype html><style>{STYLE}</style>" + "".join(
        f'<section>{"".join(map(front, sheet))}</section><section class="backs">{back * len(sheet)}</section>'
        for sheet in sheets
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("riffle", type=Path)
    parser.add_argument("--cards", type=int, default=600)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    riffle, count = str(arguments.riffle.resolve()), arguments.cards
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        subprocess.run([riffle, "init", "deck", "."], check=True, capture_output=True)
        Path("deck.html").write_text(page(write_rows(Path(), count)))
        write_rows(Path(), 10 * count)

        def render(cards: int) -> tuple[list[str], Path | None]:
            flags = ["--data", f"{cards}.csv", "--pages", "home", "--jobs", "1", "-o", f"{cards}.pdf"]
            return [riffle, "render", ".", *flags], Path(f"{cards}.pdf")

        browser = ["chromium", "--headless", "--no-sandbox", "--no-pdf-header-footer", "--print-to-pdf=peer.pdf"]
        contenders = {
            "Riffle": render(count),
            "Chromium": ([*browser, "deck.html"], Path("peer.pdf")),
            "Riffle, ten times the cards": render(10 * count),
        }
        costs = medians(contenders, arguments.rounds)
    for name, cost in costs.items():
        ratio = cost.cpu / costs["Riffle"].cpu
        print(f"{name:28} {cost.cpu:6.2f} s CPU ({ratio:.1f}×) {cost.megabytes:5.0f} MB {cost.output_bytes:,} bytes")


if __name__ == "__main__":
    main()
