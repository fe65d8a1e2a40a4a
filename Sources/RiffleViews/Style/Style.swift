import RiffleCore
import RiffleSyntax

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

  /// Throws unless every number is safe to lay out and draw with. It costs next to nothing for what is not set.
  package func validate() throws {
    try LayoutProperties.validateSpacing(of: layout)
    try FieldBytes.forEachChanged(Self.checks.bytes, in: self) { try Self.checks.stored[$0].run(self) }
    for check in Self.checks.others { try check.run(self) }
    for fill in appearance.background { try fill.validate() }
    if let border = appearance.border {
      try AllowedRange(0 ... .largestLength).check(border.width, "the border's width")
    }
    try layout.values.validate()
    try appearance.values.validate()
    try text.values.validate()
  }

  private static let checks: (bytes: [FieldBytes], stored: [FieldCheck], others: [FieldCheck]) = {
    let all = commonProperties.compactMap(\.fieldCheck)
    return (all.compactMap(\.bytes), all.filter { $0.bytes != nil }, all.filter { $0.bytes == nil })
  }()
}
