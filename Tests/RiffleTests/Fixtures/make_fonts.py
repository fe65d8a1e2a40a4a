"""Writes the family "Bars" into a folder, as a variable TTF and as a static WOFF2.

Its only letter, I, is a bar 700 units high in a cell 500 wide: 100 units wide at weight 400 and 300 at weight 700.
"""

import sys
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation


def bars() -> FontBuilder:
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for point in ((100, 700), (200, 700), (200, 0)):
        pen.lineTo(point)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "I"])
    font.setupCharacterMap({ord("I"): "I"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "I": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "I": (500, 100)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    font.setupOS2(usWeightClass=400)
    font.setupPost()
    return font


folder = Path(sys.argv[1])
static = bars()
static.font.flavor = "woff2"
static.save(folder / "static.woff2")

variable = bars()
variable.setupFvar([("wght", 400, 400, 700, "Weight")], [])
widening = [(0, 0), (0, 0), (200, 0), (200, 0)] + [(0, 0)] * 4
variable.setupGvar({"I": [TupleVariation({"wght": (0, 1, 1)}, widening)]})
variable.save(folder / "variable.ttf")
