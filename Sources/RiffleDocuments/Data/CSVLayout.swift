import RiffleCore

/// A CSV file's separator and the line of its header, worked out from its first lines and the names in the scene.
struct CSVLayout {
  var separator: UInt8?
  var headerLine: Int
  /// How many of the scene's names the header has.
  private var matches: Int
  /// The share of the records below the header that are as wide as it is, or 0 for one column.
  private var regularity: Double
  private var width: Int

  /// Nil if every line is blank. Among equals the first of `separators` wins.
  static func detect(in lines: [TextScanner.Line], separators: [UInt8], names: ColumnNames) -> CSVLayout? {
    separators.compactMap { CSVLayout(lines, separator: $0, names: names) }
      .max { ($0.matches, $0.regularity, $0.width) < ($1.matches, $1.regularity, $1.width) }
  }

  private init?(_ lines: [TextScanner.Line], separator: UInt8, names: ColumnNames) {
    var reader = CSVRecords(separator: separator, lines: lines)
    var records: [CSVRecords.Record] = []
    while records.count < 60, let record = try? reader.next() { if !record.hasOpenQuote { records.append(record) } }
    guard !records.isEmpty else { return nil }

    let (header, most) = Self.header(among: records, names: names)
    let width = records[header].cells.count
    let below = records[header...]
    self.separator = width > 1 ? separator : nil
    self.width = width
    headerLine = records[header].line
    matches = most
    regularity = width > 1 ? Double(below.count { $0.cells.count == width }) / Double(below.count) : 0
  }

  /// Which of a table's first records is its header, and how many of the scene's names that has.
  static func header(among records: [CSVRecords.Record], names: ColumnNames) -> (index: Int, matches: Int) {
    let keys = records.map { Set($0.cells.map(ColumnNames.key)) }
    let counts = keys.map { $0.count { names.slots[$0] != nil } }
    let byShape = Self.firstFullRecord(in: records)
    // Below the first full record, the header must have every name that the scene needs, or else nothing but names.
    let candidates = records.indices.filter {
      $0 <= byShape
        || (names.required.isEmpty ? counts[$0] == records[$0].filledCount : names.required.isSubset(of: keys[$0]))
    }
    let most = candidates.map { counts[$0] }.max() ?? 0
    let best = candidates.filter { counts[$0] == most }
    let header = most == 0 ? byShape : best.first { records[$0].cells.count > 1 && $0 <= byShape } ?? best[0]
    return (header, most)
  }

  /// The first record that is about as full as most are. A title has fewer cells.
  private static func firstFullRecord(in records: [CSVRecords.Record]) -> Int {
    let frequencies = Dictionary(records.map { ($0.filledCount, 1) }, uniquingKeysWith: +)
    let usual = frequencies.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key ?? 1
    return records.firstIndex { $0.cells.count >= usual && $0.filledCount * 2 > usual } ?? 0
  }
}
