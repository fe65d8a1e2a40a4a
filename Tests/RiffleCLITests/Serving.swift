import Riffle
import TestSupport
import Testing

/// `riffle serve` as a process, asked by curl.
final class Serving {
  static let card = """
    canvas: {width: 64, height: 48, background: "linear-gradient(red, blue)"}
    card: {width: 40, height: 30, background: white, content: {text: "{{title | Hi}}"}, back: {image: dot.svg}}
    timeline: [{flip: {duration: 0.1}}]
    """

  let scratch: Scratch
  let process: Subprocess
  private(set) var url = ""

  convenience init(_ arguments: String..., environment: [String: String] = [:]) throws {
    try self.init(in: Self.makeScratch(), arguments: ["--templates", "."] + arguments, environment: environment)
  }

  static func makeScratch() throws -> Scratch {
    let dot = "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><circle cx='4' cy='4' r='4'/></svg>"
    return try Scratch(["card.yaml": card, "dot.svg": dot])
  }

  init(in scratch: Scratch, arguments: [String], environment: [String: String] = [:]) throws {
    self.scratch = scratch
    process = try Subprocess(
      [Locations.riffle, "serve", "--listen", "127.0.0.1:0"] + arguments, in: scratch.folder,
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

  func waitUntil(_ isSo: () throws -> Bool) throws { try process.waitUntil(isSo) }
}

extension Subprocess {
  /// Fails with what the process has logged, if it takes two minutes.
  func waitUntil(_ isSo: () throws -> Bool) throws {
    try eventually("the process got there; it wrote:", timeLimit: 120, detail: errors, isSo)
  }
}
