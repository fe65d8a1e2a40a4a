#!/usr/bin/env python3
"""Checks that no input costs a release build of riffle more than 2 GB of memory or 5 s of CPU.

    python3 Tests/Integration/check_limits.py .build/release/riffle  # every case
    python3 Tests/Integration/check_limits.py .build/release/riffle svg grid  # those with one of these words

Past each limit the refusal must name the limit and its flag, and just inside it the input must work. The other cases
are inputs that ask for a great deal: each must give a picture or an error. It needs only the standard library.
"""

import argparse
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

MEMORY = 2_000_000_000
SECONDS = 5
MEBIBYTE = 1 << 20

View = dict[str, object]
Content = str | bytes | Callable[[], str | bytes]


@dataclass
class Case:
    name: str
    scene: Content
    files: dict[str, Content] = field(default_factory=dict)
    command: str = "render"
    flags: str = ""
    # What the refusal must say. An empty list means that it must work, and None that either will do.
    says: list[str] | None = None


def scene(content: object = None, side: int = 1000, **keys: object) -> str:
    card = {} if content is None else {"content": content}
    return json.dumps({"canvas": {"width": side, "height": side}, "card": card} | keys, ensure_ascii=False)


def many(count: int, view: View, **keys: object) -> View:
    return {"children": [view] * count} | keys


def nested(depth: int, view: View, leaf: View) -> View:
    for _ in range(depth):
        leaf = view | {"children": [leaf]}
    return leaf


def png(width: int, height: int, size: int = 0) -> bytes:
    """A black picture of one bit a pixel, padded to `size` bytes."""

    def chunk(name: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    header = chunk(b"IHDR", struct.pack(">II", width, height) + bytes([1, 0, 0, 0, 0]))
    pixels = chunk(b"IDAT", zlib.compress(bytes((1 + (width + 7) // 8) * height)))
    return (b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")).ljust(size, b"\0")


def limits() -> Iterator[Case]:
    def pair(flag: str, limit: int, make: Callable[[int], Case]) -> Iterator[Case]:
        for beyond, says in enumerate([[], [f"limit of {limit:,} ", f"--limit-{flag}"]]):
            case = make(beyond)
            case.name, case.says = f"{flag}, {'past' if beyond else 'at'} the limit", says
            yield case

    def canvas(width: int, height: int) -> Case:
        return Case("", scene(canvas={"width": width, "height": height, "background": "teal"}))

    def image(make: Callable[[], bytes]) -> Case:
        return Case("", scene({"image": "a.png"}), {"a.png": make})

    def frames(count: int) -> Case:
        return Case("", scene(side=8, timeline=[{"wait": (count - 1) / 50}]), flags="--format apng")

    def rows(count: int) -> Case:
        text = scene({"text": "{{a}}"}, side=50, data="a.csv", arrange="stack")
        return Case("", text, {"a.csv": lambda: "a\n" + "x\n" * count})

    dot = {"width": 5, "height": 5, "background": "red"}
    yield from pair("canvas-side", 16_384, lambda n: canvas(16_384 + n, 100))
    yield from pair("canvas-pixels", 64_000_000, lambda n: canvas(8000 + n, 8000))
    yield from pair("image-pixels", 128_000_000, lambda n: image(lambda: png(16_000 + n, 8000)))
    yield from pair("image-bytes", 64 * MEBIBYTE, lambda n: image(lambda: png(9, 9, 64 * MEBIBYTE + n)))
    yield from pair("scene-bytes", 32 * MEBIBYTE, lambda n: Case("", lambda: scene().ljust(32 * MEBIBYTE + n)))
    yield from pair("nesting", 64, lambda n: Case("", scene(nested(63 + n, {"padding": 1}, {"text": "deep"}))))
    yield from pair("views", 20_000, lambda n: Case("", scene(many(19_999 + n, dot, flexWrap="wrap"))))
    yield from pair("text-length", 100_000, lambda n: Case("", scene({"text": "word " * 20_000 + "x" * n})))
    yield from pair("frames", 18_000, lambda n: frames(18_000 + n))
    yield from pair("rows", 1_000_000, lambda n: rows(1_000_000 + n))


def documents() -> Iterator[Case]:
    head = "canvas: {width: 99, height: 99}\n"
    doubling = "".join(f"x-{n + 1}: &a{n + 1} {{children: [*a{n}, *a{n}]}}\n" for n in range(25))
    yield Case("aliases that double", f"{head}x-0: &a0 {{}}\n{doubling}card: {{content: *a25}}")
    yield Case("open brackets, JSON", '{"a": ' + "[" * 1_000_000)
    yield Case("open brackets, YAML", "a: " + "[" * 1_000_000)
    yield Case("16 million values, JSON", lambda: '{"x-": [' + "0," * 16_000_000 + "0]}")
    yield Case("16 million values, YAML", lambda: "x-: [" + "0," * 16_000_000 + "0]")
    yield Case("8 million duplicate keys", lambda: "a:\n" * 8_000_000)
    yield Case("2 million unknown keys", lambda: head + "".join(f"k{n}: 1\n" for n in range(2_000_000)))
    yield Case("6 million placeholders", lambda: scene({"text": "{{a}}" * 6_000_000}, vars={"a": ""}))
    yield Case("30 million braces", lambda: scene({"text": "{" * 30_000_000 + "a}}"}))
    yield Case("4 million tags", lambda: scene({"markup": True, "text": "<b></b>" * 4_000_000}))
    yield Case("5 million colour stops", lambda: scene({"background": f"linear-gradient({'red,' * 5_000_000}red)"}))
    yield Case("a million font families", scene({"text": "a", "fontFamily": "x," * 1_000_000}))
    yield Case("700,000 placeholders", lambda: scene({"text": "{{a}}" * 700_000}, vars={"a": ""}))
    yield Case("2 million steps", lambda: scene(timeline=["flip"] * 1_900_000))
    yield Case("900,000 rows in the scene", lambda: scene(data=[{"a": 1}] * 900_000, arrange="stack"))
    yield Case("100,000 steps", scene(side=9, timeline=["flip"] * 100_000), command="inspect")
    rows = scene({"text": "{{a}}"}, data="a.csv")
    yield Case("30 million commas as data", rows, {"a.csv": lambda: "a\n" + "," * 30_000_000})
    yield Case("30 million empty lines as data", rows, {"a.csv": lambda: "a\n" + "\n" * 30_000_000})
    yield Case("open quotes as data", rows, {"a.csv": lambda: "a,b\n" + 'x,"y"",\n' * 500_000})
    yield Case("a billion copies", scene(copies=1_000_000_000))
    for name, path in [("/dev/zero", "/dev/zero"), ("a folder", "."), ("a device", "/dev/urandom")]:
        yield Case(f"{name} as an image", scene({"image": path}))
        yield Case(f"{name} as data", scene(data=path))
    yield Case("/dev/zero as a font", scene({"text": "a"}, fonts=["/dev/zero"]))


def texts() -> Iterator[Case]:
    def text(name: str, string: str, **keys: object) -> Case:
        return Case(f"text: {name}", scene({"text": string} | keys))

    words = "word " * 19_999
    yield text("one word", "x" * 100_000)
    yield text("one word that shrinks", "x" * 100_000, fontSize=4096, minFontSize=1, maxLines=9)
    yield text("spaces", " " * 99_999 + "x")
    yield text("line breaks", "a\n" * 50_000)
    yield text("combining marks", "a" + "\u0301" * 99_999)
    yield text("combining marks, huge", "a" + "\u0301" * 99_999, fontSize=900)
    yield text("Arabic marks", "\u0645" + "\u0651\u064e" * 49_999)
    yield text("joined emoji", "👩\u200d" * 50_000)
    yield text("flags", "🇯" * 100_000)
    yield text("soft hyphens", "a\u00ad" * 50_000)
    yield text("Thai", "ภาษาไทย" * 14_000)
    yield text("Devanagari", "क्" * 50_000)
    yield text("two directions", "a\u05d0" * 50_000)
    yield text("brackets in two directions", "(\u05d0" * 25_000 + "a)" * 25_000)
    yield text("isolates", "\u2067a\u2069" * 33_000)
    yield text("missing glyphs", "".join(chr(0xF0000 + n % 65_000) for n in range(100_000)))
    yield text("20,000 spans", "<b>a</b>b" * 10_000, markup=True)
    sizes = "".join(f"<span size={n / 9:.1f} weight={n % 999 + 1}>a</span>" for n in range(1, 2500))
    yield text("spans of every size", sizes, markup=True)
    icons = scene({"text": "<img src=a.png>" * 6000, "markup": True})
    yield Case("text: icons", icons, {"a.png": lambda: png(99, 99)})
    families = [{"text": "a", "fontFamily": f"Family {n}"} for n in range(19_999)]
    yield Case("text: 20,000 unknown families", scene({"children": families}))
    yield text("huge letters in a heap", words, fontSize=1000, lineHeight=0.0001)
    yield text("large letters in a heap", words, fontSize=390, lineHeight=0.0001)
    yield text("huge emoji in a heap", "👩" * 99_999, fontSize=900, lineHeight=0.0001)
    yield text("a huge stroke", words, textStroke={"width": 1_000_000, "color": "red"})
    yield text("a wide stroke", words, textStroke={"width": 500, "color": "red"})
    yield text("shadows", words, textShadow=[{"blur": 2000}] * 32)
    yield Case("text: long, in every view", scene(many(1000, {"text": "{{a}}"}), vars={"a": words}))
    shrinking = {"text": "{{a}}", "minFontSize": 1, "maxLines": 1, "fontSize": 4000}
    yield Case("text: long, in nine views that shrink", scene(many(9, shrinking), vars={"a": words}))
    yield Case("text: 20,000 labels", scene({"children": [{"text": f"label {n}"} for n in range(19_999)]}))
    box = {"flexDirection": "row", "flexWrap": "wrap", "alignItems": "baseline", "padding": 1, "maxWidth": "99%"}
    yield Case("text: long and deep", scene(nested(31, {}, nested(31, box, {"text": words}))))


def paintings() -> Iterator[Case]:
    whole = {"position": "absolute", "left": 0, "top": 0, "right": 0, "bottom": 0}
    red = whole | {"background": "#f008"}
    yield Case("20,000 fills", scene(many(19_999, red), side=4000))
    yield Case("20,000 gradients", scene(many(19_999, whole | {"background": "radial-gradient(red, blue)"})))
    yield Case("20,000 shadows", scene({"children": [whole | {"shadow": {"blur": 9 + n / 99}} for n in range(19_999)]}))
    tiny = [{"width": 1, "height": 1, "shadow": {"blur": 2000 + n / 999}} for n in range(999)]
    yield Case("wide blurs on a small canvas", scene({"children": tiny}, side=9))
    yield Case("a card's wide shadows", scene(card={"shadow": [{"blur": 2048 - n} for n in range(32)]}))
    yield Case("a card's far shadow", scene(card={"shadow": {"x": 100_000, "spread": 9}}))
    yield Case(
        "a card's many backgrounds", scene(side=7000, card={"background": "radial-gradient(red, tan)," * 63 + "red"})
    )
    yield Case("nested opacity", scene(nested(62, red | {"opacity": 0.9}, red), side=8000))
    yield Case("nested opacity, three deep", scene(nested(3, red | {"opacity": 0.9}, red), side=8000))
    poster = {"background": "tan", "shadow": {"blur": 99}, "content": nested(2, red | {"opacity": 0.9}, red)}
    backdrop = {"width": 8000, "height": 8000, "background": "teal"}
    yield Case("the largest poster", scene(canvas=backdrop, card=poster), says=[])
    yield Case("nested clips", scene(nested(62, red | {"clip": True, "borderRadius": 9}, red), side=4000))
    huge = {"position": "absolute", "left": -50_000, "top": -50_000, "width": 100_000, "height": 100_000}
    yield Case("nested rotation", scene(nested(62, huge | {"rotate": 45, "background": "red"}, red)))
    sizes = [{"image": "a.png", "width": 9 + n, "height": 9} for n in range(200)]
    yield Case("a huge image at many sizes", scene({"children": sizes}), {"a.png": lambda: png(11_000, 11_000)})
    yield Case("a thin image", scene({"image": "a.png", "fit": "fill"}), {"a.png": lambda: png(100_000_000, 1)})
    yield Case("a tall image", scene({"image": "a.png", "fit": "fill"}), {"a.png": lambda: png(1, 100_000_000)})
    yield Case("a grid of a million", scene({"text": "a"}, arrange="grid", grid={"gap": 0}, copies=1_000_000))
    yield Case("a grid of 20,000", scene({"text": "a"}, arrange="grid", grid={"gap": 0}, copies=20_000))
    yield Case("a grid of full cards", scene(many(19_999, red), arrange="grid", grid={"gap": 0}, copies=20_000))
    yield Case("a grid of large cards", scene(arrange="grid", copies=5000, card={"width": 3000, "height": 3000}))
    yield Case("a thick stack", scene(red, side=4000, arrange="stack", stack={"visible": 1000}, copies=1000))
    yield Case("a huge sheet", scene(timeline=[{"wait": 300}]), flags="--format sheet")


def drawings() -> Iterator[Case]:
    def svg(name: str, body: str, head: str = "") -> Case:
        text = f'{head}<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'
        return Case(f"svg: {name}", scene({"image": "a.svg"}), {"a.svg": text})

    def filtered(name: str, effect: str) -> Case:
        return svg(name, f'<filter id="f">{effect}</filter><rect width="99" height="99" filter="url(#f)"/>')

    square = '<rect id="a0" width="99" height="99" fill-opacity="0.5"/>'
    entities = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
    yield svg("entities", "<text>&a9;</text>", f'<!DOCTYPE svg [<!ENTITY a0 "ha">{entities}]>')
    uses = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))
    yield svg("uses", square + uses)
    chain = "".join(f'<use id="a{n + 1}" href="#a{n}"/>' for n in range(20_000))
    yield svg("a chain of uses", f'<defs>{square}{chain}</defs><use href="#a20000"/>')
    yield svg("nesting", "<g>" * 100_000 + square + "</g>" * 100_000)
    yield svg("nested opacity", '<g opacity="0.9">' * 250 + square + "</g>" * 250)
    yield svg("dashes", '<path d="M0 0L99 99" stroke="red" stroke-dasharray="0.000001"/>')
    yield filtered("turbulence", '<feTurbulence baseFrequency="0.1" numOctaves="1000000000"/>')
    yield filtered("blur", '<feGaussianBlur stdDeviation="1000000"/>')


def run(case: Case, riffle: Path, most_seconds: int) -> tuple[str, float, int, str]:
    """What is wrong, if anything; the seconds of CPU; the peak memory; the first line of the outcome."""

    def fence() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (most_seconds * 2, most_seconds * 2))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY * 2, MEMORY * 2))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        for name, content in (case.files | {"scene": case.scene}).items():
            made = content() if callable(content) else content
            Path(folder, name).write_bytes(made.encode() if isinstance(made, str) else made)
            del made
        process = subprocess.Popen(
            [riffle, case.command, "scene", *case.flags.split()],
            cwd=folder,
            env=os.environ | {"SWIFT_BACKTRACE": "enable=no"},
            stdout=subprocess.DEVNULL,
            stderr=log,
            preexec_fn=fence,
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        errors = log.read(1 << 16).decode(errors="replace")
    seconds, memory = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024
    allowed = [0, 1, 2] if case.says is None else [2] if case.says else [0]
    faults = [
        (seconds > most_seconds, "too slow"),
        (memory > MEMORY, "too much memory"),
        (process.returncode not in allowed, f"exit status {process.returncode}"),
        (process.returncode > 0 and "error: " not in errors, "no message"),
        *((words not in errors, f"does not say {words!r}") for words in case.says or []),
    ]
    outcome = errors.partition("error: ")[2].partition("\n")[0] if process.returncode else "works"
    return ", ".join(text for found, text in faults if found), seconds, memory, outcome


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("riffle", type=Path)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seconds", type=int, default=SECONDS, help="the most CPU time for a case")
    arguments = parser.parse_args()
    count = failed = 0
    for group in [limits, documents, texts, paintings, drawings]:
        for case in group():
            if arguments.words and not any(word in f"{group.__name__} {case.name}" for word in arguments.words):
                continue
            fault, seconds, memory, outcome = run(case, arguments.riffle.resolve(), arguments.seconds)
            count, failed = count + 1, failed + bool(fault)
            verdict = f"FAILED: {fault}" if fault else outcome[:110]
            print(f"{case.name:40} {seconds:5.2f} s {memory / 1e6:5.0f} MB  {verdict}", flush=True)
    print(f"{count} cases, {failed} failed")
    return 1 if failed or not count else 0


if __name__ == "__main__":
    sys.exit(main())
