import RiffleCore
import RiffleDocuments
import RiffleScene
import RiffleViews
import TestSupport
import Testing

/// Whatever is done to a file, the result is a valid scene or an input error with a place.
@Suite struct MangledInputTests {
  private static let scraps =
    [
      "{{", "}}", "{", "}", "[", "]", "\"", "'", ",", ":", ";", "\n", "\r", "\t", " ", "#", "&a ", "*a", "<<: ", "- ",
      "(", ")",
      "<b>", "</", "<", "\\", "\\u", "1e999", "-", "9999999999999999999999", "nan", "0", "%", "/", "null", "\u{301}",
      "|", "=",
    ].map { Array($0.utf8) } + [[0], [0xFF], [0xC3], [0xFF, 0xFE]]

  private func mangled(_ text: String, _ random: inout SeededRandom) -> [UInt8] {
    var bytes = Array(text.utf8)
    for _ in 0..<Int.random(in: 1...3, using: &random) {
      let start = Int.random(in: 0...bytes.count, using: &random)
      let end = min(bytes.count, start + Int.random(in: 0...4, using: &random))
      bytes.replaceSubrange(start..<end, with: Self.scraps.randomElement(using: &random) ?? [])
    }
    return Int.random(in: 0..<10, using: &random) == 0
      ? Array(bytes.prefix(.random(in: 0...bytes.count, using: &random))) : bytes
  }

  /// Whether it could be read.
  private func survives(_ sample: Sample) -> Bool {
    do {
      for entry in try sample.entries() {
        guard let card = try? entry.scene().cards.card(0) else { continue }
        #expect(throws: Never.self) { try card.content?.validate(limits: Limits()) }
      }
      return true
    } catch {
      let error = error as? RiffleError
      #expect(error?.kind == .input && error?.diagnostics.allSatisfy { $0.location != nil } == true, "\(error as Any)")
      return false
    }
  }

  @Test func scenes() {
    var (random, outcomes) = (SeededRandom(seed: 1), Set<Bool>())
    for _ in 0..<250 {
      var sample = Sample(whole: "")
      sample.limits.rows = 100
      sample.files["s.yaml"] = mangled(everyKey, &random)
      outcomes.insert(survives(sample))
    }
    #expect(outcomes.count == 2)
  }

  @Test(arguments: [
    ("text", "a <span color='red' size=3>{{a | b}}</span><img src=\"x\"/>&#65;"), ("aspectRatio", "16 / 9"),
    (
      "background", "radial-gradient(circle 4px at top 30%, hsl(1, 2%, 3%) 5%, #fff), linear-gradient(to top, red, tan)"
    ),
    ("shadow", "1px 2px 3px 4px rgb(0 0 0 / 50%), 1 1"), ("margin", "1 auto 3"), ("border", "2px solid red"),
  ])
  func values(key: String, value: String) {
    var (random, outcomes) = (SeededRandom(seed: 2), Set<Bool>())
    for _ in 0..<300 {
      let text = JSON.string(String(decoding: mangled(value, &random), as: UTF8.self)).compact
      let view = "{\"\(key)\": \(text), \"markup\": true}"
      let scene = "{\"canvas\": {\"width\": 1, \"height\": 1}, \"card\": {\"content\": \(view)}}"
      outcomes.insert(survives(Sample(whole: scene, path: "s.json")))
    }
    #expect(outcomes.count == 2)
  }

  @Test(arguments: [
    ("d.csv", "sep=;\nTitle\na;b\n\"x\"\"\ny\";1,5\n=\"7\";2\n"),
    ("d.jsonl", "{\"a\": \"\\ud83d\\ude00\", \"b\": 1}\n{\"b\": 2}"),
    ("d.json", "{\"rows\": [{\"a\": [1], \"b\": 2}, {\"b\": null}]}"),
    ("d.yaml", "- &r {a: x, b: 1}\n- <<: *r\n  a: [y]\n"),
    ("d", "a\tb\nx\t1\n"),
  ])
  func data(name: String, text: String) {
    var (random, outcomes) = (SeededRandom(seed: 3), Set<Bool>())
    for _ in 0..<300 {
      var sample = Sample("name: '{{a}}'\ncard: {content: {image: '{{a}}', width: '{{b}}'}}")
      sample.use(mangled(text, &random), named: name)
      outcomes.insert(survives(sample))
    }
    #expect(outcomes.count == 2)
  }
}
