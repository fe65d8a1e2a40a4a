/// Every style property of a view or a card.
package struct Style: Sendable, Hashable {
  package var layout = Layout()
  package var appearance = Appearance()
  package var text = TextStyle()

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
  package func validate() throws { for property in Self.properties { try property.validate(in: self) } }
}
