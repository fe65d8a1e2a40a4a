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
