import RiffleSyntax

extension StyleProperty<Double> {
  static let rotate = Self(
    "rotate", .paint, Scalar.angle.or(["none": 0]), initial: 0, "Degrees clockwise. It does not change the layout.")
}

extension Appearance {
  /// Degrees clockwise about the view's centre. It does not change the layout.
  public var rotate: Double {
    get { values[.rotate] }
    set { values[.rotate] = newValue }
  }
}

extension ViewConvertible {
  /// Turns the view clockwise about its centre, without changing the layout.
  public func rotate(_ degrees: Double) -> View { setting(.rotate, to: degrees) }
}
