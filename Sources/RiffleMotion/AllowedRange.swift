import RiffleCore

/// The values that a number may have. The outer bounds keep every sum and product of them finite.
package struct AllowedRange: Sendable {
  private static let largest = 1e9
  static let any = AllowedRange(-largest...largest)
  package static let notNegative = AllowedRange(0...largest)
  package static let positive = AllowedRange(1e-6...largest)
  static let share = AllowedRange(0...1)
  /// Below about a thousandth, the formula for a spring's frequency has no answer.
  static let damping = AllowedRange(0.01...1)

  private let range: ClosedRange<Double>

  init(_ range: ClosedRange<Double>) { self.range = range }

  /// Throws unless `value` is nil or within the bounds.
  package func check(_ value: Double?, _ name: @autoclosure () -> String) throws {
    guard let value, !range.contains(value) else { return }
    let (low, high) = (range.lowerBound, range.upperBound)
    let start = low == Self.positive.range.lowerBound ? "above 0" : "of \(low.plain) or more"
    let wanted =
      high == Self.largest && value < low && low >= 0
      ? start : "from \(Self.text(low)) to \(Self.text(high))"
    throw RiffleError.input("\(name()) is \(value.plain), which is out of range", remedy: "use a number \(wanted)")
  }

  func check(_ point: Point?, _ name: String) throws {
    try check(point?.x, "the x of \(name)")
    try check(point?.y, "the y of \(name)")
  }

  func check(_ insets: Insets, _ name: String) throws {
    for inset in [insets.top, insets.right, insets.bottom, insets.left] { try check(inset, name) }
  }

  private static func text(_ bound: Double) -> String { bound == bound.rounded() ? Int(bound).grouped : bound.plain }
}
