"""The command among signals, pipes, terminals and odd names."""

import json
import os
import signal
import subprocess
import time

from harness import BLUE, ENDLESS, FRAMED, RED, RIFFLE, Case, color, png


class ProcessTests(Case):
    def setUp(self):
        super().setUp()
        self.write("endless.yaml", ENDLESS % 0)
        self.write("short.yaml", "canvas: {width: 8, height: 8}\ncard: {}\ntimeline: [{wait: 0.04}]")
        self.write("framed.yaml", FRAMED)

    def staging(self):
        return sorted(path.name for path in self.folder.glob(".riffle-*"))

    def start_endless(self, hang_up=signal.SIG_DFL):
        known = len(self.staging())
        words = ["render", "endless.yaml", "--jobs", "1", "-o", "frames"]
        process = self.start(
            *words, stderr=subprocess.DEVNULL, preexec_fn=lambda: signal.signal(signal.SIGHUP, hang_up)
        )
        self.until(lambda: len(self.staging()) > known)
        return process

    def test_a_hang_up_ends_a_render_as_sigterm_does(self):
        statuses = set()
        for number in (signal.SIGTERM, signal.SIGHUP):
            process = self.start_endless()
            process.send_signal(number)
            statuses.add(process.wait(90))
            self.assertEqual(self.staging(), [])
        self.assertEqual(len(statuses), 1)

    def test_a_hang_up_stays_ignored_under_nohup(self):
        process = self.start_endless(signal.SIG_IGN)
        process.send_signal(signal.SIGHUP)
        frames = self.folder / self.staging()[0]
        count = len(os.listdir(frames))
        self.until(lambda: len(os.listdir(frames)) > count + 3)

    def test_only_a_dead_owners_staging_is_swept(self):
        self.start_endless().send_signal(signal.SIGSTOP)
        for name, age in ((".riffle-recent.tmp", 0), (".riffle-old.tmp", 90_000)):
            self.write(name, "")
            os.utime(self.folder / name, (time.time() - age,) * 2)
        expected = [name for name in self.staging() if name != ".riffle-old.tmp"]
        self.riffle("render", "short.yaml", "-o", "first")
        self.assertEqual(self.staging(), expected)
        dead = self.start_endless()
        dead.kill()
        dead.wait()
        self.riffle("render", "short.yaml", "-o", "second.gif")
        self.assertEqual(self.staging(), expected)

    def test_a_named_pipe_is_no_image_but_a_shells_pipe_is(self):
        os.mkfifo(self.folder / "pipe.png")
        for command in (["render"], ["queue", "add"]):
            refusal = self.riffle(*command, "framed.yaml", "--set", "photo=pipe.png", status=2)
            self.assertIn(b"named pipe", refusal.stderr)
        drawn = self.riffle("render", "framed.yaml", "--set", "photo=/dev/stdin", "-o", "-", input=png(bytes(BLUE)))
        self.assertEqual(color(drawn.stdout), BLUE)

    def test_diff_compares_both_of_two_names_that_only_look_the_same(self):
        for folder in ("old", "new"):
            (self.folder / folder).mkdir()
        for changed in ("caf\u00e9.png", "cafe\u0301.png"):
            for name in ("caf\u00e9.png", "cafe\u0301.png"):
                self.write(f"old/{name}", png(bytes(BLUE)))
                self.write(f"new/{name}", png(bytes(RED if name == changed else BLUE)))
            self.riffle("diff", "old", "new", status=1)

    def test_control_characters_never_reach_the_terminal(self):
        name = "a\x1b[31m\x9b2J"
        self.write(f"{name}.yaml", "canvas: {widht: 8}")
        failed = self.riffle("render", f"{name}.yaml", "--json", status=2)
        drawn = self.riffle("render", "short.yaml", "-o", f"{name}.png")
        for text in (failed.stdout, failed.stderr, drawn.stdout):
            self.assertIn("2J", text.decode())
            self.assertNotRegex(text.decode(), "[\x1b\x9b]")
        self.assertEqual(json.loads(failed.stdout)["errors"][0]["file"], f"{name}.yaml")

    def test_a_name_that_is_not_utf8_is_refused(self):
        latin = self.folder / os.fsdecode(b"caf\xe9")
        latin.mkdir()
        before = sorted(os.listdir(self.folder))
        self.assertIn(b"not UTF-8", self.riffle("render", "short.yaml", "-o", b"caf\xe9.png", status=2).stderr)
        self.assertEqual(sorted(os.listdir(self.folder)), before)
        words = ["queue", "add", "../short.yaml", "--queue", str(self.folder / "queue.sqlite")]
        self.assertIn(b"not UTF-8", self.riffle(*words, folder=latin, status=2).stderr)

    def test_it_works_without_proc_or_says_why(self):
        def run(*words):
            # The mount exists only in a namespace of this one command's own.
            script = 'mount -t tmpfs tmpfs /proc && exec "$@"'
            command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "-", *words]
            return subprocess.run(command, cwd=self.folder, env=self.environment, capture_output=True, timeout=90)

        if run("true").returncode != 0:
            self.skipTest("this user may not mount a tmpfs")
        self.write("a.png", png(bytes(BLUE)))
        self.write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'/>")
        self.assertEqual(color(run(RIFFLE, "render", "framed.yaml", "--set", "photo=a.png", "-o", "-").stdout), BLUE)
        self.assertIn(
            b"/proc is not mounted", run(RIFFLE, "queue", "add", "framed.yaml", "--set", "photo=a.svg").stderr
        )
