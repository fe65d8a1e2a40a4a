import RiffleCore
import RiffleViews

extension Double {
  /// A number in decimal digits. `Double.init` would also take `nan`, `inf` and hex.
  init?(decimal text: some StringProtocol) {
    guard text.utf8.allSatisfy({ $0.isDigit || "+-.eE".utf8.contains($0) }), let value = Double(text) else {
      return nil
    }
    self = value
  }

  /// The largest length, and so the largest number, that a scene may hold.
  static let largestLength = 1e6
}

/// A number and the unit written after it, as in `12px`.
struct Quantity {
  var value: Double
  /// In lower case, and empty for a bare number.
  var unit: String

  init?(_ text: some StringProtocol) {
    let bytes = Array(text.utf8)
    let end = bytes.lastIndex { $0.isDigit || $0 == UInt8(ascii: ".") }.map { $0 + 1 } ?? 0
    guard let value = Double(decimal: String(bytes: bytes[..<end])), value.isFinite else { return nil }
    self.value = value
    unit = end == bytes.count ? "" : String(bytes: bytes[end...]).trimmed.lowercased()
  }

  static let degreeUnits = ["deg": 1, "°": 1, "turn": 360, "rad": 180 / Double.pi, "grad": 0.9]

  /// The value with its unit applied. A bare number needs none.
  func value(in units: [String: Double]) -> Double? { unit.isEmpty ? value : units[unit].map { $0 * value } }

  var degrees: Double? { value(in: Self.degreeUnits).flatMap { abs($0) <= .largestLength ? $0 : nil } }

  var length: Length? {
    guard abs(value) <= .largestLength else { return nil }
    return unit == "%" ? .percent(value) : unit.isEmpty || unit == "px" ? .points(value) : nil
  }
}
