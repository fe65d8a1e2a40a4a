import RiffleCore
import RiffleSyntax

/// The properties that are fields of `Layout`.
package enum LayoutProperties {
  static let all: [any PropertyDeclaration] = placement + [padding] + flow

  private static let placement: [any PropertyDeclaration] = [
    FieldProperty(
      "width", .placement, \.layout.width, .lengthOrAuto,
      "The width with padding and border, in points or as a percentage."),
    FieldProperty(
      "height", .placement, \.layout.height, .lengthOrAuto,
      "The height with padding and border, in points or as a percentage."),
    FieldProperty("minWidth", .placement, \.layout.minWidth, .lengthOrAuto, "The least width."),
    FieldProperty("minHeight", .placement, \.layout.minHeight, .lengthOrAuto, "The least height."),
    FieldProperty("maxWidth", .placement, \.layout.maxWidth, .lengthOrNone, "The greatest width."),
    FieldProperty("maxHeight", .placement, \.layout.maxHeight, .lengthOrNone, "The greatest height."),
    FieldProperty(
      "aspectRatio", .placement, optional: \.layout.aspectRatio, .ratio,
      "The width divided by the height, as 1.5 or 3/2."),
    margin,
    FieldProperty(
      "alignSelf", .placement, \.layout.alignSelf, Scalar<Layout.Alignment>.choice.optional.or(["auto": nil]),
      "In place of the parent's alignItems."),
    FieldProperty(
      "flexGrow", .placement, \.layout.flexGrow, .number(0 ... .largestLength),
      "This view's share of spare room. Default 0."),
    FieldProperty(
      "flexShrink", .placement, \.layout.flexShrink, .number(0 ... .largestLength),
      "This view's share of a shortfall. Default 1."),
    FieldProperty(
      "flexBasis", .placement, \.layout.flexBasis, .lengthOrAuto,
      "The length along the parent's axis before growing and shrinking."),
    FieldProperty(
      "position", .placement, \.layout.position, .choice, "`absolute` takes the view out of its parent's flow."),
    FieldProperty(
      "left", .placement, \.layout.left, .inset,
      "The distance from the parent's left edge, or a nudge when not absolute."),
    FieldProperty(
      "top", .placement, \.layout.top, .inset, "The distance from the parent's top edge, or a nudge when not absolute."),
    FieldProperty(
      "right", .placement, \.layout.right, .inset,
      "The distance from the parent's right edge, or a nudge when not absolute."),
    FieldProperty(
      "bottom", .placement, \.layout.bottom, .inset,
      "The distance from the parent's bottom edge, or a nudge when not absolute."),
  ]

  private static let flow: [any PropertyDeclaration] = [
    FieldProperty(
      "flexDirection", .flow, \.layout.flexDirection, .choice, "The axis that children follow. Default column."),
    FieldProperty("justifyContent", .flow, \.layout.justifyContent, .choice, "How children are spread along the axis."),
    FieldProperty(
      "alignItems", .flow, \.layout.alignItems, .choice, "Where children sit across the axis. Default stretch."),
    FieldProperty(
      "alignContent", .flow, \.layout.alignContent, .choice, "How wrapped lines are spread across the axis."),
    FieldProperty("flexWrap", .flow, \.layout.flexWrap, .choice, "Whether children that do not fit start a new line."),
    gap,
    FieldProperty("rowGap", .flow, \.layout.rowGap, .size, "The room between children that lie one above another."),
    FieldProperty("columnGap", .flow, \.layout.columnGap, .size, "The room between children that lie side by side."),
  ]

  package static let padding = FieldProperty(
    "padding", .padding, \.layout.padding, .insets, "The room inside the border: one number, or a list in CSS order.")

  package static let gap = FieldProperty<[Double]>(
    "gap", .flow, Scalar.size.spaced(1...2, like: "8 or [8, 16]"),
    "The room between children: one number, or [rows, columns].",
    set: { style, gaps in (style.layout.rowGap, style.layout.columnGap) = (gaps[0], gaps[gaps.count - 1]) })

  package static let margin = FieldProperty(
    "margin", .placement,
    Margin.side.spaced(1...4, like: "8 or [8, auto]").map(Margin.init(css:)).checking {
      try AllowedRange(-.largestLength ... .largestLength).check($0.lengths, $1)
    },
    "The room outside the border: one number, or a list in CSS order. `auto` takes up spare room.",
    get: { Margin(lengths: $0.layout.margin, auto: $0.layout.autoMargins) },
    set: { ($0.layout.margin, $0.layout.autoMargins) = ($1.lengths, $1.auto) })
}

/// A margin, some of whose sides may be `auto`.
package struct Margin: Sendable {
  package static let side = Scalar.offset.optional.or(["auto": nil])

  var lengths: Insets
  var auto: Layout.Edges
}

extension Margin {
  package init(css values: [Double?]) {
    let edges: [Layout.Edges] = [.top, .right, .bottom, .left]
    self.init(
      lengths: Insets(css: values.map { $0 ?? 0 }),
      auto: Layout.Edges(zip(edges, values.asFourSides).filter { $0.1 == nil }.map { $0.0 }))
  }
}
