import RiffleCore

/// What a timeline does to views and variables, and to cards before their first step. It covers all time at once.
struct Tracks: Sendable {
  /// What a view is on.
  enum Owner: Hashable, Sendable {
    case canvas
    /// By its `id`.
    case card(Int)
    /// Any card with no tracks of its own, such as one that was not yet on the canvas.
    case otherCards
  }

  typealias View = [MotionValues.Property: Track]

  /// For each `id`, the tracks of each view in turn, and then those of any others.
  var views: [Owner: [String: [View]]] = [:]
  var variables: [String: (track: Track, isColor: Bool)] = [:]
  /// For each card's `id` and each value that has been animated: where the first step started, and when.
  var firstMoves: [Int: [AnimatedCard.Channel: (from: Double?, start: Double)]] = [:]
  /// How many changes the views' tracks hold.
  var viewChangeCount = 0

  /// The card with each first `from` in place that is still to come.
  func holding(_ card: AnimatedCard, at time: Double) -> AnimatedCard {
    guard let moves = firstMoves[card.id] else { return card }
    var held = card
    for (channel, move) in moves where !time.hasReached(move.start) {
      if let from = move.from { held.set(channel, to: from) }
    }
    return held
  }

  func views(on owner: Owner) -> [String: [View]] {
    views[owner] ?? (owner == .canvas ? nil : views[.otherCards]) ?? [:]
  }

  func viewPoses(on owner: Owner, at time: Double) -> ViewPoses {
    var poses = ViewPoses()
    guard !views.isEmpty else { return poses }
    for (id, each) in views(on: owner) { poses.byID[id] = each.map { Self.pose(id: id, $0, at: time) } }
    return poses
  }

  func variableValues(at time: Double) -> [String: VariableValue] {
    variables.mapValues { VariableValue(components: $0.track.value(at: time), isColor: $0.isColor) }
  }

  /// A view's track holds a number, and the share of the view's own value that is added to it.
  static func blank(_ property: MotionValues.Property) -> Track {
    Track(resting: property == .scale ? [1, 0, 0, 0] : [0, 1, 0, 0])
  }

  private static func pose(id: String, _ tracks: View, at time: Double) -> ViewPose {
    var pose = ViewPose(id: id)
    for (property, track) in tracks {
      let value = track.value(at: time)
      switch property {
      case .x: pose.offset.x = value.x
      case .y: pose.offset.y = value.x
      case .scale: pose.scale = max(0, value.x)
      case .rotate: pose.rotation = ViewPose.Override(amount: value.x, ownShare: value.y)
      default: pose.opacity = ViewPose.Override(amount: value.x, ownShare: value.y)
      }
    }
    return pose
  }
}
