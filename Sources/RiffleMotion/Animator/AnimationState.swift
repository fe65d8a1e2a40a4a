import RiffleCore

/// The cards on the canvas and all that is under way on them. It gives every frame until the next step changes it.
package struct AnimationState: Sendable {
  /// A round of pick-a-card. It lies over the cards' own looks, so they are back as they began once it ends.
  struct Round: Sendable {
    let picked: Int
    let start: Double
    let duration: Double
    let curve: Curve

    var end: Double { start + duration }

    func apply(to pose: inout CardPose, of id: Int, at time: Double) {
      guard !time.hasReached(end) else { return }
      func timing(from start: Double, lasting length: Double) -> Timing {
        Timing(start: start, duration: length * duration / MotionDefaults.roundDuration, curve: curve)
      }
      if id == picked {
        Flip(timing: timing(from: start, lasting: MotionDefaults.flipDuration)).apply(to: &pose, at: time)
      }
      let fade = timing(from: id == picked ? start + duration / 2 : start, lasting: MotionDefaults.zoomFadeDuration)
      pose.vanish(by: fade.progress(at: time))
    }
  }

  let layout: CanvasLayout
  /// Swiped cards that are still in flight, above the pile.
  var flying: [AnimatedCard] = []
  /// The loaded cards that remain, topmost first.
  var pile: [AnimatedCard] = []
  /// The card that an undo pushed out of the pile, until the one in front has covered it.
  var sinking: [AnimatedCard] = []
  var finger: Finger?
  /// Where and when a finger last lifted.
  var lift: (place: Point, time: Double)?
  var round: Round?

  /// The `source` of every card that is loaded.
  package var sources: [Int] { (flying + pile + sinking).map(\.traits.source) }

  /// When the touch marker has faded.
  package var touchEnd: Double { lift.map { $0.time + MotionDefaults.touchFadeDuration } ?? 0 }

  package func frame(at time: Double, showTouches: Bool) -> FrameState {
    frame(at: time, showTouches: showTouches, entrances: [:], tracks: Tracks())
  }

  /// `entrances` has the time until which a card is out of sight, by its `id`.
  func frame(at time: Double, showTouches: Bool, entrances: [Int: Double], tracks: Tracks) -> FrameState {
    var poses: [CardPose] = []
    for animatedCards in [flying, pulledPile(at: time), sinking] {
      for animated in animatedCards where !time.hasReached(animated.exit) {
        var pose = tracks.holding(animated, at: time).pose(at: time, stackOffset: layout.stack.offset)
        round?.apply(to: &pose, of: animated.id, at: time)
        if let entrance = entrances[animated.id], !time.hasReached(entrance) { pose.vanish(by: 1) }
        pose.showTiltedFace()
        pose.views = tracks.viewPoses(on: .card(animated.id), at: time)
        poses.append(pose)
      }
    }
    var state = FrameState(poses: poses, touches: showTouches ? touches(at: time) : [])
    (state.canvasViews, state.variables) = (tracks.viewPoses(on: .canvas, at: time), tracks.variableValues(at: time))
    return state
  }

  func pull(at time: Double) -> Pull? {
    guard let finger, let top = pile.first else { return nil }
    return Pull(finger, at: time, on: top.traits, canvas: layout.canvas)
  }

  /// The pile as the finger holds it at `time`.
  func pulledPile(at time: Double) -> [AnimatedCard] {
    guard let pull = pull(at: time) else { return pile }
    return pile.enumerated().map { position, animated in
      var pulled = animated
      func change(_ channel: AnimatedCard.Channel, _ body: (Double) -> Double) {
        pulled.set(channel, to: body(animated.value(channel, at: time)))
      }
      if position == 0 {
        change(.swipeX) { $0 + pull.offset.x }
        change(.swipeY) { $0 + pull.offset.y }
        change(.swipeRotation) { $0 + pull.rotation }
        if let direction = pull.direction, animated.traits.overlays.contains(direction) {
          change(.overlay(direction)) { max($0, pull.overlayOpacity) }
        }
      } else {
        change(.depth) { $0.moved(toward: Double(position - 1), by: pull.advance) }
        change(.depthScale) { $0.moved(toward: layout.scale(atPosition: position - 1), by: pull.advance) }
      }
      return pulled
    }
  }

  private func touches(at time: Double) -> [Touch] {
    let radius = MotionDefaults.touchRadius * layout.canvas.shorterSide
    if let finger { return [Touch(center: finger.landing + finger.offset(at: time), radius: radius, opacity: 1)] }
    guard let lift, !time.hasReached(touchEnd) else { return [] }
    let faded = max(0, time - lift.time) / MotionDefaults.touchFadeDuration
    return [Touch(center: lift.place, radius: radius * (1 + faded / 2), opacity: 1 - faded)]
  }
}
