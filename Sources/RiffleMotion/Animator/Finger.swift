import RiffleCore

/// A finger that holds the top card, and its latest movement.
struct Finger: Sendable {
  /// An offset from `landing`, reached at a progress of the movement from 0 to 1.
  private struct Sample {
    var progress: Double
    var offset: Point
  }

  /// Where it landed on the canvas.
  let landing: Point
  /// 1 for a grab on the card's upper half and -1 on its lower, where the card turns the other way.
  let rotationSign: Double
  private(set) var timing = Timing(start: 0, duration: 0)
  private var samples = [Sample(progress: 0, offset: .zero)]
  /// The velocity at which it lifts when the movement ends. With nil it stays down.
  private(set) var releaseVelocity: Point?

  init(landing: Point, rotationSign: Double) {
    self.landing = landing
    self.rotationSign = rotationSign
  }

  /// Starts a movement from wherever the last one ended.
  mutating func move(_ drag: Drag, at now: Double, duration: Double?, curve: Curve?) {
    let origin = offset(at: now)
    var velocity = Point.zero
    samples = [Sample(progress: 0, offset: origin)]
    switch drag.movement {
    case .by(let offset):
      timing = Timing(start: now, duration: duration ?? MotionDefaults.dragDuration, curve: curve ?? .easeInOut)
      samples.append(Sample(progress: 1, offset: origin + offset))
    case .path(let path):
      let length = path.last?.time ?? 0
      timing = Timing(start: now, duration: duration ?? length, curve: curve ?? .linear)
      if path.first?.time == 0 { samples = [] }
      samples += path.map { Sample(progress: length > 0 ? $0.time / length : 0, offset: origin + $0.offset) }
      if samples.count > 1 {
        let (before, last) = (samples[samples.count - 2], samples[samples.count - 1])
        let seconds = (last.progress - before.progress) * timing.duration
        if seconds > 1e-12 { velocity = (last.offset - before.offset) * (1 / seconds) }
      }
    }
    releaseVelocity = drag.release ? drag.velocity ?? velocity : nil
  }

  func offset(at time: Double) -> Point {
    guard samples.count > 1 else { return samples[0].offset }
    let progress = timing.progress(at: time)
    let next = samples.countLeading { $0.progress < progress }.clamped(to: 1...samples.count - 1)
    let (a, b) = (samples[next - 1], samples[next])
    let share = b.progress > a.progress ? (progress - a.progress) / (b.progress - a.progress) : 1
    return Point(x: a.offset.x.moved(toward: b.offset.x, by: share), y: a.offset.y.moved(toward: b.offset.y, by: share))
  }
}
