import RiffleCore

enum Axis {
  case horizontal, vertical

  var other: Axis { self == .horizontal ? .vertical : .horizontal }
}

/// The least and the most that a length may be. As in CSS, the least wins.
struct Bounds: Hashable {
  let least: Double
  let most: Double

  init(least: Double = 0, most: Double = .infinity) {
    self.least = least
    self.most = max(least, most)
  }

  func clamp(_ length: Double) -> Double { max(least, min(most, length)) }
}

/// What a box's own style and its parent say of its border box along one axis, in points.
struct AxisSizing {
  /// The length it was given or stretched to; nil if its content decides.
  var preferred: Double?
  var bounds = Bounds()

  var definite: Double? { preferred.map(bounds.clamp) }
}

struct Sizing {
  var width: AxisSizing
  var height: AxisSizing

  subscript(axis: Axis) -> AxisSizing {
    get { axis == .horizontal ? width : height }
    set { if axis == .horizontal { width = newValue } else { height = newValue } }
  }
}

/// What a box knows of its own height while it lays out its children.
struct HeightRule: Hashable {
  let bounds: Bounds
  /// Whether percentages may refer to it. A height that came from the content is not definite, even once it is known.
  let isDefinite: Bool

  static let unconstrained = HeightRule(within: Bounds())

  init(exactly height: Double, isDefinite: Bool = true) {
    bounds = Bounds(least: height, most: height)
    self.isDefinite = isDefinite
  }

  init(within bounds: Bounds) {
    self.bounds = bounds
    isDefinite = false
  }

  init(_ sizing: AxisSizing) {
    self = sizing.definite.map { HeightRule(exactly: $0) } ?? HeightRule(within: sizing.bounds)
  }

  var definite: Double? { isDefinite ? bounds.least : nil }
}

/// Turns a border box's length along one axis into its length along the other.
struct AspectRatio {
  let widthOverHeight: Double
  /// The part of the box that the ratio leaves out: a picture's own ratio is that of its content box.
  var excluded: Insets = 0

  func length(along axis: Axis, from other: Double) -> Double {
    let inner = max(0, other - excluded.total(axis.other))
    let scaled = axis == .horizontal ? inner * widthOverHeight : inner / widthOverHeight
    return min(scaled, Length.longest) + excluded.total(axis)
  }

  func bounds(along axis: Axis, from other: Bounds) -> Bounds {
    Bounds(
      least: length(along: axis, from: other.least),
      most: other.most.isFinite ? length(along: axis, from: other.most) : .infinity)
  }
}

extension Length {
  /// Percentages and ratios multiply as views nest. Stopping here keeps every frame finite.
  static let longest = 33_554_432.0
  /// Lengths that differ by less than this are equal but for rounding.
  static let noise = 1e-6

  /// The length in points, or nil for a percentage of a length that is not known.
  package func resolved(against base: Double?) -> Double? {
    switch self {
    case .points(let points): points
    case .percent(let share): base.map { ($0 * share / 100).clamped(to: -Self.longest...Self.longest) }
    case .calc(let calculation): base.map(calculation.value(whole:))
    case .minContent, .maxContent, .fitContent: nil
    }
  }

  var isPercent: Bool { resolved(against: nil) == nil && !isFromContent }
  var isFromContent: Bool {
    switch self {
    case .minContent, .maxContent, .fitContent: true
    case .points, .percent, .calc: false
    }
  }
}

extension Insets {
  func start(_ axis: Axis) -> Double { axis == .horizontal ? left : top }
  func end(_ axis: Axis) -> Double { axis == .horizontal ? right : bottom }
  func total(_ axis: Axis) -> Double { axis == .horizontal ? horizontal : vertical }
}

extension Layout.Edges {
  func hasStart(_ axis: Axis) -> Bool { contains(axis == .horizontal ? .left : .top) }
  func hasEnd(_ axis: Axis) -> Bool { contains(axis == .horizontal ? .right : .bottom) }
  func count(_ axis: Axis) -> Int { (hasStart(axis) ? 1 : 0) + (hasEnd(axis) ? 1 : 0) }
}

extension Layout {
  var mainAxis: Axis { flexDirection == .row || flexDirection == .rowReverse ? .horizontal : .vertical }
  var isReversed: Bool { flexDirection == .rowReverse || flexDirection == .columnReverse }
  var wraps: Bool { flexWrap != .nowrap }
  var wrapsColumns: Bool { wraps && mainAxis == .vertical }

  func length(_ axis: Axis) -> Length? { axis == .horizontal ? width : height }
  func gap(_ axis: Axis) -> Double { axis == .horizontal ? columnGap : rowGap }

  /// `left` and `right`, or `top` and `bottom`, in points.
  func offsets(_ axis: Axis, against base: Double?) -> (start: Double?, end: Double?) {
    let (start, end) = axis == .horizontal ? (left, right) : (top, bottom)
    return (start?.resolved(against: base), end?.resolved(against: base))
  }
}
