"""What the tests in this folder share. RIFFLE names the binary. Every server here is the test's own, on loopback."""

import http.client
import http.server
import io
import json
import os
import socket
import struct
import subprocess
import tempfile
import threading
import time
import unittest
import zlib
from pathlib import Path

from PIL import Image

RIFFLE = str(Path(os.environ["RIFFLE"]).resolve())
FRAMED = "canvas: {width: 8, height: 8}\ncard: {content: {image: '{{photo}}', fit: fill}}\n"
ENDLESS = (
    "canvas: {width: 900, height: 900, background: '#%06x'}\n"
    "card: {background: red, back: {background: blue}}\ntimeline: [{flip: {duration: 300}}]\n"
)
# It only keeps a fault from hanging the suite.
PATIENCE = 90


def png(pixels, width=1, height=1):
    """An RGB file."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = b"".join(b"\0" + pixels[3 * width * y : 3 * width * (y + 1)] for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b"")


RED, BLUE = (255, 0, 0), (0, 0, 255)


def color(file):
    return Image.open(io.BytesIO(file)).convert("RGB").getpixel((4, 4))


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def answer(self, status, body=b"", headers=()):
        self.send_response(status)
        for header in [("Content-Length", len(body)), *headers]:
            self.send_header(*header)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)


class Mock(http.server.ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """Clients here hang up on purpose."""


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # No proxy, key or queue of the user's own gets through.
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder)}

    def write(self, name, contents):
        (self.folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def riffle(self, *words, status=0, folder=None, **options):
        result = subprocess.run(
            [RIFFLE, *words],
            cwd=folder or self.folder,
            env=self.environment,
            capture_output=True,
            timeout=PATIENCE,
            **options,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def start(self, *words, **options):
        process = self.enterContext(
            subprocess.Popen([RIFFLE, *words], cwd=self.folder, env=self.environment, **options)
        )
        self.addCleanup(process.kill)
        return process

    def job(self, number):
        return json.loads(self.riffle("queue", "show", str(number), "--json").stdout)

    def until(self, condition, patience=PATIENCE):
        deadline = time.monotonic() + patience
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never came about")
            time.sleep(0.02)

    def mock(self, handle, tls=None):
        """Starts a server that calls `handle` with each request, and gives its host and port."""
        methods = {f"do_{name}": lambda request: handle(request) for name in ("GET", "HEAD", "PUT", "DELETE")}
        server = Mock(("127.0.0.1", 0), type("Handler", (Handler,), methods))
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"127.0.0.1:{server.server_port}"

    def serve(self, *flags):
        words = ["serve", "--listen", "127.0.0.1:0", "--templates", ".", "--no-queue", *flags]
        server = self.start(*words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.port = int(server.stdout.readline().rpartition(b":")[2])
        return server

    def ask(self, target, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request("POST" if body else "GET", target, body)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def send(self, target, body=b"", length=None):
        """Sends a request, and gives the socket with nothing read from it."""
        client = self.enterContext(socket.socket())
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.settimeout(PATIENCE)
        client.connect(("127.0.0.1", self.port))
        head = f"{'POST' if body else 'GET'} {target} HTTP/1.1\r\nHost: localhost\r\n"
        client.sendall(f"{head}Content-Length: {length or len(body)}\r\n\r\n".encode() + body)
        return client

    def metric(self, name):
        lines = self.ask("/metrics").body.decode().splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(f"riffle_{name} ")), 0)

    def memory(self, use):
        return self.metric(f'memory_bytes{{use="{use}"}}')


def peak_megabytes(process):
    """Waits for a process that must succeed."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0
    return usage.ru_maxrss / 1024
