import RiffleCore
import RiffleSyntax

extension Scalar<Length> {
  package static let length = lengths(from: 0)
  static let signedLength = lengths(from: -.largestLength)

  package static func lengths(from least: Double) -> Scalar {
    let number = Scalar<Double>.number(least ... .largestLength, units: ["px": 1, "%": 1])
    let allowed = AllowedRange(least ... .largestLength)
    return Scalar(expected: "a length", schema: number.schema) { text in
      if let calculation = Calculation(css: text), calculation.unit == "px" {
        guard let (value, unit) = calculation.simplified else { return .calc(calculation) }
        // As in CSS, a calculation is held to its range rather than refused.
        let held = value.clamped(to: least ... .largestLength)
        return unit == "%" ? .percent(held) : .points(held)
      }
      return text.hasSuffix("%") ? .percent(try number.parse(text)) : .points(try number.parse(text))
    }.checking { length, name in
      switch length {
      case .points(let points): try allowed.check(points, name)
      case .percent(let share): try allowed.check(share, name, unit: "%")
      case .calc, .minContent, .maxContent, .fitContent: break
      }
    }
  }
}

extension Scalar<Length?> {
  package static let lengthOrAuto = Scalar<Length>.length.optional.or(["auto": nil])
  package static let lengthOrNone = Scalar<Length>.length.optional.or(["none": nil, "auto": nil])

  /// The same kind, with the words for a length that the content decides.
  var orFromContent: Scalar {
    or(["fit-content": .fitContent, "min-content": .minContent, "max-content": .maxContent])
  }

  package static let inset = Scalar<Length>.lengths(from: -.largestLength).optional.or(["auto": nil])
}

extension Scalar<Insets> {
  package static let insets = Scalar<Double>.size.spaced(1...4, like: "8 or [8, 16]").map(Insets.init(css:)).checking {
    try AllowedRange(0 ... .largestLength).check($0, $1)
  }
}

extension Scalar<Corners> {
  /// One to four radii, and after a slash their heights if those differ.
  package static let corners: Scalar = {
    let radius = Scalar<Length>.length
    let radii = radius.spaced(1...4, like: "8, \"50%\" or [8, 8, 0, 0]")
    return Scalar(expected: radii.expected, schema: { Schema.anyOf([radii.schema($0), Schema.pattern("/")]) }) { text in
      let halves = text.splitOutsideBrackets { $0 == UInt8(ascii: "/") }
      guard halves.count == 2 else { return Corners(css: try radii.parse(text)) }
      return try Corners(widths: Corners(css: radii.parse(halves[0])), heights: Corners(css: radii.parse(halves[1])))
    }.checking { corners, name in
      for length in corners.widths + (corners.heights ?? []) { try radius.check(length, name) }
    }
  }()
}

extension Length {
  /// A length or a percentage of either sign, or nil if `text` is something else.
  init?(css text: String) {
    guard text.utf8.last == UInt8(ascii: ")") || Quantity(text) != nil,
      let length = try? Scalar.signedLength.parse(text)
    else { return nil }
    self = length
  }

  /// CSS's `calc(100% - length)`.
  var fromFarEdge: Length {
    let mixed = Calculation(points: 0, percent: 100).minus(calculation)
    guard let (value, unit) = mixed.simplified else { return .calc(mixed) }
    let held = value.clamped(to: -.largestLength ... .largestLength)
    return unit == "%" ? .percent(held) : .points(held)
  }

  private var calculation: Calculation {
    switch self {
    case .calc(let calculation): calculation
    case .percent(let share): Calculation(points: 0, percent: share)
    default: Calculation(points: resolved(against: nil) ?? 0, percent: 0)
    }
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
