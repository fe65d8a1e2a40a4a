"""What a Riffle binary offers to scripts, as sets of lines that a later release must still have."""

import json
import re
import subprocess


def flags(riffle, command=()):
    """Each command, each of its flags with whether it takes a value, and each value that it lists."""
    text = subprocess.run([riffle, *command, "--help-all"], capture_output=True, text=True, check=True).stdout
    name = " ".join(["riffle", *command])
    yield name
    for letter, flag, value, words in re.findall(r"^ +(?:(-\w), )?(--[\w-]+)( \S+)?(.*)$", text, re.MULTILINE):
        for spelling in filter(None, [letter, flag]):
            yield f"{name} {spelling}{' VALUE' if value else ''}"
        if value == " NAME" and (choices := re.search(r": ([a-z0-9]+(, [a-z0-9]+)+)$", words)):
            yield from (f"{name} {flag}={choice}" for choice in choices[1].split(", "))
    listing = text.partition("Commands:\n")[2].partition("\n\n")[0]
    for inner in re.findall(r"^ +(\S+)", listing, re.MULTILINE):
        yield from flags(riffle, (*command, inner))


def routes(api):
    """Each route of an OpenAPI document, and each of its parameters."""
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            if method == "parameters":
                continue
            yield f"{method.upper()} {path}"
            for parameter in operation.get("parameters", []) + methods.get("parameters", []):
                if "$ref" in parameter:
                    parameter = api["components"]["parameters"][parameter["$ref"].rpartition("/")[2]]
                yield f"{method.upper()} {path} {parameter['name']}"


def scene_keys(riffle):
    """Each path of keys in the schema, down to where a definition holds itself, and each word that a key takes."""
    schema = json.loads(subprocess.run([riffle, "schema"], capture_output=True, check=True).stdout)

    def walk(node, path, open_definitions):
        if (name := node.get("$ref", "").rpartition("/")[2]) and name not in open_definitions:
            yield from walk(schema["definitions"][name], path, open_definitions | {name})
        for form in node.get("anyOf", []) + node.get("allOf", []) + ([node["items"]] if "items" in node else []):
            yield from walk(form, path, open_definitions)
        yield from (f"{path}={word}" for word in node.get("enum", []))
        for key, inner in node.get("properties", {}).items():
            yield f"{path}.{key}"
            yield from walk(inner, f"{path}.{key}", open_definitions)

    return walk(schema, "scene", frozenset())
