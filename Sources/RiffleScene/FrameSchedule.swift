import RiffleCore
import RiffleMotion

/// The times that an animation's frames show: one every 1 / fps, and the last at the very end.
package struct FrameSchedule: Sendable, Hashable {
  package let count: Int
  package let fps: Double
  package let duration: Double

  package init(duration: Double, fps: Double, limits: Limits) throws {
    try AllowedRange.positive.check(fps, "the frame rate")
    if !(duration >= 0) { try AllowedRange.notNegative.check(duration, "the duration") }
    // The allowance keeps the noise in a product such as 0.14 × 50 from adding a frame.
    let intervals = max(duration > 1e-9 ? 1 : 0, (duration * fps - 1e-6).rounded(.up))
    count = Int(saturating: intervals) + 1
    try limits.check(.frames, count, of: "\(duration.plain) s at \(fps.plain) fps (\((intervals + 1).plain) frames)")
    self.fps = fps
    self.duration = duration
  }

  package func time(of frame: Int) -> Double { frame >= count - 1 ? duration : min(Double(frame) / fps, duration) }
}
