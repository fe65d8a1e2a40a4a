import RiffleCore
import RiffleDocuments
import RiffleScene
import RiffleSystem
import Testing

@Suite struct DataTests {
  private static let view = "{text: '{{name}}/{{age}}'}"
  private static let clean = "name,age\nZoë €,36\nBo,7\n"
  private static let expected = ["Zoë €/36", "Bo/7"]

  private static let savedForms: [(String, String)] = [
    ("d.csv", clean), ("d.csv", "\u{FEFF}name,age\r\nZoë €,36\r\nBo,7"), ("d.csv", "name,age\rZoë €,36\rBo,7\r\u{1A}"),
    ("d.csv", "name;age\nZoë €;36\nBo;7"), ("d.csv", "name\tage\nZoë €\t36\nBo\t7"),
    ("d.txt", "name|age\nZoë €|36\nBo|7"),
    ("d.tsv", "name\tx, y, z\tage\nZoë €\t1, 2, 3\t36\nBo\t4, 5, 6\t7"), ("d.csv", "sep=;\nname;age\nZoë €;36\nBo;7"),
    ("d.csv", "People, 2024; a list\n\nname;age\n;\nZoë €;36\n\n \nBo;7\n;\n"), ("d.csv", "People,\n,\n" + clean),
    ("d.csv", "Made by,me\n" + clean), ("d.csv", "```csv\n" + clean + "```\n"), ("d.csv", "name,age\nZoë €\0,36\nBo,7"),
    ("d.json", #"[{"name": "Zoë €", "age": 36, "x": NaN}, {"age": 7, "name": "Bo"}]"#),
    ("d.csv", " Name ,\"AGE\u{A0}\"\nZoë €, 36\n \"Bo\" ,=\"7\""),
    ("d.csv", ",name,age,,\n0,Zoë €,36,,\n1,Bo,7,,,"), ("d.csv", "name,age\nZoë €,36\nname,age\nBo,7"),
    ("d.json", #"[{"name": "Zoë €", "age": 36},\#n {"Age": 7, " name": "Bo"}]"#),
    ("d.json", #"{"count": 2, "rows": [{"name": "Zoë €", "age": 36}, {"age": 7, "name": "Bo"}]}"#),
    ("d.json", #"{"errors": [], "rows": [{"name": "Zoë €", "age": 36}, {"age": 7, "name": "Bo"}]}"#),
    ("d.jsonl", #"{"name": "Zo\u00eb €", "age": 36}\#r\#n\#n{"age": 7, "name": "Bo"}\#n"#),
    ("d.json", #"{\#n"name": "Zoë €", "age": 36}\#n{\#n"age": 7, "name": "Bo"}"#),
    ("d.yaml", "# people\n- name: Zoë €\n  age: 36\n- {name: Bo, age: 7}"),
    ("d.yml", "name: Zoë €\nage: 36\n---\nname: Bo\nage: 7\n---\n"),
    ("d.md", "| name | age |\n|---|---|\n| Zoë € | 36 |\n| Bo | 7 |\n"),
    ("d.csv", "name | age\n:-- | --:\nZoë € | 36\n| Bo | 7 |"),
    ("d.md", "# People\n\n```\n|name|age|\n|-|:-:|\n|Zoë €|36|\n\n|name|age|\n|-|-|\n|Bo|7\n```\n"),
    ("d.yaml", "people:\n  - {name: Zoë €, age: 36}\n  - {name: Bo, age: 7}"),
  ]

  @Test(arguments: savedForms)
  func savedFormsGiveTheSameCards(name: String, text: String) throws {
    #expect(try Sample(view: Self.view, data: text, named: name).texts() == Self.expected)
    #expect(try Sample(view: Self.view, data: text, named: "standard input").texts() == Self.expected)
  }

  @Test func encodings() throws {
    let units = Array(Self.clean.utf16)
    let little = units.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    let big = units.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] }
    let windows = units.map { $0 == 0x20AC ? 0x80 : UInt8($0) }
    for bytes in [[0xFF, 0xFE] + little, [0xFE, 0xFF] + big, little, big, windows] {
      var sample = Sample(view: Self.view)
      sample.use(bytes, named: "d.csv")
      #expect(try sample.texts() == Self.expected)
      #expect(try sample.document().warnings.map(\.severity) == (bytes == windows ? [.note] : []))
    }
    var cyrillic = Sample(view: "{text: '{{a}}'}")
    cyrillic.use([0x61, 10, 0xCF, 0xF0, 0xE8, 0xE2, 0xE5, 0xF2], named: "d.csv")
    #expect(try cyrillic.document().warnings.map(\.severity) == [.warning])
  }

  @Test(arguments: [false, true])
  func charactersSurviveTheEndsOfPieces(isUTF16: Bool) throws {
    let cell = String(repeating: "😀é\r\n€", count: 13)
    let text = "\u{FEFF}a\r\n" + String(repeating: "\"\(cell)\"\r\n", count: 1500)
    var sample = Sample(view: "{text: '{{a}}'}")
    sample.use(isUTF16 ? text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] } : Array(text.utf8), named: "d.csv")
    let texts = try sample.texts()
    #expect(texts.count == 1500)
    #expect(Set(texts) == [String(repeating: "😀é\n€", count: 13)])
  }

  @Test func quotes() throws {
    let data = "name,age\n\"a, \"\"b\"\"\r\nc\",1\n5\" nail,2\n\"Big\" Joe,3"
    #expect(try Sample(view: Self.view, data: data).texts() == ["a, \"b\"\nc/1", "5\" nail/2", "\"Big\" Joe/3"])
  }

  @Test func oneColumnKeepsItsCommas() throws {
    for start in ["", "My titles\n\n"] {
      let sample = Sample(view: "{text: '{{title}}'}", data: start + "title\nHello, world\nBye, now\n\"a, b\"\ntitle")
      #expect(try sample.texts() == ["Hello, world", "Bye, now", "a, b", "title"])
    }
  }

  @Test(arguments: [
    ("d.csv", "a,b,c,d\n007,1.10,no,2024-01-02"), ("d.yaml", "- {a: 007, b: 1.10, c: no, d: 2024-01-02}"),
    ("d.json", #"[{"a": "007", "b": 1.10, "c": "no", "d": "2024-01-02"}]"#),
  ])
  func valuesAreAsTyped(name: String, text: String) throws {
    #expect(
      try Sample(view: "{text: '{{a}} {{b}} {{c}} {{d}}'}", data: text, named: name).texts() == [
        "007 1.10 no 2024-01-02"
      ])
  }

  @Test func decimalCommas() throws {
    let view = "{text: '{{n}}', width: '{{n}}'}"
    let made = try Sample(view: view, data: "n;k\n1,5;a").view()
    #expect(made.layout.width == .points(1.5) && made.text?.string == "1,5")
    #expect(try Sample(view: view, data: "n\tk\n1,5\ta\n1,500\tb").texts() == ["1,5", "!3"])
    #expect(try Sample(view: view, data: "n,k\n\"1,500\",a").texts() == ["!2"])
  }

  @Test func nestedValues() throws {
    let data = #"[{"who": {"name": "Ada"}, "tags": ["a", "b"], "x": null}, {"tags": {"k": 1}}, {"x": true}]"#
    let sample = Sample(view: "{text: '{{who.name}}/{{tags}}/{{tags.1}}/{{x}}'}", data: data, named: "d.json")
    #expect(try sample.texts() == ["Ada/a, b/b/", "!1", "///true"])
  }

  @Test(arguments: [
    ("d.csv", "name,age\na,1\nb,c,2\nd,3"), ("d.csv", "name,age\na,1\n\"b,2\nd,3"),
    ("d.csv", "name,age\na,1\n\"b,2\n\"d\",3"),
    ("d.jsonl", "\n{\"name\":\"a\",\"age\":1}\n{\"name\":\n{\"name\":\"d\",\"age\":3}"),
    ("d.json", "[\n{\"name\":\"a\",\"age\":1},\n5,\n{\"name\":\"d\",\"age\":3}]"),
    ("d.yaml", "\n- {name: a, age: 1}\n- {name: b, name: c}\n- {name: d, age: 3}"),
    ("d.yaml", "\n- {name: a, age: 1}\n- name: #1\n- {name: d, age: 3}"),
  ])
  func aBadRowCostsThatRowOnly(name: String, text: String) throws {
    #expect(try Sample(view: Self.view, data: text, named: name).texts() == ["a/1", "!3", "d/3"])
  }

  @Test func defaultsHideNeitherTheHeaderNorAMisspelling() throws {
    #expect(try Sample(view: "{text: '{{title | x}}'}", data: "My titles\ntitle\na").texts() == ["a"])
    let notes = try Sample(view: "{text: '{{titel | x}}'}", data: "title\na").document().warnings
    #expect(notes.map(\.remedy) == ["did you mean {{title}}?"])
  }

  @Test(arguments: ["headline,by\nHello,Ada", "Hello,Ada\nBye,Bo", "titel\nHello"])
  func dataThatFillsNothingWarns(data: String) throws {
    for scene in ["card: {content: {text: '{{title | x}}'}}", "vars: {title: x}\nname: '{{title}}'"] {
      let warnings = try Sample("data: d.csv\n" + scene, files: ["d.csv": data]).document().warnings
      #expect(warnings.map(\.severity) == [.warning] && warnings.map(\.location?.file) == ["d.csv"])
      #expect(warnings.first?.remedy?.contains("tit") == true)
    }
  }

  @Test func dataThatIsUsedOrOnlyCountedIsQuiet() throws {
    let samples = [
      Sample(view: "{text: a}", data: "n\n1\n2"),
      Sample(view: "{text: '{{n}} {{title | x}}'}", data: "n\n1"),
      Sample("data: [{}, {}]\ncard: {background: '{{accent | red}}'}"),
      Sample("data: [{n: 1}]\nname: '{{n}}'", set: ["n": "2"]),
      Sample("data: '{{file | d}}.csv'", files: ["d.csv": "n\n1"]),
      Sample("arrange: stack\ndata: [{n: 1}]\ntimeline: [wait: '{{pause | 1}}']"),
    ]
    for sample in samples { #expect(try sample.document().warnings.isEmpty) }
  }

  @Test func aMisspellingBesideAUsedColumnIsANote() throws {
    let notes = try Sample(view: "{text: '{{n}} {{titel | x}}'}", data: "n,title\n1,a").document().warnings
    #expect(notes.map(\.severity) == [.note] && notes.map(\.remedy) == ["did you mean {{title}}?"])
  }

  @Test func markdownTables() throws {
    let head = "| name | age |\n| --- | --- |\n"
    let sample = Sample(view: Self.view, data: head + "| a \\| b, c | \"1\" |\n| \"d | |\n| - | - |\n\nThat is all.")
    #expect(try sample.texts() == ["a | b, c/\"1\"", "\"d/", "-/-"])
    #expect(try sample.document().warnings.map(\.location?.line) == [7])
    #expect(try Sample(view: "{text: '{{a}}'}", data: "| a |\n|---|\n| x, y |").texts() == ["x, y"])
    #expect(try Sample(view: Self.view, data: "name|age\n-|-\na|1").texts() == ["-/-", "a/1"])
    Sample(view: Self.view, data: head).expectError("no rows")
    Sample(view: Self.view, data: head + "| a | b | 1 |").expectError("d.csv:3", "\\|")
    Sample(view: Self.view, data: head + "| a | 1 |\n\n| x | y |\n|---|---|").expectError("d.csv:6", "second table")
  }

  @Test func aShortRowWarns() throws {
    let entries = try Sample(view: Self.view, data: "name,age\na,1\nTotal").entries()
    #expect(entries.map { $0.warnings.map(\.row) } == [[], [2]])
  }

  @Test func badFiles() {
    Sample(view: Self.view, data: "x", named: "d.xlsx").expectError("not a workbook")
    Sample(view: Self.view, data: "PK\u{3}\u{4}").expectError("d.csv", "named .xlsx")
    Sample(view: Self.view, data: "GIF89a\u{1}\0").expectError("d.csv", "not text")
    Sample(view: Self.view, data: "").expectError("no rows")
    Sample(view: Self.view, data: "name,age\n").expectError("no rows")
    Sample(view: Self.view, data: "[]", named: "d.json").expectError("no rows")
    Sample(view: Self.view, data: "[[1]]", named: "d.json").expectError("mapping")
    Sample(view: Self.view, data: "name,age,Name\n1,2,3").expectError("d.csv:1", "two columns")
    Sample(view: Self.view, data: "[{\"name\": 1}, {", named: "d.json").expectError("d.json:1:16")
    #expect(Sample("data: gone.csv\ncard: {width: '{{a}}', hieght: 1}").errors.map(\.location?.line) == [2, 3])
  }

  @Test func aLineOfSumsGetsANote() throws {
    let sample = Sample(view: "{text: '{{a}}'}", data: "a,b\nTea,1\nTotal,1\n")
    #expect(try sample.texts() == ["Tea", "Total"])
    #expect(try sample.document().warnings.map(\.location?.line) == [3])
    #expect(try Sample(view: "{text: '{{a}}'}", data: "a,b\nTotal,1\nTea,1\n").document().warnings.isEmpty)
  }

  @Test(arguments: [
    ("d.csv", "a\n", "%\n"), ("d.jsonl", "", "{\"a\": \"%\"}\n"), ("d.yaml", "", "- a: x%\n"),
    ("d.json", "[{},", "{\"a\": \"%\"},"),
  ])
  func rowsAreStreamed(name: String, start: String, pattern: String) throws {
    let row = pattern.replacing("%", with: String(repeating: "x", count: 1000))
    var sample = Sample(view: "{text: '{{a}}'}")
    sample.use(Array((start + String(repeating: row, count: 300) + (name == "d.json" ? "{}]" : "")).utf8), named: name)
    let files = MeteredFiles(base: MemoryFiles(sample.files))
    let document = try SceneDocument(sample.input, files: files, limits: Limits())
    files.bytesRead.update { $0 = 0 }
    #expect(try document.entries().next()?.row == 1)
    #expect((1..<280_000).contains(files.bytesRead.value))
  }
}

/// Counts the bytes that are read.
private struct MeteredFiles: FileSource {
  private final class Stream: ByteStream {
    let base: any ByteStream
    let count: Monitor<Int>

    init(_ base: any ByteStream, count: Monitor<Int>) { (self.base, self.count) = (base, count) }

    func read(upTo most: Int) throws -> [UInt8] {
      let bytes = try base.read(upTo: most)
      count.update { $0 += bytes.count }
      return bytes
    }
  }

  let base: MemoryFiles
  let bytesRead = Monitor(0)

  func open(_ path: String) throws -> any ByteStream { Stream(try base.open(path), count: bytesRead) }
  func files(under path: String) -> [String]? { nil }
  func version(of path: String) -> String? { nil }
}
