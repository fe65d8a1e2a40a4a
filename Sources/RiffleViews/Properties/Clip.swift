import RiffleSyntax

extension StyleProperty<Bool> {
  static let clip = Self("clip", .paint, .flag, initial: false, "Whether children and text are cut off at the border.")
}

extension Appearance {
  /// Whether children and text are cut off at the inner edge of the border. An image always is.
  public var clip: Bool {
    get { values[.clip] }
    set { values[.clip] = newValue }
  }
}

extension ViewConvertible {
  /// Cuts children and text off at the inner edge of the border.
  public func clip(_ clips: Bool = true) -> View { setting(.clip, to: clips) }
}
