/// The values that a kind of number may take.
package struct AllowedRange: Sendable {
  /// An outer bound, which only keeps sums and products finite. A message names it only when it is passed.
  package static let largest = 1e9

  private let range: ClosedRange<Double>
  private let start: String?

  package init(_ range: ClosedRange<Double>) { (self.range, start) = (range, nil) }

  /// A millionth is the least, so that dividing by it is safe.
  package init(aboveZeroUpTo most: Double) { (range, start) = (1e-6...most, "above 0") }

  /// Throws unless `value` is nil or within the range.
  package func check(_ value: Double?, _ name: @autoclosure () -> String, unit: StaticString = "") throws {
    guard let value, !range.contains(value) else { return }
    func text(_ bound: Double) -> String { bound == bound.rounded() ? Int(bound).grouped : bound.plain }
    let (low, high) = (range.lowerBound, range.upperBound)
    let wanted =
      if start != nil, value > 0, value < low {
        "of 0.000001 or more"
      } else if high == Self.largest, value < low, low >= 0 {
        start ?? "of \(text(low)) or more"
      } else {
        start.map { "\($0) and at most \(text(high))" } ?? "from \(text(low)) to \(text(high))"
      }
    throw RiffleError.input(
      "\(name()) is \(value.plain)\(unit), which is out of range", remedy: "use a number \(wanted)")
  }

  package func check(_ value: Int?, _ name: @autoclosure () -> String) throws {
    try check(value.map(Double.init), name())
  }

  package func check(_ point: Point?, _ name: @autoclosure () -> String) throws {
    try check(point?.x, "the x of \(name())")
    try check(point?.y, "the y of \(name())")
  }

  package func check(_ insets: Insets, _ name: @autoclosure () -> String) throws {
    try check(insets.top, name())
    try check(insets.right, name())
    try check(insets.bottom, name())
    try check(insets.left, name())
  }
}
