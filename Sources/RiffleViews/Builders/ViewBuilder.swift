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
