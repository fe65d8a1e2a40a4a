import RiffleCore
import RiffleSyntax

extension Scalar<Length> {
  package static let length = lengths(from: 0)

  package static func lengths(from least: Double) -> Scalar {
    let number = Scalar<Double>.number(least ... .largestLength, units: ["px": 1, "%": 1])
    let allowed = AllowedRange(least ... .largestLength)
    return Scalar(expected: "a length", schema: number.schema) { text in
      text.hasSuffix("%") ? .percent(try number.parse(text)) : .points(try number.parse(text))
    }.checking { length, name in
      switch length {
      case .points(let points): try allowed.check(points, name)
      case .percent(let share): try allowed.check(share, name, unit: "%")
      }
    }
  }
}

extension Scalar<Length?> {
  package static let lengthOrAuto = Scalar<Length>.length.optional.or(["auto": nil])
  package static let lengthOrNone = Scalar<Length>.length.optional.or(["none": nil, "auto": nil])
  package static let inset = Scalar<Length>.lengths(from: -.largestLength).optional.or(["auto": nil])
}

extension Scalar<Insets> {
  package static let insets = Scalar<Double>.size.spaced(1...4, like: "8 or [8, 16]").map(Insets.init(css:)).checking {
    try AllowedRange(0 ... .largestLength).check($0, $1)
  }
}

extension Scalar<Corners> {
  package static let corners = Scalar<Length>.length.spaced(1...4, like: "8, \"50%\" or [8, 8, 0, 0]")
    .map(Corners.init(css:))
    .checking { [check = Scalar<Length>.length.check] corners, name in
      try check(corners.topLeft, name)
      try check(corners.topRight, name)
      try check(corners.bottomRight, name)
      try check(corners.bottomLeft, name)
    }
}

extension Quantity {
  var length: Length? {
    guard abs(value) <= .largestLength else { return nil }
    return unit == "%" ? .percent(value) : unit.isEmpty || unit == "px" ? .points(value) : nil
  }
}

extension Insets {
  package init(css values: [Double]) {
    let sides = values.asFourSides
    self.init(top: sides[0], right: sides[1], bottom: sides[2], left: sides[3])
  }
}

extension Corners {
  package init(css values: [Length]) {
    let radii = values.asFourSides
    self.init(topLeft: radii[0], topRight: radii[1], bottomRight: radii[2], bottomLeft: radii[3])
  }
}

extension Array {
  /// One to four values as CSS spreads them over a box's sides or corners.
  package var asFourSides: [Element] {
    let second = self[count > 1 ? 1 : 0]
    return [self[0], second, self[count > 2 ? 2 : 0], count > 3 ? self[3] : second]
  }
}
