import RiffleCore

/// Anything that can stand in a view tree and take modifiers. Conform to it to make a component of your own:
///
/// ```swift
/// struct Badge: ViewConvertible {
///   var label: String
///   var view: View { Text(label).padding(horizontal: 12, vertical: 4).background(.white).borderRadius(8) }
/// }
/// ```
///
/// Each modifier sets the scene key that it is named after on the view itself, and returns the changed view. None wraps
/// the view in another, so their order does not matter, and setting a key twice keeps the later value.
public protocol ViewConvertible {
  /// The view that this stands for.
  var view: View { get }
}

extension View: ViewConvertible {
  /// The view itself.
  public var view: View { self }
}

extension Text: ViewConvertible {
  /// A view that holds this paragraph.
  public var view: View { View(.text(self)) }
}

extension Image: ViewConvertible {
  /// A view that holds this picture.
  public var view: View { View(.image(self)) }
}

/// Collects the children of a box from a closure, which may use `if`, `switch`, `for`, optionals and arrays.
@resultBuilder
public enum ViewBuilder {
  /// Takes one view, or none for nil.
  public static func buildExpression(_ child: (any ViewConvertible)?) -> [View] { child.map { [$0.view] } ?? [] }
  /// Takes each view of an array.
  public static func buildExpression(_ children: [any ViewConvertible]) -> [View] { children.map(\.view) }
  /// Joins the statements of a block.
  public static func buildBlock(_ parts: [View]...) -> [View] { buildArray(parts) }
  /// Supports `for`.
  public static func buildArray(_ parts: [[View]]) -> [View] { Array(parts.joined()) }
  /// Supports `if` without `else`.
  public static func buildOptional(_ part: [View]?) -> [View] { part ?? [] }
  /// Supports `if` with `else`, and `switch`.
  public static func buildEither(first part: [View]) -> [View] { part }
  /// Supports `if` with `else`, and `switch`.
  public static func buildEither(second part: [View]) -> [View] { part }
}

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

extension ViewConvertible {
  /// Names the view for `inspect`, warnings and snapshot reports.
  public func id(_ id: String) -> View { changed { $0.id = id } }

  func changed(_ change: (inout View) -> Void) -> View {
    var view = view
    change(&view)
    return view
  }
}
