#!/usr/bin/env python3
"""Writes game.xlsx, which stands for a designer's workbook. It needs openpyxl."""

from itertools import product
from pathlib import Path

import openpyxl

FACTIONS = [("fire", "Ember", "de braise"), ("water", "Tide", "des marées"), ("leaf", "Moss", "des mousses")]
SHEETS = {
    "Creatures": (
        "Whelp/Rejeton Scout/Éclaireur Warden/Gardien Seer/Devin Giant/Géant Sprite/Lutin Knight/Chevalier "
        "Queen/Reine Hunter/Chasseur Elder/Ancien",
        "Flying. **On arrival:** pay {cost} to draw a card.",
        "Vol. **À l’arrivée :** payez {cost} pour piocher une carte.",
    ),
    "Spells": (
        "Bolt/Éclair Ward/Rempart Storm/Tempête Gift/Don Curse/Sortilège Song/Chant",
        "**Quick.** A creature gains Flying *until your next turn*.",
        "**Rapide.** Une créature gagne Vol *jusqu’à votre prochain tour*.",
    ),
    "Lands": ("Shrine/Autel Gate/Porte Vale/Val Tower/Tour", "**Tap:** add {icon}.", "**Engagez :** ajoutez {icon}."),
}

book = openpyxl.Workbook()
book.remove(book.active)
for title, (names, *rules) in SHEETS.items():
    sheet = book.create_sheet(title)
    width = {"Creatures": 9, "Spells": 7, "Lands": 6}[title]
    sheet.append(
        ["name_en", "name_fr", "faction", "rarity", "rules_en", "rules_fr", "cost", "attack", "defense"][:width]
    )
    for (faction, english, french), (index, name) in product(FACTIONS, enumerate(names.split())):
        icon = f"{{{faction}}}"
        cost = f"{1 + index % 4}{icon * (1 + index % 2)}"
        texts = [rule.format(cost=cost, icon=icon) for rule in rules]
        first, second = name.split("/")
        row = [
            f"{english} {first}",
            f"{second} {french}",
            faction,
            1 + index % 3,
            *texts,
            cost,
            1 + index % 5,
            2 + index % 4,
        ]
        sheet.append(row[:width])
book.save(Path(__file__).with_name("game.xlsx"))
