"""What each release offered still works, and what it stored still opens. RIFFLE names the binary to test."""

import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import unittest
import urllib.request
import uuid
from pathlib import Path

import surface
from PIL import Image, ImageChops, ImageSequence

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "Integration"))
from queue_harness import new_queue  # noqa: E402
from server_harness import serving  # noqa: E402

RIFFLE = Path(os.environ["RIFFLE"]).resolve()
RELEASE = HERE / "0.1"


def files(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())


class Release01(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(RELEASE, self.folder, dirs_exist_ok=True)

    def riffle(self, words):
        result = subprocess.run([RIFFLE, *words.split()], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def assert_kept(self, name, current):
        self.assertEqual(set((RELEASE / name).read_text().splitlines()) - set(current), set())

    def assert_same_results(self, folder):
        """The bytes may change with an encoder, but not the pixels, and those of a JPEG hardly."""
        self.assertEqual(files(folder), files(RELEASE / "results"))
        for name in files(folder):
            paths = [folder / name, RELEASE / "results" / name]
            if name.suffix == ".json":
                now, then = (json.loads(path.read_text()) for path in paths)
                self.assertEqual({key: now[key] for key in then}, then, name)
                continue
            with Image.open(paths[0]) as now, Image.open(paths[1]) as then:
                self.assertEqual((now.size, now.info.get("loop")), (then.size, then.info.get("loop")), name)
                for a, b in zip(ImageSequence.Iterator(now), ImageSequence.Iterator(then), strict=True):
                    bands = ImageChops.difference(a.convert("RGBA"), b.convert("RGBA")).getextrema()
                    self.assertLessEqual(max(most for _, most in bands), 8 if name.suffix == ".jpg" else 0, name)

    def test_the_frozen_files_are_unedited(self):
        sums = dict(reversed(line.split("  ")) for line in (HERE / "SHA256SUMS").read_text().splitlines())
        self.assertLessEqual({f"0.1/{name}" for name in files(RELEASE)}, set(sums))
        for name, expected in sums.items():
            self.assertEqual(hashlib.sha256((HERE / name).read_bytes()).hexdigest(), expected, name)

    def test_flags(self):
        self.assert_kept("flags.txt", surface.flags(RIFFLE))

    def test_scene_keys(self):
        self.assert_kept("scene-keys.txt", surface.scene_keys(RIFFLE))

    def test_routes(self):
        scene = (RELEASE / "project/scene.yaml").read_bytes()
        shared = "row=1&fps=5&scale=2&strict=true&set.inset=2"
        gif = f"{shared}&quality=90&max-bytes=99999&loop=1&bounce=true&dither=none&matte=white"
        options = "priority=1&key=a&attempts=2&keep-going=true"
        requests = [
            ("GET", "/v1/templates/project.png?at=0.1&compression=small&inset=2", None, "image/png"),
            ("GET", f"/v1/templates/project.gif?{gif}", None, "image/gif"),
            ("HEAD", "/v1/templates/project.jpg", None, "image/jpeg"),
            ("GET", "/v1/templates/project.webp", None, "image/webp"),
            ("GET", "/v1/templates/project.apng", None, "image/apng"),
            ("POST", f"/v1/render?beside=project&format=gif&{gif}", scene, "image/gif"),
            ("POST", "/v1/render?beside=project&zip=true", scene, "application/zip"),
            ("POST", f"/v1/inspect?beside=project&at=0&{shared}", scene, "application/json"),
            ("GET", "/v1/templates", None, "application/json"),
            ("GET", "/v1/sources/project", None, "text/plain"),
            ("POST", f"/v1/jobs?template=project&format=png&{options}", b"", "application/json"),
            ("POST", "/v1/jobs?beside=project", scene, "application/json"),
            ("GET", "/v1/jobs?state=queued&limit=1&before=9", None, "application/json"),
            ("GET", "/v1/jobs/1", None, "application/json"),
            ("DELETE", "/v1/jobs/2", None, "application/json"),
            ("GET", "/healthz", None, "application/json"),
            ("GET", "/metrics", None, "text/plain"),
            ("GET", "/", None, "text/html"),
        ]
        queue = str(self.folder / "queue.sqlite")
        flags = ["--templates", str(self.folder), "--queue", queue, "--results", str(self.folder / "jobs")]
        with serving(RIFFLE, *flags, "--workers", "0") as (url, _):

            def send(method, target, body=None):
                return self.enterContext(
                    urllib.request.urlopen(urllib.request.Request(url + target, body, method=method))
                )

            for method, target, body, kind in requests:
                self.assertEqual(send(method, target, body).headers.get_content_type(), kind, target)
            self.riffle(f"work --drain --queue {queue}")
            self.assertEqual(Image.open(send("GET", "/v1/jobs/1/files/red.png")).size, (24, 16))
            self.assert_kept("routes.txt", surface.routes(json.load(send("GET", "/openapi.json"))))

    def test_baselines_verify(self):
        self.riffle("snapshot verify project/scene.yaml")

    def test_frames_and_a_sheet_are_known_as_riffles_own(self):
        self.riffle("render project --row 1 --fps 1 -o results/frames")
        self.assertEqual(len(files(self.folder / "results/frames")), 3, "two frames and the manifest")
        self.riffle("render project --row 1 --fps 1 --format sheet -o results/sheet.png")
        self.assertEqual(json.loads((self.folder / "results/sheet.json").read_text())["fps"], 1)

    def finish_queue(self, store):
        """Job 1 is done, 2 to 6 wait to write to a folder, and 7 to 11 to S3."""
        with new_queue(RIFFLE, store) as queue:
            dump = (RELEASE / f"queue-{store}.sql").read_text()
            dump = dump.replace("@FOLDER@", str(queue.folder)).replace("@PREFIX@", uuid.uuid4().hex)
            if store == "sqlite":
                sqlite3.connect(queue.location).executescript(dump).connection.close()
            else:
                command = ["psql", "--quiet", "--no-psqlrc", "--set=ON_ERROR_STOP=1", queue.location]
                subprocess.run(command, input=dump, text=True, check=True, stdout=subprocess.DEVNULL)
            done = queue.show(1)
            self.assertEqual((done["state"], done["key"], done["files"][0]["name"]), ("done", "first", "done.png"))
            has_s3 = "RIFFLE_TEST_BUCKET" in os.environ
            if not has_s3:
                queue.run("queue", "cancel", *range(7, 12))
            queue.run("work", "--drain")
            self.assert_same_results(queue.folder / "results")
            with self.subTest("S3"):
                if not has_s3:
                    self.skipTest("there is no bucket: run under Tests/Services/with-s3.sh")
                for job in range(7, 12):
                    name = {7: "fetched/rows", 10: "fetched/frames"}.get(job, "fetched")
                    queue.run("queue", "fetch", job, "-o", f"{name}/")
                self.assert_same_results(queue.folder / "fetched")

    def test_a_sqlite_queue_finishes_its_jobs(self):
        self.finish_queue("sqlite")

    def test_a_postgres_queue_finishes_its_jobs(self):
        self.finish_queue("postgres")
