import RiffleCore
import RiffleMotion
import RiffleScene
import Testing

struct SwipeTests {
  @Test func theCardWaitsForItsOverlay() throws {
    let playback = try play([.swipe(.right)])
    expect(playback.duration, near: 0.7)
    let early = try playback.pose(at: 0.175)
    expect(early.overlays[.right], near: 0.8611)
    #expect(early.overlays[.left] == 0 && early.offset == .zero)
    #expect(try playback.pose(at: 0.1875).offset == .zero)
    #expect(try playback.pose(at: 0.1885).offset.x > 0)
    #expect(try playback.pose(at: 0.1885).overlays[.right] == 1)
    // Half the progress is (0.5 - 0.15) / 0.85 of the flight.
    expect(try playback.pose(at: 0.35).offset, near: 857.409, 0)
    expect(try playback.pose(at: 0.35).rotation, near: 14.8235)
  }

  @Test(arguments: [
    (SwipeDirection.left, -1.0, 0.0, -18.0), (.right, 1, 0, 18), (.up, 0, -1, 0), (.down, 0, 1, 0),
  ])
  func withNoOverlayThereIsNoWait(direction: SwipeDirection, x: Double, y: Double, rotation: Double) throws {
    let half = try play([.swipe(direction)], of: card(overlays: [])).pose(at: 0.35)
    expect(half.offset, near: x * travel / 2, y * travel / 2)
    expect(half.rotation, near: rotation)
    #expect(half.overlays.isEmpty)
  }

  @Test func theCardsBehindMoveUpAfterADelay() throws {
    let playback = try play([.swipe(.left)])
    for (time, scale) in [(0.105, 0.95), (0.1925, 0.956458), (0.28, 0.975), (0.455, 1)] {
      expect(try playback.pose(1, at: time).scale, near: scale, within: 1e-6)
    }
    #expect(try playback.shown(at: 0.69) == [0, 1, 2])
    #expect(try playback.shown(at: 0.7) == [1, 2])
    #expect(try playback.pose(2, at: 0.3).scale == 0.95)
  }

  @Test func theReportIsInInspectsForm() throws {
    let playback = try play([.wait(0.5), .swipe(.left), .swipe(.up, animated: false), .swipe(.up)], count: 2)
    #expect(playback.report(at: 0.49).remaining == [0, 1])
    let report = playback.report(at: 0.5)
    #expect(report.remaining == [1])
    #expect(report.swiped.json.compact == #"[{"index": 0, "direction": "left"}]"#)
    #expect(report.events.json.compact == #"[{"time": 0.5, "type": "didSwipe", "index": 0, "direction": "left"}]"#)
    #expect(playback.ending.events.map(\.kind) == [.didSwipe, .didSwipe, .didSwipeAllCards])
    expect(playback.duration, near: 1.2)
    #expect(playback.warnings.map(\.message) == ["no card remains to swipe, so this step does nothing"])
  }

  @Test func optionsReplaceTheDefaults() throws {
    let sample = card {
      $0.animationOptions.totalSwipeDuration = 2
      $0.animationOptions.relativeSwipeOverlayFadeDuration = 0.5
      $0.animationOptions.maximumRotationAngle = 30
    }
    let playback = try play([.swipe(.right, curve: .linear)], stack { $0.animation.swipeDuration = 4 }, of: sample)
    expect(try playback.pose(at: 0.5).overlays[.right], near: 0.5)
    expect(try playback.pose(at: 1.5).rotation, near: 30)
    expect(try playback.pose(1, at: 3).scale, near: 0.975)
    expect(playback.duration, near: 5)
  }

  @Test func aSingleCardCanBeSwipedAndBroughtBack() throws {
    let playback = try play([.swipe(.left), .wait(1), .undo()], .single)
    #expect(try playback.shown(at: 1).isEmpty)
    #expect(try playback.state(at: 9) == playback.state(at: 0))
  }
}

struct UndoAndShiftTests {
  @Test func theCardReturnsAndThenItsOverlayFades() throws {
    let playback = try play([.swipe(.left, animated: false), .undo()])
    expect(playback.duration, near: 0.25)
    expect(try playback.pose(at: 0).offset, near: -travel, 0)
    expect(try playback.pose(at: 0).rotation, near: -36)
    // Half the progress is 0.5 / 0.85 of the way back.
    expect(try playback.pose(at: 0.125).offset, near: -857.409, 0)
    #expect(try playback.pose(at: 0.125).overlays[.left] == 1)
    #expect(try playback.pose(at: 0.1875).offset == .zero)
    expect(try playback.pose(at: 0.1875).overlays[.left], near: 0.8611)
    expect(try playback.pose(1, at: 0.0625).scale, near: 0.975)
    #expect(try playback.pose(1, at: 0.125).scale == 0.95)
    #expect(try playback.state(at: 0.25) == play([]).state(at: 0))
    #expect(
      playback.ending.events.last?.json.compact == #"{"time": 0, "type": "didUndo", "index": 0, "direction": "left"}"#)
  }

  @Test func undoOptionsReplaceTheDefaults() throws {
    let sample = card {
      $0.animationOptions.totalReverseSwipeDuration = 2
      $0.animationOptions.relativeReverseSwipeOverlayFadeDuration = 0.5
    }
    let steps: [Step] = [.swipe(.up, animated: false), .undo(curve: .linear)]
    let playback = try play(steps, stack { $0.animation.undoDuration = 0.4 }, of: sample)
    expect(try playback.pose(at: 1.5).overlays[.up], near: 0.5)
    expect(try playback.pose(1, at: 0.2).scale, near: 0.975)
  }

  @Test func withNothingSwipedUndoDoesNothing() throws {
    let playback = try play([.undo()])
    #expect(playback.duration == 0 && playback.ending.events.isEmpty && playback.warnings.isEmpty)
  }

  @Test func anOffsetStacksLastCardStaysUntilItIsCovered() throws {
    let playback = try play([.swipe(.left, animated: false), .undo()], stack { $0.offset = point(0, 30) })
    #expect(try playback.shown(at: 0.1) == [0, 1, 2])
    #expect(try playback.shown(at: 0.125) == [0, 1])
  }

  @Test(arguments: [(2, [2, 3, 0, 1]), (-1, [3, 0, 1, 2]), (9, [1, 2, 3, 0]), (Int.min, [0, 1, 2, 3])])
  func shiftRotatesTheRemainingCards(distance: Int, remaining: [Int]) throws {
    #expect(try play([.shift(distance)]).ending.remaining == remaining)
  }

  @Test func shiftBringsTheNewTopCardForward() throws {
    let playback = try play([.swipe(.up, animated: false), .shift(2)])
    expect(playback.duration, near: 0.1)
    #expect(playback.ending.remaining == [3, 1, 2])
    expect(try playback.pose(3, at: 0.05).scale, near: 0.975)
    expect(try play([.shift()], stack { $0.animation.shiftDuration = 2 }).duration, near: 2)
  }
}
