#!/usr/bin/env python3
"""Writes the workbooks beside it, and the text that LibreOffice shows for them.

It needs openpyxl, XlsxWriter and LibreOffice Calc. The tests need only its results.
"""

import csv
import datetime as dt
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import openpyxl
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.utils.datetime import CALENDAR_MAC_1904

HERE = Path(__file__).parent
NUMBERS = [0, 1, -1, 0.5, 7, 0.256, 1.005, -0.001, 12.3456, 999.999, 1234.5, -1234.567, 1234567.891, 5551234567]
NUMBER_FORMATS = [
    "General", "0", "0.00", "#,##0", "#,##0.00", "0%", "0.0%", "0.00E+00", "##0.0E+0", "000", "#.##", "0.0#", "?.??",
    "# ?/?", "# ??/??", "# ?/8", "?/?", '"$"#,##0.00', "[$€-407]#,##0.00", "#,##0.00\\ [$€-40C]", "[$£-809]#,##0",
    "#,##0;(#,##0)", "#,##0.00;[Red]-#,##0.00", '+0;-0;"none"', "0;;", '0" pts"', '0.0,"k"', '0.00,,"M"', "00000-0000",
    "(000) 000-0000", '[>=1000]#,##0,"k";0', '[=1]0" card";0" cards"', "[<=9999999]###-####;(###) ###-####", "@",
    '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', 'General" kg"', "\\#0",
]  # fmt: skip
DATES = [dt.datetime(2026, 3, 2), dt.datetime(1999, 12, 31, 23, 59, 40), dt.datetime(2024, 2, 29, 0, 5, 7, 250000)]
DATE_FORMATS = [
    "mm-dd-yy", "yyyy-mm-dd", "dd/mm/yyyy", "d.m.yy", "d-mmm-yy", "mmm-yy", "mmmm d, yyyy", "dddd, d mmmm", "ddd dd",
    "mmmmm", "h:mm", "hh:mm:ss", "h:mm AM/PM", "yyyy-mm-dd hh:mm", "mm:ss.00", "[$-40C]d mmmm yyyy", "[$-407]dddd",
    "[$-409]mmmm\\ d\\,\\ yyyy;@", 'yyyy"年"m"月"d"日"', "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy",
]  # fmt: skip
BOLD = CellRichText("Deal ", TextBlock(InlineFont(b=True), "three"), " damage")
OTHERS = [
    *[(text, "General") for text in ["007", "a & <b>", "two\nlines", "a  b", "日本語 😀", "1/2", BOLD]],
    *[(number, "General") for number in [0.1 + 0.2, 1 / 3, 1e15, 1.5e20, 123456789012, 0.00001, 1e-12]],
    (True, "General"), (False, "General"), ("Ada", '"Dr "@'), (1.5, "[h]:mm"),
    (0.04, "[mm]:ss"), (dt.time(9, 30), "h:mm"),
]  # fmt: skip


def convert(source, kind, target):
    with tempfile.TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation=file://{tempfile.gettempdir()}/workbook-fixtures"
        subprocess.run(["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, source], check=True)
        shutil.move(next(Path(folder).iterdir()), target)


def store_shown(workbook):
    table = workbook.with_suffix(".csv")
    convert(workbook, "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true", table)
    with table.open(newline="") as file:
        shown = [[row["case"], row["value"].strip()] for row in csv.DictReader(file)]
    table.unlink()
    lines = ",\n".join(json.dumps(pair, ensure_ascii=False) for pair in shown)
    Path(f"{workbook}.json").write_text(f"[\n{lines}\n]\n")


def formats(name, cases, epoch=None, iso_dates=False):
    book = openpyxl.Workbook(iso_dates=iso_dates)
    book.epoch = epoch or book.epoch
    sheet = book.active
    sheet.column_dimensions["B"].width = 60
    sheet.append(["case", "value"])
    for value, code in cases:
        sheet.append([f"{value} as {code}", value])
        sheet.cell(sheet.max_row, 2).number_format = code
    book.save(HERE / name)


def layout():
    book = openpyxl.Workbook()
    book.active.title = "Scratch"
    book.active.append(["name"])
    book.active.append(["secret"])
    book.active.sheet_state = "hidden"
    sheet = book.create_sheet("Creatures")
    book.active = 1
    rows = [
        ["Card list, spring"], [], ["name", "faction", "cost", "spare"], ["Imp", "fire", 1, "=1/0"],
        ["Drake", None, "=C4+2"],
        [], ["Cut", "air", 9], ["Sea creatures"], ["Eel", "water", 2], ["Eel", "water", 2], ["Bad", "water", "=1/0"],
        [None, None, None, None, None, "a remark"],
    ]  # fmt: skip
    for row in rows:
        sheet.append(row)
    for cells in ["A1:D1", "B4:B5", "A8:D8"]:
        sheet.merge_cells(cells)
    sheet["A4"].comment = Comment("too cheap?", "")
    sheet.row_dimensions[7].hidden = True
    sheet = book.create_sheet("Spells")
    for row in [[None, "Cost", "Name"], [None, 4, '=CONCATENATE("Bo","lt")'], [None, '=IF(1,"","x")', "Free"]]:
        sheet.append(row)
    book.save(HERE / "layout-openpyxl.xlsx")


dates = [(date, code) for code in DATE_FORMATS for date in DATES]
formats("formats-openpyxl.xlsx", [(number, code) for code in NUMBER_FORMATS for number in NUMBERS] + dates + OTHERS)
formats("dates-1904.xlsx", dates[:9], epoch=CALENDAR_MAC_1904)
formats("dates-iso.xlsx", dates[:9], iso_dates=True)
layout()
for kind in ["xlsx", "ods"]:
    for stem in ["formats", "layout"]:
        convert(HERE / f"{stem}-openpyxl.xlsx", kind, HERE / f"{stem}-libreoffice.{kind}")

# This mode writes inline strings, and XlsxWriter stores 0 as the result of every formula.
with xlsxwriter.Workbook(HERE / "inline.xlsx", {"constant_memory": True}) as inline:
    page = inline.add_worksheet()
    for index, cells in enumerate([["case", "value"], ["text", "a\x01b _x0041_"], ["formula", "=1+1"]]):
        page.write_row(index, 0, cells)

for path in [*HERE.glob("formats-*"), *HERE.glob("dates-*")]:
    if path.suffix != ".json":
        store_shown(path)
