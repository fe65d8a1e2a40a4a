import RiffleCore

extension Double {
  /// A number in decimal digits. `Double.init` would also take `nan`, `inf` and hex.
  package init?(decimal text: some StringProtocol) {
    guard text.utf8.allSatisfy({ $0.isDigit || "+-.eE".utf8.contains($0) }), let value = Double(text) else {
      return nil
    }
    self = value
  }

  /// The largest length, and so the largest number, that a scene may hold.
  package static let largestLength = 1e6
}

/// A number and the unit written after it, as in `12px`.
package struct Quantity {
  package var value: Double
  /// In lower case, and empty for a bare number.
  package var unit: String

  /// Every length that the current ``CSSContext`` can measure comes out in `px`, and a `calc()` as its value.
  package init?(_ text: some StringProtocol) {
    let bytes = Array(text.utf8)
    if bytes.last == UInt8(ascii: ")") {
      guard let simple = Calculation(css: String(text))?.simplified else { return nil }
      (value, unit) = simple
      return
    }
    let end = bytes.lastIndex { $0.isDigit || $0 == UInt8(ascii: ".") }.map { $0 + 1 } ?? 0
    guard let value = Double(decimal: String(bytes: bytes[..<end])), value.isFinite else { return nil }
    self.value = value
    unit = end == bytes.count ? "" : String(bytes: bytes[end...]).trimmed.lowercased()
    if !unit.isEmpty, unit != "px", unit != "%", let points = CSSContext.current.points(in: unit) {
      (self.value, unit) = (value * points, "px")
    }
  }

  package static let degreeUnits = ["deg": 1, "°": 1, "turn": 360, "rad": 180 / Double.pi, "grad": 0.9]

  /// The value with its unit applied. A bare number needs none.
  package func value(in units: [String: Double]) -> Double? { unit.isEmpty ? value : units[unit].map { $0 * value } }

  package var degrees: Double? { value(in: Self.degreeUnits).flatMap { abs($0) <= .largestLength ? $0 : nil } }

}
