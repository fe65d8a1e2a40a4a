#!/usr/bin/env python3
"""Compares the CPU time of Riffle and of Takumi on twelve link previews, each drawn with many different posts.

Riffle gets each element as a POST to `riffle serve`, so its time includes HTTP and reading the JSON. Takumi is called
in this process. Both keep their caches from one picture to the next, and both encode a PNG.
"""

import argparse
import http.client
import json
import os
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from link_previews import PREVIEWS, Element, markup, post
from server_harness import serving
from takumi_py import FontResource, Renderer

GOAL = 5
FONTS = Path("/usr/share/fonts/opentype/inter")
WEIGHTS = {"Regular": 400, "Medium": 500, "SemiBold": 600, "Bold": 700, "ExtraBold": 800, "Black": 900}


def takumi_node(element: Element | str, is_inline: bool = False) -> dict[str, Any]:
    if isinstance(element, str):
        return {"type": "text", "text": element}
    tag, props = element["type"], element["props"]
    children, classes = props.get("children", []), props.get("tw", "")
    node = {"tw": classes, "style": props.get("style", {})}
    if tag == "img":
        return node | {"type": "image", "src": props["src"]}
    if tag == "svg":
        source = markup(element).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')
        return node | {"type": "image", "src": source, "width": props["width"], "height": props["height"]}
    is_text = len(children) == 1 and isinstance(children[0], str)
    display = "inline font-bold" if is_inline else "block" if is_text or tag == "p" else "flex"
    node["tw"] = f"{display} relative border-solid border-0 {classes}"
    if is_text:
        return node | {"type": "text", "text": children[0]}
    return node | {"type": "container", "children": [takumi_node(child, tag == "p") for child in children]}


def cpu_seconds(pid: int) -> float:
    """Of a process and of those that it has started, which draw SVG."""
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout.split()
    ended = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]))
    # The clock of a whole process, as clock_getcpuclockid makes it.
    own = time.clock_gettime(~pid << 3 | 2)
    return own + ended / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(int(child)) for child in children)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--riffle", type=Path, default=Path(".build/release/riffle"))
    parser.add_argument("--count", type=int, default=20, help="pictures in a round")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--previews", nargs="+", choices=PREVIEWS, default=list(PREVIEWS))
    parser.add_argument("--output", type=Path, help="a folder for the last picture of each")
    options = parser.parse_args()

    takumi = Renderer(load_default_fonts=False)
    for name, weight in WEIGHTS.items():
        takumi.register_font(FontResource((FONTS / f"Inter-{name}.otf").read_bytes(), name="Inter", weight=weight))
    italic = (FONTS / "Inter-LightItalic.otf").read_bytes()
    takumi.register_font(FontResource(italic, name="Inter", weight=300, style="italic"))

    print(f"| Preview | Riffle, ms | Takumi, ms | Ratio | Riffle, kB | Takumi, kB |\n|{' --- |' * 6}")
    short = []
    with serving(options.riffle) as (url, pid):
        connection = http.client.HTTPConnection(url.removeprefix("http://").rstrip("/"))

        def riffle(body: bytes) -> bytes:
            connection.request("POST", "/v1/render", body)
            response = connection.getresponse()
            picture = response.read()
            if response.status != 200 or response.headers["Riffle-Cache"] != "miss":
                raise SystemExit(f"{response.status} {response.headers['Riffle-Cache']}: {picture[:500]!r}")
            return picture

        for name in options.previews:
            posts, seen = map(post, range(1_000_000)), set()
            ours, theirs = [], []
            # The first round only warms both up.
            for count in [3] + [options.count] * options.rounds:
                elements: list[Element] = []
                while len(elements) < count:
                    element = PREVIEWS[name](next(posts))
                    if json.dumps(element) not in seen:
                        seen.add(json.dumps(element))
                        elements.append(element)
                bodies, nodes = [json.dumps(each).encode() for each in elements], list(map(takumi_node, elements))
                connection.close()
                start = cpu_seconds(pid)
                our_files = list(map(riffle, bodies))
                ours.append((cpu_seconds(pid) - start) / count)
                start = time.process_time()
                their_files = [takumi.render_node(node, width=1200, height=630) for node in nodes]
                theirs.append((time.process_time() - start) / count)
            our_time, their_time = statistics.median(ours[1:]), statistics.median(theirs[1:])
            sizes = [f"{statistics.mean(map(len, files)) / 1000:.0f}" for files in (our_files, their_files)]
            times = f"{our_time * 1000:.1f} | {their_time * 1000:.1f} | {their_time / our_time:.1f}×"
            print(f"| {name} | {times} | {' | '.join(sizes)} |", flush=True)
            short += [name] * (their_time < GOAL * our_time)
            if options.output:
                options.output.mkdir(parents=True, exist_ok=True)
                (options.output / f"{name}-riffle.png").write_bytes(our_files[-1])
                (options.output / f"{name}-takumi.png").write_bytes(their_files[-1])
    if short:
        raise SystemExit(f"under {GOAL}× on: {', '.join(short)}")


if __name__ == "__main__":
    main()
