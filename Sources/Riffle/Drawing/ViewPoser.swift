import RiffleDisplay

/// Gives each animated view of a card or a canvas its pose. Views that share an `id` take theirs in the tree's order.
struct ViewPoser {
  private let poses: ViewPoses
  private var seen: [String: Int] = [:]
  /// That of each animated view so far.
  private(set) var motions: [ViewMotion] = []
  /// Whether they all look as they do with no timeline.
  private(set) var isAtRest = true

  init(_ poses: ViewPoses) { self.poses = poses }

  /// Nil if no step animates the view.
  mutating func motion(of view: View) -> ViewMotion? {
    guard let id = view.id, let pose = poses.pose(id: id, occurrence: seen[id, default: 0]) else { return nil }
    seen[id, default: 0] += 1
    let rest = ViewMotion(restOf: view)
    let motion = ViewMotion(
      offset: pose.offset, scale: pose.scale, rotation: pose.rotation(own: rest.rotation),
      opacity: pose.opacity(own: rest.opacity))
    motions.append(motion)
    isAtRest = isAtRest && motion == rest
    return motion
  }

  mutating func pose(_ view: PlacedView) -> PlacedView { poses.isEmpty ? view : view.posed { motion(of: $0) } }

  mutating func pose(_ layout: CardLayout) -> CardLayout {
    guard !poses.isEmpty else { return layout }
    var posed = layout
    for part in CardLayout.parts { posed.views[part] = layout.views[part]?.map { pose($0) } }
    return posed
  }
}
