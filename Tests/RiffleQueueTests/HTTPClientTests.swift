import RiffleCore
import RiffleNetwork
import TestSupport
import Testing

@Suite final class HTTPClientTests {
  private static let program = """
    import http.server, time
    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        def do_GET(self):
            print(self.path, flush=True)
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.path == "/slow": time.sleep(600)
            body = f"{self.command} {self.headers['X-Note']} ".encode() + sent
            self.send_response(302 if self.path == "/moved" else 200)
            self.send_header("Location", "/elsewhere")
            self.send_header("Content-Length", len(body))
            self.end_headers()
            self.wfile.write(body)
        do_PUT = do_GET
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
    """

  private let client = HTTPClient()
  private let server: Subprocess
  private let root: String

  init() throws {
    let server = try Subprocess(["/usr/bin/python3", "-c", Self.program])
    try eventually("the server starts") { server.output.hasSuffix("\n") }
    (self.server, root) = (server, "http://127.0.0.1:\(server.output.trimmed)")
  }

  private var requestedPaths: [Substring] { Array(server.output.split(separator: "\n").dropFirst()) }

  @Test func requestsArriveAsWrittenAndRedirectsAreNotFollowed() throws {
    let put = try client.send(HTTPRequest("PUT", root + "/a", headers: ["X-Note": "hi"], body: [0, 255]))
    #expect(put.status == 200 && put.body == Array("PUT hi ".utf8) + [0, 255])
    #expect(put.headers["content-length"] == "9")
    let moved = try client.send(HTTPRequest("GET", root + "/moved"))
    #expect(moved.status == 302 && moved.redirect == root + "/elsewhere" && moved.body == Array("GET None ".utf8))
    #expect(requestedPaths == ["/a", "/moved"])
  }

  @Test func sizeAndTimeAreLimited() throws {
    var request = HTTPRequest("GET", root + "/a")
    request.sizeLimit = 8
    #expect(throws: HTTPFailure.tooLarge(limit: 8)) { try self.client.send(request) }
    (request.url, request.timeLimit) = (root + "/slow", 0.05)
    #expect(throws: HTTPFailure.timedOut) { try self.client.send(request) }
  }

  @Test func nothingIsSentForARefusedRequest() throws {
    var request = HTTPRequest("GET", root + "/first")
    _ = try client.send(request)
    request.allowsAddress = { _ in false }
    #expect(throws: HTTPFailure.addressRefused("127.0.0.1")) { try self.client.send(request) }
    let scratch = try Scratch(["note.txt": "private"])
    for bad in [
      HTTPRequest("GET", "file://" + scratch.path("note.txt")), HTTPRequest("GET", root + "/a\r\nb"),
      HTTPRequest("GET", root, headers: ["X-Note": "a\r\nX-Other: b"]), HTTPRequest("GET /b", root),
    ] {
      #expect(throws: HTTPFailure.self) { try self.client.send(bad) }
    }
    #expect(requestedPaths == ["/first"])
  }
}
