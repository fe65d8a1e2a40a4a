import RiffleCore

/// How far a timeline has taken a view from the way that it was laid out, at one moment.
package struct ViewPose: Sendable, Hashable {
  /// A value that starts as the view's own, which the timeline does not know.
  struct Override: Sendable, Hashable {
    var amount = 0.0
    var ownShare = 1.0

    func value(own: Double) -> Double { amount + ownShare * own }
  }

  package let id: String
  package internal(set) var offset = Point.zero
  package internal(set) var scale = 1.0
  var rotation = Override()
  var opacity = Override()

  /// Degrees clockwise, for a view whose own `rotate` is `own`.
  package func rotation(own: Double) -> Double { rotation.value(own: own) }

  package func opacity(own: Double) -> Double { opacity.value(own: own).clamped(to: 0...1) }
}

/// The poses of the animated views on one card, or on the canvas.
package struct ViewPoses: Sendable, Hashable {
  /// For each `id`, the pose of each view in turn, and then one for any others.
  var byID: [String: [ViewPose]] = [:]

  package init() {}

  package var isEmpty: Bool { byID.isEmpty }

  /// All of them, in a fixed order.
  package var all: [ViewPose] { byID.sorted { $0.key < $1.key }.flatMap(\.value) }

  /// The pose of a view that has `occurrence` others with its `id` before it. Nil if no step animates it.
  package func pose(id: String, occurrence: Int) -> ViewPose? { byID[id].map { $0[min(occurrence, $0.count - 1)] } }
}
