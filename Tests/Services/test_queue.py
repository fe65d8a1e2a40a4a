"""The queue against its databases. Run it under with-postgres.sh."""

import json
import os
import random
import socket
import sqlite3
import subprocess
import threading
import time
import uuid
from contextlib import closing, suppress
from urllib.parse import urlsplit

from harness import BLUE, FRAMED, RED, Case, color, png

POSTGRES = os.environ["RIFFLE_TEST_POSTGRES"]


def psql(statement):
    subprocess.run(["psql", "--no-psqlrc", POSTGRES, "--command", statement], check=True, capture_output=True)


class QueueTests(Case):
    def setUp(self):
        super().setUp()
        self.write("card.yaml", "canvas: {width: 8, height: 8, background: red}")
        self.write("framed.yaml", FRAMED)

    def use_postgres(self, port=None):
        """Makes a database, names it in libpq's `key=value` form, and gives its name."""
        url, name = urlsplit(POSTGRES), f"test_{uuid.uuid4().hex}"
        psql(f"CREATE DATABASE {name}")
        self.environment["PGPASSWORD"] = url.password
        self.environment["RIFFLE_QUEUE"] = f"host=127.0.0.1 port={port or url.port} user={url.username} dbname={name}"
        return name

    def test_files_whose_names_only_look_the_same_are_stored_apart(self):
        self.write("caf\u00e9.png", png(bytes(RED)))
        self.write("cafe\u0301.png", png(bytes(BLUE)))
        self.write("rows.csv", "photo\ncaf\u00e9.png\ncafe\u0301.png\n")
        self.riffle("queue", "add", "framed.yaml", "--data", "rows.csv", "-o", "out")
        self.riffle("work", "--drain")
        self.assertEqual([color(self.read(f"out/000{n}.png")) for n in (1, 2)], [RED, BLUE])

    def test_a_worker_logs_a_jobs_warnings(self):
        self.write("a.yaml", "canvas: {width: 99, height: 99}\ncard: {content: {text: a, fontFamily: Not Installed}}")
        self.riffle("queue", "add", "a.yaml")
        self.assertIn(b"Not Installed", self.riffle("work", "--drain", "--quiet").stderr)
        self.riffle("queue", "add", "a.yaml")
        self.assertIn("Not Installed", str(json.loads(self.riffle("work", "--drain", "--json").stdout)["warnings"]))

    def test_another_programs_database_is_left_as_it_is(self):
        with closing(sqlite3.connect(self.folder / "app.db")) as database:
            database.execute("CREATE TABLE users (name)")
        before = (self.read("app.db"), sorted(os.listdir(self.folder)))
        refusal = self.riffle("queue", "add", "card.yaml", "--queue", "app.db", status=2)
        self.assertIn(b"another program's database", refusal.stderr)
        self.assertEqual((self.read("app.db"), sorted(os.listdir(self.folder))), before)

    def test_a_connection_string_means_postgres(self):
        name = self.use_postgres()
        self.riffle("queue", "add", "card.yaml")
        self.assertEqual(sorted(os.listdir(self.folder)), ["card.yaml", "framed.yaml"])
        self.environment["RIFFLE_QUEUE"] = f"{POSTGRES.rpartition('/')[0]}/{name}"
        self.assertEqual(self.job(1)["state"], "queued")

    def test_a_worker_outlasts_a_server_that_is_read_only_for_a_while(self):
        name = self.use_postgres()
        self.riffle("queue", "add", "card.yaml", "-o", "a.png")
        log = self.folder / "log"
        self.start("work", "--quiet", stderr=self.enterContext(log.open("w")))
        self.until(lambda: self.job(1)["state"] == "done")
        # Sessions keep this setting for as long as they last, as they would keep a demoted server.
        psql(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        psql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
        self.until(lambda: "keeps trying" in log.read_text())
        time.sleep(1.5)
        psql(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        self.riffle("queue", "add", "card.yaml", "-o", "b.png")
        self.until(lambda: self.job(2)["state"] == "done")

    def test_a_file_may_be_on_its_way_for_longer_than_a_transaction_may_idle(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))

        def carry(source, target, stall_after):
            with suppress(OSError), source:
                while piece := source.recv(65536):
                    target.sendall(piece)
                    if 0 < stall_after <= len(piece):
                        time.sleep(11)
                    stall_after -= len(piece)

        def relay():
            with suppress(OSError):
                for _ in range(20):
                    client = listener.accept()[0]
                    server = socket.create_connection(("127.0.0.1", urlsplit(POSTGRES).port))
                    for ends in ((client, server, 20_000), (server, client, 0)):
                        threading.Thread(target=carry, args=ends, daemon=True).start()

        threading.Thread(target=relay, daemon=True).start()
        self.use_postgres(listener.getsockname()[1])
        self.write("photo.png", png(random.Random(1).randbytes(3 * 200 * 200), 200, 200))
        self.riffle("queue", "add", "framed.yaml", "--set", "photo=photo.png")
        self.assertEqual(self.job(1)["state"], "queued")
