import Glibc
import RiffleCore

/// Seconds that only go forward.
package enum MonotonicClock {
  package static var now: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }

  /// Blocks the thread. A signal may end the sleep early.
  package static func sleep(_ seconds: Double) {
    var duration = timespec(seconds: seconds)
    nanosleep(&duration, nil)
  }
}

extension timespec {
  init(seconds: Double) {
    let seconds = seconds.isNaN ? 0 : seconds.clamped(to: 0...1e12)
    self.init(tv_sec: Int(seconds), tv_nsec: Int((seconds - seconds.rounded(.down)) * 999_999_999))
  }
}
