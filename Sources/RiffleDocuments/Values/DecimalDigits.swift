import RiffleSyntax

/// A number in decimal, to the 15 digits that spreadsheets keep. It rounds as people do, so 1.005 becomes 1.01.
struct DecimalDigits {
  let isNegative: Bool
  /// From 0 to 9, with no zero at either end. Empty for zero.
  private(set) var digits: [UInt8]
  /// How many of the digits come before the point. It may be negative, or more than there are.
  var point: Int

  init(_ value: Double) {
    isNegative = value < 0
    let halves = (value.isFinite ? value.magnitude : 0).description.utf8.split(separator: UInt8(ascii: "e"))
    let all = halves[0].filter(\.isDigit).map { $0 - 0x30 }
    digits = Array(all.drop { $0 == 0 })
    let exponent = halves.count > 1 ? Int(String(bytes: halves[1])) ?? 0 : 0
    point = halves[0].prefix(while: \.isDigit).count - (all.count - digits.count) + exponent
    keep(15)
  }

  var isZero: Bool { digits.isEmpty }

  /// The digits before the point, which are none below one.
  var whole: String { isZero || point <= 0 ? "" : spelt(0..<point) }

  /// The first `count` digits after the point.
  func fraction(_ count: Int) -> String { spelt(point..<point + count) }

  var text: String {
    guard !isZero else { return "0" }
    let decimals = digits.count > point ? "." + fraction(digits.count - point) : ""
    return (isNegative ? "-" : "") + (point > 0 ? whole : "0") + decimals
  }

  /// Halves go away from zero.
  func rounded(toDecimals count: Int) -> Self {
    var rounded = self
    rounded.keep(point + count)
    return rounded
  }

  private func spelt(_ places: Range<Int>) -> String {
    String(bytes: places.map { 0x30 + (digits.indices.contains($0) ? digits[$0] : 0) })
  }

  private mutating func keep(_ count: Int) {
    if count < digits.count {
      let goesUp = count >= 0 && digits[count] >= 5
      digits = Array(digits.prefix(max(0, count)))
      if goesUp {
        while digits.last == 9 { digits.removeLast() }
        if digits.isEmpty { (digits, point) = ([1], point + 1) } else { digits[digits.count - 1] += 1 }
      }
    }
    while digits.last == 0 { digits.removeLast() }
  }
}

extension Double {
  /// The number to 15 digits, so that 0.1 + 0.2 is 0.3.
  var inDecimal: Double { self == rounded() ? self : Double(DecimalDigits(self).text) ?? self }
}
