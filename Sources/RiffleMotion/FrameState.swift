import RiffleCore

/// The marker that shows a finger.
package struct Touch: Sendable, Hashable {
  package var center: Point
  /// In points.
  package var radius: Double
  package var opacity: Double

  package init(center: Point, radius: Double, opacity: Double) {
    self.center = center
    self.radius = radius
    self.opacity = opacity
  }
}

/// All that one frame shows. Two equal states give the same pixels.
package struct FrameState: Sendable, Hashable {
  /// The cards on the canvas, topmost first.
  package var poses: [CardPose]
  /// Empty unless the scene shows touches.
  package var touches: [Touch]
  package var canvasViews = ViewPoses()
  /// Those that the timeline animates.
  package var variables: [String: VariableValue] = [:]

  package init(poses: [CardPose], touches: [Touch] = []) {
    self.poses = poses
    self.touches = touches
  }
}
