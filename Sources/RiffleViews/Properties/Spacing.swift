import RiffleCore
import RiffleSyntax

/// The lengths of padding, margin and gap that are percentages. `Layout`'s own fields hold the others.
struct RelativeSpacing: Sendable, Hashable {
  var padding = Sides<Length?>(nil)
  var margin = Sides<Length?>(nil)
  var rowGap: Length?
  var columnGap: Length?

  /// As in CSS, every side takes its percentage from the parent's width.
  func applyEdges(to layout: inout Layout, width: Double?) {
    for side in Side.allCases {
      if let length = padding[side] { layout.padding[side] = max(0, length.resolved(against: width ?? 0) ?? 0) }
      if let length = margin[side] { layout.margin[side] = length.resolved(against: width ?? 0) ?? 0 }
    }
  }

  func applyGaps(to layout: inout Layout, width: Double?, height: Double?) {
    if let rowGap { layout.rowGap = max(0, rowGap.resolved(against: height ?? 0) ?? 0) }
    if let columnGap { layout.columnGap = max(0, columnGap.resolved(against: width ?? 0) ?? 0) }
  }
}

extension StyleProperty<RelativeSpacing?> {
  static let relativeSpacing = Self(storing: "relativeSpacing", .placement, initial: nil)
}

extension StyleProperty {
  /// A value that several keys set between them, and that has no key of its own.
  init(
    storing name: String, _ group: PropertyGroup, initial: Value,
    check: @escaping @Sendable (Value, _ name: String) throws -> Void = { _, _ in }
  ) {
    let syntax = Scalar<Value>(expected: name, schema: { _ in .null }, parse: { _ in initial }).checking(check)
    self.init(name, group, syntax, initial: initial, "")
  }
}

extension Layout {
  mutating func setPadding(_ length: Length, _ side: Side) {
    padding[side] = split(length) { $0.padding[side] = $1 }
  }

  /// Nil is `auto`.
  mutating func setMargin(_ length: Length?, _ side: Side) {
    margin[side] = split(length ?? 0) { $0.margin[side] = $1 }
    if length == nil { autoMargins.insert(side.edge) } else { autoMargins.remove(side.edge) }
  }

  mutating func setGap(_ length: Length, _ axis: Axis) {
    if axis == .horizontal {
      columnGap = split(length) { $0.columnGap = $1 }
    } else {
      rowGap = split(length) { $0.rowGap = $1 }
    }
  }

  /// The points of a fixed length. Any other is kept by `keep`, and counts as 0 until layout.
  private mutating func split(_ length: Length, keep: (inout RelativeSpacing, Length?) -> Void) -> Double {
    let points = length.resolved(against: nil)
    if let points, values.isEmpty { return points }
    var spacing = values[.relativeSpacing] ?? RelativeSpacing()
    keep(&spacing, points == nil ? length : nil)
    values[.relativeSpacing] = spacing == RelativeSpacing() ? nil : spacing
    return points ?? 0
  }
}
