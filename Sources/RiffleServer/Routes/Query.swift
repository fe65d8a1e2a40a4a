import Riffle
import RiffleCodecs
import RiffleDocuments
import RiffleSyntax

/// A URL's parameters. Each is taken out as it is read, so that what is left over can be refused.
struct Query {
  private static let valuePrefix = "set."

  private var values: [String: String] = [:]
  private var known: [String] = []
  /// Whether a parameter that is no option fills a placeholder.
  private let fillsPlaceholders: Bool

  init(_ parameters: [Target.Parameter], fillsPlaceholders: Bool = false) throws {
    self.fillsPlaceholders = fillsPlaceholders
    for (name, value) in parameters where values.updateValue(value, forKey: name) != nil {
      throw Problem(.badRequest, "the parameter \(name.quoted) is given twice", remedy: "give it once")
    }
  }

  /// What a template's URL calls a placeholder: its own name, unless an option has that.
  static func parameterName(forPlaceholder name: String) -> String {
    var probe = try? Query([(name, "")], fillsPlaceholders: true)
    let isFree = (try? probe?.renderRequest(scene: "", limits: Limits()))?.input.overrides[name] != nil
    return isFree && name != URLSigner.signatureName && name != URLSigner.expiryName ? name : valuePrefix + name
  }

  mutating func string(_ name: String) -> String? {
    known.append(name)
    return values.removeValue(forKey: name)
  }

  mutating func integer(_ name: String, in range: ClosedRange<Int>) throws -> Int? {
    try value(name, expecting: "a whole number from \(range.lowerBound.grouped) to \(range.upperBound.grouped)") {
      Int($0).flatMap { range.contains($0) ? $0 : nil }
    }
  }

  mutating func number(_ name: String, in range: ClosedRange<Double>) throws -> Double? {
    try value(name, expecting: "a number from \(range.lowerBound.plain) to \(range.upperBound.plain)") {
      Double($0).flatMap { range.contains($0) ? $0 : nil }
    }
  }

  mutating func flag(_ name: String) throws -> Bool {
    try value(name, expecting: "true or false") { ["": true, "true": true, "1": true, "false": false, "0": false][$0] }
      ?? false
  }

  mutating func choice<Choice: RawRepresentable<String> & CaseIterable>(_ name: String, aliases: [String: Choice] = [:])
    throws -> Choice?
  {
    try value(name, expecting: "one of: \(Choice.allCases.map(\.rawValue).joined(separator: ", "))") {
      Choice(rawValue: $0) ?? aliases[$0]
    }
  }

  mutating func format() throws -> OutputFormat? { try choice("format", aliases: ["jpg": .jpeg]) }

  /// Throws if any parameter has not been read.
  func finish() throws {
    guard let name = values.keys.min() else { return }
    let remedy = known.isEmpty ? "this route takes none" : name.suggestion(from: known)
    throw Problem(.badRequest, "there is no parameter \(name.quoted)", remedy: remedy)
  }

  /// Reads the options that `riffle render` has too, and the values for placeholders. It comes after a route's own.
  mutating func renderRequest(scene path: String, limits: Limits) throws -> RenderRequest {
    var encoding = EncodingOptions()
    encoding.quality = try integer("quality", in: 1...100)
    encoding.maxBytes = try integer("max-bytes", in: 1...1_000_000_000)
    encoding.loop = try integer("loop", in: 0...65_535)
    encoding.bounce = try flag("bounce")
    encoding.dither = try choice("dither")
    encoding.compression = try choice("compression") ?? .fast
    encoding.matte = try value("matte", expecting: "a CSS colour, such as white") { Color(option: $0) }
    var request = try request(scene: path, limits: limits)
    request.encoding = encoding
    return request
  }

  /// The same without the encoder's options, for a route that draws nothing.
  mutating func request(scene path: String, limits: Limits) throws -> RenderRequest {
    var request = RenderRequest(input: SceneInput(path: path))
    request.limits = limits
    request.row = try integer("row", in: 1...1_000_000_000)
    request.time = try number("at", in: 0...1e9)
    request.fps = try number("fps", in: 0.01...1000)
    request.scale = try number("scale", in: 0.001...1000) ?? 1
    request.isStrict = try flag("strict")

    known.append("\(Self.valuePrefix)NAME")
    var spellings: [String: String] = [:]
    for name in values.keys.sorted() where fillsPlaceholders || name.hasPrefix(Self.valuePrefix) {
      let placeholder = String(name.trimmingPrefix(Self.valuePrefix))
      if let other = spellings.updateValue(name, forKey: SceneInput.identity(ofPlaceholder: placeholder)) {
        throw Problem(
          .badRequest, "the parameters \(other.quoted) and \(name.quoted) fill the same placeholder",
          remedy: "give it once")
      }
      request.input.overrides[placeholder] = values.removeValue(forKey: name)
    }
    try finish()
    return request
  }

  private mutating func value<Value>(_ name: String, expecting: @autoclosure () -> String, parse: (String) -> Value?)
    throws -> Value?
  {
    guard let text = string(name) else { return nil }
    if let value = parse(text) { return value }
    let other = fillsPlaceholders ? ", or write \(Self.valuePrefix)\(name) to fill a placeholder of that name" : ""
    throw Problem(.badRequest, "\(name) cannot be \(text.quoted)", remedy: "use \(expecting())\(other)")
  }
}
