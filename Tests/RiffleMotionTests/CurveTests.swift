import RiffleCore
import RiffleMotion
import RiffleScene
import Testing

struct CurveTests {
  @Test(arguments: zip([0.1, 0.25, 0.5, 0.75], [0.01972, 0.12916, 0.5, 0.87084]))
  func easeInOutGivesTheWorkedValues(time: Double, progress: Double) {
    expect(Curve.easeInOut.progress(at: time), near: progress, within: 1e-5)
  }

  @Test func theOtherNamedCurvesAreThoseOfCSS() {
    expect(Curve.linear.progress(at: 0.3), near: 0.3, within: 1e-12)
    // With the Bézier's parameter at a half, x = 3/8 (x1 + x2) + 1/8 and y = 1/2.
    expect(Curve.easeIn.progress(at: 0.6575), near: 0.5, within: 1e-9)
    expect(Curve.easeOut.progress(at: 0.3425), near: 0.5, within: 1e-9)
    expect(Curve.bezier(x1: 0.2, y1: 2, x2: 0.8, y2: 2).progress(at: 0.5), near: 1.625, within: 1e-9)
  }

  @Test(arguments: zip([0.05, 0.1, 0.171, 0.3], [0.3724, 0.8976, 1.163, 0.9872]))
  func theSpringGivesTheWorkedValues(time: Double, progress: Double) {
    expect(Curve.spring(damping: 0.5).progress(at: time / 0.6), near: progress, within: 1e-4)
  }

  @Test func aSpringEndsWithinAThousandthAndThenSnaps() {
    expect(Curve.springPhase(damping: 0.5) / 0.6, near: 21.195)
    expect(Curve.springPhase(damping: 1), near: 9.23341, within: 1e-6)
    expect(Curve.spring(damping: 1).progress(at: 0.999_999), near: 0.999, within: 1e-6)
    #expect(Curve.spring(damping: 1).progress(at: 1) == 1)
  }
}

struct FrameScheduleTests {
  @Test(arguments: [(0.7, 50.0, 36), (0.7, 60, 43), (0, 50, 1), (0.14, 50, 8), (0.1 + 0.2, 10, 4), (0.71, 50, 37)])
  func noiseNeverAddsAFrame(duration: Double, fps: Double, count: Int) throws {
    let schedule = try FrameSchedule(duration: duration, fps: fps, limits: Limits())
    #expect(schedule.count == count)
    #expect(schedule.time(of: 0) == 0)
    #expect(schedule.time(of: count - 1) == duration)
  }

  @Test func framesAreEvenlySpaced() throws {
    #expect(try FrameSchedule(duration: 0.71, fps: 50, limits: Limits()).time(of: 35) == 0.7)
  }

  @Test func badRatesAndLongAnimationsAreErrors() {
    for fps in [0, -1, Double.nan, .infinity] {
      expectError("frame rate") { try FrameSchedule(duration: 1, fps: fps, limits: Limits()) }
    }
    for duration in [360, 1e300, .infinity] {
      expectError("18,000", "the `limit-frames` option") {
        try FrameSchedule(duration: duration, fps: 50, limits: Limits())
      }
    }
    expectError("duration") { try FrameSchedule(duration: .nan, fps: 50, limits: Limits()) }
  }
}
