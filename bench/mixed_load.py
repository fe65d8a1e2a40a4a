#!/usr/bin/env python3
"""Measures the server's resident memory under mixed load and under stalled readers, on loopback.

The mixed load is ordinary previews, very large scenes, long GIFs, and clients that stall or leave.
"""

import argparse
import http.client
import itertools
import random
import socket
import struct
import sys
import tempfile
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from noise_picture import noise
from server_harness import serving

PREVIEW = """canvas: {width: 1200, height: 630, background: "linear-gradient(teal, navy)"}
card: {width: 1100, height: 540, background: white, borderRadius: 24, content: {text: "{{t}}", fontSize: 80}}"""
PHOTO = 'canvas: {width: 1200, height: 630}\ncard: {content: {image: noise.png}, footer: {text: "{{t}}"}}'
LARGE = """canvas: {width: 5000, height: 5000, background: white}
card: {width: 4900, height: 4900, borderRadius: 40, shadow: 0 4px 8px black, background: red,
  content: {text: "{{t}}"}}"""
FLIP = """canvas: {width: 800, height: 800, background: white}
card: {width: 500, height: 700, background: "linear-gradient(red, gold)", content: {text: "{{t}}"},
  back: {background: blue}}
timeline: [{flip: {duration: "{{seconds}}"}}]"""


def resident(process: int) -> float:
    """In MB, with its children."""
    folder = Path(f"/proc/{process}")
    pages = int((folder / "statm").read_text().split()[1])
    megabytes = pages * 4096 / 1e6
    for listing in folder.glob("task/*/children"):
        # A thread or a child may end at any moment.
        with suppress(OSError):
            megabytes += sum(resident(int(child)) for child in listing.read_text().split())
    return megabytes


def peak(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text().splitlines()
    return max((int(line.split()[1]) * 1024 / 1e6 for line in status if line.startswith("VmHWM")), default=0)


class Clients:
    """Each method is one request of one kind of client. No two ask for the same picture."""

    def __init__(self, url: str) -> None:
        self.port = int(url.rpartition(":")[2])
        self.numbers = itertools.count()
        self.stalled: deque[socket.socket] = deque()

    def target(self, name: str) -> str:
        return f"/v1/templates/{name}{'&' if '?' in name else '?'}t={next(self.numbers)}"

    def send(self, request: bytes) -> socket.socket:
        client = socket.socket()
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.settimeout(120)
        client.connect(("127.0.0.1", self.port))
        client.sendall(request)
        return client

    def begin(self, name: str) -> socket.socket:
        return self.send(f"GET {self.target(name)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())

    def stay(self, name: str, width: int) -> str:
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("GET", self.target(name))
            response = connection.getresponse()
            body = response.read()
        if response.status != 200:
            return str(response.status)
        if body.startswith(b"GIF"):
            is_whole = struct.unpack_from("<H", body, 6)[0] == width and body.endswith(b";")
        else:
            is_whole = struct.unpack_from(">I", body, 16)[0] == width and body[-8:-4] == b"IEND"
        return "200" if is_whole else "a wrong picture"

    def stall(self, client: socket.socket) -> str:
        self.stalled.append(client)
        if len(self.stalled) > 80:
            self.stalled.popleft().close()
        return "stalled"

    def stall_reading(self) -> str:
        client = self.begin("photo.png?scale=4")
        client.recv(12)
        return self.stall(client)

    def stall_writing(self) -> str:
        head = b"POST /v1/render HTTP/1.1\r\nHost: localhost\r\nContent-Length: 33000000\r\n\r\n"
        return self.stall(self.send(head + b"#" * 32_000_000))

    def leave(self) -> str:
        with self.begin("flip.gif?seconds=300"):
            time.sleep(random.uniform(0.1, 2))
        return "left"


def repeat(request: Callable[[], str], pause: float, end: float) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    while time.monotonic() < end:
        try:
            outcomes[request()] += 1
        except (OSError, http.client.HTTPException) as error:
            outcomes[type(error).__name__] += 1
        time.sleep(pause)
    return outcomes


def mixed(riffle: Path, flags: list[str], seconds: float) -> bool:
    with serving(riffle, *flags, "--memory", "1GB") as (url, process), ThreadPoolExecutor(32) as pool:
        clients, end, most = Clients(url), time.monotonic() + seconds, 0.0
        # How many clients there are of each kind, what they ask, and their pause between requests.
        kinds: dict[str, tuple[int, Callable[[], str], float]] = {
            "previews": (4, lambda: clients.stay("preview.png", 1200), 0.02),
            "5000 x 5000": (3, lambda: clients.stay("large.png", 5000), 0.5),
            "long GIFs": (2, lambda: clients.stay("flip.gif?seconds=10", 800), 0.5),
            "stalled readers": (2, clients.stall_reading, 0.5),
            "stalled writers": (1, clients.stall_writing, 3),
            "clients that leave": (2, clients.leave, 1),
        }
        runs = {
            name: [pool.submit(repeat, request, pause, end) for _ in range(count)]
            for name, (count, request, pause) in kinds.items()
        }
        while not all(run.done() for kind in runs.values() for run in kind):
            most = max(most, resident(process))
            time.sleep(0.05)
        most = max(most, peak(process))
        for client in clients.stalled:
            client.close()
    is_good = most < 1200
    for name, kind in runs.items():
        outcomes = sum((run.result() for run in kind), Counter[str]())
        print(f"  {name}: {dict(outcomes)}")
        if name in ("previews", "5000 x 5000", "long GIFs"):
            is_good &= "200" in outcomes and set(outcomes) <= {"200", "429", "503"}
    print(f"mixed load for {seconds:g} s with --memory 1GB: at most {most:.0f} MB resident (the bound is 1200)")
    return is_good


def stalled_readers(riffle: Path, flags: list[str], count: int) -> bool:
    with serving(riffle, *flags) as (url, process):
        clients, statuses = Clients(url), Counter[str]()
        with ExitStack() as sockets:
            for _ in range(count):
                statuses[sockets.enter_context(clients.begin("photo.png?scale=4")).recv(12)[9:].decode()] += 1
            time.sleep(1)
            held, most = resident(process), peak(process)
        time.sleep(2)
        print(
            f"{count} stalled readers with default flags, {dict(statuses)}: {held:.0f} MB resident, "
            f"{most:.0f} MB at the peak (the bound is 500), {resident(process):.0f} MB after they leave"
        )
    return max(held, most) < 500


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("riffle", type=Path)
    parser.add_argument("--seconds", type=float, default=600, help="how long the mixed load lasts")
    parser.add_argument("--readers", type=int, default=40, help="how many readers stall in the second part")
    parser.add_argument("--jobs", default="8", help="the server's threads under the mixed load")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "noise.png").write_bytes(noise(1200, 630))
        for name, scene in {"preview": PREVIEW, "photo": PHOTO, "large": LARGE, "flip": FLIP}.items():
            Path(folder, f"{name}.yaml").write_text(scene)
        flags = ["--templates", folder, "--no-queue", "--quiet"]
        results = [
            mixed(arguments.riffle, [*flags, "--jobs", arguments.jobs], arguments.seconds),
            stalled_readers(arguments.riffle, flags, arguments.readers),
        ]
    if not all(results):
        sys.exit("FAILED")


if __name__ == "__main__":
    main()
