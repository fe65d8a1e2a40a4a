/// What the axes of a variable font add to the numbers in its COLR table.
struct VariationStore {
  private let table: FontTable
  private let indexMap: Int
  private let store: Int
  /// Each axis from -1 to 1, in 16,384ths.
  private let coordinates: [Int]

  /// Nil if nothing varies.
  init?(colr table: FontTable, coordinates: [Int]) throws {
    (self.table, self.coordinates) = (table, coordinates)
    (indexMap, store) = (try table.unsigned(at: 26, size: 4), try table.unsigned(at: 30, size: 4))
    guard store != 0, coordinates.contains(where: { $0 != 0 }) else { return nil }
  }

  /// The change to one number, in its own units. `budget` pays for the work.
  func delta(at index: Int, budget: inout Int) throws -> Double {
    let (outer, inner) = try entry(at: index)
    guard try outer < table.unsigned(at: store + 6, size: 2) else { return 0 }
    let data = try store + table.unsigned(at: store + 8 + 4 * outer, size: 4)
    guard try inner < table.unsigned(at: data, size: 2) else { return 0 }
    let (format, count) = (try table.unsigned(at: data + 2, size: 2), try table.unsigned(at: data + 4, size: 2))
    // A row starts with its longer numbers.
    let (longCount, shortSize) = (format & 0x7FFF, format & 0x8000 == 0 ? 1 : 2)
    budget -= count * coordinates.count
    guard budget > 0 else { throw FontTable.Damaged() }
    var (offset, sum) = (data + 6 + 2 * count + inner * (count + longCount) * shortSize, 0.0)
    for column in 0..<count {
      let size = column < longCount ? 2 * shortSize : shortSize
      let region = try table.unsigned(at: data + 6 + 2 * column, size: 2)
      sum += try Double(table.signed(at: offset, size: size)) * strength(ofRegion: region)
      offset += size
    }
    return sum
  }

  private func entry(at index: Int) throws -> (outer: Int, inner: Int) {
    guard indexMap != 0 else { return (index >> 16, index & 0xFFFF) }
    let countSize = try table.unsigned(at: indexMap, size: 1) == 0 ? 2 : 4
    let format = try table.unsigned(at: indexMap + 1, size: 1)
    let (size, innerBits) = ((format >> 4 & 3) + 1, (format & 15) + 1)
    let last = try table.unsigned(at: indexMap + 2, size: countSize) - 1
    let entry = try table.unsigned(at: indexMap + 2 + countSize + min(index, last) * size, size: size)
    return (entry >> innerBits, entry & (1 << innerBits - 1))
  }

  private func strength(ofRegion region: Int) throws -> Double {
    let list = try store + table.unsigned(at: store + 2, size: 4)
    let axisCount = try table.unsigned(at: list, size: 2)
    var strength = 1.0
    for (axis, value) in coordinates.prefix(axisCount).enumerated() {
      let record = list + 4 + 6 * (region * axisCount + axis)
      let (start, peak) = (try table.signed(at: record, size: 2), try table.signed(at: record + 2, size: 2))
      let end = try table.signed(at: record + 4, size: 2)
      guard peak != 0, value != peak, start <= peak, peak <= end, start >= 0 || end <= 0 else { continue }
      guard start < value, value < end else { return 0 }
      strength *= value < peak ? Double(value - start) / Double(peak - start) : Double(end - value) / Double(end - peak)
    }
    return strength
  }
}
