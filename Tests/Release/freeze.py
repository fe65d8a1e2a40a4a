"""Stores what a release offers and what it writes, in a folder that already holds a `project` to draw.

usage: Tests/Services/with-s3.sh Tests/Services/with-postgres.sh python3 Tests/Release/freeze.py RIFFLE FOLDER
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import urllib.request
from pathlib import Path

import surface

sys.path.append(str(Path(__file__).resolve().parents[1] / "Integration"))
from queue_harness import STORES, new_queue
from server_harness import serving

# Between them, the jobs that wait use every field of the stored request.
JOBS = {
    "rows": "--format png --scale 2 --at 0.1 --compression small --strict --chunk 1",
    "one.gif": "--row 2 --fps 5 --loop 2 --bounce --dither none --matte white --set inset=2 --limit-frames 99",
    "one.jpg": "--row 1 --data project/rows.csv --quality 95 --max-bytes 100000",
    "frames": "--row 1 --fps 5",
    "sheet.png": "--row 1 --format sheet --fps 5",
}


def freeze_queue(riffle, store, folder):
    with new_queue(riffle, store) as queue:
        shutil.copytree(folder / "project", queue.folder / "project")
        queue.run("queue", "add", "project", "--row", 1, "-o", "done.png", "--key", "first")
        queue.run("work", "--drain")
        for place in ["results", f"s3://{os.environ['RIFFLE_TEST_BUCKET']}/@PREFIX@"]:
            for name, options in JOBS.items():
                queue.run("queue", "add", "project", "-o", f"{place}/{name}", *options.split())
        if store == "sqlite":
            dump = "\n".join(sqlite3.connect(queue.location).iterdump()) + "\n"
        else:
            command = ["pg_dump", "--no-owner", "--inserts", queue.location]
            lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines(keepends=True)
            dump = "".join(line for line in lines if line.strip() and not line.startswith(("--", "\\")))
        (folder / f"queue-{store}.sql").write_text(dump.replace(str(queue.folder), "@FOLDER@"))
        if store == "sqlite":
            queue.run("work", "--drain")
            shutil.copytree(queue.folder / "results", folder / "results")


def main():
    riffle, folder = (Path(word).resolve() for word in sys.argv[1:])
    with serving(riffle) as (url, _):
        api = json.load(urllib.request.urlopen(f"{url}/openapi.json"))
    lists = {"flags": surface.flags(riffle), "routes": surface.routes(api), "scene-keys": surface.scene_keys(riffle)}
    for name, lines in lists.items():
        (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in sorted(set(lines))))
    subprocess.run([riffle, "snapshot", "record", "project/scene.yaml", "--fps", "5"], cwd=folder, check=True)
    for store in STORES:
        freeze_queue(riffle, store, folder)


if __name__ == "__main__":
    main()
