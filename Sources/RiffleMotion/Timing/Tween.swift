extension Double {
  /// Whether this time is at or after `moment`, allowing for the noise in a sum such as 0.1 + 0.2.
  package func hasReached(_ moment: Double) -> Bool { self >= moment - 1e-9 }

  /// The value `progress` of the way to `target`, which is exact at both ends.
  func moved(toward target: Double, by progress: Double) -> Double {
    progress == 1 ? target : self + (target - self) * progress
  }
}

/// One number on its way to another.
struct Tween: Sendable {
  var from: Double
  var to: Double
  var timing: Timing

  func value(at time: Double) -> Double { from.moved(toward: to, by: timing.progress(at: time)) }
}
