"""Builds the parts of the manual that come from Riffle itself: its pictures, and the table of keys.

usage: manual.py RIFFLE [FOLDER]    FOLDER is where they are written, by default docs.

A picture is drawn if its title is a command, as in ![A flip](images/flip.webp "riffle render --fps 20"). A command
that names no template draws the page's own example. That is its last YAML block with a `card`, together with the
top-level keys of the blocks after it. A CSV block is the file that the line before it names.
"""

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

PROJECT = Path(__file__).resolve().parents[1]
PARTS = re.compile(
    r"```yaml\n(?P<yaml>.*?)```"
    r"|`(?P<name>[\w-]+\.csv)`[^\n]*\n\n```csv\n(?P<csv>.*?)```"
    r'|\]\((?P<picture>images/[^ )]+) "riffle render ?(?P<flags>[^"]*)"\)',
    re.DOTALL,
)
Schema = dict[str, Any]


def draw_pictures(riffle: Path, page: Path, folder: Path) -> list[str]:
    keys: dict[str, str] = {}
    drawn = []
    with TemporaryDirectory() as work:
        for part in PARTS.finditer(page.read_text()):
            if part["yaml"]:
                block = {text.split(":")[0]: text for text in re.split(r"(?m)^(?=\w+:)", part["yaml"]) if text}
                keys = block if "card" in block else keys | block
            elif part["csv"]:
                Path(work, part["name"]).write_text(part["csv"])
            else:
                words = shlex.split(part["flags"])
                if words and not words[0].startswith("-"):
                    scene = PROJECT / "Resources/Templates" / words.pop(0)
                else:
                    scene = Path(work, "scene.yaml")
                    scene.write_text("".join(keys.values()))
                command = [str(riffle), "render", str(scene), "--strict", *words, "-o", str(folder / part["picture"])]
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                drawn.append(part["picture"])
    return drawn


def forms(part: object, schema: Schema, seen: tuple[str, ...] = ()) -> Iterator[Schema]:
    """A part of the schema, with all that it refers to or offers as a choice."""
    if not isinstance(part, dict):
        return
    yield part
    if (reference := part.get("$ref")) and reference not in seen:
        yield from forms(schema["definitions"][reference.rsplit("/")[-1]], schema, (*seen, reference))
    for inner in [*part.get("allOf", []), *part.get("anyOf", []), *part.get("oneOf", [])]:
        yield from forms(inner, schema, seen)


def keys_of(part: object, schema: Schema) -> dict[str, Schema]:
    """The keys of a mapping, or of the mappings in a list or under names of the scene's choosing."""
    found: dict[str, Schema] = {}
    for form in forms(part, schema):
        inner = [*forms(form.get("items"), schema), *forms(form.get("additionalProperties"), schema)]
        for holder in [form, *inner]:
            found = {**found, **{name: key for name, key in holder.get("properties", {}).items() if name not in found}}
    return found


def key_tables(schema: Schema) -> str:
    """A table for each kind of mapping. Keys that it shares with a view are left to the view's table."""
    view = keys_of(keys_of(keys_of(schema, schema)["card"], schema)["content"], schema)
    lines = [
        "# Every key",
        "",
        "This page is made from the declarations that Riffle reads scenes with, by `make manual`.",
    ]
    waiting = [("The top level", keys_of(schema, schema)), ("A view", view)]
    seen = [keys for _, keys in waiting]
    while waiting:
        heading, keys = waiting.pop(0)
        own = {name: key for name, key in keys.items() if keys is view or len(keys) < 30 or view.get(name) != key}
        lines += ["", f"## {heading}", ""]
        if len(own) < len(keys):
            shared = "the keys of a view" if len(keys) - len(own) > 0.9 * len(view) else "the keys of a view that apply"
            lines += [f"It takes {shared}, and these.", ""]
        lines += ["| Key | Meaning | Words |", "| --- | --- | --- |"]
        for name, key in own.items():
            words = dict.fromkeys(word for form in forms(key, schema) for word in form.get("enum", []))
            meaning = key["description"].replace("|", "\\|").replace("<", "&lt;")
            lines.append(f"| `{name}` | {meaning} | {', '.join(f'`{word}`' for word in words)} |")
            if (inner := keys_of(key, schema)) and inner not in seen:
                seen.append(inner)
                parent = heading.strip("`") + "." if heading.startswith("`") else ""
                waiting.append((f"`{parent}{name}`", inner))
    return "\n".join(lines) + "\n"


def build(riffle: Path, folder: Path) -> list[str]:
    """Returns the pictures' paths."""
    (folder / "keys.md").write_text(key_tables(json.loads(subprocess.check_output([riffle, "schema"]))))
    return [name for page in sorted(PROJECT.glob("docs/*.md")) for name in draw_pictures(riffle, page, folder)]


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve() if len(sys.argv) > 2 else PROJECT / "docs")
