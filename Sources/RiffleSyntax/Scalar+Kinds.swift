import RiffleCore

extension Scalar<String> {
  package static let text = Scalar(
    expected: "text", use: .text, mayHoldHash: true, schema: { _ in Schema.anyScalar }, parse: { $0 })
  package static let path = Scalar(
    expected: "a path", use: .path, mayHoldHash: true, schema: { _ in Schema.anyScalar }, parse: { $0 })

  package static let name = Scalar(
    expected: "a name", schema: { _ in Schema.anyScalar },
    parse: { text in
      guard !text.isEmpty, !text.utf8.contains(0) else { throw Mismatch(expected: "a name", remedy: "give one") }
      guard text.utf8.count <= 1000 else { throw Mismatch(expected: "at most 1,000 bytes", remedy: "shorten it") }
      return text
    })
}

extension Scalar<Bool> {
  package static let flag = Scalar(
    expected: "true or false", schema: { _ in Schema.anyOf([Schema.type("boolean"), Schema.pattern(flagPattern)]) },
    parse: { text in
      switch text.lowercased() {
      case "true", "yes", "on", "1": true
      case "false", "no", "off", "0": false
      default: throw Mismatch(expected: "true or false", remedy: "write one of the two")
      }
    })

  private static let flagPattern = "^([Tt]rue|[Ff]alse|TRUE|FALSE|[Yy]es|[Nn]o|[Oo]n|[Oo]ff|1|0)$"

  /// False for nothing, `false` and zero.
  package static let condition = Scalar<String>.text.map { text in
    let value = text.trimmed
    let isZero = value.utf8.contains(UInt8(ascii: "0")) && value.utf8.allSatisfy("0.,".utf8.contains)
    return !(value.isEmpty || isZero || (value.utf8.count == 5 && value.lowercased() == "false"))
  }
}

extension Scalar<Double> {
  package static let offset = number(-.largestLength ... .largestLength, units: ["px": 1])
  package static let size = number(0 ... .largestLength, units: ["px": 1])
  package static let extent = number(above: 0, upTo: .largestLength, units: ["px": 1])
  package static let fontSize = number(above: 0, upTo: 4096, units: ["px": 1])
  package static let fraction = number(0...1, units: ["%": 0.01])
  package static let damping = number(0.01...1)
  package static let angle = number(-.largestLength ... .largestLength, units: Quantity.degreeUnits)
  package static let seconds = number(0...86_400, units: ["s": 1, "ms": 0.001])

  package static let ratio = Scalar(
    expected: "a ratio",
    schema: { Schema.anyOf([extent.schema($0), Schema.pattern("^[0-9.]+ *[/:] *[0-9.]+$")]) },
    parse: { text in
      let (halves, half) = (text.splitOutsideBrackets { "/:".utf8.contains($0) }, number(0.001 ... .largestLength))
      guard halves.count == 2 else { return try half.parse(text) }
      return try half.parse(String(half.parse(halves[0]) / half.parse(halves[1])))
    }
  ).checking(extent.check)

  package static func number(above least: Double, upTo most: Double, units: [String: Double] = [:]) -> Scalar {
    number(least...most, excludesLeast: true, units: units)
  }

  package static func number(
    _ range: ClosedRange<Double>, excludesLeast: Bool = false, isWhole: Bool = false, units: [String: Double] = [:]
  ) -> Scalar {
    let allowed =
      excludesLeast && range.lowerBound == 0 ? AllowedRange(aboveZeroUpTo: range.upperBound) : AllowedRange(range)
    let kind = isWhole ? "a whole number" : "a number"
    return Scalar(
      expected: kind,
      schema: { _ in Schema.number(range, excludesLeast: excludesLeast, isWhole: isWhole, units: units.keys.sorted()) },
      parse: { text in
        guard let value = Quantity(text)?.value(in: units), !isWhole || value == value.rounded() else {
          let decimals = isWhole ? "" : ", with a point for decimals,"
          let relative = CSSContext.current.surroundings == nil ? [] : ["em", "vw", "vh"]
          let names = units.keys.sorted() + (units["px"] == nil ? [] : ["rem", "pt", "mm", "cm", "in"] + relative)
          let unit = units.isEmpty ? "no unit" : "no unit but \(names.joined(separator: " or "))"
          throw Mismatch(expected: kind, remedy: "write digits\(decimals) and \(unit)")
        }
        guard range.contains(value), !excludesLeast || value > range.lowerBound else {
          let (least, most) = (range.lowerBound.spelt, range.upperBound.spelt)
          let bounds = excludesLeast ? "above \(least) and at most \(most)" : "from \(least) to \(most)"
          throw Mismatch(expected: "\(kind) \(bounds)", remedy: "choose one in that range")
        }
        return value
      }
    ).checking { [allowed] in try allowed.check($0, $1) }
  }
}

extension Double {
  fileprivate var spelt: String { self == rounded() ? Int(saturating: self).grouped : plain }
}

extension Scalar<Int> {
  package static let lineCount = whole(1...1_000_000)
  package static let index = whole(0...1_000_000_000)

  package static let fontWeight = whole(1...1000).or([
    "thin": 100, "extralight": 200, "light": 300, "normal": 400, "regular": 400, "medium": 500, "semibold": 600,
    "bold": 700, "extrabold": 800, "black": 900,
  ])

  package static func whole(_ range: ClosedRange<Int>) -> Scalar {
    let number = Scalar<Double>.number(Double(range.lowerBound)...Double(range.upperBound), isWhole: true)
    return number.map { Int(saturating: $0) }.checking { try number.check(Double($0), $1) }
  }
}

extension Scalar<Color> {
  package static let color = Scalar(
    expected: "a colour", schema: { _ in Schema.type("string") }, parse: { try Color(css: $0) })
}

extension Scalar {
  /// One of some words, in any case.
  package static func oneOf(_ words: [(word: String, value: Value)]) -> Scalar {
    let spellings = words.map(\.word)
    let values = Dictionary(words.map { ($0.word.lowercased(), $0.value) }) { first, _ in first }
    let expected = "one of \(spellings.joined(separator: ", "))"
    return Scalar(
      expected: expected, schema: { _ in Schema.words(spellings) },
      parse: { text in
        guard let value = values[text.lowercased()] else {
          throw Mismatch(
            expected: expected, remedy: text.nearest(in: spellings).map { "did you mean \($0.quoted)?" } ?? "choose one"
          )
        }
        return value
      })
  }
}

extension Scalar where Value: CaseIterable & RawRepresentable<String> {
  package static var choice: Scalar { choice(also: []) }

  package static func choice(also synonyms: [(word: String, value: Value)]) -> Scalar {
    oneOf(Value.allCases.map { ($0.rawValue, $0) } + synonyms)
  }
}
