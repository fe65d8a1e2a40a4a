import Riffle
import TestSupport
import Testing

/// What the pictures from Chromium do not show: inheritance, Swift's spellings, bad values and Riffle's own keys.
struct TypographyTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  func picture(_ view: String, width: Int = 200) throws -> Bitmap { try scratch.picture(of: view, width: width) }

  @Test(arguments: [
    ("{lineHeight: 40px, children: [{text: a, lineHeight: 2}]}", "{text: a, lineHeight: 2}"),
    ("{text: a, fontSize: 20, lineHeight: 2.5rem}", "{text: a, fontSize: 20, lineHeight: 40px}"),
    (
      "{text: a b, fontSize: 20, style: 'word-spacing: 1em; text-decoration: underline 0.2em; -webkit-text-stroke: 0.1em red'}",
      "{text: a b, fontSize: 20, wordSpacing: 20, textDecoration: underline 4px, WebkitTextStroke: 2px red}"
    ),
    ("{lineHeight: 2, children: [{text: a, lineHeight: 50px}]}", "{text: a, lineHeight: 50px}"),
    ("{whiteSpace: nowrap, children: [{text: one two, width: 40, textWrap: wrap}]}", #"{text: "one\ntwo"}"#),
    ("{textWrap: nowrap, children: [{text: one two, width: 40, whiteSpace: normal}]}", #"{text: "one\ntwo"}"#),
    (#"{lineClamp: 1, children: [{text: "a\nb", lineClamp: none}]}"#, #"{text: "a\nb"}"#),
    ("{textDecoration: underline, children: [{text: a, textDecoration: none}]}", "{text: a}"),
    (
      "{markup: true, text: 'a&NoBreak;<b>b</b>', letterSpacing: 9}",
      "{markup: true, text: 'a<b>b</b>', letterSpacing: 9}"
    ),
  ])
  func theNearestSettingCounts(view: String, sameAs plain: String) throws {
    #expect(try picture(view) == picture(plain))
  }

  @Test func modifiersSetWhatTheKeysDo() throws {
    let words = "a  1/2 0 typography that wraps over the lines of its box"
    let styled = Text(words).textTransform(.capitalize).wordSpacing(3).direction(.rtl).whiteSpace(.normal)
      .textWrap(.balance).lineClamp(2).lineHeight(points: 31).textDecoration(.underline, style: .wavy, color: .red)
      .textUnderlineOffset(5).fontVariantNumeric(.slashedZero).fontFeatureSettings(["cv11": 1])
      .webkitTextStroke(width: 1, color: .blue).webkitTextFillColor(.white)
    let keys = """
      {text: \(words), textTransform: capitalize, wordSpacing: 3, direction: rtl, whiteSpace: normal, textWrap: balance,
          lineClamp: 2, lineHeight: 31px, textDecoration: underline wavy red, textUnderlineOffset: 5,
          fontVariantNumeric: slashed-zero, fontFeatureSettings: cv11, WebkitTextStroke: 1px blue,
          WebkitTextFillColor: white}
      """
    let scene = Scene(size: Size(width: 200, height: 100), cards: [Card { styled }])
    #expect(try Renderer().image(of: scene) == picture(keys))
  }

  @Test(arguments: [
    ("textDecoration: underlined", "underline, overline"), ("fontFeatureSettings: ligatures", "four characters"),
    ("fontVariationSettings: wdth", "each with its value"), ("lineHeight: 24", "24px"),
    ("fontVariantNumeric: tabular-num", "tabular-nums"), ("WebkitTextStroke: 1 2 red", "a width and a colour"),
  ])
  func aBadValueSaysWhatIsNeeded(keys: String, part: String) {
    let error = #expect(throws: RiffleError.self) { try picture("{text: a, \(keys)}") }
    #expect(error?.description.contains(part) == true)
  }

  @Test func aWordJoinerHoldsIconsTogether() throws {
    try scratch.writeImage("i.png", width: 10, height: 10) { _, _ in .red }
    func set(_ text: String, width: Int) throws -> Bitmap {
      try picture("{markup: true, fontSize: 20, text: '\(text.replacing("@", with: "<img src=i.png>"))'}", width: width)
    }
    #expect(try set("a @@@", width: 70) == set("a @@<br>@", width: 70))
    #expect(try set("a @&NoBreak;@&NoBreak;@", width: 70) == set("a<br>@@@", width: 70))
    #expect(try set("aaa 2&NoBreak;@", width: 60) == set("aaa<br>2@", width: 60))
    #expect(try set("@&NoBreak;@", width: 30).box().height == 20)
  }

  @Test func aStrokeLeavesTheInsideOfAClearLetterAlone() throws {
    let letter = "text: l, fontSize: 80, fontWeight: 900"
    let stem = try picture("{\(letter)}").box()
    for (color, alpha) in [("transparent", 0), ("'#ffffff80'", 128)] {
      let hollow = try picture("{\(letter), color: \(color), textStroke: {width: 3, color: blue}}")
      let y = stem.y + stem.height / 2
      #expect(hollow[stem.x + stem.width / 2, y].alpha == alpha && hollow[stem.maxX + 1, y] == .blue)
    }
  }

  @Test func textsThatUnicodeCallsEquivalentKeepTheirOwnGlyphs() throws {
    func lower(_ first: String, _ second: String) throws -> ArraySlice<UInt32> {
      try picture("{fontSize: 40, lang: ja, children: [{text: \(first)}, {text: \(second)}]}").pixels[(200 * 50)...]
    }
    #expect(try lower("\u{795E}", "\u{FA19}") == lower("a", "\u{FA19}"))
    #expect(try lower("\u{795E}", "\u{FA19}") != lower("a", "\u{795E}"))
  }
}
