#!/usr/bin/env python3
"""Times tiny jobs through one worker, in a queue that holds nothing else and in one with a long backlog."""

import argparse
import os
import statistics
import time
from datetime import datetime
from pathlib import Path

from queue_harness import Queue, card, new_queue, parse_arguments


def add(queue: Queue, count: int, folder: str, priority: int) -> list[int]:
    scene = queue.write("tiny.json", card(32, 32))
    return queue.add({"scene": scene, "set": {"n": n}, "output": folder, "priority": priority} for n in range(count))


def measure(queue: Queue, count: int, folder: str) -> tuple[float, float]:
    """Jobs a second by the database's clock, and the worker's milliseconds of CPU for each."""
    ids = add(queue, count, folder, priority=1)
    worker = queue.start_worker()
    queue.wait(*ids[-8:])
    user, system = Path(f"/proc/{worker.pid}/stat").read_text().split()[13:15]
    queue.stop(worker)
    started = datetime.fromisoformat(queue.show(ids[0])["started"])
    ended = max(datetime.fromisoformat(queue.show(job)["ended"]) for job in ids[-8:])
    # The worker has gone on into the backlog meanwhile, so its CPU time is shared among all that it did.
    extra = list(queue.folder.glob("later/*.png"))
    for file in extra:
        file.unlink()
    done = count + len(extra)
    return count / (ended - started).total_seconds(), (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK") / done


def durable_writes_a_second(folder: Path, count: int = 500) -> float:
    """What the disk allows: each job needs four such waits, two for its file and two for its commits."""
    start = time.monotonic()
    for number in range(count):
        with (folder / f"probe{number}").open("wb", buffering=0) as file:
            file.write(bytes(500))
            os.fsync(file.fileno())
    return count / (time.monotonic() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2000)
    parser.add_argument("--backlog", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parse_arguments(parser)
    for store in arguments.store:
        with new_queue(arguments.riffle, store) as short, new_queue(arguments.riffle, store) as long:
            start = time.monotonic()
            add(long, arguments.backlog, "later/", priority=0)
            print(f"{store}: checked and added {arguments.backlog:,} jobs in {time.monotonic() - start:.1f} s")
            print(f"  the disk takes {durable_writes_a_second(short.folder):,.0f} durable writes a second")
            # The two take turns, so that both meet the same load.
            rounds = [
                [measure(queue, arguments.jobs, f"out{n}/") for queue in (short, long)] for n in range(arguments.rounds)
            ]
            rates = []
            for index, label in enumerate(["no backlog", f"{arguments.backlog:,} waiting"]):
                rate, cpu = (statistics.median(each[index][part] for each in rounds) for part in (0, 1))
                rates.append(rate)
                print(f"  {label}: {rate:,.0f} jobs a second, {cpu:.2f} ms of the worker's CPU each")
            print(f"  ratio: {rates[1] / rates[0]:.2f}; load average: {os.getloadavg()[0]:.1f}", flush=True)


if __name__ == "__main__":
    main()
