import RiffleCore
import RiffleDocuments
import RiffleViews
import Testing

/// A scene that uses every key of templating.
let everyTemplateKey = """
  include: []
  data: {file: d.csv, sheets: [], where: n > 0, dates: dmy, hidden: false}
  let: {twice: "{{= n * 2}}"}
  symbols: {"{T}": <b>tap</b>}
  components: {chip: {text: "{{label}}", rich: true}}
  folder: "{{n}}"
  card:
    width: 100
    height: 100
    content:
      children:
        - {each: "{{twice}}", as: i, use: chip, with: {label: "{{i}}"}}
        - {if: "{{n}}", qr: {text: a, correction: high, quietZone: 1, color: navy, background: white}, else: {text: b}}
  """

@Suite struct TemplatingTests {
  private func children(_ list: String, top: String = "", data: String = "[{a: 1}]", files: [String: String] = [:])
    -> Sample
  {
    Sample("data: \(data)\n\(top)\ncard: {content: {children: [\(list)]}}", files: files)
  }

  /// The texts of each row's children.
  private func texts(_ sample: Sample) throws -> [[String]] {
    try sample.views().map { view in
      guard case .box(let children) = view.content else { return [] }
      return children.map { $0.text?.string ?? $0.image?.source ?? "" }
    }
  }

  @Test func everyKeyIsRead() throws {
    let sample = Sample(whole: everyTemplateKey, files: ["d.csv": "n\n0\n1\n"])
    #expect(try texts(sample).map { $0.prefix(2) } == [["0", "1"]])
    #expect(try sample.entries().map(\.name) == ["1/0001"])
  }

  @Test func eachTakesAListTextOrACount() throws {
    let sample = children(
      "{each: '{{t}}', as: x, text: '{{$index}}:{{x}}', else: {text: none}}",
      data: "[{t: [a, 'b, c']}, {t: 'd, e'}, {t: 2}, {t: ''}, {t: 0}]")
    #expect(try texts(sample) == [["0:a", "1:b, c"], ["0:d", "1:e"], ["0:0", "1:1"], ["none"], ["none"]])
  }

  @Test func eachTakesASetValueAndMappings() throws {
    var sample = children("{each: '{{tags}}', as: tag, text: '{{tag}}'}")
    sample.input.overrides = ["tags": "a,b"]
    #expect(try texts(sample) == [["a", "b"]])
    #expect(
      try texts(children("{each: '{{p}}', as: q, text: '{{q.n}}'}", data: "[{p: [{n: 1}, {n: 2}]}]")) == [["1", "2"]])
  }

  @Test func elseChains() throws {
    let sample = children(
      "{if: '{{= n > 1}}', text: many, else: {if: '{{= n == 1}}', text: one, else: {text: none}}}",
      data: "[{n: 2}, {n: 1}, {n: 0}]")
    #expect(try texts(sample) == [["many"], ["one"], ["none"]])
  }

  @Test func aLetSeesThoseAboveIt() throws {
    let sample = children(
      "{text: '{{c}}'}", top: "let: {b: '{{= a + 1}}', c: '{{= b * 10}}'}", data: "[{a: 1}, {a: 2}]")
    #expect(try texts(sample) == [["20"], ["30"]])
    children("{text: '{{b}}'}", top: "let: {b: '{{c}}', c: '{{b}}'}").expectError("only those above")
  }

  @Test func keysBesideUseBeatTheComponents() throws {
    let top = "components: {chip: {with: {label: old}, text: '[{{label}}]'}}"
    let sample = children("{use: chip}, {use: chip, with: {label: '{{a}}'}}, {use: chip, text: own}", top: top)
    #expect(try texts(sample) == [["[old]", "[1]", "own"]])
    children("{use: chop}", top: top).expectError("did you mean \"chip\"?")
    children("{use: a}", top: "components: {a: {children: [{use: a}]}}").expectError("uses itself")
  }

  @Test func anIncludesPathsAreRelativeToIt() throws {
    let files = ["kit/parts.yaml": "vars: {v: theirs, w: theirs}\ncomponents: {logo: {image: logo.svg}}"]
    let sample = children(
      "{use: logo}, {text: '{{v}} {{w}}'}", top: "include: [kit/parts.yaml]\nvars: {v: ours}", files: files)
    #expect(try texts(sample) == [["kit/logo.svg", "ours theirs"]])
    children("", top: "include: a.yaml", files: ["a.yaml": "include: s.yaml"]).expectError("includes itself")
  }

  @Test func loopsAndComponentsThatMultiplyAreRefused() {
    let loops = "{each: 1000, children: [{each: 1000, children: [{each: 1000, text: x}]}]}"
    #expect(children(loops).errors.first?.message.contains("past the limit") == true)
    let doubling = (1...40).map { "c\($0): {children: [{use: c\($0 - 1)}, {use: c\($0 - 1)}]}" }.joined(separator: ", ")
    let errors = children("{use: c40}", top: "components: {c0: {text: x}, \(doubling)}").errors
    #expect(errors.first?.message.contains("past the limit") == true)
  }

  private func rich(_ cell: String) -> Sample {
    Sample(
      "data: [{t: '\(cell)'}]\nsymbols: {'{R}': '<img src=\"r.svg\">', Fly: '<i>Fly</i>'}\n"
        + "card: {content: {text: '{{t}}', rich: true}}")
  }

  /// The expected forms are CommonMark's.
  @Test(arguments: [
    ("a **b** *c*", "a [b:b] [i:c]"), ("***a***", "[bi:a]"), ("**a *b* c**", "[b:a ][bi:b][b: c]"),
    ("2 * 3 * 4", "2 * 3 * 4"),
    ("**open", "**open"), ("\\*a\\*", "*a*"), ("<b>a</b> <img src=x>", "<b>a</b> <img src=x>"),
    ("Fly, Flyer", "[i:Fly], Flyer"),
    ("2{R}{R} or {R}", "2\u{2060}(r.svg)\u{2060}(r.svg) or (r.svg)"),
  ])
  func readsRichText(cell: String, expected: String) throws {
    let shown = try rich(cell).view().text?.spans.map { span -> String in
      switch span.content {
      case .icon(let source): return "(\(source))"
      case .string(let text):
        let style = (span.fontWeight == 700 ? "b" : "") + (span.isItalic ? "i" : "")
        return style.isEmpty ? text : "[\(style):\(text)]"
      }
    }
    #expect(shown?.joined() == expected)
  }

  @Test func aWordInBracesThatIsNoSymbolIsAWarning() throws {
    #expect(try rich("{G}").entries()[0].warnings.map(\.message) == ["\"{G}\" is not one of the scene's symbols"])
    #expect(try rich("{R} \\{G}").entries()[0].warnings.isEmpty)
  }

  @Test func aFolderStaysInsideTheOutput() throws {
    let sample = children(
      "", top: "folder: '{{f}}'\nname: x", data: "[{f: 2026/03}, {f: ../../etc}, {f: /}, {f: 2026/03}]")
    #expect(try sample.entries().map(\.name) == ["2026/03/x", "etc/x", "x", "2026/03/x-2"])
  }

  @Test func chosenRowsKeepTheirNumbersAndWhereRenumbers() throws {
    func shown(data: String = "d.csv", rows: String? = nil, condition: String? = nil) throws -> [String] {
      var sample = Sample(
        "data: \(data)\ncard: {content: {text: '{{s}} {{$row}}/{{$rows}}'}}",
        files: ["d.csv": "s,n\na,1\nb,0\nc,3\nd,4\n"])
      (sample.input.rows, sample.input.condition) = (rows.flatMap(RowSelection.init), condition)
      return try zip(sample.entries().map(\.name), sample.texts()).map { "\($0) \($1)" }
    }
    #expect(try shown(rows: "1,3-4") == ["0001 a 1/4", "0003 c 3/4", "0004 d 4/4"])
    #expect(try shown(rows: "s=c") == ["0003 c 3/4"])
    #expect(try shown(rows: "1-3", condition: "n > 1") == ["0003 c 3/4"])
    #expect(try shown(data: "{file: d.csv, where: '{{= n > 1}}'}") == ["0001 c 1/2", "0002 d 2/2"])
    #expect(throws: RiffleError.self) { try shown(rows: "s=z") }
  }
}
