"""Writes 200 rows for the `trading-card` and `product` templates. No two have the same text."""

import csv
import random
from collections.abc import Callable
from pathlib import Path

COUNT = 200
Row = dict[str, str]


def words(rng: random.Random, pool: list[str], least: int, most: int) -> str:
    return " ".join(rng.choices(pool, k=rng.randint(least, most))).capitalize()


def creature(number: int, rng: random.Random, samples: list[Row], pool: list[str]) -> Row:
    # The picture and the colour are chosen apart, so that they do not always come together.
    return rng.choice(samples) | {
        "name": f"{words(rng, pool, 1, 2)} {number}",
        "art": rng.choice(samples)["art"],
        "kind": words(rng, pool, 2, 3),
        "ability": words(rng, pool, 1, 2),
        "effect": words(rng, pool, 7, 13) + ".",
        "flavor": words(rng, pool, 5, 9) + ".",
        "number": f"{number:03} / {COUNT}",
        **{column: str(rng.randint(1, 9)) for column in ("cost", "price", "attack", "defense")},
    }


def product(number: int, rng: random.Random, samples: list[Row], pool: list[str]) -> Row:
    price = rng.randint(9, 240)
    return rng.choice(samples) | {
        "sku": f"item-{number}",
        "title": words(rng, pool, 2, 4),
        "description": words(rng, pool, 8, 15) + ".",
        "photo": rng.choice(samples)["photo"],
        "price": f"${price}",
        "was": rng.choice(["", f"${price + 20}"]),
        "rating": f"{rng.uniform(3, 5):.1f}",
        "reviews": f"{rng.randint(2, 900)} reviews",
    }


MAKERS: dict[str, tuple[str, Callable[[int, random.Random, list[Row], list[str]], Row]]] = {
    "trading-card": ("creatures.csv", creature),
    "product": ("products.csv", product),
}


def write(template: Path) -> Path:
    """Takes the pictures, colours and words from the template's own rows."""
    file, make = MAKERS[template.name]
    with (template / file).open() as source:
        samples = list(csv.DictReader(source))
    pool = sorted({word for row in samples for cell in row.values() for word in cell.lower().split() if word.isalpha()})
    rng = random.Random(1)
    with (template / "varied.csv").open("w", newline="") as target:
        writer = csv.DictWriter(target, list(samples[0]))
        writer.writeheader()
        writer.writerows(make(number, rng, samples, pool) for number in range(1, COUNT + 1))
    return template / "varied.csv"
