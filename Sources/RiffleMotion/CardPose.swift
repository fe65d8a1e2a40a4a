import RiffleCore

/// Where one card is, and how it looks, at one moment.
package struct CardPose: Sendable, Hashable {
  /// A turn in perspective about a line through the card's centre.
  package struct Turn: Sendable, Hashable {
    /// The edge that came toward the viewer when the flip began.
    package var from: Edge
    /// How far the flip has gone, in degrees: 0 to 180, or beyond under a spring. `face` already allows for it.
    package var angle: Double
    /// The eye's distance from the card's centre at rest, in points.
    package var perspective: Double
    /// How far the card has moved away from the eye, in points.
    package var pullBack: Double
    /// How much darker the face is now, from 0 to 1.
    package var shade: Double

    package init(from: Edge, angle: Double, perspective: Double, pullBack: Double, shade: Double) {
      self.from = from
      self.angle = angle
      self.perspective = perspective
      self.pullBack = pullBack
      self.shade = shade
    }
  }

  /// Which card this is, for `Scene.card(source:)`. Unlike `index`, inserting and deleting never change it.
  package var source: Int
  /// The card's place in the data source now.
  package var index: Int
  /// The card's size at rest, in points.
  package var size: Size
  /// The card's centre at rest. Drawing snaps the card to whole pixels there, and moves it smoothly from there.
  package var home: Point
  package var center: Point
  /// The side that is toward the viewer.
  package var face = Face.front
  package var scale = 1.0
  /// Degrees clockwise.
  package var rotation = 0.0
  package var opacity = 1.0
  /// Scales along the card's own width and height.
  package var scaleX = 1.0
  package var scaleY = 1.0
  /// Turns in perspective, in degrees as in CSS. `face` already allows for them.
  package var rotateX = 0.0
  package var rotateY = 0.0
  package var views = ViewPoses()
  /// Nil unless a flip is under way.
  package var turn: Turn?
  /// The opacity of each overlay that the card has.
  package var overlays: [SwipeDirection: Double] = [:]

  package init(source: Int, index: Int, size: Size, home: Point) {
    self.source = source
    self.index = index
    self.size = size
    self.home = home
    center = home
  }
}
