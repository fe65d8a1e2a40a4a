"""Jobs against a mock of S3, which has botocore check every signature."""

import hashlib
import re
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

from botocore.auth import S3SigV4Auth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from harness import RED, Case, color

STILL = "canvas: {width: 8, height: 8, background: red}\n"
FLIP = STILL + "card: {background: red, back: {background: blue}}\ntimeline: [{flip: {duration: %s}}]\n"


def error(code, more=""):
    return f"<Error><Code>{code}</Code><Message>made up</Message>{more}</Error>".encode()


class S3Tests(Case):
    def setUp(self):
        super().setUp()
        self.objects, self.region, self.scope, self.refusals = {}, "us-east-1", "/", []
        # The answers to give to each kind of request before the true one, and the answer for a wrong region.
        self.faults, self.redirect = {}, None
        self.environment |= {
            "AWS_ACCESS_KEY_ID": "made-up",
            "AWS_SECRET_ACCESS_KEY": "made/up+secret",
            "AWS_SESSION_TOKEN": "t/+=" * 50,
            "AWS_ENDPOINT_URL": f"http://{self.mock(self.handle)}",
        }

    def is_signed(self, request, body):
        names = re.search("SignedHeaders=([^,]*)", request.headers["Authorization"])[1].split(";")
        # Ceph refuses a Content-Type that is not signed, and Amazon any such header of its own.
        needed = {name.lower() for name in request.headers if re.match("(?i)x-amz-|content-type|host", name)}
        url = f"http://{request.headers['Host']}{request.path}"
        copy = AWSRequest(request.command, url, {name: request.headers[name] for name in names}, body)
        copy.context["timestamp"] = request.headers["X-Amz-Date"]
        auth = S3SigV4Auth(Credentials("made-up", "made/up+secret"), "s3", self.region)
        signature = auth.signature(auth.string_to_sign(copy, auth.canonical_request(copy)), copy)
        expected = f"AWS4-HMAC-SHA256 Credential={auth.scope(copy)}, SignedHeaders={';'.join(names)}, Signature="
        return (
            request.headers["Authorization"] == expected + signature
            and needed <= set(names)
            and request.headers["x-amz-content-sha256"] == hashlib.sha256(body).hexdigest()
        )

    def handle(self, request):
        body = request.rfile.read(int(request.headers.get("Content-Length", 0)))
        url, source = urlsplit(request.path), request.headers["x-amz-copy-source"]
        key, query = unquote(url.path), dict(parse_qsl(url.query))
        kind = "COPY" if source else "LIST" if query else request.command
        if f"/{self.region}/" not in request.headers["Authorization"]:
            answer = (301, b"", [("x-amz-bucket-region", self.region)]) if kind == "HEAD" else self.redirect
            return request.answer(*answer)
        if not self.is_signed(request, body) or not (key + query.get("prefix", "")).startswith(self.scope):
            self.refusals.append(request.path)
            return request.answer(403, error("AccessDenied"))
        if self.faults.get(kind):
            return request.answer(*self.faults[kind].pop(0))
        if kind == "COPY":
            self.objects[key] = self.objects[unquote(source)]
            return request.answer(200, b'<?xml version="1.0"?>\n <CopyObjectResult><ETag>x</ETag></CopyObjectResult>')
        if kind == "LIST":
            return request.answer(200, self.page(key, query))
        if kind == "PUT":
            self.objects[key] = body
        if kind == "DELETE":
            self.objects.pop(key, None)
        return request.answer(200, self.objects[key] if kind == "GET" else b"")

    def page(self, bucket, query):
        """Two keys at a time, with a token that needs escaping."""
        after = query.get("continuation-token", "").removeprefix("+/= ")
        names = sorted(key.removeprefix(bucket) for key in list(self.objects))
        names = [name for name in names if name.startswith(query["prefix"]) and name > after]
        page = "".join(f"<Contents><Key>{escape(name)}</Key></Contents>" for name in names[:2])
        if len(names) > 2:
            page += f"<NextContinuationToken>+/= {escape(names[1])}</NextContinuationToken>"
        return f"<ListBucketResult>{page}</ListBucketResult>".encode()

    def run_job(self, scene=STILL, output="s3://cards/a.png", status=0):
        self.write("card.yaml", scene)
        number = int(self.riffle("queue", "add", "card.yaml", "--attempts", "1", "-o", output).stdout)
        self.riffle("work", "--drain", status=status)
        self.assertEqual(self.refusals, [])
        return self.job(number)

    def test_signatures_equal_botocores_whatever_the_key(self):
        prefix = "my.cards/a b+c é&<日本>%41%2B?#~*'(x)=@"
        job = self.run_job(FLIP % 0.1, f"s3://{prefix}")
        self.assertGreater(len(job["files"]), 4)
        self.assertEqual(set(self.objects), {f"/{prefix}/{file['name']}" for file in job["files"]})
        self.riffle("queue", "fetch", "1", "-o", "fetched")
        self.assertEqual(color(self.read("fetched/frame-0000.png")), RED)

    def test_frames_stay_under_their_prefix_and_replace_earlier_ones(self):
        self.scope = "/cards/june/"
        self.run_job(FLIP % 0.2, "s3://cards/june")
        self.run_job(FLIP % 0.02, "s3://cards/june")
        names = ["frame-0000.png", "frame-0001.png", "manifest.json"]
        self.assertEqual(sorted(self.objects), [self.scope + name for name in names])

    def test_a_copy_that_is_cut_off_is_no_success(self):
        for body in (b"", b'<?xml version="1.0"?>\n  \n', b"<CopyObjectResult><ETag>"):
            self.faults = {"COPY": [(200, body)] * 5}
            job = self.run_job(status=1)
            self.assertEqual(job["state"], "failed")
            self.assertIn("cut off", job["errors"][0]["message"])

    def test_passing_faults_cost_no_attempt(self):
        self.faults = {
            "PUT": [(400, error("RequestTimeout")), (503, error("SlowDown"))],
            "COPY": [(200, error("InternalError")), (200, b" ")],
            "LIST": [(200, b"<ListBucketResult><Contents>")],
        }
        self.run_job()
        self.assertEqual(list(self.objects), ["/cards/a.png"])
        self.assertEqual(color(self.objects["/cards/a.png"]), RED)

    def test_a_refusal_is_not_tried_again(self):
        self.faults = {"PUT": [(403, error("AccessDenied"))]}
        self.assertIn("AccessDenied", self.run_job(status=1)["errors"][0]["message"])

    def test_a_bucket_is_followed_to_its_region_and_nowhere_else(self):
        self.region, strays = "eu-west-1", []
        elsewhere = self.mock(lambda request: (strays.append(request.path), request.answer(500)))
        for self.redirect in (
            (301, error("PermanentRedirect"), [("x-amz-bucket-region", "eu-west-1")]),
            (400, error("AuthorizationHeaderMalformed", "<Region>eu-west-1</Region>")),
            (307, error("TemporaryRedirect"), [("Location", f"http://{elsewhere}/")]),
        ):
            self.objects.clear()
            self.run_job()
            self.assertEqual(list(self.objects), ["/cards/a.png"])
        self.assertEqual(strays, [])
