import RiffleSystem

/// Bounds the work of rewriting an SVG, where selectors, variables and copies can multiply a short file.
final class WorkBudget {
  struct Exhausted: Error {}

  /// In bytes written, or in steps that take about as long.
  private var left: Int
  private let cancellation: Cancellation

  init(forDocumentOf byteCount: Int, cancellation: Cancellation) {
    (left, self.cancellation) = (50_000_000 + 10 * byteCount, cancellation)
  }

  func spend(_ amount: Int) throws {
    if (left - amount) >> 16 != left >> 16 { try cancellation.check() }
    left -= amount
    if left < 0 { throw Exhausted() }
  }
}
