import RiffleCore

extension Curve {
  func validate() throws {
    switch self {
    case .bezier(let x1, let y1, let x2, let y2):
      try AllowedRange.share.check(x1, "the curve's x1")
      try AllowedRange.share.check(x2, "the curve's x2")
      try AllowedRange(-100...100).check(y1, "the curve's y1")
      try AllowedRange(-100...100).check(y2, "the curve's y2")
    case .spring(let damping): try AllowedRange.damping.check(damping, "the spring's damping")
    }
  }
}

extension CardAnimationOptions {
  func validate() throws {
    try AllowedRange(-90...90).check(maximumRotationAngle, "maximumRotationAngle")
    try AllowedRange.positive.check(minimumSwipeDistance, "minimumSwipeDistance")
    try AllowedRange.positive.check(minimumSwipeSpeed, "minimumSwipeSpeed")
    try AllowedRange.share.check(relativeSwipeOverlayFadeDuration, "relativeSwipeOverlayFadeDuration")
    try AllowedRange.share.check(relativeReverseSwipeOverlayFadeDuration, "relativeReverseSwipeOverlayFadeDuration")
    try AllowedRange.damping.check(resetSpringDamping, "resetSpringDamping")
    try AllowedRange.notNegative.check(totalResetDuration, "totalResetDuration")
    try AllowedRange.notNegative.check(totalReverseSwipeDuration, "totalReverseSwipeDuration")
    try AllowedRange.notNegative.check(totalSwipeDuration, "totalSwipeDuration")
  }
}

extension StackOptions {
  func validate() throws {
    try AllowedRange(1...1000).check(Double(visible), "the stack's visible")
    try AllowedRange.positive.check(scale, "the stack's scale")
    try AllowedRange.any.check(offset, "the stack's offset")
    try AllowedRange.notNegative.check(insets, "an inset of the stack")
    try AllowedRange.notNegative.check(animation.resetDuration, "resetDuration")
    try AllowedRange.notNegative.check(animation.shiftDuration, "shiftDuration")
    try AllowedRange.notNegative.check(animation.swipeDuration, "swipeDuration")
    try AllowedRange.notNegative.check(animation.undoDuration, "undoDuration")
  }
}

extension GridOptions {
  func validate() throws {
    try AllowedRange(1...1e9).check(columns.map(Double.init), "the grid's columns")
    try AllowedRange.notNegative.check(gap, "the grid's gap")
    if let insets { try AllowedRange.notNegative.check(insets, "an inset of the grid") }
  }
}

extension Transform {
  func validate() throws {
    try AllowedRange.any.check(x, "x")
    try AllowedRange.any.check(y, "y")
    try AllowedRange(0...1000).check(scale, "scale")
    try AllowedRange.any.check(rotate, "rotate")
    try AllowedRange.share.check(opacity, "opacity")
  }
}

extension Drag {
  func validate() throws {
    try AllowedRange.any.check(velocity, "the drag's velocity")
    switch movement {
    case .by(let offset): try AllowedRange.any.check(offset, "the drag")
    case .path(let samples):
      guard !samples.isEmpty else {
        throw RiffleError.input("the drag's path is empty", remedy: "give it at least one [time, dx, dy]")
      }
      for sample in samples {
        try AllowedRange.notNegative.check(sample.time, "a time in the drag's path")
        try AllowedRange.any.check(sample.offset, "a point in the drag's path")
      }
      for (earlier, later) in zip(samples, samples.dropFirst()) where earlier.time.hasReached(later.time) {
        throw RiffleError.input(
          "the drag's path goes from time \(earlier.time.plain) to time \(later.time.plain)",
          remedy: "make each time later than the one before it")
      }
    }
  }
}
