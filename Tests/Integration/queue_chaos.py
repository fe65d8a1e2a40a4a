#!/usr/bin/env python3
"""Kills workers at random and crashes PostgreSQL, then checks that nothing was lost or shown half done."""

import argparse
import os
import random
import time
from collections import Counter

from queue_harness import Job, Queue, card, contents, new_queue, parse_arguments, require, until, visible


def make_jobs(queue: Queue, count: int, chance: random.Random) -> list[Job]:
    """Stills, folders of frames, GIFs and batches in chunks. Each is also drawn directly, into `direct`."""
    still = queue.write("still.json", card(240, 160))
    flip = queue.write("flip.json", card(90, 60, [{"flip": {"duration": 0.1}}]))
    names: dict[tuple[str, str], list[str]] = {}
    jobs = []
    for number in range(count):
        kind = chance.choices(["png", "frames", "gif", "batch"], [16, 2, 1, 1])[0]
        scene, form = (flip, kind) if kind in ("frames", "gif") else (still, "png")
        own = [f"job{number}-{row}" for row in range(5)] if kind == "batch" else [f"job{number}"]
        names.setdefault((scene, form), []).extend(own)
        # Three kills can land on one job by chance, and it would then rightly fail.
        job: Job = {"scene": scene, "format": form, "attempts": 20, "priority": chance.randrange(3)}
        if kind == "batch":
            job |= {"data": queue.write(f"rows{number}.json", [{"n": name} for name in own]), "chunk": 2}
        else:
            job |= {"set": {"n": own[0]}}
        jobs.append(job | {"output": f"out/{own[0]}" if kind == "frames" else "out/"})
    for (scene, form), rows in names.items():
        data = queue.write("rows.json", [{"n": name} for name in rows])
        target = f"direct/{rows[0]}" if form == "frames" and len(rows) == 1 else "direct/"
        queue.run("render", scene, "--data", data, "--format", form, "-o", target)
    return jobs


class Inspector:
    """Compares each output with the direct render as soon as it is visible, and again whenever it is replaced."""

    def __init__(self, queue: Queue) -> None:
        self.out, self.direct = queue.folder / "out", queue.folder / "direct"
        self.seen: dict[str, int] = {}

    def look(self) -> int:
        for entry in os.scandir(self.out) if self.out.is_dir() else []:
            if entry.name.startswith(".") or self.seen.get(entry.name) == entry.inode():
                continue
            try:
                is_equal = contents(self.out / entry.name) == contents(self.direct / entry.name)
            except FileNotFoundError:
                is_equal = False
            # A folder that was swapped for another while it was being read is read again next time.
            if os.stat(entry.path).st_ino == entry.inode():
                require(is_equal, f"{entry.name} is visible, and is not what a direct render gives")
                self.seen[entry.name] = entry.inode()
        return len(self.seen)

    def wait_for(self, count: int) -> None:
        until(f"{count} outputs appeared", lambda: self.look() >= count, pause=0.01)


def run(queue: Queue, arguments: argparse.Namespace) -> None:
    chance = random.Random(arguments.seed)
    ids = queue.add(make_jobs(queue, arguments.jobs, chance))
    inspector, expected = Inspector(queue), sorted(visible(queue.folder / "direct"))
    events = ["kill"] * arguments.kills
    if queue.store == "postgres":
        events.insert(len(events) // 2, "restart")
    # Events are tied to progress, so that they fall in the middle of the work on a machine of any speed.
    moments = sorted(chance.randrange(1, len(expected) * 9 // 10) for _ in events)

    start = time.monotonic()
    workers = [queue.start_worker("--lease", arguments.lease) for _ in range(arguments.workers)]
    for event, moment in zip(events, moments, strict=True):
        inspector.wait_for(moment)
        time.sleep(chance.uniform(0, 0.01))
        if event == "restart":
            queue.restart_postgres()
            continue
        victim = chance.randrange(len(workers))
        require(workers[victim].poll() is None, f"a worker ended by itself: {queue.log()[-2000:]}")
        workers[victim].kill()
        workers[victim].wait()
        workers[victim] = queue.start_worker("--lease", arguments.lease)
    inspector.wait_for(len(expected))
    queue.wait()
    seconds = time.monotonic() - start
    for worker in workers:
        require(worker.poll() is None, f"a worker ended by itself: {queue.log()[-2000:]}")
        worker.terminate()
        worker.wait()

    jobs = queue.jobs()
    require([job["id"] for job in jobs] == ids, "the queue lost or gained a job")
    require(all(job["state"] == "done" for job in jobs), f"states: {Counter(job['state'] for job in jobs)}")
    require(sorted(os.listdir(inspector.out)) == expected, f"litter: {set(os.listdir(inspector.out)) - set(expected)}")
    require(Inspector(queue).look() == len(expected), "an output is missing")
    attempts = dict(sorted(Counter(job["attempts"] for job in jobs).items()))
    print(
        f"{queue.store}: {len(jobs)} jobs done in {seconds:.1f} s, through {dict(Counter(events))}; "
        f"{len(expected)} outputs equal a direct render; jobs by attempts: {attempts}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2000)
    parser.add_argument("--workers", type=int, default=4)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--lease", type=float, default=2)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parse_arguments(parser)
    for store in arguments.store:
        with new_queue(arguments.riffle, store) as queue:
            run(queue, arguments)


if __name__ == "__main__":
    main()
