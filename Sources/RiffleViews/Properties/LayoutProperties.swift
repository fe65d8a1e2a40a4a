import RiffleCore
import RiffleSyntax

/// The properties that are fields of `Layout`.
package enum LayoutProperties {
  static let all: [any PropertyDeclaration] = [BoxProperties.flex, BoxProperties.inset] + common + BoxProperties.all
  static let common: [any PropertyDeclaration] = placement + [padding] + flow

  private static let placement: [any PropertyDeclaration] = [
    FieldProperty(
      "width", .placement, \.layout.width, .lengthOrAuto.orFromContent,
      "The width with padding and border, in points or as a percentage."),
    FieldProperty(
      "height", .placement, \.layout.height, .lengthOrAuto.orFromContent,
      "The height with padding and border, in points or as a percentage."),
    FieldProperty("minWidth", .placement, \.layout.minWidth, .lengthOrAuto.orFromContent, "The least width."),
    FieldProperty("minHeight", .placement, \.layout.minHeight, .lengthOrAuto, "The least height."),
    FieldProperty("maxWidth", .placement, \.layout.maxWidth, .lengthOrNone.orFromContent, "The greatest width."),
    FieldProperty("maxHeight", .placement, \.layout.maxHeight, .lengthOrNone, "The greatest height."),
    FieldProperty(
      "aspectRatio", .placement, \.layout.aspectRatio, Scalar.ratio.optional.or(["auto": nil]),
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
      "flexBasis", .placement, \.layout.flexBasis, .lengthOrAuto.orFromContent,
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
    FieldProperty<Layout.Direction>(
      "flexDirection", .flow, .choice, "The axis that children follow. Default column.",
      set: { ($0.layout.flexDirection, $0.layout.values[.isColumnGiven]) = ($1, $1 == .column) }),
    FieldProperty(
      "justifyContent", .flow, \.layout.justifyContent, .choice(also: [("normal", .flexStart)]),
      "How children are spread along the axis."),
    FieldProperty(
      "alignItems", .flow, \.layout.alignItems, .choice(also: [("normal", .stretch)]),
      "Where children sit across the axis. Default stretch."),
    FieldProperty(
      "alignContent", .flow, \.layout.alignContent, .choice(also: [("normal", .stretch)]),
      "How wrapped lines are spread across the axis."),
    FieldProperty("flexWrap", .flow, \.layout.flexWrap, .choice, "Whether children that do not fit start a new line."),
    gap,
    FieldProperty<Length>(
      "rowGap", .flow, .length, "The room between children that lie one above another.",
      set: { $0.layout.setGap($1, .vertical) }),
    FieldProperty<Length>(
      "columnGap", .flow, .length, "The room between children that lie side by side.",
      set: { $0.layout.setGap($1, .horizontal) }),
  ]

  package static let padding = FieldProperty<[Length]>(
    "padding", .padding, Scalar.length.spaced(1...4, like: "8 or [8, 16]"),
    "The room inside the border: one number, or a list in CSS order.",
    set: { for (side, length) in zip(Side.allCases, $1.asFourSides) { $0.layout.setPadding(length, side) } })

  package static let gap = FieldProperty<[Length]>(
    "gap", .flow, Scalar.length.spaced(1...2, like: "8 or [8, 16]"),
    "The room between children: one number, or [rows, columns].",
    set: { style, gaps in
      style.layout.setGap(gaps[0], .vertical)
      style.layout.setGap(gaps[gaps.count - 1], .horizontal)
    })

  package static let margin = FieldProperty<[Length?]>(
    "margin", .placement, Scalar.inset.spaced(1...4, like: "8 or [8, auto]"),
    "The room outside the border: one number, or a list in CSS order. `auto` takes up spare room.",
    set: { for (side, length) in zip(Side.allCases, $1.asFourSides) { $0.layout.setMargin(length, side) } })

  /// Checks the padding, the margin and the gaps in one step, since every view has them.
  static func validateSpacing(of layout: Layout) throws {
    try AllowedRange(0 ... .largestLength).check(layout.padding, "padding")
    try AllowedRange(0 ... .largestLength).check(layout.rowGap, "rowGap")
    try AllowedRange(0 ... .largestLength).check(layout.columnGap, "columnGap")
    try AllowedRange(-.largestLength ... .largestLength).check(layout.margin, "margin")
  }
}
