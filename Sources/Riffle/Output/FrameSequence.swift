import RiffleCodecs

/// The frames of a prepared scene.
package struct FrameSequence: FrameSource {
  let prepared: PreparedScene
  private let schedule: FrameSchedule
  package let count: Int

  /// `bounce` plays forward and then backward, without repeating the frames at either end.
  package init(_ prepared: PreparedScene, fps: Double, bounce: Bool = false) throws {
    self.prepared = prepared
    let limits = prepared.context.limits
    let schedule = try prepared.placingErrors {
      try FrameSchedule(duration: prepared.duration, fps: fps, limits: limits)
    }
    self.schedule = schedule
    count = bounce ? max(schedule.count, 2 * schedule.count - 2) : schedule.count
    try limits.check(.frames, count, of: "the animation, with \(option: "bounce"),")
  }

  package var width: Int { prepared.width }
  package var height: Int { prepared.height }
  package var fps: Double { schedule.fps }
  /// The timeline's length, in seconds.
  package var duration: Double { schedule.duration }

  package func time(of index: Int) -> Double { schedule.time(of: index < schedule.count ? index : count - index) }

  package func frame(_ index: Int, thread: Int) throws -> Bitmap { try prepared.picture(at: time(of: index)) }

  package func isSame(_ a: Int, as b: Int) -> Bool {
    guard let state = try? prepared.playback.state(at: time(of: a)) else { return false }
    return state == (try? prepared.playback.state(at: time(of: b)))
  }
}
