import RiffleCodecs

/// A film cut into frames.
package struct Reel: FrameSource {
  let film: Film
  private let schedule: FrameSchedule
  package let count: Int

  /// `bounce` plays forward and then backward, without repeating the frames at either end.
  package init(_ film: Film, fps: Double, bounce: Bool = false) throws {
    self.film = film
    let limits = film.studio.limits
    let schedule = try film.placingErrors { try FrameSchedule(duration: film.duration, fps: fps, limits: limits) }
    self.schedule = schedule
    count = bounce ? max(schedule.count, 2 * schedule.count - 2) : schedule.count
    try limits.check(.frames, count, of: "the animation, with --bounce,")
  }

  package var width: Int { film.width }
  package var height: Int { film.height }
  package var fps: Double { schedule.fps }
  /// The timeline's length, in seconds.
  package var duration: Double { schedule.duration }

  package func time(of index: Int) -> Double { schedule.time(of: index < schedule.count ? index : count - index) }

  package func frame(_ index: Int, thread: Int) throws -> Bitmap { try film.picture(at: time(of: index)) }

  package func isSame(_ a: Int, as b: Int) -> Bool {
    guard let state = try? film.playback.state(at: time(of: a)) else { return false }
    return state == (try? film.playback.state(at: time(of: b)))
  }
}
