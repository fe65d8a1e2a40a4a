import Riffle
import TestSupport
import Testing

struct TextTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  func text(_ keys: String, width: Int = 300, height: Int = 100) throws -> PreparedScene {
    try scratch.prepared(view: "{id: t, \(keys)}", width: width, height: height)
  }

  func makeFonts() throws {
    let outcome = try Subprocess.run(["/usr/bin/python3", Locations.fixture("make_fonts.py"), scratch.folder])
    try #require(outcome.status == 0, "\(outcome.errors)")
  }

  @Test func emojiSequencesAreSingleColourGlyphsAtTheTextsSize() throws {
    let prepared = try text("text: '👩‍👩‍👦‍👦 👍🏽 🇯🇵 ❤️', fontSize: 40")
    let picture = try prepared.picture(at: 0)
    #expect(picture.inkedColumns.count == 4)
    #expect(picture.inkedColumns.allSatisfy { (32...52).contains($0.count) })
    #expect((36...52).contains(picture.box().height))
    let heart = try #require(picture.inkedColumns.last)
    let middle = picture[(heart.lowerBound + heart.upperBound) / 2, 26]
    #expect(middle.red > 200 && middle.green < 100)
    #expect(try prepared.messages().isEmpty)
  }

  @Test func anEllipsisNeverSplitsAnEmoji() throws {
    let family = "👩‍👩‍👦‍👦"
    let cut = try text("text: '\(family)\(family)\(family)\(family)', fontSize: 40, maxLines: 1", width: 160)
    let expected = try text("text: '\(family)\(family)…', fontSize: 40", width: 160)
    #expect(try cut.picture(at: 0) == expected.picture(at: 0))
    #expect(try cut.view("t")?.text?.isTruncated == true)
  }

  @Test func arabicJoinsRunsRightToLeftAndAlignsRight() throws {
    let words = "[{text: 'مرحبا', color: red}]"
    let marked = try text(
      "markup: true, fontSize: 30, text: '<span color=\"red\">مرحبا</span> <span color=\"lime\">بالعالم</span> <span color=\"blue\">123</span>'"
    )
    let picture = try marked.picture(at: 0)
    let boxes = [Color.red, .lime, .blue].map { color in picture.box { $0 == color } }
    #expect(boxes[0].maxX > 294 && boxes[1].maxX < boxes[0].x && boxes[2].maxX < boxes[1].x)
    // Five letters, joined, make two pieces: only the second letter does not join the next.
    let joined = try scratch.picture(of: "{fontSize: 80, letterSpacing: 9, children: \(words)}", width: 300)
    let apart = try scratch.picture(of: "{fontSize: 80, text: 'م\u{200C}ر\u{200C}ح\u{200C}ب\u{200C}ا'}", width: 300)
    #expect(joined.inkedColumns.count <= 2 && apart.inkedColumns.count >= 4)
  }

  @Test func aFallbackFontDoesNotMakeALineTaller() throws {
    let prepared = try scratch.prepared(view: "{children: [{id: t, text: 'a مرحبا 漢 👍', fontSize: 20}]}", width: 300)
    #expect(near(try #require(try prepared.view("t")).frame.height, 24, within: 1e-6))
  }

  @Test func noLineStartsWithClosingPunctuation() throws {
    let wrapped = try text("text: これは、テストです。, fontSize: 20", width: 60, height: 120)
    let expected = try text(#"text: "これ\nは、テ\nストで\nす。", fontSize: 20"#, width: 60, height: 120)
    #expect(try wrapped.picture(at: 0) == expected.picture(at: 0))
  }

  /// Inter draws `->` as one arrow.
  @Test func aLigatureDoesNotReachAcrossALineBreak() throws {
    let wrapped = try text("text: 'mm->mm', fontSize: 40", width: 120, height: 120)
    let expected = try text(#"text: "mm-\n>mm", fontSize: 40"#, width: 120, height: 120)
    #expect(try wrapped.picture(at: 0) == expected.picture(at: 0))
  }

  @Test func languageChoosesTheFormOfHanCharacters() throws {
    let forms = try ["ja", "zh-CN"].map { try text("text: 直骨, fontSize: 40, lang: \($0)").picture(at: 0) }
    #expect(forms[0] != forms[1])
  }

  @Test(arguments: [
    ("text: aaa bbb ccc", #""aaa bbb\nccc""#), ("text: aaa bbbbbb, wordBreak: break-all", #""aaa bbb\nbbb""#),
    ("text: bbbbbbbbbb", #""bbbbbb\nbbbb""#), (#"text: "aaa bb\u00ADbbbb""#, #""aaa bb-\nbbbb""#),
    ("text: 한국 어어어, wordBreak: keep-all", #""한국\n어어어""#), ("text: aaa bb cccc ddd, maxLines: 1", "aaa b…"),
    (#"text: "aaa\nb\nc", maxLines: 2"#, #""aaa\nb…""#),
  ])
  func wrapping(keys: String, sameAs lines: String) throws {
    // At 20 points Inter's a is 11.3 wide, its b 12.3, a space 5.6 and an ellipsis 17.
    let wrapped = try text("\(keys), fontSize: 20", width: keys.contains("maxLines") ? 76 : 80)
    let expected = try text("text: \(lines), fontSize: 20", width: keys.contains("maxLines") ? 76 : 80)
    #expect(try wrapped.picture(at: 0) == expected.picture(at: 0))
  }

  @Test func missingGlyphsFamiliesAndStylesAreReported() throws {
    #expect(try text(#"text: "a\U0010FFF0""#).messages() == ["no font has a glyph for U+10FFF0"])
    let misspelt = try text("text: a, fontFamily: Intr")
    #expect(try misspelt.messages().count == 1)
    #expect(misspelt.warnings[0].remedy == #"did you mean "Inter"?"# && misspelt.warnings[0].view == "t")
    #expect(try text("text: a, fontFamily: 'Nonesuch, serif'").messages().isEmpty)
    #expect(try text("text: a, fontStyle: italic").messages().isEmpty)
    #expect(
      try text("text: 漢, fontFamily: Noto Sans CJK JP, fontStyle: italic").messages().first?.contains("no italic")
        == true)
  }

  @Test func suppliedFontsLoadAndVariableOnesTakeTheirWeight() throws {
    try makeFonts()
    func bar(_ file: String, weight: Int) throws -> PixelRect {
      let view = "{text: I, fontFamily: Bars, fontSize: 100, lineHeight: 1, fontWeight: \(weight)}"
      let prepared = try scratch.prepared(view: view, fonts: "[\(file)]")
      #expect(try prepared.messages().isEmpty)
      return try prepared.picture(at: 0).box()
    }
    #expect(try bar("variable.ttf", weight: 400) == PixelRect(x: 10, y: 10, width: 10, height: 70))
    #expect(try bar("variable.ttf", weight: 550).width == 20)
    #expect(try bar("variable.ttf", weight: 700).width == 30)
    #expect(try bar("static.woff2", weight: 400) == PixelRect(x: 10, y: 10, width: 10, height: 70))
  }

  @Test func alignmentSpacingLineHeightStrokeAndShadowMoveInkByKnownAmounts() throws {
    try makeFonts()
    func ink(_ keys: String) throws -> Bitmap {
      let view = "{fontFamily: Bars, fontSize: 100, \(keys)}"
      return try scratch.prepared(view: view, width: 200, height: 300, fonts: "[static.woff2]").picture(at: 0)
    }
    #expect(try ink("text: I, textAlign: center").box().x == 85)
    #expect(try ink("text: I, textAlign: right").box().x == 160)
    #expect(
      try ink("text: I, justifyContent: center, alignItems: flex-end").box()
        == PixelRect(x: 160, y: 110, width: 10, height: 70))
    #expect(try ink("text: II, letterSpacing: 7").inkedColumns == [10..<20, 67..<77])
    #expect(try ink(#"text: "I\nI", lineHeight: 1.5"#).box() == PixelRect(x: 10, y: 35, width: 10, height: 220))
    let stroked = try ink("text: I, color: red, textStroke: {width: 4, color: blue}")
    #expect(stroked.box { $0 == .red }.width == 10 && stroked.box { $0 == .blue }.width == 18)
    let shadowed = try ink("text: I, textShadow: {x: 30, y: 5, color: blue}")
    #expect(shadowed.box { $0 == .blue } == PixelRect(x: 40, y: 25, width: 10, height: 70))
  }

  @Test func aFileThatIsNoFontIsAnError() throws {
    try scratch.write("not a font", to: "bad.ttf")
    let error = #expect(throws: RiffleError.self) { try scratch.prepared(view: "{text: a}", fonts: "[bad.ttf]") }
    #expect(error?.description.contains("bad.ttf\" is not a font") == true)
  }

  @Test func textThatDoesNotFitShrinksIsCutOrIsReported() throws {
    let long = "text: A title that is much too long for the box it is in, fontSize: 40"
    let shrunk = try text("\(long), minFontSize: 8")
    let size = try #require(try shrunk.view("t")?.text?.fontSize)
    #expect(try shrunk.messages().isEmpty && size < 40)
    let larger = try text("text: A title that is much too long for the box it is in, fontSize: \(size + 1)")
    #expect(try Double(#require(try larger.view("t")?.text?.lines)) * 1.2 * (size + 1) > 100)

    let cut = try text("\(long), maxLines: 9")
    #expect(try cut.view("t")?.text?.lines == 2 && cut.messages().isEmpty)
    #expect(try text(long).messages().first?.contains("too tall") == true)
    #expect(try text("\(long), minFontSize: 39").messages().first?.contains("too tall") == true)
    #expect(
      try text("text: Unbreakablewordhere, fontSize: 40, wordBreak: normal").messages().first?.contains("too wide")
        == true)
  }

  @Test func aLongWordShrinksBeforeItIsSplit() throws {
    let prepared = try text("text: Donaudampfschifffahrt, fontSize: 40, minFontSize: 10", height: 300)
    #expect(try prepared.view("t")?.text?.lines == 1)
    #expect(try (280...300).contains(prepared.picture(at: 0).box().maxX))
  }

  @Test func textPushedOffTheCardIsReported() throws {
    let prepared = try scratch.prepared(
      view: "{children: [{text: Hello there, position: absolute, left: 60, top: 0, width: 200}]}")
    #expect(try prepared.messages().first?.contains("cut off") == true)
  }

  @Test func aValueInMarkupIsDrawnAsTyped() throws {
    let marked = try scratch.prepared(
      """
      canvas: {width: 200, height: 30}
      data: [{v: "R&D <3 {{x}}"}]
      card: {content: {markup: true, text: "<b>{{v}}</b>"}}
      """)
    let plain = Scene(size: Size(width: 200, height: 30), cards: [Card { Text("R&D <3 {{x}}").fontWeight(700) }])
    #expect(try marked.picture(at: 0) == Renderer().image(of: plain))
  }

  @Test func anIconFlowsAsAGlyphAsHighAsTheFontSize() throws {
    try scratch.writeImage("icon.png", width: 20, height: 10) { _, _ in .red }
    let picture = try text(#"markup: true, fontSize: 30, text: 'H<img src="icon.png">H'"#).picture(at: 0)
    let icon = picture.box { $0 == .red }
    #expect(icon.width == 60 && icon.height == 30)
    #expect(picture.box { $0 == .black }.maxX > icon.maxX + 10 && icon.x > 15)
  }

  @Test func aShortWordThatIsSqueezedOverTwoLinesIsReported() throws {
    func row(_ price: String) throws -> [String] {
      let title = "{text: A very long product title that will not fit, maxLines: 1}"
      return try scratch.prepared(view: "{flexDirection: row, children: [\(title), \(price)]}", width: 200).messages()
    }
    #expect(try row("{text: '£12.00'}").first?.contains("word split") == true)
    #expect(try row("{text: '£12.00', flexShrink: 0}").isEmpty)
  }
}
