import RiffleCore
import RiffleSystem

/// Results go to standard output. Everything else goes to standard error.
enum Console {
  private static let usesColor =
    FileDescriptor.standardError.isTerminal && Environment["NO_COLOR"] == nil && Environment["TERM"] != "dumb"

  /// Writes a line of the result.
  static func print(_ line: String) throws {
    try FileDescriptor.standardOutput.write(Array((line.escapingControls + "\n").utf8))
  }

  static func print(_ json: JSON) throws {
    try FileDescriptor.standardOutput.write(Array(json.spellingMessages(\.withFlags).pretty.utf8))
  }

  /// Writes a line for the person watching. There is nowhere to report a failure of that.
  static func tell(_ line: String) { write(line.escapingControls) }

  private static func write(_ line: String) {
    try? FileDescriptor.standardError.write(Array((line.withFlags + "\n").utf8))
  }

  /// Tells each diagnostic once, with the other rows that have the very same one.
  static func report(_ diagnostics: [Diagnostic]) {
    var (firsts, otherRows) = ([Diagnostic](), [Diagnostic: [Int]]())
    func key(_ diagnostic: Diagnostic) -> Diagnostic {
      var key = diagnostic
      key.row = nil
      return key
    }
    for diagnostic in diagnostics {
      if otherRows[key(diagnostic)] == nil { firsts.append(diagnostic) }
      otherRows[key(diagnostic), default: []] += diagnostic.row.map { [$0] } ?? []
    }
    for diagnostic in firsts {
      let others = (otherRows[key(diagnostic)] ?? []).filter { $0 != diagnostic.row }
      write(highlighted(diagnostic) + (others.isEmpty ? "" : "\n  the same in \(list(rows: others))"))
    }
  }

  /// "row 3", "rows 1–4, 9".
  static func list(rows: [Int]) -> String {
    var spans: [ClosedRange<Int>] = []
    for row in Set(rows).sorted() {
      if let last = spans.last, last.upperBound + 1 == row {
        spans[spans.count - 1] = last.lowerBound...row
      } else {
        spans.append(row...row)
      }
    }
    let shown = spans.prefix(20).map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)–\($0.upperBound)" }
    let rest = spans.dropFirst(20).map(\.count).reduce(0, +)
    return (Set(rows).count == 1 ? "row " : "rows ") + shown.joined(separator: ", ")
      + (rest > 0 ? " and \(rest.grouped) more" : "")
  }

  /// "940 bytes", "12.5 KB", "3.1 MB".
  static func size(bytes: Int) -> String {
    guard bytes >= 1000 else { return bytes.counting("byte") }
    let (divisor, unit) = bytes < 1_000_000 ? (1e3, "KB") : bytes < 1_000_000_000 ? (1e6, "MB") : (1e9, "GB")
    return "\(((Double(bytes) / divisor * 10).rounded() / 10).plain) \(unit)"
  }

  private static func highlighted(_ diagnostic: Diagnostic) -> String {
    let (text, label) = (diagnostic.description.escapingControls, "\(diagnostic.severity.rawValue):")
    guard usesColor, let range = text.firstRange(of: label) else { return text }
    let color = diagnostic.severity == .error ? 31 : diagnostic.severity == .warning ? 33 : 36
    return "\(text[..<range.lowerBound])\u{1B}[1;\(color)m\(label)\u{1B}[0m\(text[range.upperBound...])"
  }
}
