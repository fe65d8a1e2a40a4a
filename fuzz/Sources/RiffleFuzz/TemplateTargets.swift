import Riffle

// The targets for templating: expressions, rich text, front matter and workbooks.
extension Target {
  /// The bytes are an expression: in a text, in a loop and as a condition.
  static func fuzzExpression(_ bytes: [UInt8]) {
    let text = JSON.string("{{= \(String(decoding: bytes, as: UTF8.self))}}").compact
    for view in [#""text": \#(text)"#, #""each": \#(text), "as": "a", "text": "{{a}}""#, #""if": \#(text)"#] {
      readScene(#""data": "rows.csv", "vars": {"m": {"k": [1, "x"]}}"#, view: #""children": [{\#(view)}]"#)
    }
  }

  /// The bytes are a cell that is read as rich text.
  static func fuzzRichText(_ bytes: [UInt8]) {
    let cell = JSON.string(String(decoding: bytes, as: UTF8.self)).compact
    readScene(
      #""data": [{"t": \#(cell)}], "symbols": {"{R}": "<img src='a.svg'>", "Fly": "<b>Fly</b>", "é": ""}"#,
      view: #""text": "{{t}}", "rich": true"#)
  }

  /// The bytes are a Markdown file, and then the inside of each kind of front matter.
  static func fuzzPost(_ bytes: [UInt8]) {
    let fenced = ["---", "+++"].map { Array("\($0)\n".utf8) + bytes + Array("\n\($0)\n".utf8) }
    for post in [bytes] + fenced {
      readScene(
        #""data": "posts", "name": "{{$slug}}""#,
        view: #""text": "{{title | }} {{= tags ?? p.q.r ?? words($body)}} {{= date(date ?? '')}}""#,
        files: ["posts/a.mdx": post])
    }
  }

  /// The first line is a number format, and the rest is the XML of a sheet's rows.
  static func fuzzWorkbook(_ bytes: [UInt8]) {
    let code = bytes.prefix { $0 != 0x0A }
    let rows = String(decoding: bytes.dropFirst(code.count), as: UTF8.self)
    let numbers = ["0", "-1.5", "45000.75", "1e300", "1e-300"].map { "<row><c><v>\($0)</v></c></row>" }.joined()
    let parts = [("officeDocument", "book"), ("worksheet", "sheet"), ("styles", "styles")]
    let links = parts.map { "<r Id='\($0)' Type='\($0)' Target='\($1).xml'/>" }.joined()
    let excel = [
      "_rels/.rels": "<r>\(links)</r>", "_rels/book.xml.rels": "<r>\(links)</r>",
      "book.xml": "<workbook><sheet name='s' id='worksheet'/></workbook>",
      "styles.xml": """
      <s><numFmts><f numFmtId='1' formatCode='\(code.map { "&#\($0);" }.joined())'/></numFmts>
      <cellXfs><xf numFmtId='1'/></cellXfs></s>
      """,
      "sheet.xml": "<w><sheetData>\(rows)\(numbers)</sheetData></w>",
    ]
    for files in [excel, ["content.xml": "<d><table name='s'>\(rows)</table></d>"]] {
      allowingRefusal {
        let book = try ZipArchive.bytes(of: files.mapValues { Array($0.utf8) })
        readScene(#""data": "b.xlsx""#, view: #""text": "{{a | }} {{= date(b ?? '')}}""#, files: ["b.xlsx": book])
      }
    }
  }

  private static func readScene(_ keys: String, view: String, files: [String: [UInt8]] = [:]) {
    let scene = #"{"canvas": {"width": 8, "height": 8}, \#(keys), "card": {"content": {\#(view)}}}"#
    read(scene: Array(scene.utf8), named: "scene.json", beside: files, drawing: false)
  }
}
