import Glibc
import RiffleCore
import RiffleMotion
import RiffleScene
import Testing

struct FlipTests {
  @Test func theWorkedFlipHasItsEdgesInPlace() throws {
    let playback = try play([.flip()], .single)
    expect(playback.duration, near: 0.7)
    let turn = try #require(try playback.pose(at: 0.175).turn)
    #expect(turn.from == .right)
    expect(turn.angle, near: 23.25, within: 0.005)
    expect(turn.perspective, near: 2100)
    expect(turn.shade, near: 0.1184)
    let angle = turn.angle * .pi / 180
    let (across, depth) = (300 * cos(angle), 300 * sin(angle))
    let near = turn.perspective / (turn.perspective + turn.pullBack - depth)
    let far = turn.perspective / (turn.perspective + turn.pullBack + depth)
    expect(across * near, near: 275.6, within: 0.05)
    expect(840 * near, near: 840)
    expect(across * far, near: 247.7, within: 0.05)
    expect(840 * far, near: 754.9, within: 0.05)
  }

  @Test func theOtherFaceShowsFromNinetyDegrees() throws {
    let playback = try play([.wait(0.1), .flip(), .flip()], .single)
    let faces = try [0.449, 0.45, 0.8, 1.149, 1.15, 9].map { try playback.pose(at: $0).face }
    #expect(faces == [.front, .back, .back, .back, .front, .front])
    #expect(try play([.flip()], .single, of: card { $0.face = .back }).pose(at: 1).face == .front)
  }

  @Test func framesAtRestEqualTheStill() throws {
    let still = try play([], .single).state(at: 0)
    let playback = try play([.flip(), .flip(from: .top, curve: .spring(damping: 0.4))], .single)
    #expect(try playback.state(at: 0) == still)
    #expect(try playback.state(at: 1.4) == still)
    #expect(try playback.pose(at: 0.7).turn == nil)
  }

  @Test func optionsShapeTheTurn() throws {
    expect(try play([.flip(from: .top)], .single).pose(at: 0.35).turn?.pullBack, near: 420)
    let step = Step.flip(perspective: 900, pullBack: false, shade: 0.8, duration: 3, curve: .linear)
    let turn = try #require(try play([step], .single).pose(at: 0.5).turn)
    expect(turn.angle, near: 30)
    expect(turn.shade, near: 0.4)
    #expect(turn.pullBack == 0 && turn.perspective == 900)
  }

  @Test func aSpringOvershootsOnTheNewFace() throws {
    let pose = try play([.flip(duration: 0.6, curve: .spring(damping: 0.5))], .single).pose(at: 0.171)
    expect(pose.turn?.angle, near: 209.35, within: 0.02)
    #expect(pose.face == .back)
  }

  @Test func aMovedCardFlipsWhereItIs() throws {
    let pose = try play([.animate(x: 100, scale: 0.5, rotate: 10), .flip()], .single).pose(at: 0.875)
    expect(pose.offset, near: 100, 0)
    #expect(pose.scale == 0.5 && pose.rotation == 10)
    expect(pose.turn?.angle, near: 23.25, within: 0.005)
  }

  @Test func aCardKeepsItsFaceWhileOffTheCanvas() throws {
    #expect(try play([.flip(), .swipe(.left), .undo()]).pose(at: 9).face == .back)
    let playback = try play([.flip(card: 3), .shift(3)])
    #expect(try playback.pose(3, at: 9).face == .back)
    #expect(playback.warnings.map(\.severity) == [.note])
  }
}

struct ZoomFadeTests {
  @Test func itShrinksAndFades() throws {
    let playback = try play([.zoomFade(), .zoomFade(reverse: true)], .single)
    expect(playback.duration, near: 1.4)
    expect(try playback.pose(at: 0.175).scale, near: 0.87084, within: 1e-5)
    expect(try playback.pose(at: 0.175).opacity, near: 0.87084, within: 1e-5)
    #expect(try playback.pose(at: 0.7).scale == 0.00001)
    #expect(try playback.pose(at: 0.7).opacity == 0)
    expect(try playback.pose(at: 0.875).opacity, near: 0.12916, within: 1e-5)
    #expect(try playback.state(at: 1.4) == playback.state(at: 0))
  }

  @Test func aCardThatEntersIsOutOfSightUntilThen() throws {
    let enter = Step.zoomFade(reverse: true)
    let timelines: [[Step]] = [
      [.wait(1), enter], [.animate(x: 9, duration: 0), .wait(1), enter], [.wait(1), .together([.flip(), enter])],
    ]
    for timeline in timelines {
      let playback = try play(timeline, .single)
      #expect(try [0, 0.99, 1, 1.35, 1.7].map { try playback.pose(at: $0).opacity } == [0, 0, 0, 0.5, 1])
    }
    let dealt = try play([0, 1, 3].map { .zoomFade(card: $0, reverse: true) }, .grid(), of: Card())
    #expect(try dealt.state(at: 1.05).poses.map(\.opacity) == [1, 0.5, 1, 0])
  }

  @Test(arguments: [Step.flip(), .animate(x: 9), .drag(by: .zero), .tap(), .zoomFade(duration: 0)])
  func aCardThatAStepHasMovedIsInViewFromTheStart(step: Step) throws {
    #expect(try play([.wait(1), step, .wait(1), .zoomFade(reverse: true)], .single).pose(at: 0).opacity == 1)
  }

  @Test func aSpringNeverTurnsACardInsideOut() throws {
    let pose = try play([.zoomFade(duration: 0.6, curve: .spring(damping: 0.5))], .single).pose(at: 0.171)
    #expect(pose.scale == 0.00001 && pose.opacity == 0)
  }
}

struct AnimateTests {
  @Test func eachPartMovesOnItsOwn() throws {
    let playback = try play([.animate(x: 100, scale: 2, rotate: 360), .animate(y: -40, opacity: 0.5)], .single)
    let half = try playback.pose(at: 0.35)
    expect(half.offset, near: 50, 0)
    #expect(half.scale == 1.5 && half.rotation == 180)
    let end = try playback.pose(at: 1.4)
    expect(end.offset, near: 100, -40)
    #expect(end.scale == 2 && end.opacity == 0.5)
  }

  @Test func aGridsMovedCardPassesOverTheOthers() throws {
    #expect(try play([.animate(card: 2, scale: 2)], .grid(), of: Card()).shown(at: 0.3) == [2, 0, 1, 3])
  }
}

struct TogetherTests {
  @Test func itLastsAsLongAsItsLongestStep() throws {
    let playback = try play([.together([.flip(), .together([.zoomFade(duration: 1)])]), .wait(0.5)], .single)
    expect(playback.duration, near: 1.5)
    expect(try playback.pose(at: 0.5).opacity, near: 0.5)
    #expect(try playback.pose(at: 0.5).turn != nil)
  }

  @Test func itsStepsInheritItsDurationAndCurve() throws {
    let playback = try play([.together([.flip(), .zoomFade(duration: 1)], duration: 2, curve: .linear)], .single)
    expect(try playback.pose(at: 0.25).turn?.angle, near: 22.5)
    expect(try playback.pose(at: 0.25).opacity, near: 0.75)
  }

  @Test func theTopCardIsTheOneAtItsStart() throws {
    let first = try play([.together([.swipe(.left), .zoomFade()])])
    expect(try first.pose(0, at: 0.35).opacity, near: 0.5)
    #expect(try first.state(at: 0.35) == play([.together([.zoomFade(), .swipe(.left)])]).state(at: 0.35))
  }

  @Test func aReleaseHappensOnTimeBesideALongerStep() throws {
    let playback = try play([.together([.drag(by: point(300, 0)), .wait(3)])])
    expect(playback.duration, near: 3)
    expect(playback.ending.events.first?.time, near: 0.4)
  }

  @Test func twoCardsCanFlyAtOnce() throws {
    #expect(try play([.together([.swipe(.left), .swipe(.right)])]).shown(at: 0.3) == [0, 1, 2, 3])
  }

  @Test func stepsThatFightAreErrors() {
    expectError("two steps flip card 0") { try play([.together([.flip(), .flip(from: .top)])]) }
    expectError("two steps flip card 0") { try play([.together([.tap(), .flip()])], .single) }
    expectError("zoom-fade card 0") { try play([.together([.zoomFade(), .zoomFade(reverse: true)])]) }
    expectError("\"x\" of card 0") { try play([.together([.animate(x: 1), .animate(x: 2)])]) }
    expectError("two drags") { try play([.together([.drag(by: .zero), .drag(by: .zero)])]) }
  }
}

struct TapTests {
  @Test func aRoundFollowsItsTable() throws {
    let playback = try play([.tap(card: 2)], .grid(), of: Card())
    expect(playback.duration, near: 2)
    #expect(playback.report(at: 0).events.json.compact == #"[{"time": 0, "type": "didSelect", "index": 2}]"#)
    let early = try playback.state(at: 0.175).poses
    #expect(early.map(\.turn?.from) == [nil, nil, .right, nil])
    expect(early[2].turn?.angle, near: 23.25, within: 0.005)
    expect(early[0].scale, near: 0.87084)
    #expect(try playback.state(at: 1).poses.map(\.opacity) == [0, 0, 1, 0])
    expect(try playback.pose(2, at: 1.35).opacity, near: 0.5)
    #expect(try playback.pose(2, at: 1.35).face == .back)
    #expect(try playback.state(at: 1.99).poses.map(\.opacity) == [0, 0, 0, 0])
    #expect(try playback.state(at: 2) == play([], .grid(), of: Card()).state(at: 0))
  }

  @Test func inputIsLockedForTheRound() throws {
    let playback = try play([.together([.tap(card: 0), .tap(card: 1)]), .tap(card: 3)], .grid(), of: Card())
    #expect(playback.ending.events.map(\.index) == [0, 3])
    #expect(playback.ending.events.map(\.time) == [0, 2])
  }

  @Test func aSingleCardPlaysARoundAtAnyPace() throws {
    expect(try play([.tap(duration: 4)], .single).pose(at: 2.7).opacity, near: 0.5)
  }

  @Test func aStackOnlySelectsItsTopCard() throws {
    let playback = try play([.shift(1, animated: false), .tap(), .tap(card: 2)])
    #expect(playback.duration == 0)
    #expect(playback.ending.events.map(\.index) == [1])
    #expect(playback.warnings.count == 1)
  }
}
