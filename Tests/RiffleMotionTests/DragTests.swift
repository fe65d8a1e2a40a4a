import RiffleCore
import RiffleMotion
import RiffleScene
import Testing

struct DragTests {
  private func held(_ x: Double, _ y: Double, from grab: Point? = nil, of sample: Card = card()) throws -> [CardPose] {
    try play([.drag(by: point(x, y), from: grab, release: false)], of: sample).state(at: 9).poses
  }

  private func swiped(_ step: Step, of sample: Card = card()) throws -> SwipeDirection? {
    try play([step], of: sample).ending.swiped.first?.direction
  }

  @Test func theCardFollowsTheFingerAndTurns() throws {
    let playback = try play([.drag(by: point(150, -20), release: false)])
    expect(playback.duration, near: 0.4)
    expect(try playback.pose(at: 0.1).offset, near: 19.374, -2.583)
    expect(try playback.pose(at: 0.4).rotation, near: 3.6)
    expect(try held(150, 0, from: point(300, 700))[0].rotation, near: -3.6)
    expect(try held(-2000, 0)[0].rotation, near: -18)
  }

  @Test func theActiveOverlayIsItsShareLessTheOthers() throws {
    let overlays = try held(150, -37.5)[0].overlays
    expect(overlays[.right], near: 0.6)
    #expect(overlays[.up] == 0 && overlays[.left] == 0 && overlays[.down] == 0)
    #expect(try held(-600, 0)[0].overlays[.left] == 1)
    #expect(try held(100, 100)[0].overlays.values.allSatisfy { $0 == 0 })
    let sideways = card { $0.swipeDirections = [.left, .right, .right] }
    expect(try held(150, -400, of: sideways)[0].overlays[.right], near: 0.8)
  }

  @Test func theCardBehindGrowsWithTheDrag() throws {
    expect(try held(50, -150)[1].scale, near: 0.97, within: 1e-9)
    #expect(try held(500, 0)[1].scale == 1)
  }

  @Test func releaseSwipesByDistanceOrSpeed() throws {
    #expect(try swiped(.drag(by: point(187.5, 0))) == .right)
    #expect(try swiped(.drag(by: point(187.4, 0))) == nil)
    #expect(try swiped(.drag(by: point(0, -20), velocity: point(0, -1100))) == .up)
    #expect(try swiped(.drag(by: point(0, -20), velocity: point(5000, -1099))) == nil)
    #expect(try swiped(.drag(by: point(100, 0), velocity: point(-3000, 0))) == nil)
    #expect(try swiped(.drag(by: point(0, 500)), of: card { $0.swipeDirections = [.left] }) == nil)
    #expect(try swiped(.drag(by: point(-50, 0)), of: card { $0.animationOptions.minimumSwipeDistance = 50 }) == .left)
    let light = card { $0.animationOptions.minimumSwipeSpeed = 10 }
    #expect(try swiped(.drag(by: point(0, 5), velocity: point(0, 10)), of: light) == .down)
  }

  @Test func aReleasedCardFliesAlongTheDrag() throws {
    let playback = try play([.drag(by: point(240, -180))])
    expect(playback.duration, near: 1.1)
    #expect(playback.report(at: 0.39).events.isEmpty)
    #expect(playback.report(at: 0.4).remaining == [1, 2, 3])
    #expect(try playback.pose(at: 0.4).overlays[.right] == 1)
    // Half way from 300 points out to the whole travel, on a 3-4-5 heading, and from 5.76° to 36°.
    expect(try playback.pose(at: 0.75).offset, near: 952.912, -714.684)
    expect(try playback.pose(at: 0.75).rotation, near: 20.88)
    expect(try playback.pose(1, at: 0.4).scale, near: 0.982)
    expect(try playback.pose(1, at: 0.575).scale, near: 0.991)
    #expect(try playback.pose(1, at: 0.75).scale == 1)
    expect(try play([.drag(by: point(240, -180), from: point(0, 420))]).pose(at: 0.75).rotation, near: -20.88)
  }

  @Test func aFlickSetsTheLengthOfTheFlight() throws {
    expect(try play([.drag(by: point(50, 0), velocity: point(2200, 0))]).duration, near: 0.9)
    expect(try play([.drag(by: point(50, 0), velocity: point(1100, 0))]).duration, near: 1.4)
  }

  @Test func aPathsLastSegmentGivesItsVelocity() throws {
    let playback = try play([.drag(path: [DragPoint(time: 0.5, x: -10, y: 0), DragPoint(time: 0.55, x: -120, y: 0)])])
    expect(try playback.pose(at: 0.125).offset, near: -2.5, 0)
    expect(try playback.pose(at: 0.525).offset, near: -65, 0)
    expect(playback.duration, near: 1.05)
    #expect(playback.ending.swiped.map(\.direction) == [.left])
  }

  @Test func aShortDragSpringsHome() throws {
    let playback = try play([.drag(by: point(100, 0))])
    expect(playback.duration, near: 1)
    for (time, x) in [(0.45, 62.76), (0.5, 10.24), (0.571, -16.3), (0.7, 1.28)] {
      expect(try playback.pose(at: time).offset, near: x, 0)
    }
    #expect(try playback.pose(at: 0.571).overlays[.right] == 0)
    expect(try playback.pose(1, at: 0.55).scale, near: 0.956667, within: 1e-6)
    #expect(try playback.pose(1, at: 0.7).scale == 0.95)
    #expect(try playback.state(at: 1) == playback.state(at: 0))
    #expect(playback.ending.events.isEmpty)
  }

  @Test func resetOptionsReplaceTheDefaults() throws {
    let sample = card { ($0.animationOptions.totalResetDuration, $0.animationOptions.resetSpringDamping) = (2, 1) }
    let playback = try play(
      [.drag(by: point(150, 0), duration: 0)], stack { $0.animation.resetDuration = 3 }, of: sample)
    // 150 (1 + ωt) exp(-ωt), with ωt = 9.23341 / 4.
    expect(try playback.pose(at: 0.5).offset, near: 49.339, 0)
    expect(try playback.pose(1, at: 1.5).scale, near: 0.96, within: 1e-9)
  }

  @Test func aHeldCardWaitsForTheNextDrag() throws {
    let playback = try play([.drag(by: point(100, 0), release: false), .wait(1), .drag(by: point(100, 0))])
    expect(try playback.pose(at: 1).offset, near: 100, 0)
    expect(try playback.pose(at: 1.6).offset, near: 150, 0)
    #expect(playback.ending.swiped.map(\.direction) == [.right])
  }

  @Test func otherStepsTakeAHeldCardFromWhereItIs() throws {
    let hold = Step.drag(by: point(100, 0), release: false)
    expect(try play([hold, .swipe(.up)]).pose(at: 0.4).offset, near: 100, 0)
    let shifted = try play([hold, .shift()], count: 2)
    expect(try shifted.pose(at: 0.45).offset, near: 62.76, 0)
    #expect(try shifted.state(at: 9) == play([.shift()], count: 2).state(at: 9))
    #expect(try play([.together([hold, .swipe(.up)])]).warnings.count == 1)
  }

  @Test func theTouchMarkerFollowsTheFingerAndFades() throws {
    var scene = Scene(size: canvas, cards: [card()], arrangement: .stack())
    scene.timeline = [.drag(by: point(100, 0), from: point(10, 20)), .tap()]
    #expect(try Playback(scene, limits: Limits()).state(at: 0.2).touches.isEmpty)
    scene.showTouches = true
    let playback = try Playback(scene, limits: Limits())
    expect(try playback.state(at: 0.2).touches.first?.center, near: 135, 125)
    expect(try playback.state(at: 0.55).touches.first?.opacity, near: 0.5)
    #expect(try playback.state(at: 0.9).touches.isEmpty)
    expect(try playback.state(at: 1).touches.first?.center, near: 375, 525)
    #expect(try playback.state(at: 9).touches.isEmpty)
  }
}
