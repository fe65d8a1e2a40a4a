import RiffleCore
import RiffleNetwork
import RiffleSystem
import TestSupport
import Testing

/// The expected values follow RFC 9111, sections 4.2 and 5.
@Suite struct FreshnessTests {
  /// Answers with the header lines in its path, split at `|`, and with no others but the length.
  private static let program = """
    import http.server, urllib.parse
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            lines = urllib.parse.unquote(self.path[1:]).replace("|", "\\r\\n")
            self.wfile.write(f"HTTP/1.1 200 OK\\r\\nContent-Length: 0\\r\\n{lines}\\r\\n\\r\\n".encode())
    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
    """

  @Test func headersDecideHowLongAResponseIsFresh() throws {
    let server = try Subprocess(["/usr/bin/python3", "-c", Self.program])
    try eventually("the server starts") { server.output.hasSuffix("\n") }
    let (now, inAMinute) = (784_111_777, "Expires: Sun, 06 Nov 1994 08:50:37 GMT")
    let cases: [(String, Int?)] = [
      ("Cache-Control: public", nil), ("Cache-Control: max-age=100|Cache-Control: public", 100),
      ("Cache-Control: no-store|Cache-Control: max-age=100", 0), ("Cache-Control: max-age=100|Age: 70", 30),
      ("Cache-Control: max-age=100|Age: 700", 0), ("Cache-Control: Max-Age=\"100\"", 100),
      ("Cache-Control: max-age=soon", 0), ("Cache-Control: max-age=99999999999999999999", 1 << 31), (inAMinute, 60),
      ("Expires: 0", 0), ("\(inAMinute)|Cache-Control: max-age=100", 100),
      ("Date: Sun, 06 Nov 1994 08:49:17 GMT|Cache-Control: max-age=100", 80),
    ]
    for (lines, seconds) in cases {
      let request = HTTPRequest("GET", "http://127.0.0.1:\(server.output.trimmed)/\(lines.utf8.percentEncoded())")
      #expect(try HTTPClient().send(request).freshness(at: now) == seconds, "\(lines)")
    }
  }
}
