import RiffleCore
import RiffleSystem

/// Waits for a condition. The time limit only keeps a failure from hanging the suite.
package func eventually(
  _ what: String, timeLimit: Double = 60, detail: @autoclosure () -> String = "", _ condition: () throws -> Bool
) throws {
  let deadline = MonotonicClock.now + timeLimit
  while try !condition() {
    guard MonotonicClock.now < deadline else { throw RiffleError.system("it never happened that \(what) \(detail())") }
    MonotonicClock.sleep(0.01)
  }
}
