import RiffleCore
import RiffleMotion

// MARK: Moves
// As in a timeline, a move starts once the one before it has finished, and takes the clock forward to that moment.

extension CardStack {
  /// Sends the top card off the canvas, once the move before has finished. With no card left it does nothing.
  public func swipe(_ direction: SwipeDirection, animated: Bool = true) throws {
    try move(.swipe(direction, animated: animated))
  }

  /// Brings back the card that was swiped last, once the move before has finished. With none it does nothing.
  public func undoLastSwipe(animated: Bool = true) throws { try move(.undo(animated: animated)) }

  /// Moves `distance` cards from the top to the bottom, once the move before has finished.
  ///
  /// A negative distance goes the other way, and a long one wraps.
  public func shift(withDistance distance: Int = 1, animated: Bool = true) throws {
    try move(.shift(distance, animated: animated))
  }

  /// Drags the top card by `offset` in 0.4 s, and leaves the clock at the end of the finger's movement.
  ///
  /// The finger lands at `grab`, in points from the card's top left, or else on the card's upper half. It lifts at
  /// `velocity` points a second, or else at rest. Without `release` it holds on until the next drag or ``endDrag``.
  public func drag(
    by offset: Point, from grab: Point? = nil, velocity: Point? = nil, release: Bool = true, duration: Double? = nil,
    curve: Curve? = nil
  ) throws {
    try move(.drag(by: offset, from: grab, velocity: velocity, release: release, duration: duration, curve: curve))
  }

  /// Drags the top card along `path`, and leaves the clock at the path's end.
  ///
  /// The finger lifts at the velocity of the last segment, unless `velocity` is given.
  public func drag(path: [DragPoint], from grab: Point? = nil, velocity: Point? = nil, release: Bool = true) throws {
    try move(.drag(path: path, from: grab, velocity: velocity, release: release))
  }

  /// Lets go of a held card at `velocity` points a second, so that it swipes or springs home.
  public func endDrag(velocity: Point = .zero) throws {
    if isDragging { try drag(by: .zero, velocity: velocity, duration: 0) }
  }

  /// Taps the top card now.
  public func tap() throws { try perform([{ try $0.start(.tap()) }]) }

  private func move(_ step: Step) throws {
    try perform([{ $0.advance(to: $0.restTime) }, { try $0.start(step) }, { try $0.finishDrag() }])
  }
}

// MARK: Edits
// Change the data source first. An edit takes no time, and whatever is moving carries on.

extension CardStack {
  /// Shows the card that the data source has gained at `index`, at `position` among those that remain.
  ///
  /// Every index at or above `index` goes up by one, those of swiped cards too.
  public func insertCard(atIndex index: Int, position: Int) throws {
    try edit(.insert(indices: [index], position: position))
  }

  /// Puts the cards that the data source has gained at `indices` at the bottom, in the order given.
  public func appendCards(atIndices indices: [Int]) throws {
    try edit(.insert(indices: indices, position: numberOfRemainingCards()))
  }

  /// Drops the cards that the data source has lost, whether they remain or were swiped.
  ///
  /// All of `indices` refer to the state before the call. The indices above them go down.
  public func deleteCards(atIndices indices: [Int]) throws { try edit(.deleteIndices(indices)) }

  /// Drops the cards that the data source has lost, by their `positions` before the call.
  public func deleteCards(atPositions positions: [Int]) throws { try edit(.deletePositions(positions)) }

  private func edit(_ edit: StackOrder.Edit) throws { try perform([{ try $0.edit(edit) }], including: edit) }
}

// MARK: The clock

extension CardStack {
  /// The seconds that have passed on the stack's clock.
  public var time: Double { animator.now }

  /// Whether a card is still on its way somewhere.
  public var isAnimating: Bool { !animator.now.hasReached(animator.restTime) }

  /// Whether a finger holds the top card.
  public var isDragging: Bool { animator.isDragging }

  /// Moves the clock forward.
  public func advance(by seconds: Double) throws {
    try AllowedRange.notNegative.check(seconds, "the time to advance by")
    try commit([{ $0.advance(to: $0.now + seconds) }])
  }

  /// Moves the clock forward until nothing is animating.
  public func settle() throws { try commit([{ $0.advance(to: $0.restTime) }]) }
}
