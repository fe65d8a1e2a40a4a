import RiffleCore
import RiffleSyntax

extension Scalar<Border?> {
  /// As in `2px solid red`.
  package static let border = Scalar(
    expected: "a border", mayHoldHash: true, schema: { _ in .object(["type": ["string", "number"]]) },
    parse: { text in
      if text.isKeyword("none") { return nil }
      let words = text.words.filter { !$0.isKeyword("solid") }
      let parts = try Shorthand(words, lengths: 0...1, example: "\"2px red\"")
      return Border(width: try parts.lengths.first.map(Scalar<Double>.size.parse) ?? 1, color: parts.color ?? .black)
    }
  ).checking { border, name in if let border { try Scalar<Double>.size.check(border.width, "the \(name)'s width") } }
}

extension Scalar<[Shadow]> {
  /// As in `0 12px 32px #0004`, with commas between several.
  package static func shadows(hasSpread: Bool, takesCurrentColor: Bool = false) -> Scalar {
    Scalar(
      expected: "a shadow", mayHoldHash: true, schema: { _ in Schema.type("string") },
      parse: { text in
        if text.isKeyword("none") { return [] }
        return try text.commaSeparated.map {
          try Shadow(css: $0, hasSpread: hasSpread, takesCurrentColor: takesCurrentColor)
        }.withinLimit()
      }
    ).checking { shadows, _ in for shadow in shadows { try shadow.validate() } }
  }
}

extension [Shadow] {
  package func withinLimit() throws -> [Shadow] {
    guard count <= 32 else { throw RiffleError.input("there are over 32 shadows", remedy: "use fewer") }
    return self
  }
}

extension Shadow {
  /// One with no colour is 30% black, unless it `takesCurrentColor` as CSS's does.
  init(css text: String, hasSpread: Bool, takesCurrentColor: Bool) throws {
    var words = text.words
    let inset = hasSpread ? words.firstIndex { $0.isKeyword("inset") } : nil
    if let inset { words.remove(at: inset) }
    let parts = try Shorthand(words, lengths: 2...(hasSpread ? 4 : 3), example: "\"0 4px 12px black\"")
    let lengths = parts.lengths + ["0", "0"]
    self.init(
      x: try Scalar.offset.parse(lengths[0]), y: try Scalar.offset.parse(lengths[1]),
      blur: try Scalar.size.parse(lengths[2]), spread: try Scalar.offset.parse(lengths[3]),
      color: parts.color ?? (takesCurrentColor ? CSSContext.current.currentColor : nil) ?? Shadow().color)
    isInset = inset != nil
  }
}

extension Fill {
  func validate() throws {
    let stops: [ColorStop]
    switch self {
    case .color, .image: return
    case .conicGradient(let gradient):
      stops = gradient.stops
      try Scalar.offset.check(gradient.angle, "a gradient's angle")
      try Scalar.position.check(gradient.center, "a gradient's centre")
    case .linearGradient(let gradient):
      stops = gradient.stops
      if case .angle(let degrees) = gradient.direction { try Scalar.offset.check(degrees, "a gradient's angle") }
    case .radialGradient(let gradient):
      stops = gradient.stops
      try Scalar.inset.check(gradient.centerX, "a gradient's centerX")
      try Scalar.inset.check(gradient.centerY, "a gradient's centerY")
      if case .radii(let across, let down) = gradient.extent {
        try Scalar.length.check(across, "a gradient's radius")
        try Scalar.length.check(down, "a gradient's radius")
      }
    }
    guard !stops.isEmpty else { throw RiffleError.input("a gradient has no colours", remedy: "give it two or more") }
    for stop in stops { try Scalar.inset.check(stop.position, "a colour stop's position") }
  }
}

extension Shadow {
  func validate() throws {
    try Scalar.offset.check(x, "a shadow's x")
    try Scalar.offset.check(y, "a shadow's y")
    try Scalar.size.check(blur, "a shadow's blur")
    try Scalar.offset.check(spread, "a shadow's spread")
  }
}

/// Some lengths and at most one colour, as CSS writes a border or a shadow.
private struct Shorthand {
  var lengths: [String]
  var color: Color?

  init(_ words: [String], lengths count: ClosedRange<Int>, example: String) throws {
    lengths = words.filter { Quantity($0) != nil }
    let others = words.filter { Quantity($0) == nil }
    guard !words.isEmpty, count.contains(lengths.count), others.count <= 1 else {
      throw Mismatch(
        expected: "lengths and a colour", remedy: "write it as \(example)")
    }
    color = try others.first.map(Scalar.color.parse)
  }
}
