import RiffleCore
import RiffleViews

/// The keys that size and place a view, and that lay out its children.
enum LayoutKeys {
  /// A view's size and its place in its parent.
  static let placement: [Key<Layout>] = [
    Key("width", \.width, .lengthOrAuto, "The width with padding and border, in points or as a percentage."),
    Key("height", \.height, .lengthOrAuto, "The height with padding and border, in points or as a percentage."),
    Key("minWidth", \.minWidth, .lengthOrAuto, "The least width."),
    Key("minHeight", \.minHeight, .lengthOrAuto, "The least height."),
    Key("maxWidth", \.maxWidth, .lengthOrNone, "The greatest width."),
    Key("maxHeight", \.maxHeight, .lengthOrNone, "The greatest height."),
    Key("aspectRatio", optional: \.aspectRatio, .ratio, "The width divided by the height, as 1.5 or 3/2."),
    margin,
    Key("alignSelf", \.alignSelf, alignmentOrAuto, "In place of the parent's alignItems."),
    Key("flexGrow", \.flexGrow, .number(0 ... .largestLength), "This view's share of spare room. Default 0."),
    Key("flexShrink", \.flexShrink, .number(0 ... .largestLength), "This view's share of a shortfall. Default 1."),
    Key("flexBasis", \.flexBasis, .lengthOrAuto, "The length along the parent's axis before growing and shrinking."),
    Key("position", \.position, .choice, "`absolute` takes the view out of its parent's flow."),
    Key("left", \.left, .inset, "The distance from the parent's left edge, or a nudge when not absolute."),
    Key("top", \.top, .inset, "The distance from the parent's top edge, or a nudge when not absolute."),
    Key("right", \.right, .inset, "The distance from the parent's right edge, or a nudge when not absolute."),
    Key("bottom", \.bottom, .inset, "The distance from the parent's bottom edge, or a nudge when not absolute."),
  ]

  static let padding = Key<Layout>(
    "padding", \.padding, .insets, "The room inside the border: one number, or a list in CSS order.")

  /// How a box's children flow.
  static let flow: [Key<Layout>] = [
    Key("flexDirection", \.flexDirection, .choice, "The axis that children follow. Default column."),
    Key("justifyContent", \.justifyContent, .choice, "How children are spread along the axis."),
    Key("alignItems", \.alignItems, .choice, "Where children sit across the axis. Default stretch."),
    Key("alignContent", \.alignContent, .choice, "How wrapped lines are spread across the axis."),
    Key("flexWrap", \.flexWrap, .choice, "Whether children that do not fit start a new line."),
    gap,
    Key("rowGap", \.rowGap, .size, "The room between children that lie one above another."),
    Key("columnGap", \.columnGap, .size, "The room between children that lie side by side."),
  ]

  private static let alignmentOrAuto = Scalar<Layout.Alignment>.choice.map { Optional($0) }.or(["auto": nil])

  private static let gap = Key<Layout>(
    "gap", "The room between children: one number, or [rows, columns].",
    Scalar.size.several(1...2, like: "8 or [8, 16]")
  ) { layout, gaps in (layout.rowGap, layout.columnGap) = (gaps[0], gaps[gaps.count - 1]) }

  private static let margin = Key<Layout>(
    "margin", "The room outside the border: one number, or a list in CSS order. `auto` takes up spare room.",
    Scalar.offset.map { Optional($0) }.or(["auto": nil]).several(1...4, like: "8 or [8, auto]")
  ) { layout, given in
    layout.margin = Insets(css: given.map { $0 ?? 0 })
    let edges: [Layout.Edges] = [.top, .right, .bottom, .left]
    layout.autoMargins = Layout.Edges(zip(edges, given.asFourSides).filter { $0.1 == nil }.map { $0.0 })
  }
}

extension Reader<Insets> {
  static let insets = Scalar.size.several(1...4, like: "8 or [8, 16]").map(Insets.init(css:))
}

extension Reader<Point> {
  static let point = Scalar.offset.several(2...2, like: "[x, y]").map { Point(x: $0[0], y: $0[1]) }
}

extension Insets {
  fileprivate init(css values: [Double]) {
    let sides = values.asFourSides
    self.init(top: sides[0], right: sides[1], bottom: sides[2], left: sides[3])
  }
}

extension Array {
  /// One to four values as CSS spreads them over a box's sides or corners.
  var asFourSides: [Element] {
    let second = self[count > 1 ? 1 : 0]
    return [self[0], second, self[count > 2 ? 2 : 0], count > 3 ? self[3] : second]
  }
}
