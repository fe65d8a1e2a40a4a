"""The server under clients that stall, leave and ask for a lot."""

import http.client
import random
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from harness import BLUE, ENDLESS, FRAMED, RED, Case, color, peak_megabytes, png

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LARGE = (
    "canvas: {width: 3000, height: 3000, background: '#%06x'}\n"
    "card: {width: 2900, height: 2900, shadow: 0 4px 8px black, background: red, content: {text: '{{n | 0}}'}}\n"
)


class ServerTests(Case):
    def held_host(self):
        """A host whose picture comes only once the event is set."""
        release, self.asked = threading.Event(), []

        def handle(request):
            self.asked.append(request.path)
            release.wait()
            request.answer(200, png(bytes(BLUE)))

        self.addCleanup(release.set)
        return self.mock(handle), release

    def test_text_that_only_looks_the_same_has_a_result_of_its_own(self):
        self.write("name.yaml", "canvas: {width: 99, height: 99}\ncard: {content: {text: '{{t}}', fontSize: 70}}")
        self.write("framed.yaml", FRAMED)
        self.serve()
        expected = {t: self.riffle("render", "name.yaml", "--set", f"t={t}", "-o", "-").stdout for t in "\u795e\ufa19"}
        self.assertEqual(len(set(expected.values())), 2)
        for text, picture in expected.items():
            self.assertEqual(self.ask(f"/v1/templates/name.png?t={quote(text)}").body, picture)
        for name, rgb in {"caf\u00e9.png": RED, "cafe\u0301.png": BLUE}.items():
            self.write(name, png(bytes(rgb)))
            self.assertEqual(color(self.ask(f"/v1/templates/framed.png?photo={quote(name)}").body), rgb)

    def test_an_edit_shows_in_either_of_two_files_whose_names_look_the_same(self):
        images = "[{image: caf\u00e9.png, width: 1, height: 1}, {image: cafe\u0301.png, width: 8, height: 7}]"
        self.write("two.yaml", f"canvas: {{width: 8, height: 8}}\ncard: {{content: {{children: {images}}}}}")
        self.write("caf\u00e9.png", png(bytes(RED)))
        self.serve()
        for rgb, count in ((RED, 1), (BLUE, 2)):
            self.write("cafe\u0301.png", png(bytes(rgb) * count, count))
            self.assertEqual(color(self.ask("/v1/templates/two.png").body), rgb)

    def test_a_failure_from_before_a_save_is_not_shared(self):
        host, release = self.held_host()
        images = f"[{{image: 'http://{host}/'}}, {{image: gone.png}}]"
        self.write("b.yaml", f"canvas: {{width: 8, height: 8}}\ncard: {{content: {{children: {images}}}}}")
        self.serve("--allow-host", host, "--fetch-timeout", "90")
        with ThreadPoolExecutor() as pool:
            before = pool.submit(self.ask, "/v1/templates/b.png")
            # The scene has been read by the time that its picture is asked for.
            self.until(lambda: self.asked)
            self.write("b.yaml", "canvas: {width: 8, height: 8, background: red}")
            after = pool.submit(self.ask, "/v1/templates/b.png")
            self.until(lambda: self.metric("requests_sharing") == 1)
            release.set()
        self.assertEqual(before.result().status, 422)
        self.assertEqual(color(after.result().body), RED)

    def test_renders_are_withdrawn_when_their_clients_leave(self):
        self.serve("--jobs", "1", "--render-timeout", "3600")
        clients = [self.send("/v1/render?format=gif", (ENDLESS % n).encode()) for n in range(3)]
        self.until(lambda: self.metric("renders_waiting") == 2)
        for client in clients:
            client.close()
        self.until(lambda: self.metric("renders_waiting") + self.metric("renders_running") == 0)
        self.assertEqual(self.metric('requests_total{route="render",status="499"}'), 3)
        self.assertEqual(self.memory("renders"), 0)

    def test_a_shared_render_goes_on_until_its_last_client_leaves(self):
        host, release = self.held_host()
        self.write("framed.yaml", FRAMED)
        self.serve("--allow-host", host, "--fetch-timeout", "90", "--jobs", "1")
        target = f"/v1/templates/framed.png?photo=http://{host}/"
        first = self.send(target)
        self.until(lambda: self.asked)
        second, third = self.send(target), self.send(target)
        self.until(lambda: self.metric("requests_sharing") == 2)
        first.close()
        second.close()
        self.until(lambda: self.metric("requests_sharing") == 1)
        release.set()
        response = http.client.HTTPResponse(third)
        response.begin()
        self.assertEqual((response.getheader("Riffle-Cache"), color(response.read())), ("shared", BLUE))

    def test_a_render_that_waits_for_a_host_is_withdrawn_too(self):
        host, _ = self.held_host()
        self.serve("--allow-host", host, "--fetch-timeout", "3600", "--render-timeout", "3600")
        client = self.send(f"/v1/render?set.photo=http://{host}/", FRAMED.encode())
        self.until(lambda: self.asked)
        client.close()
        self.until(lambda: self.metric("renders_running") == 0)

    def serve_noise(self, *flags):
        """Gives the target of an answer of about 6 MB."""
        self.write("noise.png", png(random.Random(1).randbytes(3 * 1400 * 1400), 1400, 1400))
        self.write("noise.yaml", "canvas: {width: 1400, height: 1400}\ncard: {content: {image: noise.png}}")
        self.write("small.yaml", "canvas: {width: 200, height: 200}\ncard: {content: {image: noise.png, fit: tile}}")
        self.serve(*flags)
        return "/v1/templates/noise.png"

    def test_unread_answers_have_a_budget_that_leaves_room_for_small_ones(self):
        target = self.serve_noise("--memory", "100MB", "--client-timeout", "3600")
        clients, statuses = [], []
        for _ in range(6):
            clients.append(self.send(target))
            statuses.append(int(clients[-1].recv(12)[9:]))
        self.assertEqual((statuses[0], statuses[-1]), (200, 429))
        self.assertTrue(5e6 < self.memory("answers") <= 25e6)
        self.assertEqual(self.metric("memory_budget_bytes"), 100e6)
        small = self.ask("/v1/templates/small.png")
        self.assertTrue(small.status == 200 and len(small.body) > 100_000)
        for client in clients:
            client.close()
        self.until(lambda: self.memory("answers") == 0)
        self.assertEqual(self.ask(target).status, 200)

    def test_silent_clients_are_dropped_whatever_time_their_bytes_have_earned(self):
        # By their size alone, these would get 90 and 130 seconds.
        target = self.serve_noise("--client-timeout", "1")
        self.assertEqual(self.send(target).recv(12), b"HTTP/1.1 200")
        writer = self.send("/v1/render", b"#" * (8 << 20), length=9 << 20)
        writer.settimeout(45)
        self.assertEqual(writer.recv(1), b"")
        self.until(lambda: self.memory("answers") + self.memory("bodies") == 0, patience=30)

    def test_bodies_have_a_budget(self):
        self.serve("--memory", "80MB", "--client-timeout", "3600")
        self.send("/v1/render", b"#" * 6_000_000, length=7_000_000)
        self.until(lambda: self.memory("bodies") == 6_000_000)
        self.assertEqual(self.ask("/v1/render", "#" * 6_000_000).status, 429)
        self.assertEqual(self.ask("/v1/render", "canvas: {width: 8, height: 8}").status, 200)

    def test_large_renders_take_turns_even_if_each_is_past_the_budget(self):
        self.write("rows.csv", "n\n1\n2\n3\n4\n")
        self.write("large.yaml", LARGE % 0)
        alone = peak_megabytes(self.start("render", "large.yaml", "-o", "alone.png", **QUIET))
        words = ["render", "large.yaml", "--data", "rows.csv", "--jobs", "4", "--memory", "100MB", "-o", "rows"]
        self.assertLess(peak_megabytes(self.start(*words, **QUIET)), 1.5 * alone)
        server = self.serve("--jobs", "4", "--memory", "100MB", "--render-timeout", "90")
        with ThreadPoolExecutor(4) as pool:
            statuses = list(pool.map(lambda n: self.ask("/v1/render", LARGE % n).status, range(4)))
        self.assertEqual(statuses, [200] * 4)
        server.terminate()
        self.assertLess(peak_megabytes(server), 1.5 * alone)

    def test_a_render_that_finds_no_memory_in_time_gets_429(self):
        host, release = self.held_host()
        self.serve("--allow-host", host, "--jobs", "2", "--memory", "16MB", "--render-timeout", "3")
        with ThreadPoolExecutor() as pool:
            # It starts first, so its time runs out first, but it asks for memory only once its picture has come.
            late = pool.submit(self.ask, f"/v1/render?set.photo=http://{host}/", FRAMED)
            self.until(lambda: self.asked)
            time.sleep(0.5)
            self.send("/v1/render?format=gif", (ENDLESS % 0).encode())
            self.until(lambda: self.memory("renders") > 16e6)
            release.set()
        self.assertEqual(late.result().status, 429)
        self.assertIn(b"no memory", late.result().body)

    def test_a_target_in_absolute_form_is_served_and_its_host_counts(self):
        self.write("red.yaml", "canvas: {width: 8, height: 8, background: '{{c}}'}")
        self.serve()
        for host, status in ((f"localhost:{self.port}", b"200"), ("cards.example", b"403")):
            self.assertEqual(self.send(f"http://{host}/v1/templates/red.png?c=red").recv(12)[9:], status)
