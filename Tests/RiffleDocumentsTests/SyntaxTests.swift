import RiffleCore
import RiffleDocuments
import RiffleViews
import Testing

@Suite struct SyntaxTests {
  @Test func yamlTraps() throws {
    Sample("card:\n  background: #f00").expectError("s.yaml:3:", "quotes")
    Sample("card: {background: #f00}\nname: a").expectError("s.yaml:2:20", "quotes")
    Sample("card:\n  background: linear-gradient(red, #00f)").expectError("s.yaml:3:", "quotes")
    Sample("card: {background: rgb(0, 0, 0)}").expectError("s.yaml:2:20", "quotes")
    Sample("vars:\n  a: #f00").expectError("s.yaml:3:", "quotes")
    Sample("name: {{x}}").expectError("s.yaml:2:7", "\"{{name}}\"")
    Sample("name: {{x}} and {{y}}").expectError("s.yaml:2:", "\"{{name}}\"")
    Sample(view: "{text: Hi {{x}}}").expectError("s.yaml:3:", "\"{{name}}\"")
    Sample("name: a\nname: b").expectError("s.yaml:3:1", "duplicate", "line 2")
    Sample("card:\n\twidth: 1").expectError("s.yaml:3:", "tabs")
    Sample("card:\n  width:\u{A0}1\n  height: 1").expectError("no-break space")
    Sample(whole: "```yaml\nname: a\n```").expectError("s.yaml:1:1", "```")
    Sample("name: *nothing").expectError("s.yaml:2:7", "anchor")
    Sample("name: !Wow really").expectError("s.yaml:2:7", "quotes")
    Sample("---\nname: b").expectError("second document")
    #expect(
      try Sample("name: é No #1").document().warnings.map(\.message) == ["name ends at the #, which starts a comment"])
    #expect(try Sample("name: No # one\ncopies: 1 #one").document().warnings.isEmpty)
  }

  @Test func aCutValueIsReportedOnceUnderItsOwnKey() throws {
    let sample = Sample("card:\n  content:\n    markup: true\n    text: No #1\n    if: No #2")
    #expect(
      try sample.document().warnings.map(\.message)
        == ["if", "text"].map { "\($0) ends at the #, which starts a comment" })
  }

  @Test func aDuplicateKeyIsOneError() {
    Sample(view: "{text: a, text: b}").expectError("duplicate key \"text\"")
    Sample("vars: {a: 1, a: 2}").expectError("duplicate key \"a\"")
    Sample("data: [{a: 1, a: 2}]\nname: '{{a}}'").expectError("duplicate key \"a\"")
    Sample(whole: #"{"canvas": {"width": 1, "height": 1, "text": "a", "text": "b"}}"#, path: "s.json")
      .expectError("duplicate key \"text\"")
    #expect(Sample(view: "{text: a, text: b, image: c}").errors.last?.message.hasSuffix("text and image") == true)
  }

  @Test func aQuotedPlaceholderIsNotBlamedForItsLine() {
    Sample("card:\n\twidth: '{{a}}'").expectError("tabs")
    Sample("card:\n  width:\u{A0}'{{a}}'\n  height: 1").expectError("no-break space")
  }

  @Test func mergeKeys() throws {
    let view = try Sample(
      "x-a: &a {fontSize: 1, opacity: 0.1}\nx-b: &b {fontSize: 2, rotate: 2}\ncard: {content: {opacity: 0.3, <<: [*a, *b]}}"
    ).view()
    #expect([view.textStyle.fontSize, view.appearance.rotate, view.appearance.opacity] == [1, 2, 0.3])
  }

  @Test(arguments: ["s.json", "standard input"])
  func jsonThatLibyamlRejects(path: String) throws {
    let text =
      "\t{\"canvas\":{\"width\":1e2,\"height\":1},\n\t\"card\":{\"content\":{\"text\":\"\\ud83d\\ude00\\/\\n\"}}}"
    #expect(try Sample(whole: text, path: path).texts() == ["😀/\n"])
  }

  @Test(arguments: [
    ("{\"a\": 1,}", "1:8", "comma"), ("{\"a\": 1\n \"b\": 2}", "2:2", "a comma"), ("{\"é\": tru}", "1:7", "tru"),
    ("{\"a\": \"b", "1:7", "not closed"), ("{// c\n}", "1:2", "comments"), ("{\"a\": 1} x", "1:10", "nothing more"),
    ("{\"a\": \"\\q\"}", "1:9", "escape"), ("{\"a\": [", "1:8", "the end"),
  ])
  func badJSON(text: String, place: String, part: String) {
    Sample(whole: text, path: "s.json").expectError("s.json:\(place):", part)
  }

  @Test func deepDocuments() {
    let brackets = String(repeating: "[", count: 30_000)
    Sample(whole: brackets).expectError("the `limit-nesting` option")
    Sample(whole: brackets, path: "s.json").expectError("the `limit-nesting` option")
    func nested(_ depth: Int) -> Sample {
      let (open, close) = (
        String(repeating: "{children: [", count: depth - 1), String(repeating: "]}", count: depth - 1)
      )
      return Sample(view: open + "{shadow: [{y: 1}]}" + close)
    }
    #expect(nested(64).errors.isEmpty)
    nested(65).expectError("the `limit-nesting` option")
    var deepest = nested(256)
    deepest.limits.nesting = 256
    #expect(deepest.errors.isEmpty)
  }

  @Test func aliasesAreCounted() {
    func doubling(_ times: Int) -> Sample {
      let levels = (1...times).map { "x-\($0): &a\($0) {children: [*a\($0 - 1), *a\($0 - 1)]}\n" }
      return Sample("x-0: &a0 {}\n" + levels.joined() + "card: {content: *a\(times)}")
    }
    doubling(50).expectError("the `limit-views` option")
    var sample = doubling(5)
    sample.limits.views = 63
    #expect(sample.errors.isEmpty)
    sample.limits.views = 62
    sample.expectError("62", "the `limit-views` option")
  }

  @Test func otherLimits() throws {
    var sample = Sample(view: "{text: '{{a}}'}", data: "a\néééé\nabcde\nx")
    sample.limits.textLength = 4
    #expect(try sample.texts() == ["éééé", "!3", "x"])
    sample.limits.rows = 2
    sample.expectError("d.csv:4", "the `limit-rows` option")
    sample.limits.sceneBytes = 10
    sample.expectError("the `limit-scene-bytes` option")
    Sample("copies: 1000001").expectError("the `limit-rows` option")

    let many = String(repeating: "{{a}}", count: 100)
    var multiplied = Sample(view: "{image: '\(many)'}", data: "a\nb\n" + String(repeating: "x", count: 100))
    multiplied.limits.sceneBytes = 1000
    #expect(try multiplied.texts() == ["", "!3"])
    multiplied.input.overrides["a"] = many
    multiplied.expectError("s.yaml:3", "the `limit-scene-bytes` option")
  }
}
