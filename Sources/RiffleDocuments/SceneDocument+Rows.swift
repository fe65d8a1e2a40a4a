import RiffleCore

extension SceneDocument {
  /// The output that a data row makes, or the first output.
  package func entry(row: Int?) throws -> SceneEntry {
    if let row, row != 1, !isOnePerRow {
      throw RiffleError.input(
        "there is no output for row \(row), since this scene makes only one",
        remedy: "--row is for a scene with `data` and `arrange: single`")
    }
    let entries = try entries()
    var last = 0
    while let entry = try entries.next() {
      if row == nil || entry.row ?? 1 == row { return entry }
      last = entry.row ?? last
    }
    guard let row, last > 0 else { throw RiffleError.input("no row makes an output", remedy: "check `copies`") }
    throw RiffleError.input(
      row > last ? "there is no row \(row): the last is row \(last)" : "row \(row) makes no output",
      remedy: "rows are counted from 1, below the header")
  }
}
