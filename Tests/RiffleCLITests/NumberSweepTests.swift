import Glibc
import Riffle
import TestSupport
import Testing

/// Gives awkward numbers to the numeric flags of the queue, the server and the snapshots. Each is refused in words, or works.
struct NumberSweepTests {
  private static let nonsense = ["nan", "inf", "-inf"]
  private static let extremes = ["-1", "0", "5e-324", "1e308", "9223372036854775807", "-9223372036854775808"]

  private let scratch: Scratch

  init() throws {
    scratch = try Scratch(["s.yaml": "canvas: {width: 4, height: 4}\ncard: {background: red}\ntimeline: [{wait: 0.04}]"]
    )
    try scratch.write(Bitmap(width: 3, height: 2, fill: .red).png(), to: "a.png")
    try scratch.write(Bitmap(width: 3, height: 2, fill: .blue).png(), to: "b.png")
  }

  private func start(_ line: String) throws -> Subprocess {
    try Subprocess(
      [Locations.riffle] + line.split(separator: " ").map(String.init), in: scratch.folder,
      environment: ["RIFFLE_QUEUE": "", "RIFFLE_TOKEN": "", "RIFFLE_SIGNING_KEY": line.hasPrefix("sign") ? "key" : ""])
  }

  private func run(_ line: String) throws -> Subprocess.Outcome { try start(line).wait(timeLimit: 120) }

  /// Each numeric flag in a command's help with each number, so that a new flag is tried too. One limit stands for all.
  private func settings(of command: String, including known: String) throws -> [String] {
    let flags = try run("\(command) --help-all").output.split(separator: "\n").compactMap { line in
      let words = line.split(separator: " ").drop { !$0.hasPrefix("--") }
      return ["N", "ROWS", "SECONDS", "TIME", "MB"].contains(words.dropFirst().first)
        ? words.first.map(String.init) : nil
    }
    try #require(flags.contains(known))
    return flags.filter { !$0.hasPrefix("--limit-") || $0 == "--limit-image-bytes" }.flatMap { flag in
      (Self.nonsense + Self.extremes).map { "\(flag)=\($0)" }
    }
  }

  /// False if the setting was refused. Otherwise the run must have ended with one of `statuses`.
  @discardableResult
  private func isTaken(_ setting: String, _ outcome: Subprocess.Outcome, statuses: [Int32] = [0]) -> Bool {
    if outcome.status == 2 {
      #expect((outcome.errors + outcome.output).contains("error: "), "\(setting)")
      return false
    }
    #expect(!Self.nonsense.contains { setting.contains($0) }, "\(setting) was taken")
    #expect(statuses.contains(outcome.status), "\(setting): \(outcome.errors)")
    return true
  }

  @Test func everyJobThatIsAddedGetsDone() throws {
    var added = 0
    for setting in try settings(of: "queue add", including: "--time-limit") {
      let format = setting.hasPrefix("--at=") ? "jpeg" : "gif"
      added += isTaken(setting, try run("queue add s.yaml --format \(format) \(setting)")) ? 1 : 0
    }
    let worker = try run("work --drain")
    #expect(worker.status == 0, "\(worker.errors)")
    #expect(try added > 0 && run("queue list --state done").output.ranges(of: " done ").count == added)
  }

  @Test(arguments: [
    ("work", "--drain", "--lease"), ("queue list", "", "--limit"), ("queue wait", "1", "--timeout"),
    ("queue prune", "", "--older-than"), ("sign", "/v1/templates/s.png", "--expires"),
  ])
  func otherCommands(command: String, operands: String, known: String) throws {
    try #require(try run("queue add s.yaml").status == 0 && run("work --drain").status == 0)
    for setting in try settings(of: command, including: known) {
      isTaken(setting, try run("\(command) \(operands) \(setting)"))
    }
  }

  @Test func everyBaselineThatIsRecordedPasses() throws {
    for setting in try settings(of: "snapshot record", including: "--key-frames") {
      try Disk.remove(scratch.path("__Snapshots__"))
      guard isTaken(setting, try run("snapshot record s.yaml \(setting)")) else { continue }
      let verdict = try run("snapshot verify s.yaml")
      #expect(verdict.status == 0, "\(setting): \(verdict.output)")
    }
  }

  @Test(arguments: ["diff a.png b.png -o diff.png", "snapshot verify s.yaml"]) func tolerances(line: String) throws {
    try #require(try run("snapshot record s.yaml").status == 0)
    try scratch.write(scratch.text("s.yaml").replacing("red", with: "blue"), to: "s.yaml")
    let regions = (Self.nonsense + Self.extremes).flatMap { ["--ignore=\($0),\($0),2,2", "--ignore=0,0,\($0),\($0)"] }
    for setting in try settings(of: "diff", including: "--max-ratio") + regions {
      isTaken(setting, try run("\(line) \(setting)"), statuses: [0, 1])
    }
  }

  @Test func everyServerThatStartsAnswersAndStops() throws {
    for setting in try settings(of: "serve", including: "--cache-size") {
      let server = try start("serve --listen 127.0.0.1:0 --templates . \(setting)")
      for _ in 0..<12_000 where !server.output.hasSuffix("\n") && !server.errors.contains("error: ") {
        MonotonicClock.sleep(0.01)
      }
      if !server.output.isEmpty {
        let url = server.output.trimmed + "/v1/templates/s.png"
        let answer = try Subprocess.run(["curl", "--silent", "--noproxy", "*", "--fail", "--max-time", "120", url])
        #expect(answer.status == 0, "\(setting): \(server.errors)")
        server.signal(SIGTERM)
      }
      isTaken(setting, try server.wait(timeLimit: 120))
    }
  }
}
