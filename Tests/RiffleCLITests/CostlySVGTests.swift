import Glibc
import Riffle
import TestSupport
import Testing

/// librsvg cannot be interrupted, so the server and workers run it in processes of its own.
struct CostlySVGTests {
  private let scratch: Scratch

  init() throws {
    func svg(_ body: String) -> String { "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>\(body)</svg>" }
    let square = "<rect width='9' height='9' fill='blue'"
    scratch = try Scratch([
      "card.yaml": "{canvas: {width: 1500, height: 1500}, card: {content: {image: '{{picture}}.svg'}}}",
      "plain.svg": svg("\(square)/><text y='5' font-size='3'>Text</text>"),
      // Each filter takes seconds.
      "endless.svg": svg(
        "<filter id='f'>\(String(repeating: "<feMorphology radius='9'/>", count: 500))</filter>\(square) filter='url(#f)'/>"
      ),
      "layers.svg": svg(
        String(repeating: "<g opacity='0.9'>", count: 45) + "\(square)/>" + String(repeating: "</g>", count: 45)),
      "damaged.svg": svg("<g>"),
    ])
  }

  private func serve(timeLimit: String) throws -> Serving {
    try Serving(
      in: scratch, arguments: ["--templates", ".", "--no-queue", "--jobs", "1", "--render-timeout", timeLimit])
  }

  /// curl prints the status after the body.
  private func ask(_ server: Serving, for query: String) throws -> Subprocess {
    let url = "\(server.url)/v1/templates/card.png?\(query)"
    return try Subprocess(["curl", "--silent", "--noproxy", "*", "--write-out", "%{http_code}", url])
  }

  private func children(of process: Subprocess) throws -> [pid_t] {
    try Disk.entries(of: "/proc").compactMap { pid_t($0) }.filter { status(of: $0)?.parent == process.id }
  }

  /// Nil for a process that has ended. `ticks` are hundredths of a second of CPU time.
  private func status(of id: pid_t) -> (parent: pid_t?, ticks: Int)? {
    let text = String(decoding: (try? Disk.read("/proc/\(id)/stat")) ?? [], as: UTF8.self)
    let fields = text.split(separator: ")").last?.split(separator: " ") ?? []
    return fields.count < 12 || fields[0] == "Z" ? nil : (pid_t(fields[1]), Int(fields[11]) ?? 0)
  }

  private func busyChild(of process: Subprocess) throws -> pid_t {
    try process.waitUntil { try children(of: process).contains { status(of: $0)?.ticks ?? 0 > 30 } }
    return try #require(try children(of: process).first)
  }

  @Test func theTimeLimitEndsTheDrawing() throws {
    let server = try serve(timeLimit: "1")
    #expect(try ask(server, for: "picture=endless").wait().output.hasSuffix("503"))
    try server.waitUntil { try children(of: server.process).isEmpty }
    // The only render thread is free again.
    try server.waitUntil { try ask(server, for: "picture=plain&scale=0.1").wait().output.hasSuffix("200") }
  }

  @Test func aChildGivesTheCommandLinesPixelsAndErrors() throws {
    let server = try serve(timeLimit: "5m")
    let direct = try scratch.riffle("render", "card.yaml", "--set", "picture=plain", "--scale", "0.1", "-o", "-")
    #expect(try server.curl("/v1/templates/card.png?picture=plain&scale=0.1").bytes == direct.bytes)
    let refusal = try ask(server, for: "picture=damaged").wait().output
    #expect(refusal.hasSuffix("422") && refusal.contains("the SVG is damaged"))
    #expect(try children(of: server.process).count == 1)
  }

  @Test func aCrashOrTooMuchMemoryCostsOnlyItsPicture() throws {
    let server = try serve(timeLimit: "5m")
    let request = try ask(server, for: "picture=endless")
    kill(try busyChild(of: server.process), SIGABRT)
    let refusal = try request.wait().output
    #expect(refusal.hasSuffix("422") && refusal.contains("librsvg crashed") && refusal.contains("endless.svg"))
    // 45 layers of 36 MB. librsvg 2.60 itself refuses more than 50.
    let greedy = try ask(server, for: "picture=layers&scale=2").wait().output
    #expect(greedy.hasSuffix("422") && greedy.contains("memory") && greedy.contains("export it as PNG"))
    try server.curl("/v1/templates/card.png?picture=plain&scale=0.1")
  }

  @Test func aChildThatIsKilledIsNotBlamedOnThePicture() throws {
    let server = try serve(timeLimit: "5m")
    let request = try ask(server, for: "picture=endless")
    kill(try busyChild(of: server.process), SIGKILL)
    #expect(try request.wait().output.hasSuffix("500"))
  }

  @Test func aChildDoesNotOutliveAKilledServer() throws {
    let server = try serve(timeLimit: "5m")
    let request = try ask(server, for: "picture=endless")
    let child = try busyChild(of: server.process)
    server.process.signal(SIGKILL)
    try server.waitUntil { status(of: child) == nil }
    #expect(try request.wait().status != 0)
  }

  @Test func oneInterruptEndsTheQueuesDrawing() throws {
    let adding = try Subprocess(
      [Locations.riffle, "queue", "add", "card.yaml", "--set", "picture=endless", "--queue", "queue.sqlite"],
      in: scratch.folder)
    let child = try busyChild(of: adding)
    adding.signal(SIGINT)
    #expect(try adding.wait().errors.contains("cancelled"))
    #expect(status(of: child) == nil)
  }
}
