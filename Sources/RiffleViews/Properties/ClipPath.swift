import RiffleCore
import RiffleSyntax

/// A shape that a view is cut to, as CSS's `clip-path` has it. Percentages are of the view's border box.
@nonexhaustive
public enum ClipPath: Sendable, Hashable {
  /// A radius of a circle or an ellipse.
  @nonexhaustive
  public enum Radius: Sendable, Hashable {
    case length(Length)
    case closestSide, farthestSide
  }

  case inset(top: Length = 0, right: Length = 0, bottom: Length = 0, left: Length = 0, corners: Corners = 0)
  case circle(Radius = .closestSide, center: BoxPosition = .center)
  case ellipse(x: Radius = .closestSide, y: Radius = .closestSide, center: BoxPosition = .center)
  case polygon([BoxPosition], isEvenOdd: Bool = false)

  fileprivate func validate(_ name: String) throws {
    var (points, radii): ([BoxPosition], [Radius]) = ([], [])
    switch self {
    case .inset(let top, let right, let bottom, let left, let corners):
      points = [BoxPosition(x: left, y: top), BoxPosition(x: right, y: bottom)]
      try Scalar.corners.check(corners, name)
    case .circle(let radius, let center): (points, radii) = ([center], [radius])
    case .ellipse(let x, let y, let center): (points, radii) = ([center], [x, y])
    case .polygon(let corners, _): points = corners
    }
    try AllowedRange(0...1000).check(points.count, "the number of points in \(name)")
    for point in points { try Scalar.position.check(point, name) }
    for case .length(let length) in radii { try Scalar.length.check(length, name) }
  }

  fileprivate init(css text: String) throws {
    let mismatch = Mismatch(
      expected: "inset(), circle(), ellipse() or polygon()",
      remedy: "write it as \"circle(40% at 50% 30%)\" or \"polygon(0 0, 100% 0, 50% 100%)\"; "
        + "for any other shape, use `maskImage` with an SVG")
    guard let call = CSSCall(text.lowercased()) else { throw mismatch }
    let words = call.arguments.words
    switch call.name {
    case "inset":
      let edges = words.prefix { $0 != "round" }
      guard (1...4).contains(edges.count) else { throw mismatch }
      let sides = try edges.map(Scalar.signedLength.parse).asFourSides
      let radii = words.dropFirst(edges.count + 1).joined(separator: " ")
      let corners = edges.count < words.count ? try Scalar.corners.parse(radii) : 0
      self = .inset(top: sides[0], right: sides[1], bottom: sides[2], left: sides[3], corners: corners)
    case "circle", "ellipse":
      let radius = Scalar.length.map(Radius.length).or(["closest-side": .closestSide, "farthest-side": .farthestSide])
      let radii = try words.prefix { $0 != "at" }.map(radius.parse)
      guard radii.isEmpty || radii.count == (call.name == "circle" ? 1 : 2),
        let center = radii.count < words.count ? BoxPosition(css: Array(words[(radii.count + 1)...])) : .center
      else { throw mismatch }
      let (x, y) = (radii.first ?? .closestSide, radii.last ?? .closestSide)
      self = call.name == "circle" ? .circle(x, center: center) : .ellipse(x: x, y: y, center: center)
    case "polygon":
      var parts = call.arguments.commaSeparated
      let rule = parts[0] == "evenodd" || parts[0] == "nonzero" ? parts.removeFirst() : nil
      guard (1...1000).contains(parts.count) else {
        throw Mismatch(expected: "1 to 1,000 points", remedy: mismatch.remedy)
      }
      let pair = Scalar.signedLength.spaced(2...2, like: "polygon(0 0, 100% 0, 50% 100%)")
      self = .polygon(try parts.map(pair.parse).map { BoxPosition(x: $0[0], y: $0[1]) }, isEvenOdd: rule == "evenodd")
    default: throw mismatch
    }
  }
}

extension StyleProperty<ClipPath?> {
  static let clipPath = Self(
    "clipPath", .paint,
    Scalar<ClipPath>(expected: "a shape", schema: { _ in Schema.type("string") }, parse: ClipPath.init(css:))
      .checking { try $0.validate($1) }.optional.or(["none": nil]),
    initial: nil, "inset(), circle(), ellipse() or polygon(). Nothing of the view shows outside it.")
}

extension Appearance {
  package var clipPath: ClipPath? { values[.clipPath] }
}

extension ViewConvertible {
  /// Cuts all that the view and its children draw to a shape.
  public func clipPath(_ shape: ClipPath) -> View { setting(.clipPath, to: shape) }
}
