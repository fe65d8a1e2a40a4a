import RiffleCore

/// One step of a timeline. Steps run one after another.
///
/// Values are checked when the scene is played. In every step, `card` is an index into the scene's cards and nil is the
/// top card, a nil `duration` is the step's own, and a nil `curve` is `easeInOut`.
public struct Step: Sendable, Hashable {
  package var action: any StepAction
  /// Seconds, in place of the action's own.
  package var duration: Double?
  package var curve: Curve?
  /// Seconds before it starts.
  package var delay = 0.0
  /// Where a scene file defined it, for errors.
  package var location: FileLocation?

  package init(_ action: any StepAction, duration: Double? = nil, curve: Curve? = nil, location: FileLocation? = nil) {
    self.action = action
    self.duration = duration
    self.curve = curve
    self.location = location
  }

  var resolvedCurve: Curve { curve ?? .easeInOut }

  /// Whether two steps do the same.
  public static func == (a: Step, b: Step) -> Bool {
    AnyHashable(a.action) == AnyHashable(b.action) && a.duration == b.duration && a.curve == b.curve
      && a.delay == b.delay && a.location == b.location
  }

  /// Hashes what the step does.
  public func hash(into hasher: inout Hasher) {
    action.hash(into: &hasher)
    hasher.combine(duration)
  }
}

/// What one kind of step does. Only `start` is needed; the rest lets a timeline be studied before it is played.
package protocol StepAction: Sendable, Hashable {
  /// Starts now. `lead` is the `id` of the card to act on if the step names none, in place of the top one.
  func start(_ step: Step, on animator: inout Animator, lead: Int?) throws

  /// The steps that stand for it, if it is made of others. They are started in its place.
  func group(_ step: Step, on animator: Animator) throws -> StepGroup?

  /// The card that it is about to move in plain sight.
  func movedCard(_ step: Step, on animator: Animator, lead: Int?) throws -> CardEntry?
  /// Whether that card stays out of sight until this step, unless an earlier one has moved it.
  var isEntrance: Bool { get }
  /// Whether it can show the other side of a card.
  func turnsCards(in arrangement: Arrangement) -> Bool
  /// The places in `Scene.addedCards` of the cards that it brings in.
  var addedSources: [Int] { get }
  /// Whether it changes the indices of cards, which costs time for each swiped one.
  var renumbersCards: Bool { get }
}

extension StepAction {
  package func group(_ step: Step, on animator: Animator) throws -> StepGroup? { nil }
  package func movedCard(_ step: Step, on animator: Animator, lead: Int?) -> CardEntry? { nil }
  package var isEntrance: Bool { false }
  package func turnsCards(in arrangement: Arrangement) -> Bool { false }
  package var addedSources: [Int] { [] }
  package var renumbersCards: Bool { false }
}
