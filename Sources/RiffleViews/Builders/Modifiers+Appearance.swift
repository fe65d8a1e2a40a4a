import RiffleCore

// The keys of what is drawn around and behind a view.
extension ViewConvertible {
  /// Fills the view with a colour.
  public func background(_ color: Color) -> View { background(.color(color)) }

  /// Fills the view with layers, topmost first.
  public func background(_ layers: Fill...) -> View { changed { $0.appearance.background = layers } }

  /// Draws a line inside the view's edge. It takes up room, as padding does.
  public func border(width: Double = 1, color: Color = .black) -> View {
    changed { $0.appearance.border = Border(width: width, color: color) }
  }

  /// Rounds every corner by a radius in points.
  public func borderRadius(_ radius: Double) -> View { borderRadius(corners: Corners(.points(radius))) }

  /// Rounds the corners, each by its own radius or by a percentage.
  public func borderRadius(corners: Corners) -> View { changed { $0.appearance.borderRadius = corners } }

  /// Casts a shadow, as CSS `box-shadow` does.
  public func shadow(
    x: Double = 0, y: Double = 0, blur: Double = 0, spread: Double = 0, color: Color = Shadow().color
  ) -> View {
    shadow([Shadow(x: x, y: y, blur: blur, spread: spread, color: color)])
  }

  /// Casts several shadows, topmost first.
  public func shadow(_ shadows: [Shadow]) -> View { changed { $0.appearance.shadows = shadows } }

  /// Fades the view and its children as one group, from 0 to 1.
  public func opacity(_ opacity: Double) -> View { changed { $0.appearance.opacity = opacity } }
}
