import RiffleCore
import RiffleDocuments
import RiffleScene
import RiffleViews
import Testing

@Suite struct PlaceholderTests {
  @Test func anEmptyOverrideIsEmptyTextButLeavesASettingToVars() throws {
    let scene = "vars: {a: x, size: 9}\ncard: {content: {text: '{{a}}', fontSize: '{{size | 5}}'}}"
    let view = try Sample(scene, set: ["a": "", "size": ""]).view()
    #expect(view.text?.string == "" && view.textStyle.fontSize == 9)
  }

  @Test func setBeatsTheRowAndTheRowBeatsVars() throws {
    let scene = """
      vars: {a: var, b: var, C: var}
      data: [{a: row, B: row}, {b: ""}]
      card: {content: {text: "{{a}} {{ b }} {{c}} {{d | none}} {{b|'-'}}"}}
      """
    #expect(try Sample(scene, set: ["A": "set"]).texts() == ["set row var none row", "set  var none -"])
  }

  @Test func valuesStayText() throws {
    let sample = Sample(view: #"{text: '{{a}} {{"{{"}}'}"#, data: "a,b\n{{b}},x\n\"[1, {k: v}]\",y")
    #expect(try sample.texts() == ["{{b}} {{", "[1, {k: v}] {{"])
  }

  @Test func aPlaceholderUnderVarsStaysTextWithANote() throws {
    let sample = Sample("vars: {a: '{{b}}', b: x}\ncard: {content: {text: '{{a}}'}}")
    #expect(try sample.texts() == ["{{b}}"])
    let notes = try sample.document().warnings
    #expect(notes.map(\.severity) == [.note] && notes.map(\.location?.description) == ["s.yaml:2:11"])
  }

  @Test func placeholdersWorkInAnyValue() throws {
    let view = "{width: '{{n}}%', padding: ['{{n}}', 1], background: 'rgb({{n}}, 0, 0)', gap: '{{n}}', rowGap: 2}"
    let made = try Sample(view: view, data: "n\n7").view()
    #expect(made.layout.width == .percent(7) && made.layout.padding == Insets(top: 7, right: 1, bottom: 7, left: 1))
    #expect(made.appearance.background == [.color(Color(hex: 0x070000))])
    #expect([made.layout.rowGap, made.layout.columnGap] == [2, 7])
    let scene = try Sample(whole: "canvas: {width: '{{n}}', height: 1}\ndata: [{n: 7}]\ntimeline: [wait: '{{n}}']")
      .scene()
    #expect(scene.size.width == 7 && scene.timeline[0].duration == 7 && scene.row == 1)
  }

  @Test func anEmptyCellWhereASettingIsNeeded() throws {
    let data = "data: [{n: '', k: 1}]\ncard: {content: {width: '{{n}}'}}"
    #expect(try Sample("vars: {n: 5}\n" + data).view().layout.width == 5)
    Sample(data).expectError("row 1", "{{n | default}}")
  }

  @Test func aBadValueNamesItsRowAndLine() throws {
    let sample = Sample(view: "{text: '{{a}}', fontSize: '{{size}}'}", data: "a,size\n\"x\ny\",1\n\nb,big\nc,3")
    #expect(try sample.texts() == ["x\ny", "!5", "c"])
    sample.expectError("d.csv:5: error: row 2", "\"size\"", "\"big\"", "s.yaml:3:")
  }

  @Test func missingValues() {
    Sample(view: "{text: '{{nmae}}'}", data: "Name,Age\nAda,36").expectError(
      "s.yaml:3:", "\"Name\", \"Age\"", "{{Name}}")
    Sample(view: "{text: '{{a}}'}").expectError("no data", "set it with the `set` option")
    Sample(view: "{text: '{{a'}").expectError("never closed")
    Sample("arrange: stack\ndata: [{a: 1}]\ntimeline: [wait: '{{a}}']").expectError("s.yaml:4:", "share")
  }

  @Test func ifDropsAView() throws {
    let view = "{children: [{if: '{{on}}', width: '{{w}}'}]}"
    let data = "on,w\n,bad\nfalse,bad\nFALSE,bad\n0,bad\n0.0,bad\nyes,1\nno,1\n10,1"
    #expect(try Sample(view: view, data: data).views().map(\.children.count) == [0, 0, 0, 0, 0, 1, 1, 1])
  }

  @Test(arguments: ["badge", "no", "{n}", "{{n}} > 3", "{{n}} == 1", "!{{n}}", "not {{n}}", "{{n}} && {{n}}"])
  func anIfThatIsTextWarns(condition: String) throws {
    let warnings = try Sample(view: "{if: '\(condition)', text: '{{n}}'}", data: "n\n0").document().warnings
    #expect(warnings.map(\.severity) == [.warning] && warnings.map(\.location?.description) == ["s.yaml:3:17"])
    #expect(warnings.first?.remedy?.contains("empty, false or 0") == true)
  }

  @Test(arguments: ["true", "TRUE", "false", "0", "1", "", "{{n}}", "{{n}}{{n}}", " {{n}} {{k}} ", "{{k | yes}}"])
  func aPlainIfIsQuiet(condition: String) throws {
    let sample = Sample(view: "{if: '\(condition)', text: '{{n}}'}", data: "n,k\n0,")
    #expect(try sample.document().warnings.isEmpty)
  }

  @Test func aDoubleBarWarns() throws {
    for text in ["{{a || x}}", "{{a||x}}"] {
      let warnings = try Sample(view: "{text: '\(text)'}").document().warnings
      #expect(warnings.map(\.severity) == [.warning])
      #expect(warnings.first?.remedy?.contains("{{name | fallback}}") == true)
    }
    let meant = Sample(view: #"{text: '{{a | "| x"}} || {{a | y || z}} {{a | |}}'}"#)
    #expect(try meant.texts() == ["| x || y || z |"])
    #expect(try meant.document().warnings.isEmpty)
  }

  @Test func aRowWithNoCopiesIsNotAMissingRow() throws {
    let document = try Sample("copies: '{{n}}'\ndata: [{n: 0}, {n: 2}, {n: 0}]").document()
    func fault(_ row: Int) -> Diagnostic? {
      #expect(throws: RiffleError.self) { try document.entry(row: row) }?.diagnostics.first
    }
    for row in [1, 3] {
      #expect(fault(row)?.message == "row \(row) makes no output, as its `copies` is 0")
      #expect(fault(row)?.remedy?.contains("`copies`") == true)
    }
    #expect(fault(4)?.message == "there is no row 4: the last is row 3")
    #expect(try document.entry(row: 2).row == 2)
  }

  @Test func copiesRepeatARow() throws {
    let sample = Sample("copies: '{{n}}'\ndata: [{n: 2}, {n: 0}, {n: x}, {n: 1}]\ncard: {content: {text: '{{n}}'}}")
    #expect(try sample.texts() == ["2", "2", "!3", "1"])
    #expect(try sample.entries().map(\.row) == [1, 1, 3, 4])
    #expect(try sample.entries().map(\.name) == ["0001", "0002", "0003", "0004"])
    Sample("copies: 0").expectError("nothing to draw")
  }

  @Test func namesAreSafeAndUnique() throws {
    let long = String(repeating: "é", count: 300)
    let names = ["Ada", "ADA", "Ada-2", "../../etc/x", "", ".", "a\\b: c?", "-rf", "CON", "é", "e\u{301}", long]
    let data = "n,k\n" + names.map { "\($0),1\n" }.joined()
    #expect(
      try Sample("name: '{{n}}'\ndata: d.csv", files: ["d.csv": data]).entries().map(\.name) == [
        "Ada", "ADA-2", "Ada-2-2", "etc-x", "0005", "0006", "a-b- c", "rf", "CON_", "é", "é-2", String(long.prefix(60)),
      ])
  }

  @Test func aNameLosesAPicturesExtension() throws {
    let sample = Sample(
      "name: '{{n}}'\ndata: [{n: a.png}, {n: 'b.JPEG '}, {n: a.webp}, {n: .png}, {n: v1.2}, {n: png}]")
    #expect(try sample.entries().map(\.name) == ["a", "b", "a-2", "0004", "v1.2", "png"])
  }

  @Test func pathsAreRelativeToTheFileThatNamesThem() throws {
    let sources = [
      "a.png", "{{p}}", "art/{{p}}", "{{s}}", "{{v}}", "{{e | f.png}}", "{{e}}", "{{u}}", "/x.png", "data:,a", "{{w}}",
    ]
    let views = sources.map { "{image: '\($0)'}" }.joined(separator: ", ")
    let sample = Sample(
      "vars: {v: v.png}\ndata: rows/d.csv\ncard: {content: {children: [\(views)]}}", path: "in/s.yaml",
      files: ["in/rows/d.csv": "p,e,u,w\np.png,,https://example.com/a,w\\x.png"], set: ["s": "s.png"])
    #expect(
      try sample.view().children.map(\.image?.source) == [
        "in/a.png", "in/rows/p.png", "in/art/p.png", "s.png", "in/v.png", "in/f.png", "", "https://example.com/a",
        "/x.png",
        "data:,a", "in/rows/w/x.png",
      ])
  }

  @Test func markupKeepsValuesAsTyped() throws {
    let view = "{markup: true, text: '<b>{{a}}</b> &lt;&#x41; & 1 < 2'}"
    let text = try Sample(view: view, data: "a\nR&D <3 {{x}} <i>&amp;").view().text
    #expect(text?.string == "R&D <3 {{x}} <i>&amp; <A & 1 < 2")
    #expect(text?.spans.map(\.fontWeight) == [700, nil])
    #expect(try Sample(view: "{text: '<b>a</b>'}").texts() == ["<b>a</b>"])
  }

  @Test func markupTags() throws {
    let markup =
      #"<i><u><s><span color="{{c}}" size=9 weight="300">a</span></s></u>b</i><img src="{{p}}"/><img src={{e}}><br>"#
    let spans = try Sample(view: "{markup: true, text: '\(markup)'}", data: "c,p,e\nred,i.svg,", named: "d/d.csv")
      .view().text?.spans
    var (first, second) = (Text.Span(.string("a")), Text.Span(.string("b")))
    (first.isItalic, first.isUnderlined, first.isStruckThrough, second.isItalic) = (true, true, true, true)
    (first.color, first.fontSize, first.fontWeight) = (Color(hex: 0xFF0000), 9, 300)
    #expect(spans == [first, second, Text.Span(.icon("d/i.svg")), Text.Span(.string("\n")).asLineBreak])
  }

  @Test(arguments: [
    ("<b>a", "never closed"), ("a</b>", "closes nothing"), ("<b><i></b></i>", "</i> first"), ("<p>", "unknown tag"),
    ("<span colour=red>", "\"color\""), ("<img>", "src"), ("<span size=x></span>", "size in <span>"),
    ("<b", "never ended"),
  ])
  func badMarkup(markup: String, part: String) {
    Sample(view: "{markup: true, text: '\(markup)'}").expectError("s.yaml:3:", part)
  }
}
