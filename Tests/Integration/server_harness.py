"""Starts `riffle serve` on loopback for the scripts that drive it."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def serving(riffle: Path, *flags: str, token: str = "") -> Iterator[tuple[str, int]]:
    """Gives the server's URL and process id. It must still be alive at the end, and stop cleanly."""
    command = [str(riffle.resolve()), "serve", "--listen", "127.0.0.1:0", *flags]
    environment = os.environ | {"RIFFLE_TOKEN": token, "RIFFLE_SIGNING_KEY": "", "RIFFLE_QUEUE": ""}
    with TemporaryDirectory() as folder, Path(folder, "log").open("w+") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=log, text=True)
        try:
            url = server.stdout.readline().strip() if server.stdout else ""
            if url:
                yield url, server.pid
        finally:
            server.terminate()
            if server.wait(timeout=60) != 0:
                log.seek(0)
                raise SystemExit(f"the server ended with status {server.returncode}:\n{log.read()[-4000:]}")
