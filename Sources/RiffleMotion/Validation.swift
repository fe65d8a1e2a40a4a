import RiffleCore

/// The values that a number may have. The outer bounds keep every sum and product of them finite.
package struct Bounds: Sendable {
  private static let largest = 1e9
  package static let any = Bounds(-largest...largest)
  package static let notNegative = Bounds(0...largest)
  package static let positive = Bounds(1e-6...largest)
  static let share = Bounds(0...1)
  /// Below about a thousandth, the formula for a spring's frequency has no answer.
  static let damping = Bounds(0.01...1)

  private let range: ClosedRange<Double>

  package init(_ range: ClosedRange<Double>) { self.range = range }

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

  private static func text(_ bound: Double) -> String { bound == bound.rounded() ? Int(bound).grouped : bound.plain }
}

extension Curve {
  func validate() throws {
    switch self {
    case .bezier(let x1, let y1, let x2, let y2):
      try Bounds.share.check(x1, "the curve's x1")
      try Bounds.share.check(x2, "the curve's x2")
      try Bounds(-100...100).check(y1, "the curve's y1")
      try Bounds(-100...100).check(y2, "the curve's y2")
    case .spring(let damping): try Bounds.damping.check(damping, "the spring's damping")
    }
  }
}

extension CardAnimationOptions {
  func validate() throws {
    try Bounds(-90...90).check(maximumRotationAngle, "maximumRotationAngle")
    try Bounds.positive.check(minimumSwipeDistance, "minimumSwipeDistance")
    try Bounds.positive.check(minimumSwipeSpeed, "minimumSwipeSpeed")
    try Bounds.share.check(relativeSwipeOverlayFadeDuration, "relativeSwipeOverlayFadeDuration")
    try Bounds.share.check(relativeReverseSwipeOverlayFadeDuration, "relativeReverseSwipeOverlayFadeDuration")
    try Bounds.damping.check(resetSpringDamping, "resetSpringDamping")
    try Bounds.notNegative.check(totalResetDuration, "totalResetDuration")
    try Bounds.notNegative.check(totalReverseSwipeDuration, "totalReverseSwipeDuration")
    try Bounds.notNegative.check(totalSwipeDuration, "totalSwipeDuration")
  }
}

extension StackOptions {
  func validate() throws {
    try Bounds(1...1000).check(Double(visible), "the stack's visible")
    try Bounds.positive.check(scale, "the stack's scale")
    try Bounds.any.check(offset, "the stack's offset")
    for inset in [insets.top, insets.right, insets.bottom, insets.left] {
      try Bounds.notNegative.check(inset, "an inset of the stack")
    }
    try Bounds.notNegative.check(animation.resetDuration, "resetDuration")
    try Bounds.notNegative.check(animation.shiftDuration, "shiftDuration")
    try Bounds.notNegative.check(animation.swipeDuration, "swipeDuration")
    try Bounds.notNegative.check(animation.undoDuration, "undoDuration")
  }
}

extension GridOptions {
  func validate() throws {
    try Bounds(1...1e9).check(columns.map(Double.init), "the grid's columns")
    try Bounds.notNegative.check(gap, "the grid's gap")
  }
}

extension Transform {
  func validate() throws {
    try Bounds.any.check(x, "x")
    try Bounds.any.check(y, "y")
    try Bounds(0...1000).check(scale, "scale")
    try Bounds.any.check(rotate, "rotate")
    try Bounds.share.check(opacity, "opacity")
  }
}

extension Drag {
  func validate() throws {
    try Bounds.any.check(velocity, "the drag's velocity")
    switch movement {
    case .by(let offset): try Bounds.any.check(offset, "the drag")
    case .path(let samples):
      guard !samples.isEmpty else {
        throw RiffleError.input("the drag's path is empty", remedy: "give it at least one [time, dx, dy]")
      }
      for sample in samples {
        try Bounds.notNegative.check(sample.time, "a time in the drag's path")
        try Bounds.any.check(sample.offset, "a point in the drag's path")
      }
      for (earlier, later) in zip(samples, samples.dropFirst()) where earlier.time.hasReached(later.time) {
        throw RiffleError.input(
          "the drag's path goes from time \(earlier.time.plain) to time \(later.time.plain)",
          remedy: "make each time later than the one before it")
      }
    }
  }
}
