/// A box whose children lie side by side.
public struct Row: ViewConvertible, Sendable {
  /// The box.
  public let view: View

  /// Creates a row with `gap` points between its children.
  public init(
    gap: Double = 0, justifyContent: Layout.Distribution = .flexStart, alignItems: Layout.Alignment = .stretch,
    @ViewBuilder children: () throws -> [View]
  ) rethrows {
    view = try Column(gap: gap, justifyContent: justifyContent, alignItems: alignItems, children: children)
      .flexDirection(.row)
  }
}

/// A box whose children lie one above another.
public struct Column: ViewConvertible, Sendable {
  /// The box.
  public let view: View

  /// Creates a column with `gap` points between its children.
  public init(
    gap: Double = 0, justifyContent: Layout.Distribution = .flexStart, alignItems: Layout.Alignment = .stretch,
    @ViewBuilder children: () throws -> [View]
  ) rethrows {
    view = View(.box(try children())).gap(gap).justifyContent(justifyContent).alignItems(alignItems)
  }
}

/// An empty box that takes up the spare room in its row or column.
public struct Spacer: ViewConvertible, Sendable {
  /// Creates a spacer.
  public init() {}

  /// The box.
  public var view: View { View().flexGrow(1) }
}
