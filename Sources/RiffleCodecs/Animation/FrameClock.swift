import RiffleCore

/// Turns frames into a format's ticks. It rounds the moments rather than the delays, so the total stays exact.
struct FrameClock {
  let ticksPerSecond: Int
  private let fps: Double
  private let longestDelay: Int

  init(fps: Double, ticksPerSecond: Int, longestDelay: Int, format: OutputFormat) throws {
    (self.fps, self.ticksPerSecond, self.longestDelay) = (fps, ticksPerSecond, longestDelay)
    let (slowest, fastest) = (
      Double(ticksPerSecond) / Double(longestDelay - 1), format.rateLimit?.fps ?? Double(ticksPerSecond)
    )
    guard (slowest...fastest).contains(fps) else {
      throw RiffleError.input(
        "\(format.name) cannot play at \(fps.plain) frames a second",
        remedy: "set \(option: "fps") from \(slowest.plain) to \(fastest.plain)")
    }
  }

  func delay(of frames: Range<Int>) -> Int { tick(of: frames.upperBound) - tick(of: frames.lowerBound) }

  /// Whether one stored frame can last as long as all of `frames`.
  func canHold(_ frames: Range<Int>) -> Bool { delay(of: frames) <= longestDelay }

  private func tick(of frame: Int) -> Int { Int((Double(frame * ticksPerSecond) / fps).rounded()) }
}
