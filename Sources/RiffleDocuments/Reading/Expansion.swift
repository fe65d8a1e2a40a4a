import RiffleCore

/// Counts the text that placeholders make, before it is made: a long value in many places multiplies.
struct Expansion: Sendable {
  private let limits: Limits
  private var bytesOnce = 0
  private var bytesForEachRow = 0
  /// How many placeholders use each slot.
  private var uses: [Int: Int] = [:]

  init(limits: Limits) { self.limits = limits }

  mutating func add(_ bound: BoundText) throws {
    var (bytes, hasCell) = (0, false)
    for part in bound.parts {
      switch part {
      case .literal(let text), .fixed(let text, _): bytes += text.utf8.count
      // Its row has a budget of its own.
      case .expression: hasCell = true
      case .cell(let cell):
        bytes += max(cell.variable?.utf8.count ?? 0, cell.fallback?.utf8.count ?? 0)
        uses[cell.slot, default: 0] += 1
        hasCell = true
      }
    }
    if hasCell { bytesForEachRow += bytes } else { bytesOnce += bytes }
    try check(bytes: bytesOnce + bytesForEachRow, row: nil)
  }

  /// Throws if `rows`, all held at once, would make too much.
  func check(_ rows: [DataRow]) throws {
    var bytes = 0
    for row in rows {
      bytes += row.cells.reduce(bytesForEachRow) { $0 + $1.value.size * (uses[$1.key] ?? 0) }
      try check(bytes: bytes, row: row)
    }
  }

  /// There is room for a picture as large as a scene to be used a few times.
  private func check(bytes: Int, row: DataRow?) throws {
    guard bytes / 4 > limits.sceneBytes else { return }
    do {
      try limits.check(.sceneBytes, bytes, of: "the scene, with its values put in,", at: row?.location)
    } catch {
      throw RiffleError(error).placed(row: row?.number)
    }
  }
}
