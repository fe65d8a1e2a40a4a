#!/usr/bin/env python3
"""Puts real workers through one fault at a time: a freeze, a kill, a job that always kills, a full disk, and more."""

import argparse
import os
import signal
import sqlite3
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from queue_harness import Queue, Worker, card, contents, new_queue, parse_arguments, require, until, visible


def add_long_job(queue: Queue, flips: int = 12, **options: object) -> int:
    scene = queue.write("long.json", card(200, 280, ["flip"] * flips))
    return queue.add([{"scene": scene, "set": {"n": "long"}, "output": "out/long", **options}])[0]


def freeze_mid_job(queue: Queue, worker: Worker, attempt: int = 1) -> None:
    """Stops a worker once it has staged a frame."""
    until("a frame was staged", lambda: any(queue.folder.glob(f"out/.riffle-*-{attempt}/long/*.png")), pause=0.002)
    while True:
        worker.send_signal(signal.SIGSTOP)
        os.waitpid(worker.pid, os.WUNTRACED)
        if queue.store != "sqlite" or is_writable(queue.location):
            return
        # SQLite has one writer at a time, so a process that is frozen in a write holds up all others until it resumes.
        worker.send_signal(signal.SIGCONT)
        time.sleep(0.01)


def is_writable(database: str) -> bool:
    try:
        with closing(sqlite3.connect(database, timeout=0.1)) as connection:
            connection.execute("BEGIN IMMEDIATE")
        return True
    except sqlite3.OperationalError:
        return False


def require_direct_render(queue: Queue, result: Path) -> None:
    queue.run("render", "long.json", "--set", "n=long", "-o", "direct")
    require(contents(result) == contents(queue.folder / "direct"), "the result is not what a direct render gives")


def freeze(queue: Queue, arguments: argparse.Namespace) -> str:
    job, result = add_long_job(queue), queue.folder / "out/long"
    stale = queue.start_worker("--lease", arguments.lease)
    freeze_mid_job(queue, stale)
    queue.run("work", "--drain")
    require_direct_render(queue, result)
    # Both workers draw the same bytes, so the successor's are marked to tell them apart.
    for frame in result.glob("*.png"):
        frame.write_bytes(b"successor")
    marked, record = contents(result), queue.show(job)
    stale.send_signal(signal.SIGCONT)
    until("the stale worker gave up", lambda: "was dropped" in queue.log())
    queue.stop(stale)
    require(contents(result) == marked and queue.show(job) == record, "the stale worker changed the result")
    require(os.listdir(result.parent) == ["long"] and record["attempts"] == 2, "there is litter, or a wrong count")
    return "the resumed worker changed neither the files nor the job"


def kill(queue: Queue, arguments: argparse.Namespace) -> str:
    job, out = add_long_job(queue), queue.folder / "out"
    victim = queue.start_worker("--lease", arguments.lease)
    freeze_mid_job(queue, victim)
    victim.kill()
    killed = time.monotonic()
    require(visible(out) == [], "a partial output is visible")
    queue.start_worker()
    until("another worker took over", lambda: queue.show(job)["attempts"] == 2)
    seconds = time.monotonic() - killed
    queue.wait(job)
    require_direct_render(queue, out / "long")
    require(os.listdir(out) == ["long"], "the dead worker's stage was left behind")
    return f"taken over {seconds:.2f} s after the kill, with a lease of {arguments.lease} s"


def poison(queue: Queue, arguments: argparse.Namespace) -> str:
    job = add_long_job(queue, flips=100, priority=1)
    still = queue.write("still.json", card(40, 40))
    others = queue.add({"scene": still, "set": {"n": n}, "output": "others/"} for n in range(20))
    for attempt in (1, 2, 3):
        worker = queue.start_worker("--lease", arguments.lease)
        freeze_mid_job(queue, worker, attempt)
        worker.kill()
    queue.run("work", "--drain", status=1)
    record = queue.show(job)
    require((record["state"], record["attempts"]) == ("failed", 3), f"the job ended as {record}")
    require([job["id"] for job in queue.jobs("--state", "done")] == others, "another job suffered")
    require(visible(queue.folder / "out") == [], "a partial output is visible")
    return f"failed after 3 tries ({record['errors'][0]['message']}); the other {len(others)} are done"


def terminate(queue: Queue, arguments: argparse.Namespace) -> str:
    job, worker = add_long_job(queue, flips=100), queue.start_worker("--grace", 0)
    freeze_mid_job(queue, worker)
    worker.send_signal(signal.SIGCONT)
    queue.stop(worker)
    record = queue.show(job)
    require((record["state"], record["attempts"]) == ("queued", 0), f"the job was left as {record}")
    return "the job was handed back at no cost in attempts"


@contextmanager
def small_disk(folder: Path) -> Iterator[Path]:
    """A 4 MB file system, in a mount namespace that ends with its one process."""
    folder.mkdir()
    script = 'mount -t tmpfs -o size=4m tmpfs "$0" && echo mounted && cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, str(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        require(holder.stdout and holder.stdout.readline(), "this user may not mount a tmpfs in a namespace")
        yield Path(f"/proc/{holder.pid}/root{folder}")


def full_disk(queue: Queue, arguments: argparse.Namespace) -> str:
    with small_disk(queue.folder / "disk") as disk:
        (disk / "ballast").write_bytes(bytes((4 << 20) - 20_000))
        # The frames go to the very root of the mount, as they would to a container's volume.
        job = add_long_job(queue, flips=1, output=str(disk))
        queue.run("work", "--drain", "--back-off", 0.05, status=1)
        record = queue.show(job)
        cause = record["errors"][0]["message"]
        require(record["state"] == "failed" and "no space left on device" in cause, f"the job ended as {record}")
        require(os.listdir(disk) == ["ballast"], "the failed job left files")
        (disk / "ballast").unlink()
        queue.run("queue", "retry", job)
        queue.run("work", "--drain")
        require_direct_render(queue, disk)
        queue.run("queue", "fetch", job, "-o", "fetched")
        require_direct_render(queue, queue.folder / "fetched")
    return f"failed after {record['attempts']} tries ({cause}); done after a retry"


def restart(queue: Queue, arguments: argparse.Namespace) -> str:
    if queue.store != "postgres":
        return "there is no server to restart"
    scene = queue.write("still.json", card(40, 40))
    queue.start_worker()

    def median_delay() -> float:
        delays = []
        for number in range(7):
            time.sleep(0.1)
            [job] = queue.add([{"scene": scene, "set": {"n": number}}])
            queue.wait(job)
            record = queue.show(job)
            delays.append(datetime.fromisoformat(record["started"]) - datetime.fromisoformat(record["added"]))
        return statistics.median(delay.total_seconds() * 1000 for delay in delays)

    def start_latecomer() -> None:
        queue.start_worker("--drain")
        until("the second worker found no database", lambda: "trying for" in queue.log())

    before = median_delay()
    queue.restart_postgres(meanwhile=start_latecomer)
    require(queue.workers[-1].wait(120) == 0, "a worker that started during the restart gave up")
    until("the worker reconnected", lambda: "The queue is back" in queue.log())
    after = median_delay()
    # A worker that had stopped listening would find work only when it polls, every 10 s.
    require(after < before + 1000, f"jobs now wait {after:.0f} ms, and waited {before:.0f} ms before")
    return f"a new job starts after {before:.0f} ms before the restart, and {after:.0f} ms after it (medians)"


def fonts(queue: Queue, arguments: argparse.Namespace) -> str:
    original = next(Path("/usr/share/fonts").rglob("Inter-Regular.*")).read_bytes()
    scene = card(120, 60)
    scene["card"]["content"] |= {"fontFamily": "{{n}}"}
    worker, waves, resident = queue.start_worker("--jobs", 2), 10, []
    for wave in range(waves):
        jobs = []
        for number in range(wave, arguments.fonts, waves):
            family = f"F{number:04}"
            renamed = original
            for encoding in ("ascii", "utf-16-be"):
                renamed = renamed.replace("Inter".encode(encoding), family.encode(encoding))
            (queue.folder / f"{family}.otf").write_bytes(renamed)
            name = queue.write(f"{family}.json", scene | {"fonts": [f"{family}.otf"]})
            jobs.append({"scene": name, "set": {"n": family}, "strict": True, "output": "out/"})
        ids = queue.add(jobs)
        for font in queue.folder.glob("*.otf"):
            font.unlink()
        queue.wait(*ids)
        queue.run("queue", "prune", "--older-than", 0)
        resident.append(
            int(Path(f"/proc/{worker.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20
        )
    # Keeping even a quarter of each font of the last four waves would show.
    allowance = len(original) * arguments.fonts * 0.4 / 4 / 2**20
    require(resident[-1] - max(resident[:6]) < allowance, f"memory keeps growing: {resident} MB")
    return f"resident MB after each tenth of {arguments.fonts} jobs: {resident}"


FAULTS = {fault.__name__: fault for fault in (freeze, kill, poison, terminate, full_disk, restart, fonts)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fault", choices=FAULTS, action="append", help="default: all")
    parser.add_argument("--lease", type=float, default=1)
    parser.add_argument("--fonts", type=int, default=2500, help="how many jobs each bring a font")
    arguments = parse_arguments(parser)
    for store in arguments.store:
        for name in arguments.fault or FAULTS:
            with new_queue(arguments.riffle, store) as queue:
                print(f"{store}, {name}: {FAULTS[name](queue, arguments)}", flush=True)


if __name__ == "__main__":
    main()
