import RiffleCore
import RiffleSyntax

/// CSS's shorthands and one-sided spellings for a box's size and place.
enum BoxProperties {
  static let all: [any PropertyDeclaration] =
    spacing + [flexFlow, display, StyleProperty.order, StyleProperty.zIndex, StyleProperty.boxSizing]

  /// The sides that the end of a property's name stands for.
  static let sideNames: [(name: String, sides: [Side])] =
    [("Inline", [.left, .right]), ("Block", [.top, .bottom])] + Side.allCases.map { ($0.name, [$0]) }

  private static let spacing = sideNames.flatMap { name, sides -> [any PropertyDeclaration] in
    let place = sides.map { $0.name.lowercased() }.joined(separator: " and ")
    return [
      FieldProperty<[Length]>(
        "padding" + name, .padding, Scalar.length.spaced(1...sides.count, like: "8"), "The padding at the \(place).",
        set: { for (side, length) in zip(sides, $1 + $1) { $0.layout.setPadding(length, side) } }),
      FieldProperty<[Length?]>(
        "margin" + name, .placement, Scalar.inset.spaced(1...sides.count, like: "8"), "The margin at the \(place).",
        set: { for (side, length) in zip(sides, $1 + $1) { $0.layout.setMargin(length, side) } }),
    ]
  }

  static let inset = FieldProperty<[Length?]>(
    "inset", .placement, Scalar.inset.spaced(1...4, like: "0 or \"0 auto\""), "`top`, `right`, `bottom` and `left`.",
    set: { style, lengths in
      let sides = lengths.asFourSides
      (style.layout.top, style.layout.right) = (sides[0], sides[1])
      (style.layout.bottom, style.layout.left) = (sides[2], sides[3])
    })

  static let flex = FieldProperty<(grow: Double, shrink: Double, basis: Length?)>(
    "flex", .placement,
    Scalar(expected: "a flex shorthand", schema: { _ in Schema.anyScalar }) { text in
      if text.isKeyword("none") { return (0, 0, nil) }
      if text.isKeyword("initial") { return (0, 1, nil) }
      let words = text.words
      let factors = try words.prefix(2).prefix { Quantity($0)?.unit == "" }
        .map(Scalar<Double>.number(0 ... .largestLength).parse)
      guard !words.isEmpty, words.count - factors.count <= 1 else {
        throw Mismatch(expected: "a flex shorthand", remedy: "write it as 1, none or \"1 0 120px\"")
      }
      let basis = words.count > factors.count ? words[factors.count] : "0%"
      return (factors.first ?? 1, factors.dropFirst().first ?? 1, try Scalar.lengthOrAuto.orFromContent.parse(basis))
    }, "`flexGrow`, `flexShrink` and `flexBasis`, as in CSS.",
    set: { ($0.layout.flexGrow, $0.layout.flexShrink, $0.layout.flexBasis) = $1 })

  private static let flexFlow = FieldProperty<(Layout.Direction, Layout.Wrap)>(
    "flexFlow", .flow,
    Scalar.name.spaced(1...2, like: "row wrap").map { words in
      let wrap = words.lazy.compactMap(Layout.Wrap.init).first
      let direction = try words.filter { $0 != wrap?.rawValue }.map(Scalar<Layout.Direction>.choice.parse).first
      return (direction ?? .row, wrap ?? .nowrap)
    }, "`flexDirection` and `flexWrap`.",
    set: { style, flow in
      (style.layout.flexDirection, style.layout.flexWrap) = flow
      style.layout.values[.isColumnGiven] = flow.0 == .column
    })

  private static let display: FieldProperty<Layout.Display> = {
    var syntax = Scalar<Layout.Display>.choice(also: [("inline-flex", .flex), ("-webkit-box", .block)])
    syntax.parse = { [parse = syntax.parse] text in
      guard let remedy = UnsupportedCSS.displays[text.lowercased()] else { return try parse(text) }
      throw Mismatch(expected: "flex, block or none", remedy: remedy)
    }
    return FieldProperty(
      "display", .paint, syntax, "`none` hides the view. `flex` makes it a row unless it has a flexDirection.",
      set: { $0.layout.setDisplay($1) })
  }()
}

extension StyleProperty<Int> {
  static let order = Self(
    "order", .placement, .whole(-1_000_000...1_000_000), initial: 0, "The view's place among its siblings. Default 0.")
}

extension StyleProperty<Int?> {
  static let zIndex = Self(
    "zIndex", .placement, Scalar<Int>.whole(-1_000_000_000...1_000_000_000).optional.or(["auto": nil]), initial: nil,
    "Views with a higher one are drawn over those with a lower.")
}

extension StyleProperty<Layout.BoxSizing> {
  static let boxSizing = Self(
    "boxSizing", .padding, .choice, initial: .borderBox,
    "Whether lengths take in padding and border. They do by default.")
}

extension StyleProperty<Bool> {
  static let isHidden = Self(storing: "isHidden", .placement, initial: false)
  /// Whether `column` was asked for, so that `display: flex` leaves it alone whichever comes first.
  static let isColumnGiven = Self(storing: "isColumnGiven", .flow, initial: false)
}

extension Layout {
  /// How a view takes part in layout.
  @nonexhaustive
  public enum Display: String, Sendable, CaseIterable {
    /// A row, unless it has a direction of its own.
    case flex
    /// A column, which is what a view is by default.
    case block
    /// Neither laid out nor drawn.
    case none
  }

  /// What a view's width and height measure.
  @nonexhaustive
  public enum BoxSizing: String, Sendable, CaseIterable {
    case borderBox = "border-box"
    case contentBox = "content-box"
  }

  package var isHidden: Bool { values[.isHidden] }
  package var zIndex: Int? { values[.zIndex] }
  var boxSizing: BoxSizing { values[.boxSizing] }

  fileprivate mutating func setDisplay(_ display: Display) {
    values[.isHidden] = display == .none
    if display == .block { flexDirection = .column }
    if display == .flex, flexDirection == .column, !values[.isColumnGiven] { flexDirection = .row }
  }
}

extension View {
  /// The children that are displayed, sorted by their `order`.
  var childrenInOrder: [View] {
    guard children.contains(where: { !$0.layout.values.isEmpty }) else { return children }
    return children.filter { !$0.layout.isHidden }.sorted { $0.layout.values[.order] < $1.layout.values[.order] }
  }
}

extension ViewConvertible {
  /// Hides the view, or makes it a row or a column.
  public func display(_ display: Layout.Display) -> View { changed { $0.layout.setDisplay(display) } }

  /// Sets the view's place among its siblings, lowest first.
  public func order(_ order: Int) -> View { setting(.order, to: order) }

  /// Draws the view over those with a lower index.
  public func zIndex(_ index: Int) -> View { setting(.zIndex, to: index) }

  /// Sets whether the view's lengths take in its padding and border.
  public func boxSizing(_ sizing: Layout.BoxSizing) -> View { setting(.boxSizing, to: sizing) }
}
