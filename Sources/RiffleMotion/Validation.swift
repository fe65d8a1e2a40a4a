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
    for least in minimumSwipeDistances.values { try AllowedRange.positive.check(least, "one of minimumSwipeDistances") }
    for least in minimumSwipeSpeeds.values { try AllowedRange.positive.check(least, "one of minimumSwipeSpeeds") }
    try AllowedRange.share.check(relativeSwipeOverlayFadeDuration, "relativeSwipeOverlayFadeDuration")
    try AllowedRange.share.check(relativeReverseSwipeOverlayFadeDuration, "relativeReverseSwipeOverlayFadeDuration")
    try AllowedRange.damping.check(resetSpringDamping, "resetSpringDamping")
    try AllowedRange.notNegative.check(totalResetDuration, "totalResetDuration")
    try AllowedRange.notNegative.check(totalReverseSwipeDuration, "totalReverseSwipeDuration")
    try AllowedRange.notNegative.check(totalSwipeDuration, "totalSwipeDuration")
  }
}

extension CardAnimationOptions {
  /// A warning if the angle is small and has more than one decimal, as a fraction of π does.
  package var radiansWarning: Diagnostic? {
    let (angle, tenths) = (maximumRotationAngle, maximumRotationAngle * 10)
    guard abs(angle) <= .pi / 2, abs(tenths - tenths.rounded()) > 1e-6 else { return nil }
    return Diagnostic(
      .warning, "maximumRotationAngle is in degrees, and \(angle.plain) looks like radians",
      remedy: "use \(((angle * 1800 / .pi).rounded() / 10).plain)")
  }
}

extension StackOptions {
  func validate() throws {
    try AllowedRange(1...1000).check(visible, "the stack's visible")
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
