import RiffleCore
import RiffleViews

/// How a timeline shows a view at one moment. The layout knows nothing of it.
package struct ViewMotion: Sendable, Equatable {
  /// In points, along its parent's axes.
  package var offset: Point
  package var scale: Double
  /// Degrees clockwise, in place of the view's own `rotate`.
  package var rotation: Double
  /// In place of the view's own.
  package var opacity: Double

  package init(offset: Point = .zero, scale: Double = 1, rotation: Double, opacity: Double) {
    (self.offset, self.scale, self.rotation, self.opacity) = (offset, scale, rotation, opacity)
  }

  /// The view as it is with no timeline.
  package init(restOf view: View) { self.init(rotation: view.appearance.rotate, opacity: view.appearance.opacity) }
}

extension PlacedView {
  /// The tree with each view shown as `motion` says. It is asked for parents before their children.
  package func posed(_ motion: (View) -> ViewMotion?) -> PlacedView {
    var posed = self
    if let shown = motion(view), case let rest = ViewMotion(restOf: view), shown != rest {
      posed.view.appearance.opacity = shown.opacity
      if shown.rotation != rest.rotation { posed.view.appearance.rotate = shown.rotation }
      if shown.offset != .zero || shown.scale != 1 || shown.rotation != rest.rotation {
        let pivot = view.appearance.pivot(in: frame)
        posed.motion = Homography.translation(pivot * -1).then(.scale(shown.scale))
          .then(.translation(pivot + shown.offset))
      }
    }
    if case .children(let children) = content { posed.content = .children(children.map { $0.posed(motion) }) }
    return posed
  }
}
