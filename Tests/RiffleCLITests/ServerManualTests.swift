import Riffle
import TestSupport
import Testing

/// The examples in `docs/server.md`, run as they are written but for the server's address.
struct ServerManualTests {
  private static let page = "docs/server.md"
  private static let secrets = ["RIFFLE_SIGNING_KEY": "key", "RIFFLE_TOKEN": "sesame"]

  @Test func commandsRun() throws {
    let scratch = try Scratch()
    let prelude = #"curl() { command curl --silent --noproxy '*' --fail-with-body "$@"; }; "#
    let environment = ["PATH": "\(Path.parent(of: Locations.riffle)):\(Environment["PATH"] ?? "")"]
      .merging(Self.secrets) { $1 }
    var server: Serving?
    for line in try Manual.examples(in: Self.page, language: "sh").flatMap({ $0.split(separator: "\n") }) {
      if line.hasPrefix("riffle serve ") {
        let words = line.prefix { $0 != "#" }.split(separator: " ").dropFirst(2).map(String.init)
        server = try Serving(in: scratch, arguments: words)
        continue
      }
      var command = String(line)
      if line.hasPrefix("curl ") {
        try #require(line.contains("localhost:8080/"))
        command.replace("localhost:8080", with: try #require(server).url)
      }
      let outcome = try Subprocess.run(
        ["bash", "-ec", prelude + command], in: scratch.folder, environment: environment)
      #expect(outcome.status == 0, "\(line)\n\(outcome.output)\(outcome.errors)")
    }
    for name in ["post.png", "post.jpg"] { #expect(try Bitmap(contentsOf: scratch.path(name)).width == 1200) }
    withExtendedLifetime(server) {}
  }

  @Test func aURLSignedInPythonIsServed() throws {
    let scratch = try Scratch(["post.yaml": "canvas: {width: 40, height: 20}\ncard: {content: {text: '{{title}}'}}"])
    let server = try Serving(in: scratch, arguments: ["--templates", ".", "--no-queue"], environment: Self.secrets)
    let example = try #require(try Manual.examples(in: Self.page, language: "python").first)
    let script = "import hmac, urllib.parse\nkey, title = b'key', 'Q&A'\n\(example)print(url)"
    let url = try Subprocess.run(["/usr/bin/python3", "-c", script]).output.trimmed
    let target = String(url.trimmingPrefix("https://cards.example.com"))
    try #require(target.hasPrefix("/v1/templates/"))
    #expect(
      try server.curl(target).bytes == scratch.riffle("render", "post.yaml", "--set", "title=Q&A", "-o", "-").bytes)
  }
}
