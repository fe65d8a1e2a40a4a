import RiffleCodecs
import RiffleRaster

/// The frames of a prepared scene.
package struct FrameSequence: FrameSource {
  let prepared: PreparedScene
  private let schedule: FrameSchedule
  private let options: EncodingOptions
  package let count: Int

  /// Of `options`, it applies `bounce`, `isSeamless` and `motionBlur`.
  package init(_ prepared: PreparedScene, fps: Double, options: EncodingOptions = EncodingOptions()) throws {
    (self.prepared, self.options) = (prepared, options)
    let limits = prepared.context.limits
    let schedule = try prepared.placingErrors {
      try FrameSchedule(duration: prepared.duration, fps: fps, limits: limits)
    }
    self.schedule = schedule
    // A bounce repeats neither end, so it is seamless as it is.
    count =
      options.bounce
      ? max(schedule.count, 2 * schedule.count - 2) : max(1, schedule.count - (options.isSeamless ? 1 : 0))
    try limits.check(.frames, count, of: "the animation, with \(option: "bounce"),")
  }

  package var width: Int { prepared.width }
  package var height: Int { prepared.height }
  package var fps: Double { schedule.fps }
  /// The timeline's length, in seconds.
  package var duration: Double { schedule.duration }
  package var isOpaque: Bool { prepared.isOpaque }
  package var cancellation: Cancellation { prepared.context.cancellation }

  private var shutter: Shutter { Shutter(moments: options.motionBlur, fps: fps) }

  package func time(of index: Int) -> Double { schedule.time(of: index < schedule.count ? index : count - index) }

  package func frame(_ index: Int, thread: Int) throws -> Bitmap {
    try shutter.painting(of: prepared, at: time(of: index)).layer.bitmap
  }

  package func isSame(_ a: Int, as b: Int) -> Bool {
    guard let states = try? shutter.states(of: prepared, at: time(of: a)) else { return false }
    return states == (try? shutter.states(of: prepared, at: time(of: b)))
  }

  package func resampled(fps: Double) throws -> (any FrameSource)? {
    try FrameSequence(prepared, fps: fps, options: options)
  }
}
