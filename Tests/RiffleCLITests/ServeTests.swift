import Glibc
import Riffle
import TestSupport
import Testing

/// `riffle serve` as a process, asked by curl.
private final class Serving {
  static let card = """
    canvas: {width: 64, height: 48, background: "linear-gradient(red, blue)"}
    card: {width: 40, height: 30, background: white, content: {text: "{{title | Hi}}"}, back: {image: dot.svg}}
    timeline: [{flip: {duration: 0.1}}]
    """

  let scratch: Scratch
  let process: Subprocess
  private(set) var url = ""

  init(_ arguments: String..., environment: [String: String] = [:]) throws {
    let dot = "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><circle cx='4' cy='4' r='4'/></svg>"
    scratch = try Scratch(["card.yaml": Self.card, "dot.svg": dot])
    process = try Subprocess(
      [Locations.riffle, "serve", "--listen", "127.0.0.1:0", "--templates", "."] + arguments, in: scratch.folder,
      environment: ["RIFFLE_TOKEN": "", "RIFFLE_SIGNING_KEY": "", "RIFFLE_QUEUE": ""].merging(environment) { $1 })
    try waitUntil { process.output.hasSuffix("\n") }
    url = process.output.trimmed
  }

  /// The body of an answer that must be a success.
  @discardableResult
  func curl(_ target: String, _ arguments: String...) throws -> Subprocess.Outcome {
    let outcome = try Subprocess.run(
      ["curl", "--silent", "--noproxy", "*", "--fail-with-body", url + target] + arguments, in: scratch.folder)
    try #require(outcome.status == 0, "\(target): \(outcome.output)")
    return outcome
  }

  func waitUntil(_ isSo: () throws -> Bool) throws {
    let deadline = MonotonicClock.now + 120
    while try !isSo() {
      try #require(MonotonicClock.now < deadline, "\(process.errors)")
      MonotonicClock.sleep(0.02)
    }
  }
}

struct ServeTests {
  @Test func givesTheCommandLinesBytes() throws {
    let server = try Serving("--no-queue")
    let cases: [(format: String, options: [String: String])] = [
      ("png", ["at": "0.03", "scale": "2"]), ("jpg", ["quality": "60"]), ("gif", ["fps": "25"]), ("webp", [:]),
      ("webp", ["at": "0.08"]), ("apng", ["loop": "2"]),
    ]
    for (format, options) in cases {
      let (flags, query) = (options.flatMap { ["--\($0)", $1] }, options.map { "&\($0)=\($1)" }.joined())
      let command = [Locations.riffle, "render", "card.yaml", "--set", "title=é & <b>", "--format", format, "-o", "-"]
      let expected = try Subprocess.run(command + flags, in: server.scratch.folder).bytes
      let title = "title=%C3%A9+%26+%3Cb%3E\(query)"
      #expect(try server.curl("/v1/templates/card.\(format)?\(title)").bytes == expected)
      #expect(
        try server.curl("/v1/render?format=\(format)&set.\(title)", "--data-binary", "@card.yaml").bytes == expected)
    }
    #expect(try server.scratch.entries() == ["card.yaml", "dot.svg"])
  }

  @Test func archivesTheCommandLinesFiles() throws {
    let server = try Serving("--no-queue")
    let scratch = server.scratch
    try scratch.riffle("render", "card.yaml", "-o", "drawn/scene")
    try scratch.riffle("render", "card.yaml", "--format", "sheet", "-o", "drawn/scene.png")
    for query in ["format=frames", "format=sheet&zip=true"] {
      try server.curl("/v1/render?\(query)", "--data-binary", "@card.yaml", "-o", "a.zip")
      #expect(
        try Subprocess.run(["/usr/bin/python3", "-m", "zipfile", "-e", "a.zip", "served"], in: scratch.folder).status
          == 0)
    }
    let names = try Disk.files(under: scratch.path("drawn"))
    #expect(names.count == 9)
    #expect(try Disk.files(under: scratch.path("served")) == names)
    for name in names { #expect(try scratch.bytes("served/\(name)") == scratch.bytes("drawn/\(name)"), "\(name)") }
  }

  @Test func runsJobsAndStopsOnSIGTERM() throws {
    let server = try Serving()
    try server.curl("/v1/jobs?format=gif", "--data-binary", "@card.yaml")
    try server.waitUntil { try server.curl("/v1/jobs/1").output.contains("\"state\": \"done\"") }
    let expected = try server.scratch.riffle("render", "card.yaml", "--format", "gif", "-o", "-").bytes
    #expect(try server.curl("/v1/jobs/1/files/scene.gif").bytes == expected)
    server.process.signal(SIGTERM)
    let outcome = try server.process.wait()
    #expect(outcome.status == 0)
    #expect(outcome.errors.contains(" POST /v1/jobs 202 "))
  }

  @Test func pruningRemovesTheFoldersThatItMadeAndNoOthers() throws {
    let server = try Serving("--workers", "0")
    let scratch = server.scratch
    func prune(_ options: String...) throws -> String {
      try #require(try scratch.riffle("work", "--drain", environment: ["RIFFLE_QUEUE": ""]).status == 0)
      let command = [Locations.riffle, "queue", "prune", "--older-than", "0"] + options
      return try Subprocess.run(command, in: scratch.folder, environment: ["RIFFLE_QUEUE": ""]).output
    }
    try server.curl("/v1/jobs?format=png", "--data-binary", "@card.yaml")
    #expect(try prune("--keep-results").hasPrefix("Removed 1 job and "))
    let kept = try scratch.entries("Output/jobs")
    try #require(kept.count == 1)

    try server.curl("/v1/jobs", "--data-binary", "@card.yaml")
    try scratch.riffle("queue", "add", "card.yaml", "-o", "Output/jobs/mine", environment: ["RIFFLE_QUEUE": ""])
    #expect(try prune().hasPrefix("Removed 2 jobs, 1 folder of results and "))
    #expect(try scratch.entries("Output/jobs") == (kept + ["mine"]).sorted())
  }

  @Test func servesWhatSignMakes() throws {
    let secrets = ["RIFFLE_SIGNING_KEY": "key", "RIFFLE_TOKEN": "sesame"]
    let server = try Serving("--no-queue", environment: secrets)
    let signed = try server.scratch.riffle(
      "sign", "\(server.url)/v1/templates/card.png", "--set", "title=#1 50%", "--expires", "1d", environment: secrets)
    let expected = try server.scratch.riffle(
      "render", "card.yaml", "--set", "title=#1 50%", "--format", "png", "-o", "-")
    #expect(try server.curl(String(signed.output.trimmed.dropFirst(server.url.count))).bytes == expected.bytes)
    #expect(
      try server.scratch.riffle("sign", "/v1/templates/card.png", environment: ["RIFFLE_SIGNING_KEY": ""]).status == 2)
  }

  @Test func fetchesImagesOnTheCommandLineOnlyFromAllowedHosts() throws {
    let server = try Serving("--no-queue")
    let scratch = server.scratch
    try server.curl("/v1/templates/card.png", "-o", "photo.png")
    try scratch.write("canvas: {width: 32, height: 24}\ncard: {content: {image: '{{photo}}'}}", to: "framed.yaml")
    let remote = "photo=\(server.url)/v1/templates/card.png"
    let refused = try scratch.riffle("render", "framed.yaml", "--set", remote, "-o", "a.png")
    #expect(refused.status == 2 && refused.errors.contains("--allow-host"))
    #expect(
      try scratch.riffle("render", "framed.yaml", "--set", remote, "-o", "a.png", "--allow-host", "127.0.0.1").status
        == 0)
    try scratch.riffle("render", "framed.yaml", "--set", "photo=photo.png", "-o", "b.png")
    #expect(try scratch.bytes("a.png") == scratch.bytes("b.png"))
  }

  @Test func saysWhyItCannotStart() throws {
    let server = try Serving("--no-queue")
    let scratch = try Scratch()
    let taken = try scratch.riffle("serve", "--listen", String(server.url.dropFirst("http://".count)))
    #expect(taken.status == 3 && taken.errors.contains("address already in use"))
    #expect(try scratch.riffle("serve", "--listen", "8080").status == 2)
    #expect(try scratch.riffle("serve", "--listen", "127.0.0.1:0", "--templates", "absent").status == 2)
    for results in ["", "gs://bucket", "s3://"] {
      let outcome = try scratch.riffle("serve", "--listen", "127.0.0.1:0", "--results", results)
      #expect(outcome.status == 2 && outcome.errors.contains("--results"))
    }
    #expect(try scratch.entries().isEmpty)
    withExtendedLifetime(server) {}
  }
}
