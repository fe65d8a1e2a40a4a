import Glibc
import RiffleCore
import RiffleSystem

/// Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop, so that unfinished output is cleaned up.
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
    // A closing terminal may send two, so a second is no harsher. Under `nohup` it is ignored, and stays so.
    let earlier = signal(SIGHUP) { _ in Interruption.cancellation.cancel() }
    if unsafeBitCast(earlier, to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self) { signal(SIGHUP, SIG_IGN) }
  }
}
