"""Images by URL, from hosts that the tests start."""

import gzip
import json
import ssl
import subprocess
import threading

from harness import BLUE, FRAMED, RED, Case, color, png


class RemoteImageTests(Case):
    def setUp(self):
        super().setUp()
        self.write("framed.yaml", FRAMED)

    def draw(self, url, *flags, status=0):
        words = ["render", "framed.yaml", "--set", f"photo={url}", "--allow-host", "127.0.0.1", "-o", "-", *flags]
        return self.riffle(*words, status=status)

    def test_a_compressed_body_is_decoded_and_limited_by_its_decoded_size(self):
        body = gzip.compress(png(bytes(BLUE)) + bytes(100_000))
        host = self.mock(lambda request: request.answer(203, body, [("Content-Encoding", "gzip")]))
        self.assertEqual(color(self.draw(f"http://{host}/").stdout), BLUE)
        refusal = self.draw(f"http://{host}/", "--limit-image-bytes", "50000", status=2)
        self.assertIn(b"larger than 50000 bytes", refusal.stderr)

    def test_urls_that_only_look_the_same_are_fetched_apart(self):
        host = self.mock(lambda request: request.answer(200, png(bytes(RED if "%C3" in request.path else BLUE))))
        self.write("rows.csv", f"photo\nhttp://{host}/\u00e9\nhttp://{host}/e\u0301\n")
        self.riffle("render", "framed.yaml", "--data", "rows.csv", "--allow-host", host, "-o", "out")
        self.assertEqual([color(self.read(f"out/000{n}.png")) for n in (1, 2)], [RED, BLUE])

    def test_named_authorities_are_trusted(self):
        subprocess.run(
            [
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:P-256",
                "-nodes",
                "-keyout",
                "key.pem",
                "-out",
                "cert.pem",
                "-subj",
                "/CN=test",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
            ],
            cwd=self.folder,
            check=True,
            capture_output=True,
        )
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "cert.pem", self.folder / "key.pem")
        host = self.mock(lambda request: request.answer(200 if request.path == "/" else 402, png(bytes(BLUE))), tls)
        self.assertIn(b": SSL certificate", self.draw(f"https://{host}/", status=2).stderr)
        plain = self.environment
        for name in ("SSL_CERT_FILE", "CURL_CA_BUNDLE"):
            self.environment = plain | {name: "cert.pem"}
            self.assertEqual(color(self.draw(f"https://{host}/").stdout), BLUE)

        keys = {"AWS_ACCESS_KEY_ID": "a", "AWS_SECRET_ACCESS_KEY": "b", "AWS_ENDPOINT_URL": f"https://{host}"}
        self.environment = plain | keys | {"AWS_CA_BUNDLE": "cert.pem"}
        self.write("card.yaml", "canvas: {width: 8, height: 8}")
        self.riffle("queue", "add", "card.yaml", "--attempts", "1", "-o", "s3://cards/a.png")
        self.assertIn(b"the status 402", self.riffle("work", "--drain", status=1).stderr)

    def gathering_host(self, count):
        """A host that answers only once `count` requests are waiting together."""
        together, self.asked = threading.Barrier(count), []

        def handle(request):
            self.asked.append(request.path)
            together.wait(30)
            request.answer(200, png(bytes(BLUE)), [("Cache-Control", "no-store")])

        return self.mock(handle)

    def test_the_server_fetches_a_cards_images_side_by_side(self):
        host = self.gathering_host(20)
        images = [{"image": f"http://{host}/{n}", "width": 8, "height": 8} for n in range(20)]
        self.serve("--allow-host", host, "--jobs", "1")
        scene = {"canvas": {"width": 8, "height": 160}, "card": {"content": {"children": images}}}
        self.assertEqual(color(self.ask("/v1/render", json.dumps(scene)).body), BLUE)
        self.assertEqual(len(self.asked), 20)

    def test_a_batch_fetches_ahead_of_drawing(self):
        for command in (["render"], ["queue", "add"]):
            host = self.gathering_host(20)
            self.write("rows.csv", "photo\n" + "".join(f"http://{host}/{n}\n" for n in range(20)))
            self.riffle(*command, "framed.yaml", "--data", "rows.csv", "--allow-host", host, "--jobs", "1", "-o", "out")
            self.assertEqual(len(self.asked), 20)
        self.assertEqual(color(self.read("out/0020.png")), BLUE)

    def test_a_long_stack_fetches_only_the_cards_that_show(self):
        host = self.gathering_host(2)
        self.write("rows.csv", "photo\n" + "".join(f"http://{host}/{n}\n" for n in range(50)))
        self.write("stack.yaml", FRAMED.replace("8", "90") + "arrange: stack\nstack: {visible: 2}\n")
        self.riffle("render", "stack.yaml", "--data", "rows.csv", "--allow-host", host, "--jobs", "1", "-o", "a.png")
        self.assertEqual(sorted(self.asked), ["/0", "/1"])
