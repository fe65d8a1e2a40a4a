import Testing

/// YAML 1.1, which libyaml reads, ends a line at U+0085, U+2028 and U+2029, and its escapes are whole characters.
struct YAMLCharacterTests {
  @Test func aSurrogatePairIsNamed() throws {
    Sample(view: #"{text: "\ud83d\ude00"}"#).expectError("surrogate pairs", #"\U0001F600"#)
    #expect(try Sample(view: #"{text: "\U0001F600"}"#).texts() == ["😀"])
  }

  @Test(arguments: [("\u{2028}", "U+2028"), ("\u{2029}", "U+2029"), ("\u{85}", "U+0085")])
  func aLineSeparatorIsNamedWithTheEditorsLine(character: String, name: String) {
    Sample("card:\n  content:\n    text: one\(character)two\n    color: red")
      .expectError("line 4 has an invisible \(name)")
  }

  @Test func laterLinesKeepTheEditorsNumbers() {
    Sample("name: \"a\u{2028}b\"\ncopies: 1\nname: c").expectError("s.yaml:4:1", "duplicate")
  }
}
