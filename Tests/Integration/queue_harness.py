"""What the queue's chaos, fault and benchmark scripts share: a throwaway queue on either store, and its workers."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]
STORES = ["sqlite", "postgres"]

Job = dict[str, Any]
Worker = subprocess.Popen[bytes]


def require(condition: object, message: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {message}")


def until(what: str, condition: Callable[[], object], pause: float = 0.02, time_limit: float = 240) -> None:
    """Waits for a condition. The time limit only keeps a failure from hanging."""
    deadline = time.monotonic() + time_limit
    while not condition():
        require(time.monotonic() < deadline, f"it never happened that {what}")
        time.sleep(pause)


def parse_arguments(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Adds the common options, and starts the script again beside a PostgreSQL cluster if it needs one."""
    parser.add_argument("--riffle", type=Path, default=PROJECT / ".build/release/riffle")
    parser.add_argument("--store", choices=STORES, action="append", help="default: both")
    arguments = parser.parse_args()
    arguments.store = arguments.store or STORES
    require(arguments.riffle.is_file(), f"{arguments.riffle} is not there: run `make build`, or pass --riffle")
    if "postgres" in arguments.store and "RIFFLE_TEST_PG_CTL" not in os.environ:
        wrapper = str(PROJECT / "Tests/Services/with-postgres.sh")
        os.execv(wrapper, [wrapper, sys.executable, "-B", *sys.argv])
    return arguments


class Queue:
    def __init__(self, riffle: Path, store: str, folder: Path) -> None:
        self.riffle, self.store, self.folder = str(riffle.resolve()), store, folder
        self.workers: list[Worker] = []
        self.location = str(folder / "queue.sqlite")
        if store == "postgres":
            url, name = os.environ["RIFFLE_TEST_POSTGRES"], f"queue_{uuid.uuid4().hex}"
            subprocess.run(["psql", "--quiet", "--no-psqlrc", url, "--command", f"CREATE DATABASE {name}"], check=True)
            self.location = f"{url.rpartition('/')[0]}/{name}"
        self.environment = os.environ | {"RIFFLE_QUEUE": self.location}

    def write(self, name: str, value: object) -> str:
        (self.folder / name).write_text(json.dumps(value))
        return name

    def run(self, *words: object, status: int = 0, text: str | None = None) -> str:
        command = [self.riffle, *map(str, words)]
        result = subprocess.run(
            command, cwd=self.folder, env=self.environment, input=text, capture_output=True, text=True
        )
        require(result.returncode == status, f"riffle {words} ended with {result.returncode}: {result.stderr[-2000:]}")
        return result.stdout

    def add(self, jobs: Iterable[Job]) -> list[int]:
        lines = "".join(json.dumps(job) + "\n" for job in jobs)
        return [int(word) for word in self.run("queue", "add", "--from", "-", text=lines).split()]

    def show(self, job: int) -> Job:
        return json.loads(self.run("queue", "show", job, "--json"))

    def jobs(self, *filters: str) -> list[Job]:
        return json.loads(self.run("queue", "list", "--json", *filters))

    def wait(self, *jobs: int) -> None:
        self.run("queue", "wait", *jobs, "--timeout", "20m")

    def start_worker(self, *words: object) -> Worker:
        with (self.folder / "workers.log").open("ab") as log:
            command = [self.riffle, "work", "--quiet", *map(str, words)]
            self.workers.append(subprocess.Popen(command, cwd=self.folder, env=self.environment, stderr=log))
        return self.workers[-1]

    def stop(self, worker: Worker) -> None:
        worker.terminate()
        require(worker.wait(120) == 0, f"a worker answered SIGTERM with the status {worker.returncode}")

    def restart_postgres(self, meanwhile: Callable[[], None] = lambda: None) -> None:
        """A crash and a recovery, with no chance to say goodbye to clients."""
        subprocess.run([os.environ["RIFFLE_TEST_PG_CTL"], "stop", "--mode=immediate"], check=True)
        meanwhile()
        subprocess.run([os.environ["RIFFLE_TEST_PG_CTL"], "start"], check=True)

    def log(self) -> str:
        return (self.folder / "workers.log").read_text()


@contextmanager
def new_queue(riffle: Path, store: str) -> Iterator[Queue]:
    with tempfile.TemporaryDirectory(prefix="riffle-queue-") as folder:
        queue = Queue(riffle, store, Path(folder))
        try:
            yield queue
        finally:
            for worker in queue.workers:
                worker.kill()
                worker.wait()


def contents(path: Path) -> bytes | dict[str, bytes]:
    """A file, or a folder of files."""
    return {file.name: file.read_bytes() for file in path.iterdir()} if path.is_dir() else path.read_bytes()


def visible(folder: Path) -> list[str]:
    return [name for name in os.listdir(folder) if not name.startswith(".")] if folder.is_dir() else []


def card(width: int, height: int, timeline: list[object] | None = None) -> Job:
    """A scene that shows the placeholder `n`, and names its output after it."""
    face = {"text": "{{n}}", "fontSize": height // 5, "color": "white", "background": "linear-gradient(teal, navy)"}
    return {
        "canvas": {"width": width, "height": height, "background": "white"},
        "name": "{{n}}",
        "card": {"borderRadius": 8, "content": face, "back": {"background": "crimson"}},
    } | ({"timeline": timeline} if timeline else {})
