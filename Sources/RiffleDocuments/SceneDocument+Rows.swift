import RiffleCore

extension SceneDocument {
  /// Starts a pass over the chosen rows, or over the one with this number. Each call of the result gives the next.
  package func pass(row: Int?) throws -> () throws -> SceneEntry? {
    guard let row else { return try entries().next }
    var only = [try entry(row: row)]
    return { only.popLast() }
  }

  /// The output that a data row makes, or the first output.
  package func entry(row: Int?) throws -> SceneEntry {
    if let row, row != 1, !isOnePerRow {
      throw RiffleError.input(
        "there is no output for row \(row), since this scene makes only one",
        remedy: "\(option: "row") is for a scene with `data` and `arrange: single`")
    }
    if let row, !(1...rowCount).contains(row) {
      throw RiffleError.input(
        "there is no row \(row): the last is row \(rowCount)", remedy: "rows are counted from 1, below the header")
    }
    let entries = try entries()
    while let entry = try entries.next() {
      if row == nil || entry.row ?? 1 == row { return entry }
    }
    if let noMatch { throw noMatch }
    throw RiffleError.input(
      "row \(row ?? 1) makes no output, as its `copies` is 0", remedy: "choose another row, or raise its `copies`")
  }
}
