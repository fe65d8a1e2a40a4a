import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleViews
import Testing

/// Steps with several targets, a `from` or a delay, and steps made of others.
struct ChoreographyTests {
  private func move(_ card: Int, x: Double, duration: Double = 1) -> Step {
    .animate(card: card, x: x, duration: duration, curve: .linear)
  }

  @Test func aDealStartsEachCardLaterAndHoldsItsFromUntilThen() throws {
    let deal = Step.animate(cards: .all, from: MotionValues(y: 1000), stagger: 0.25, duration: 1, curve: .linear)
    let playback = try play([.wait(1), deal], .grid(), count: 3)
    expect(playback.duration, near: 2.5)
    for (time, heights) in [
      (0, [1000.0, 1000, 1000]), (1.5, [500, 750, 1000]), (2.25, [0, 0, 250]), (2.5, [0, 0, 0]),
    ] {
      for card in 0..<3 { expect(try playback.pose(card, at: time).offset.y, near: heights[card]) }
    }
  }

  @Test func aSpreadFollowsTheOrderOfTheList() throws {
    let fan = MotionValues(x: .spread(-300, 300), rotate: .spread(-24, 24))
    let playback = try play([.animate(cards: [3, 0, 1], to: fan)], .grid())
    for (card, x, rotation) in [(3, -300.0, -24.0), (0, 0, 0), (1, 300, 24), (2, 0, 0)] {
      expect(try playback.pose(card, at: 1).offset.x, near: x)
      expect(try playback.pose(card, at: 1).rotation, near: rotation)
    }
    expect(try play([.animate(cards: 0, to: MotionValues(x: .spread(10, 30)))]).pose(at: 1).offset.x, near: 20)
  }

  @Test func onlyTheFirstFromHoldsBeforeItsStep() throws {
    let later = Step.animate(cards: 0, from: MotionValues(x: -50), duration: 1, curve: .linear)
    let playback = try play([move(0, x: 100), .wait(1), later], .single)
    for (time, x) in [(0, 0.0), (1.5, 100), (2, -50), (2.5, 25), (3, 100)] {
      expect(try playback.pose(at: time).offset.x, near: x)
    }
  }

  @Test func sequencesRunSideBySideInATogether() throws {
    let first = Step.sequence([move(0, x: 100), move(0, x: 0)])
    let second = Step.sequence([.wait(0.5), move(1, x: 40).delayed(by: 0.25)])
    let playback = try play([.together([first, second]), move(2, x: 10)], .grid())
    expect(playback.duration, near: 3)
    expect(try playback.pose(0, at: 1.25).offset.x, near: 75)
    expect(try playback.pose(1, at: 1.25).offset.x, near: 20)
    expect(try playback.pose(2, at: 2.5).offset.x, near: 5)
    #expect(playback.warnings.allSatisfy { !$0.message.contains("wait") })
  }

  @Test func aRepeatRunsItsStepsAgain() throws {
    let playback = try play([.repeat(times: 3, [.flip(duration: 1)])], .single)
    expect(playback.duration, near: 3)
    #expect(try [0, 1, 2, 3].map { try playback.pose(at: $0).face } == [.front, .back, .front, .back])
    #expect(try play([.repeat(times: 0, [.flip()])], .single).duration == 0)
    expectError("more than 100,000 steps") { try play([.repeat(times: 1000, [.repeat(times: 1000, [.wait(0)])])]) }
    expectError("times") { try play([.repeat(times: -1, [.flip()])]) }
    expectError("times") { try play([.repeat(times: .max, [.flip(), .flip()])]) }
  }

  @Test func severalCardsFlipAndFadeInTurn() throws {
    let playback = try play([.flip(cards: .all, stagger: 1, duration: 1)], .grid(), count: 3)
    #expect(try (0..<3).map { try playback.pose($0, at: 2).face } == [.back, .back, .front])
    let fading = try play([.zoomFade(cards: [2, 0], stagger: 1, duration: 1)], .grid(), count: 3)
    #expect(try (0..<3).map { try fading.pose($0, at: 1).opacity } == [1, 1, 0])
  }

  @Test func aWaitThatDelaysNothingIsAWarning() throws {
    let warnings = try play([.together([.wait(0.3), .flip()])], .single).warnings
    #expect(warnings.map(\.severity) == [.warning])
    #expect(warnings.first?.remedy?.contains("`delay: 0.3`") == true)
    // A long wait does make the whole last longer.
    #expect(try play([.together([.flip(), .wait(2)])], .single).warnings == [])
    #expect(try play([.together([.wait(2), .flip()])], .single).warnings.map(\.severity) == [.note])
  }

  @Test func aTiltPastARightAngleShowsTheOtherFace() throws {
    let playback = try play([.animate(cards: 0, to: MotionValues(rotateY: 360), duration: 4, curve: .linear)], .single)
    #expect(try [0.9, 1.1, 2.9, 3.1].map { try playback.pose(at: $0).face } == [.front, .back, .back, .front])
  }

  @Test func aFlickCanKeepItsSpeed() throws {
    let sample = card { $0.animationOptions.keepVelocity = true }
    let playback = try play([.drag(by: point(100, 0), velocity: point(2000, 0), duration: 0.1)], of: sample)
    expect(try playback.pose(at: 0.15).offset.x, near: 200)
    expect(try playback.pose(at: 0.6).offset.x, near: 1100)
  }

  @Test func faultsAreNamed() {
    expectError("card 1 is in the list twice") { try play([.flip(cards: [1, 1])], .grid()) }
    expectError("9") { try play([.flip(cards: [1, 9])], .grid()) }
    expectError("stagger") { try play([.flip(cards: .all, stagger: -1)], .grid()) }
    expectError("the delay") { try play([.flip().delayed(by: -1)]) }
    expectError("rotateX applies to cards") { try play([.animate(view: "a", to: MotionValues(rotateX: 9))]) }
    expectError("no variable \"n\"") { try play([.animate(variable: "n", to: 1)]) }
    let step = Step.animate(view: "a", to: MotionValues(x: 9))
    expectError("two steps animate \"x\" of the view \"a\"") { try play([.together([step, step])]) }
  }
}
