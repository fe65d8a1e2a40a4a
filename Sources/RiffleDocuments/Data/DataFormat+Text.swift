import RiffleSyntax

// The formats that are text, and how they are told apart where no extension does it.
extension DataFormat {
  static let csv = DataFormat(extensions: ["csv", "tsv", "tab"]) { try CSVRows($0.scanner(), names: $0.names) }
  static let json = DataFormat(extensions: ["json"]) {
    try jsonRows($0.scanner(), isNamedLines: false, names: $0.names)
  }
  static let jsonLines = DataFormat(extensions: ["jsonl", "ndjson"]) {
    try jsonRows($0.scanner(), isNamedLines: true, names: $0.names)
  }
  static let yaml = DataFormat(extensions: ["yaml", "yml"]) { try NodeRows.yaml($0.scanner(), names: $0.names) }

  static let anyText = DataFormat(extensions: []) { source in
    let scanner = try source.scanner()
    let lines = try firstLines(of: scanner)
    let start = lines.joined().lazy.filter { !$0.isSpace }
    if ["{\"", "[{\"", "[]", "[[", "{}", "[{}"].contains(where: { start.starts(with: $0.utf8) }) {
      return try jsonRows(scanner, isNamedLines: false, names: source.names)
    }
    let isYAML = looksLikeYAML(lines.filter { $0.first != UInt8(ascii: "#") })
    return isYAML ? NodeRows.yaml(scanner, names: source.names) : try CSVRows(scanner, names: source.names)
  }

  private static func firstLines(of scanner: TextScanner) throws -> [ArraySlice<UInt8>] {
    try scanner.lookahead().split(separator: .newline, maxSplits: 50).map { $0.drop(while: \.isSpace) }.filter {
      !$0.isEmpty
    }
  }

  /// People save JSON Lines as `.json`, and JSON as `.jsonl`.
  private static func jsonRows(_ scanner: TextScanner, isNamedLines: Bool, names: ColumnNames) throws -> NodeRows {
    guard let first = try firstLines(of: scanner).first, first.first != UInt8(ascii: "[") else {
      return .json(scanner, names: names)
    }
    let parser = JSONParser(TextScanner(line: Array(first), number: 1, of: scanner))
    let isLines = isNamedLines ? first.count { !$0.isSpace } > 1 : (try? parser.document()) != nil
    return isLines ? .jsonLines(scanner, names: names) : .json(scanner, names: names)
  }

  private static func looksLikeYAML(_ lines: [ArraySlice<UInt8>]) -> Bool {
    guard let first = lines.first else { return false }
    if ["---", "%YAML", "- ", "[{"].contains(where: { first.starts(with: $0.utf8) }) || first == [0x2D] { return true }
    // A title above a CSV header may have a colon too, but the header has none.
    return lines.prefix(2).allSatisfy { line in
      let rest = line.drop { $0 != UInt8(ascii: ":") && !",;\t".utf8.contains($0) }
      return line.starts(with: "- ".utf8) || rest.starts(with: ": ".utf8) || rest.elementsEqual(":".utf8)
    }
  }
}
