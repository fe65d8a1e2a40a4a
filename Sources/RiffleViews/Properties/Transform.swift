import RiffleCore
import RiffleSyntax

/// One function of CSS's `transform`. Angles are in degrees.
@nonexhaustive
public enum Transform: Sendable, Hashable {
  /// A percentage is of the view's own size.
  case translate(x: Length = 0, y: Length = 0)
  case scale(x: Double = 1, y: Double = 1)
  /// Clockwise.
  case rotate(Double)
  case skew(x: Double = 0, y: Double = 0)
  /// Takes (x, y) to (ax + cy + e, bx + dy + f).
  case matrix(a: Double, b: Double, c: Double, d: Double, e: Double, f: Double)

  fileprivate func map(for size: Size) -> Homography {
    func tangent(_ degrees: Double) -> Double {
      let (sine, cosine) = sineAndCosine(degrees: degrees)
      return sine / cosine
    }
    return switch self {
    case .translate(let x, let y): .translation(BoxPosition(x: x, y: y).point(in: Rect(size: size)))
    case .scale(let x, let y): .scale(x: x, y: y)
    case .rotate(let degrees): .rotation(degrees)
    case .skew(let x, let y): Homography(x: [1, tangent(x), 0], y: [tangent(y), 1, 0])
    case .matrix(let a, let b, let c, let d, let e, let f): Homography(x: [a, c, e], y: [b, d, f])
    }
  }

  fileprivate func validate(_ name: String) throws {
    let numbers: [Double]
    switch self {
    case .translate(let x, let y): return try Scalar.position.check(BoxPosition(x: x, y: y), name)
    case .scale(let x, let y), .skew(let x, let y): numbers = [x, y]
    case .rotate(let degrees): numbers = [degrees]
    case .matrix(let a, let b, let c, let d, let e, let f): numbers = [a, b, c, d, e, f]
    }
    for number in numbers { try Scalar.offset.check(number, name) }
  }

  fileprivate static let factor = Scalar<Double>.number(-.largestLength ... .largestLength, units: ["%": 0.01])

  fileprivate init(css text: String) throws {
    let call = CSSCall(text.lowercased())
    let arguments = call?.arguments.commaSeparated ?? []
    func length(_ index: Int) throws -> Length {
      index < arguments.count ? try Scalar.signedLength.parse(arguments[index]) : 0
    }
    func angle(_ index: Int) throws -> Double { index < arguments.count ? try Scalar.angle.parse(arguments[index]) : 0 }
    func number(_ index: Int) throws -> Double { try Self.factor.parse(arguments[min(index, arguments.count - 1)]) }
    switch (call?.name ?? "", arguments.count) {
    // With no perspective, depth changes nothing.
    case ("translate", 1...2), ("translate3d", 3): self = try .translate(x: length(0), y: length(1))
    case ("translatex", 1): self = .translate(x: try length(0))
    case ("translatey", 1): self = .translate(y: try length(0))
    case ("translatez", 1): self = .translate()
    case ("scale", 1...2), ("scale3d", 3): self = try .scale(x: number(0), y: number(1))
    case ("scalex", 1): self = .scale(x: try number(0))
    case ("scaley", 1): self = .scale(y: try number(0))
    case ("rotate", 1), ("rotatez", 1): self = .rotate(try angle(0))
    case ("skew", 1...2), ("skewx", 1): self = try .skew(x: angle(0), y: angle(1))
    case ("skewy", 1): self = .skew(y: try angle(0))
    case ("matrix", 6):
      self = try .matrix(a: number(0), b: number(1), c: number(2), d: number(3), e: number(4), f: number(5))
    case ("rotatex", _), ("rotatey", _), ("rotate3d", _), ("matrix3d", _), ("perspective", _):
      throw Mismatch(
        expected: "a flat transform", remedy: "views have no depth, so use skew() and scale(), or turn the card",
        found: text)
    default:
      throw Mismatch(
        expected: "translate(), scale(), rotate(), skew() or matrix()",
        remedy: "write it as \"translate(-50%, 8px) rotate(5deg)\"", found: text)
    }
  }
}

extension Scalar {
  /// CSS functions with spaces between them, or `none`.
  static func functions<Function>(
    _ expected: String, parse: @escaping @Sendable (String) throws -> Function,
    check: @escaping @Sendable (Function, String) throws -> Void
  ) -> Scalar where Value == [Function] {
    Scalar(expected: expected, mayHoldHash: true, schema: { _ in Schema.type("string") }) { text in
      let words = text.words
      guard (1...32).contains(words.count) else {
        throw Mismatch(expected: "\(expected) of 1 to 32 functions", remedy: "write none for no function")
      }
      return text.isKeyword("none") ? [] : try words.map(parse)
    }.checking { functions, name in for function in functions { try check(function, name) } }
  }
}

extension StyleProperty<[Transform]> {
  static let transform = Self(
    "transform", .paint, .functions("a transform", parse: Transform.init(css:), check: { try $0.validate($1) }),
    initial: [], "translate(), scale(), rotate(), skew() and matrix(). It does not change the layout.")
}

extension StyleProperty<Transform?> {
  static let translate = Self(
    "translate", .paint,
    Scalar.signedLength.spaced(1...2, like: "\"-50% 8px\"")
      .map { Transform.translate(x: $0[0], y: $0.count > 1 ? $0[1] : 0) }.optional.or(["none": nil]),
    initial: nil, "A move across and down. It does not change the layout.")

  static let scale = Self(
    "scale", .paint,
    Transform.factor.spaced(1...2, like: "1.5 or \"-1 1\"").map { Transform.scale(x: $0[0], y: $0[$0.count - 1]) }
      .optional.or(["none": nil]),
    initial: nil, "A factor, or one across and one down. It does not change the layout.")
}

extension StyleProperty<BoxPosition> {
  static let transformOrigin = Self(
    "transformOrigin", .paint, .position, initial: .center, "The point that the view turns and grows about.")
}

extension Appearance {
  /// What `translate`, `rotate`, `scale` and `transform` do together to a view at `frame`.
  ///
  /// Nil if that is no more than ``rotate`` about the centre.
  package func transform(of frame: Rect) -> Homography? {
    guard !values.isEmpty else { return nil }
    let (origin, functions) = (values[.transformOrigin], values[.transform])
    let (move, scale) = (values[.translate], values[.scale])
    guard !functions.isEmpty || move != nil || scale != nil || (origin != .center && rotate != 0) else { return nil }
    let all = [move, .rotate(rotate), scale].compactMap { $0 } + functions
    let center = origin.point(in: frame)
    return all.reversed().reduce(Homography.translation(center * -1)) { $0.then($1.map(for: frame.size)) }
      .then(.translation(center))
  }
}

extension ViewConvertible {
  /// Moves, turns and stretches the view without changing the layout. As in CSS, the last function acts first.
  public func transform(_ functions: Transform...) -> View { setting(.transform, to: functions) }

  /// Sets the point that the view turns and grows about.
  public func transformOrigin(_ origin: BoxPosition) -> View { setting(.transformOrigin, to: origin) }
}
