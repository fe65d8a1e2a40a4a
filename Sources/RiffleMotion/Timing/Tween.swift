extension Double {
  /// Whether this time is at or after `moment`, allowing for the noise in a sum such as 0.1 + 0.2.
  package func hasReached(_ moment: Double) -> Bool { self >= moment - 1e-9 }

  /// The value `progress` of the way to `target`, which is exact at both ends.
  func moved(toward target: Double, by progress: Double) -> Double {
    progress == 1 ? target : self + (target - self) * progress
  }
}

/// When a change happens, and at what pace.
struct Timing: Sendable {
  var start: Double
  var duration: Double
  var curve = Curve.easeInOut
  /// The stretch of the curve's progress in which the change is made, as with a keyframe.
  var window = 0.0...1.0

  var end: Double { start + duration }

  func during(_ window: ClosedRange<Double>) -> Timing {
    Timing(start: start, duration: duration, curve: curve, window: window)
  }

  func progress(at time: Double) -> Double {
    if time.hasReached(end) { return 1 }
    if start.hasReached(time) { return 0 }
    let progress = curve.progress(at: (time - start) / duration)
    let (low, high) = (window.lowerBound, window.upperBound)
    guard low < high else { return progress < high ? 0 : 1 }
    // A curve may overshoot the ends of the whole, but not a keyframe inside it.
    if low > 0, progress < low { return 0 }
    if high < 1, progress > high { return 1 }
    return (progress - low) / (high - low)
  }
}

/// One number on its way to another.
struct Tween: Sendable {
  var from: Double
  var to: Double
  var timing: Timing

  func value(at time: Double) -> Double { from.moved(toward: to, by: timing.progress(at: time)) }
}
