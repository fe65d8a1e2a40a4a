extension Int {
  /// Truncates without trapping: NaN gives 0, and the result stays within ±2³⁰ so that a product of two fits.
  @inlinable
  package init(saturating value: Double) {
    self = value.isNaN ? 0 : Int(value.clamped(to: -1_073_741_824...1_073_741_824))
  }

  /// The number with thousands separators, for messages.
  package var grouped: String {
    var text = ""
    for (position, digit) in String(magnitude).reversed().enumerated() {
      if position > 0, position % 3 == 0 { text.append(",") }
      text.append(digit)
    }
    return (self < 0 ? "-" : "") + String(text.reversed())
  }

  /// The number with leading zeros, for file names.
  package func padded(to digits: Int) -> String {
    let text = String(self)
    return String(repeating: "0", count: Swift.max(0, digits - text.count)) + text
  }

  /// "1 row", "2 rows".
  package func counting(_ noun: String) -> String { "\(grouped) \(noun)\(self == 1 ? "" : "s")" }
}

extension Double {
  /// The number to at most six decimals, with no trailing `.0`, for messages and JSON.
  package var plain: String {
    guard isFinite, abs(self) < 1e15 else { return description }
    let value = abs(self) < 1e9 ? (self * 1e6).rounded() / 1e6 : self
    return value == value.rounded() ? String(Int(value)) : value.description
  }
}

extension Comparable {
  @inlinable
  package func clamped(to range: ClosedRange<Self>) -> Self { min(max(self, range.lowerBound), range.upperBound) }
}
