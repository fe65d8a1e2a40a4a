import RiffleCore

// Values are checked when the scene is played. Everywhere, `card` is an index into the scene's cards and nil is the
// top card, a nil `duration` is the step's own, and a nil `curve` is `easeInOut`.
extension Step {
  /// Does nothing for `seconds`.
  public static func wait(_ seconds: Double) -> Step { Step(.wait, duration: seconds) }

  /// Turns a card over in 0.7 s.
  ///
  /// - Parameters:
  ///   - edge: The edge that comes toward the viewer.
  ///   - card: The card's index. The default is the top card.
  ///   - perspective: The eye's distance in points. The default is 2.5 times the card's longer side.
  ///   - pullBack: Whether the card moves away as it turns, so that its near edge never grows.
  ///   - shade: How much darker the face is when edge on, from 0 to 1.
  ///   - duration: Seconds, in place of 0.7.
  ///   - curve: The pace, in place of `easeInOut`.
  /// - Returns: The step.
  public static func flip(
    from edge: Edge = .right, card: Int? = nil, perspective: Double? = nil, pullBack: Bool = true,
    shade: Double = 0.3, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(
      .flip(card: card, from: edge, perspective: perspective, pullBack: pullBack, shade: shade), duration: duration,
      curve: curve)
  }

  /// Shrinks a card to nothing as it fades, in 0.7 s.
  ///
  /// With `reverse` the card appears instead. If no earlier step has moved it, it is out of sight until then.
  public static func zoomFade(
    card: Int? = nil, reverse: Bool = false, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(.zoomFade(card: card, reverse: reverse), duration: duration, curve: curve)
  }

  /// Plays a 2 s round of pick-a-card in a grid or on a single card. On a stack it only selects the top card.
  public static func tap(card: Int? = nil, duration: Double? = nil, curve: Curve? = nil) -> Step {
    Step(.tap(card: card), duration: duration, curve: curve)
  }

  /// Sends the top card off the canvas.
  public static func swipe(
    _ direction: SwipeDirection, animated: Bool = true, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(.swipe(direction, animated: animated), duration: duration, curve: curve)
  }

  /// Drags the top card by `offset` in 0.4 s, then lets it swipe or spring home.
  ///
  /// The finger lands at `grab`, in points from the card's top left, or else on the card's upper half. It lifts at
  /// `velocity` points a second, or else at rest. Without `release` it holds the card for the next drag.
  public static func drag(
    by offset: Point, from grab: Point? = nil, velocity: Point? = nil, release: Bool = true, duration: Double? = nil,
    curve: Curve? = nil
  ) -> Step {
    Step(.drag(Drag(.by(offset), from: grab, velocity: velocity, release: release)), duration: duration, curve: curve)
  }

  /// Drags the top card along `path`, then lets it swipe or spring home.
  ///
  /// The finger lifts at the velocity of the last segment, unless `velocity` is given.
  public static func drag(
    path: [DragPoint], from grab: Point? = nil, velocity: Point? = nil, release: Bool = true
  ) -> Step {
    Step(.drag(Drag(.path(path), from: grab, velocity: velocity, release: release)))
  }

  /// Brings back the card that was swiped last. With nothing swiped it does nothing.
  public static func undo(animated: Bool = true, duration: Double? = nil, curve: Curve? = nil) -> Step {
    Step(.undo(animated: animated), duration: duration, curve: curve)
  }

  /// Moves `distance` cards from the top of a stack to its bottom, or the other way if it is negative.
  public static func shift(
    _ distance: Int = 1, animated: Bool = true, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(.shift(distance: distance, animated: animated), duration: duration, curve: curve)
  }

  /// Removes a stack's cards at `indices`, whether they remain or were swiped.
  public static func delete(indices: [Int]) -> Step { Step(.deleteIndices(indices)) }

  /// Removes the cards at `positions` among those that remain in a stack, where 0 is the top.
  public static func delete(positions: [Int]) -> Step { Step(.deletePositions(positions)) }

  /// Moves, scales, turns or fades a card in 0.7 s. Whatever is nil stays as it is.
  ///
  /// `x` and `y` are points from the card's place at rest, and `rotate` is degrees clockwise.
  public static func animate(
    card: Int? = nil, x: Double? = nil, y: Double? = nil, scale: Double? = nil, rotate: Double? = nil,
    opacity: Double? = nil, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    var target = Transform()
    (target.x, target.y, target.scale, target.rotate, target.opacity) = (x, y, scale, rotate, opacity)
    return Step(.animate(card: card, to: target), duration: duration, curve: curve)
  }

  /// Starts `steps` at once, and lasts until the longest has ended. Those with no duration or curve take these.
  public static func together(_ steps: [Step], duration: Double? = nil, curve: Curve? = nil) -> Step {
    Step(.together(steps), duration: duration, curve: curve)
  }
}
