#!/usr/bin/env python3
"""Loads `riffle serve` on loopback with wrk, with a different title in each request, and checks the targets."""

import argparse
import http.client
import json
import os
import subprocess
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from server_harness import serving

# wrk has one thread here, so its counter never repeats a title.
WRK_SCRIPT = """
local count, threads = 0, {}
statuses = {}
function setup(thread) table.insert(threads, thread) end
function init(arguments) run = arguments[1] end
function request()
  count = count + 1
  return wrk.format("GET", wrk.path .. "?title=Ten+things+about+card+" .. count .. "+of+run+" .. run)
end
function response(status) statuses[status] = (statuses[status] or 0) + 1 end
function done(summary, latency)
  local counts = {}
  for status, count in pairs(threads[1]:get("statuses")) do
    table.insert(counts, string.format('"%d": %d', status, count))
  end
  local errors = summary.errors
  io.write(string.format('{"statuses": {%s}, "lost": %d, "seconds": %f, "p50": %f, "p99": %f}\\n',
    table.concat(counts, ", "), errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end
"""


@dataclass
class Run:
    statuses: Counter[str]
    lost: int
    seconds: float
    p50: float
    p99: float
    cpu_seconds: float
    health_times: list[float]

    def __str__(self) -> str:
        drawn = self.statuses["200"]
        return (
            f"{drawn / self.seconds:.0f} pictures/s, p50 {self.p50:.1f} ms, p99 {self.p99:.1f} ms, "
            f"{self.cpu_seconds / self.seconds:.2f} cores, statuses {dict(self.statuses)}, {self.lost} lost, "
            f"slowest of {len(self.health_times)} health checks {max(self.health_times):.1f} ms"
        )


@dataclass
class Load:
    url: str
    pid: int
    template: str
    script: Path
    runs: int = 0

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str) -> float:
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024

    def health_time(self) -> float:
        """Milliseconds for /healthz on a new connection."""
        start = time.monotonic()
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=30)
        connection.request("GET", "/healthz")
        if (status := connection.getresponse().status) != 200:
            raise SystemExit(f"/healthz answered {status}")
        connection.close()
        return 1000 * (time.monotonic() - start)

    def run(self, connections: int, seconds: int) -> Run:
        self.runs += 1
        target = f"{self.url}/v1/templates/{self.template}.png"
        command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "60s", "-s", str(self.script)]
        before, health_times = self.cpu_seconds(), []
        with subprocess.Popen([*command, target, "--", str(self.runs)], stdout=subprocess.PIPE, text=True) as wrk:
            while wrk.poll() is None:
                time.sleep(0.1)
                health_times.append(self.health_time())
            result = json.loads(wrk.communicate()[0].splitlines()[-1])
        result["statuses"] = Counter(result["statuses"])
        return Run(**result, cpu_seconds=self.cpu_seconds() - before, health_times=health_times)


def measure(load: Load, seconds: int, requests: int) -> dict[str, bool]:
    load.run(8, 2)
    steady = load.run(8, seconds)
    print(f"8 connections: {steady}")
    print(f"CPU for each request: {1000 * steady.cpu_seconds / steady.statuses.total():.2f} ms", flush=True)
    sizes, drawn = [], 0
    while drawn < requests:
        statuses = load.run(8, 5).statuses
        if set(statuses) != {"200"}:
            raise SystemExit(f"the answers were {dict(statuses)}")
        drawn += statuses["200"]
        sizes.append(load.megabytes("VmRSS"))
    print(f"MB in memory over {drawn} more requests:", *(f"{size:.0f}" for size in sizes), flush=True)
    crowd = load.run(500, seconds)
    print(f"500 connections: {crowd}")
    peak = load.megabytes("VmHWM")
    print(f"peak memory: {peak:.0f} MB")
    middle = len(sizes) // 2
    return {
        "200 pictures a second": steady.statuses["200"] / steady.seconds >= 200,
        "p99 under 100 ms": steady.p99 < 100 and steady.lost == 0,
        "500 connections get only 200, 429 or 503": set(crowd.statuses) <= {"200", "429", "503"} and crowd.lost == 0,
        "/healthz within 100 ms under 500 connections": max(crowd.health_times) < 100,
        "memory grows under 5% in the second half": max(sizes[middle:]) < 1.05 * max(sizes[: max(1, middle)]),
        "memory under 400 MB": peak < 400,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("riffle", type=Path, help="a release build")
    parser.add_argument("scene", type=Path, help="a scene with a {{title}}")
    parser.add_argument("--seconds", type=int, default=15, help="the length of each timed run")
    parser.add_argument("--requests", type=int, default=50_000, help="how many requests memory is watched over")
    options = parser.parse_args()
    templates = str(options.scene.resolve().parent)
    with TemporaryDirectory() as folder, serving(options.riffle, "--templates", templates) as (url, pid):
        script = Path(folder, "titles.lua")
        script.write_text(WRK_SCRIPT)
        print(f"{os.cpu_count()} cores, with a load average of {os.getloadavg()[0]:.1f} before the start")
        targets = measure(Load(url, pid, options.scene.stem, script), options.seconds, max(1, options.requests))
    for target, is_met in targets.items():
        print("met   " if is_met else "MISSED", target)
    raise SystemExit(0 if all(targets.values()) else 1)


if __name__ == "__main__":
    main()
