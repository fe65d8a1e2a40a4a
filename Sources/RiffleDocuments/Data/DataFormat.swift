import RiffleCore
import RiffleSyntax
import RiffleSystem

/// How a file of rows is written.
enum DataFormat {
  case csv, json, jsonLines, yaml

  /// Opens a file of rows. The extension decides its format, and failing that its first lines.
  static func open(_ path: String, files: any FileSource, names: ColumnNames, limits: Limits) throws -> any RowReader {
    let suffix = Path.fileExtension(of: path)
    if ["xlsx", "xlsm", "xlsb", "xls", "ods", "numbers"].contains(suffix) {
      throw RiffleError.input(
        "\(path.quoted) is a spreadsheet workbook, which Riffle does not read",
        remedy: "save it as CSV (UTF-8) and use that file")
    }
    let scanner = try TextScanner(files.open(path), path: path, limits: limits)
    switch try DataFormat(suffix: suffix, scanner: scanner) {
    case .csv: return try CSVRows(scanner, names: names)
    case .json: return NodeRows.json(scanner, names: names)
    case .jsonLines: return NodeRows.jsonLines(scanner, names: names)
    case .yaml: return NodeRows.yaml(scanner, names: names)
    }
  }

  private init(suffix: String, scanner: TextScanner) throws {
    let lines = try scanner.lookahead().split(separator: .newline, maxSplits: 50).map { $0.drop(while: \.isSpace) }
      .filter { !$0.isEmpty }
    let start = lines.joined().lazy.filter { !$0.isSpace }
    let isJSON = ["{\"", "[{\"", "[]", "[[", "{}", "[{}"].contains { start.starts(with: $0.utf8) }
    switch suffix {
    case "csv", "tsv", "tab": self = .csv
    case "yaml", "yml": self = .yaml
    case "json", "jsonl", "ndjson": self = Self.jsonKind(of: lines, isNamedLines: suffix != "json", scanner: scanner)
    case _ where isJSON: self = Self.jsonKind(of: lines, isNamedLines: false, scanner: scanner)
    default: self = Self.looksLikeYAML(lines.filter { $0.first != UInt8(ascii: "#") }) ? .yaml : .csv
    }
  }

  private static func jsonKind(of lines: [ArraySlice<UInt8>], isNamedLines: Bool, scanner: TextScanner) -> DataFormat {
    guard let first = lines.first, first.first != UInt8(ascii: "[") else { return .json }
    if isNamedLines { return first.count { !$0.isSpace } == 1 ? .json : .jsonLines }
    let parser = JSONParser(TextScanner(line: Array(first), number: 1, of: scanner))
    return (try? parser.document()) == nil ? .json : .jsonLines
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
