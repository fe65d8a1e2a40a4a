"""Writes folders of fonts as people come by them, and faces.css, which says to a browser what each file is.

make_font_folders.py TARGET [subsets] [names] [axes] [paints] [broken]
"""

import io
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from fontTools.varLib import builder

TARGET = Path(sys.argv[1])
LATIN, EXTENDED, CYRILLIC = range(0x20, 0x100), range(0x100, 0x180), range(0x400, 0x460)
rules = []


def save(font, path, face):
    (TARGET / path).parent.mkdir(exist_ok=True)
    font.flavor = "woff2" if path.endswith("woff2") else None
    font.save(TARGET / path)
    rules.append(f"@font-face {{ src: url({path}); font-family: {face} }}")


@cache
def cut(source, points):
    font, file = TTFont(f"/usr/share/fonts/truetype/noto/{source}.ttf"), io.BytesIO()
    cutter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False))
    cutter.populate(unicodes=[ord(" "), ord("A"), *points])
    cutter.subset(font)
    font.save(file)
    return file.getvalue()


def renamed(source, family, weight, style="Regular", points=LATIN):
    font = TTFont(io.BytesIO(cut(source, points)))
    font["name"].names = []
    for number, text in ((1, family), (2, style)):
        font["name"].setName(text, number, 3, 1, 0x409)
    font["OS/2"].usWeightClass = weight
    return font


def subsets():
    """As Fontsource ships a family. A browser tries the last rule first."""
    for name, points in (("cyrillic", CYRILLIC), ("latin-ext", EXTENDED), ("latin", LATIN)):
        save(renamed("NotoSerif-Regular", "Shard", 400, points=points), f"subsets/{name}.woff2", "Shard")
    save(renamed("NotoSerif-Bold", "Shard", 700, "Bold"), "subsets/bold.woff2", "Shard; font-weight: 700")


def names():
    """Unlike designs stand for the weights, so that a wrong choice shows."""
    for source, family, stored, css in (
        ("NotoSans-Regular", "Brand", 400, "Brand"),
        ("NotoSerif-Bold", "Brand Medium", 500, "Brand; font-weight: 500"),
        ("NotoSansMono-Bold", "Brand Black", 400, "Brand; font-weight: 900"),
        ("NotoSansMono-Regular", "Thorn ExtraLight", 400, "Thorn"),
        ("NotoSerif-Bold", "Thorn ExtraLight Semi Bold", 600, "Thorn; font-weight: 600"),
        ("NotoSans-Regular", "Old Thin", 250, "Old; font-weight: 100"),
        ("NotoSerif-Bold", "Old ExtraLight", 275, "Old; font-weight: 200"),
        ("NotoSerif-Bold", "Inter Black", 900, "Unused"),
    ):
        save(renamed(source, family, stored), f"names/{family.replace(' ', '')}.ttf", css)
    rules.append("@font-face { src: url(names/Brand.ttf); font-family: Given; font-weight: 700; font-style: italic }")
    rules.append("@font-face { src: url(names/BrandMedium.ttf); font-family: Given }")


def polygon(*points):
    pen = TTGlyphPen(None)
    for index, point in enumerate(points):
        (pen.lineTo if index else pen.moveTo)(point)
    if points:
        pen.closePath()
    return pen.glyph()


def shapes(family, letters, outline=()):
    """A font whose letters are one em wide, with a square and a wedge to paint with."""
    glyphs = {".notdef": polygon(), **{letter: polygon(*outline) for letter in letters}}
    glyphs["square"] = polygon((100, 0), (100, 800), (900, 800), (900, 0))
    glyphs["wedge"] = polygon((200, 100), (300, 700), (700, 100))
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(letter): letter for letter in letters})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (1000, getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.setupOS2(usWeightClass=400)
    font.setupPost()
    return font


def axes():
    """A variable font that stops at 700, beside a static Black."""
    font = shapes("Bars", "I", [(100, 0), (100, 700), (200, 700), (200, 0)])
    font.setupFvar([("wght", 400, 400, 700, "Weight"), ("YTUC", 0, 0, 100, "Height")], [])
    wider, lower = [(0, 0), (0, 0), (300, 0), (300, 0)], [(0, 0), (0, -400), (0, -400), (0, 0)]
    changes = [TupleVariation({tag: (0, 1, 1)}, by + [(0, 0)] * 4) for tag, by in (("wght", wider), ("YTUC", lower))]
    font.setupGvar({"I": changes})
    save(font.font, "axes/variable.ttf", "Bars; font-weight: 400 700")
    rules.append("@font-face { src: url(axes/variable.ttf); font-family: Held; font-weight: 550 }")
    black = shapes("Bars", "I", [(100, 0), (100, 700), (900, 700), (900, 0)])
    black.font["OS/2"].usWeightClass = 900
    save(black.font, "axes/black.ttf", "Bars; font-weight: 900")


def solid(index, alpha=1):
    return {"Format": 2, "PaletteIndex": index, "Alpha": alpha}


def inside(paint, glyph="square"):
    return {"Format": 10, "Glyph": glyph, "Paint": paint}


def gradient(kind, extend, places=(0, 0.5, 1), **geometry):
    stops = [{"StopOffset": place, "PaletteIndex": index, "Alpha": 1} for index, place in enumerate(places)]
    return inside({"Format": kind, "ColorLine": {"Extend": extend, "ColorStop": stops}, **geometry})


def moved(kind, **fields):
    return {"Format": kind, "Paint": inside(solid(2), "wedge"), **fields}


def mixed(mode):
    source = {"Format": 14, "Paint": inside(solid(1, 0.8), "wedge"), "dx": 250, "dy": 0}
    return {"Format": 32, "SourcePaint": source, "CompositeMode": mode, "BackdropPaint": inside(solid(0), "wedge")}


def paints():
    line, center = dict(x0=300, y0=200, x1=600, y1=200, x2=500, y2=800), dict(centerX=500, centerY=400)
    cone = dict(x0=400, y0=400, r0=50, x1=600, y1=450, r1=150)
    glyphs = [
        *(gradient(4, extend, **line) for extend in ("pad", "repeat", "reflect")),
        gradient(4, "reflect", places=(-0.5, 0.2, 1.4), **line),
        gradient(6, "pad", x0=500, y0=400, r0=0, x1=500, y1=400, r1=400),
        gradient(6, "reflect", **cone),
        gradient(8, "pad", startAngle=0, endAngle=180, **center),
        gradient(8, "reflect", startAngle=30, endAngle=120, **center),
        {"Format": 1, "Layers": [inside(solid(0xFFFF)), inside(solid(1, 0.5), "wedge")]},
        inside({"Format": 11, "Glyph": "a"}, "wedge"),
        moved(12, Transform=dict(xx=0.9, yx=0.2, xy=-0.3, yy=0.8, dx=200, dy=-50)),
        moved(16, scaleX=1.3, scaleY=0.5),
        moved(18, scaleX=-1, scaleY=0.5, **center),
        moved(20, scale=0.6),
        moved(22, scale=0.6, **center),
        moved(24, angle=10),
        moved(26, angle=70, **center),
        moved(28, xSkewAngle=-20, ySkewAngle=0),
        moved(30, xSkewAngle=20, ySkewAngle=15, **center),
        *map(mixed, ("src_in", "dest_out", "xor", "multiply", "screen")),
        inside(solid(0)),
        moved(15, dx=0, dy=0, VarIndexBase=0),
    ]
    letters = "abcdefghijklmnopqrstuvwxyz"
    font = shapes("Paints", letters)
    font.setupFvar([("MOVE", 0, 0, 100, "Move")], [])
    font.setupGvar({})
    regions = builder.buildVarRegionList([{"MOVE": (0, 1, 1)}], ["MOVE"])
    store = builder.buildVarStore(regions, [builder.buildVarData([0], [[400], [-120]])])
    font.setupCPAL([[(0.9, 0.2, 0.1, 1), (0.1, 0.7, 0.3, 1), (0.1, 0.2, 0.9, 1)]])
    font.setupCOLR(dict(zip(letters, glyphs, strict=True)), varStore=store, clipBoxes={"y": (300, 200, 700, 600)})
    save(font.font, "paints/paints.ttf", "Paints")


def broken():
    """In each font `a` cannot be drawn: it is only in SVG, it paints itself, or it has 9 to the 19th layers."""
    font = shapes("Drawn", "a")
    font.font["SVG "] = table = newTable("SVG ")
    table.docList = [('<svg xmlns="http://www.w3.org/2000/svg"><rect id="glyph1" width="9" height="9"/></svg>', 1, 1)]
    save(font.font, "broken/Drawn.ttf", "Drawn")

    font = shapes("Looped", "ab")
    font.setupCPAL([[(1, 0, 0, 1)]])
    font.setupCOLR({"a": {"Format": 11, "Glyph": "a"}, "b": inside(solid(0))})
    save(font.font, "broken/Looped.ttf", "Looped")

    letters = "abcdefghijklmnopqrst"
    font = shapes("Nested", letters)
    font.setupCPAL([[(1, 0, 0, 1)]])
    font.setupCOLR(
        {letters[-1]: inside(solid(0))}
        | {
            own: {"Format": 1, "Layers": [{"Format": 11, "Glyph": following}] * 9}
            for own, following in pairwise(letters)
        }
    )
    save(font.font, "broken/Nested.ttf", "Nested")


MAKERS = {maker.__name__: maker for maker in (subsets, names, axes, paints, broken)}
for name in sys.argv[2:] or MAKERS:
    MAKERS[name]()
(TARGET / "faces.css").write_text("\n".join(rules))
