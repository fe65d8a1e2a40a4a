import RiffleCore

/// A view's size and place, and how its children flow. Each property means what it means in CSS; nil is `auto`.
public struct Layout: Sendable, Hashable {
  /// The axis that children follow. The raw values are the CSS spellings.
  public enum Direction: String, Sendable, CaseIterable {
    case row, column
    case rowReverse = "row-reverse"
    case columnReverse = "column-reverse"
  }

  /// How spare room along an axis is shared out.
  @nonexhaustive
  public enum Distribution: String, Sendable, CaseIterable {
    case flexStart = "flex-start"
    case flexEnd = "flex-end"
    /// The left or the top, even where the flow is reversed.
    case start
    /// The right or the bottom, even where the flow is reversed.
    case end
    case center, stretch
    case spaceBetween = "space-between"
    case spaceAround = "space-around"
    case spaceEvenly = "space-evenly"
  }

  /// Where a child sits across the axis.
  @nonexhaustive
  public enum Alignment: String, Sendable, CaseIterable {
    case flexStart = "flex-start"
    case flexEnd = "flex-end"
    /// The left or the top, even under `wrap-reverse`.
    case start
    /// The right or the bottom, even under `wrap-reverse`.
    case end
    case center, stretch, baseline
  }

  /// Whether children that do not fit start a new line.
  @nonexhaustive
  public enum Wrap: String, Sendable, CaseIterable {
    case nowrap, wrap
    case wrapReverse = "wrap-reverse"
  }

  /// Whether a view takes part in its parent's flow.
  @nonexhaustive
  public enum Position: String, Sendable, CaseIterable {
    case relative, absolute
  }

  /// The sides of a box.
  public struct Edges: OptionSet, Sendable, Hashable {
    /// One bit for each side.
    public let rawValue: UInt8

    /// Creates a set of sides from its bits.
    public init(rawValue: UInt8) { self.rawValue = rawValue }

    /// The top side.
    public static let top = Edges(rawValue: 1)
    /// The right side.
    public static let right = Edges(rawValue: 2)
    /// The bottom side.
    public static let bottom = Edges(rawValue: 4)
    /// The left side.
    public static let left = Edges(rawValue: 8)
  }

  /// The width, with padding and border.
  public var width: Length?
  /// The height, with padding and border.
  public var height: Length?
  /// The least width.
  public var minWidth: Length?
  /// The least height.
  public var minHeight: Length?
  /// The greatest width.
  public var maxWidth: Length?
  /// The greatest height.
  public var maxHeight: Length?
  /// The width divided by the height.
  public var aspectRatio: Double?
  /// The room inside the border.
  public var padding: Insets = 0
  /// The room outside the border.
  public var margin: Insets = 0
  /// The sides whose margin is `auto`, and takes up spare room.
  public var autoMargins: Edges = []

  /// The axis that children follow.
  public var flexDirection = Direction.column
  /// How children are spread along the axis.
  public var justifyContent = Distribution.flexStart
  /// Where children sit across the axis.
  public var alignItems = Alignment.stretch
  /// How wrapped lines are spread across the axis.
  public var alignContent = Distribution.stretch
  /// Where this view sits across its parent's axis, in place of the parent's ``alignItems``.
  public var alignSelf: Alignment?
  /// This view's share of spare room.
  public var flexGrow = 0.0
  /// This view's share of a shortfall.
  public var flexShrink = 1.0
  /// The length along the parent's axis before growing and shrinking.
  public var flexBasis: Length?
  /// Whether children wrap.
  public var flexWrap = Wrap.nowrap
  /// The room between children that lie one above another.
  public var rowGap = 0.0
  /// The room between children that lie side by side.
  public var columnGap = 0.0

  /// Whether the view takes part in its parent's flow.
  public var position = Position.relative
  /// The distance from the parent's left edge, or a nudge when ``position`` is `relative`.
  public var left: Length?
  /// The distance from the parent's top edge, or a nudge.
  public var top: Length?
  /// The distance from the parent's right edge, or a nudge.
  public var right: Length?
  /// The distance from the parent's bottom edge, or a nudge.
  public var bottom: Length?
  package var values = PropertyValues()

  /// Creates the layout of a column that fits its content.
  public init() {}
}
