import Glibc
import RiffleCore
import RiffleSystem

/// Turns Ctrl-C and SIGTERM into a request to stop, so that unfinished output is cleaned up.
enum Interruption {
  /// Cancelled by the first signal after ``listen()``. A second one ends the process at once.
  static let cancellation = Cancellation()

  static func listen() {
    // A handler must not be the first to touch a lazy global.
    _ = cancellation.isCancelled
    for number in [SIGINT, SIGTERM] {
      signal(number) { number in
        Interruption.cancellation.cancel()
        signal(number, SIG_DFL)
      }
    }
  }
}
