extension StyleProperty<Bool> {
  fileprivate static let sizesAsSatori = Self(storing: "sizesAsSatori", .placement, initial: false)
}

extension Layout {
  /// Whether the view has the two rules in which Satori's layout differs from CSS's.
  ///
  /// A box that its content sizes starts no wider than its row, and a picture is never stretched out of its ratio.
  package var sizesAsSatori: Bool {
    get { values[.sizesAsSatori] }
    set { values[.sizesAsSatori] = newValue }
  }
}
