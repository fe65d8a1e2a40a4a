import RiffleCore

/// A number in an `animate` step: the same for all of its targets, or a range that is shared out among them.
public struct MotionValue: Sendable, Hashable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  private let first: Double
  private let last: Double

  private init(first: Double, last: Double) { (self.first, self.last) = (first, last) }

  /// The same number for every target.
  public init(_ value: Double) { self.init(first: value, last: value) }

  /// The same number for every target.
  public init(integerLiteral value: Int) { self.init(Double(value)) }

  /// The same number for every target.
  public init(floatLiteral value: Double) { self.init(value) }

  /// Even steps from `first`, for the first target, to `last`, for the last. A lone target gets the middle.
  public static func spread(_ first: Double, _ last: Double) -> MotionValue { MotionValue(first: first, last: last) }

  var ends: [Double] { [first, last] }

  func value(share: Double) -> Double { first.moved(toward: last, by: share) }
}

/// Where an `animate` step starts or ends. Whatever is nil is left as it is.
public struct MotionValues: Sendable, Hashable {
  /// One of the values, by its name in a scene file.
  package enum Property: String, CaseIterable, Sendable {
    case x, y, scale, rotate, opacity, scaleX, scaleY, rotateX, rotateY

    var appliesToViews: Bool { [.x, .y, .scale, .rotate, .opacity].contains(self) }

    fileprivate var range: AllowedRange {
      switch self {
      case .scale, .scaleX, .scaleY: AllowedRange(0...1000)
      case .opacity: .share
      default: .any
      }
    }
  }

  private var values: [Property: MotionValue] = [:]

  /// Creates the values. The last four are for cards only.
  ///
  /// - Parameters:
  ///   - x: Points to the right of the place at rest.
  ///   - y: Points below the place at rest.
  ///   - scale: 1 is the size at rest.
  ///   - rotate: Degrees clockwise.
  ///   - opacity: From 0 to 1.
  ///   - scaleX: A scale along the card's width.
  ///   - scaleY: A scale along the card's height.
  ///   - rotateX: Degrees by which the top edge turns away from the viewer.
  ///   - rotateY: Degrees by which the right edge turns away from the viewer.
  public init(
    x: MotionValue? = nil, y: MotionValue? = nil, scale: MotionValue? = nil, rotate: MotionValue? = nil,
    opacity: MotionValue? = nil, scaleX: MotionValue? = nil, scaleY: MotionValue? = nil, rotateX: MotionValue? = nil,
    rotateY: MotionValue? = nil
  ) {
    let given = [x, y, scale, rotate, opacity, scaleX, scaleY, rotateX, rotateY]
    for (property, value) in zip(Property.allCases, given) { values[property] = value }
  }

  package subscript(property: Property) -> MotionValue? {
    get { values[property] }
    set { values[property] = newValue }
  }

  var hasSpread: Bool { values.values.contains { $0.ends[0] != $0.ends[1] } }

  /// The values of one of several targets.
  func forTarget(share: Double) -> MotionValues {
    var own = self
    own.values = values.mapValues { MotionValue($0.value(share: share)) }
    return own
  }

  func validate() throws {
    for property in Property.allCases {
      for end in values[property]?.ends ?? [] { try property.range.check(end, property.rawValue) }
    }
  }
}
