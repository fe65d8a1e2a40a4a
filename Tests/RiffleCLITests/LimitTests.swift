import Riffle
import TestSupport
import Testing

/// Limits and numeric flags, as a user meets them.
struct LimitTests {
  private static let scene = """
    canvas: {width: 12, height: 10}
    data: [{a: abc}, {a: abcde}]
    arrange: stack
    stack: {insets: 0}
    card: {content: {children: [{text: "{{a}}", fontSize: 2}, {image: a.png}]}}
    timeline: [{wait: 0.04}]
    """

  private func scratch() throws -> Scratch {
    let scratch = try Scratch(["s.yaml": Self.scene])
    try scratch.write(Bitmap(width: 3, height: 2).png(), to: "a.png")
    return scratch
  }

  @Test(arguments: Limit.allCases.map(\.flag)) func aLimitHoldsExactly(flag: String) throws {
    let scratch = try scratch()
    let needs = [
      "limit-canvas-side": 12, "limit-canvas-pixels": 120, "limit-image-pixels": 6, "limit-nesting": 2,
      "limit-image-bytes": try scratch.bytes("a.png").count, "limit-scene-bytes": Self.scene.utf8.count,
      "limit-views": 3, "limit-text-length": 5, "limit-frames": 3, "limit-rows": 2,
    ]
    let need = try #require(needs[flag])
    let refused = try scratch.riffle("render", "s.yaml", "-o", "a.apng", "--\(flag)", "\(need - 1)")
    #expect(refused.status == 2)
    #expect(refused.errors.contains("past the limit of \(need - 1) ") && refused.errors.contains("--\(flag)"))
    #expect(!Disk.exists(scratch.path("a.apng")))
    let allowed = try scratch.riffle("render", "s.yaml", "-o", "a.apng", "--\(flag)", "\(need)")
    #expect(allowed.status == 0, "\(allowed.errors)")
  }

  /// The flags come from the help, so a new one is tried too.
  @Test func everyNumericFlagRefusesWhatIsNoNumber() throws {
    let scratch = try scratch()
    let flags = try scratch.riffle("render", "--help-all").output.split(separator: "\n").compactMap { line in
      let words = line.split(separator: " ").drop { !$0.hasPrefix("--") }
      return ["N", "ROWS", "SECONDS"].contains(words.dropFirst().first) ? words.first.map(String.init) : nil
    }
    #expect(Set(flags).isSuperset(of: ["--at", "--scale", "--jobs", "--max-bytes", "--limit-rows"]))
    for flag in flags where !flag.hasPrefix("--limit") || flag == "--limit-rows" {
      for number in ["nan", "inf", "-1", "0", "5e-324", "1e308", "9223372036854775807"] {
        let format = flag == "--at" ? "jpeg" : "gif"
        let outcome = try scratch.riffle("render", "s.yaml", "--format", format, "-o", "-", "\(flag)=\(number)")
        let isRefused = outcome.status == 2 && outcome.errors.contains("error: ")
        let isDrawn = outcome.status == 0 && !outcome.bytes.isEmpty && !["nan", "inf", "-1"].contains(number)
        #expect(isRefused || isDrawn, "\(flag) \(number): \(outcome.status) \(outcome.errors)")
      }
    }
  }

  @Test(arguments: ["card: {content: {image: PATH}}", "data: PATH", "fonts: [PATH]"], ["/dev/zero", "."])
  func whatIsNoFileIsRefused(key: String, path: String) throws {
    let scratch = try Scratch(["s.yaml": "canvas: {width: 9, height: 9}\n" + key.replacing("PATH", with: path)])
    let outcome = try scratch.riffle("render", "s.yaml", "--limit-scene-bytes", "9999")
    #expect(outcome.status == 2 && outcome.errors.contains("error: "), "\(outcome.errors)")
  }
}
