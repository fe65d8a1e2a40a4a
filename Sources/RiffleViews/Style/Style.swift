/// Every style property of a view or a card.
package struct Style: Sendable, Hashable {
  package var layout = Layout()
  package var appearance = Appearance()
  package var text = TextStyle()
  /// What is to be applied again once the view's place in its tree is known.
  var pending: [PendingDeclaration] = []

  package init() {}

  /// The values of the `StyleProperty` declarations of a group.
  subscript(group: PropertyGroup) -> PropertyValues {
    get {
      switch group {
      case .placement, .padding, .flow: layout.values
      case .paint: appearance.values
      case .text: text.values
      }
    }
    set {
      switch group {
      case .placement, .padding, .flow: layout.values = newValue
      case .paint: appearance.values = newValue
      case .text: text.values = newValue
      }
    }
  }

  /// Throws unless every number is safe to lay out and draw with.
  package func validate() throws {
    try LayoutProperties.validateSpacing(of: layout)
    for property in Self.properties { try property.validate(in: self) }
  }
}
