import Riffle
import RiffleDocuments

/// A URL's parameters. Each is taken out as it is read, so that what is left over can be refused.
struct Query {
  private static let (valuePrefix, optionPrefix) = ("set.", "option.")
  /// The options of 0.1, whose names no placeholder can take. It can take a later option's, so older URLs still work.
  private static let reserved: Set = [
    "row", "at", "fps", "scale", "strict", "quality", "max-bytes", "loop", "bounce", "dither", "compression", "matte",
  ]

  private var values: [String: String] = [:]
  private var known: [String] = []
  /// For a template's URL, where a parameter that is no option fills a placeholder: whether the template has that name.
  private let hasPlaceholder: ((String) throws -> Bool)?

  init(_ parameters: [Target.Parameter], hasPlaceholder: ((String) throws -> Bool)? = nil) throws {
    self.hasPlaceholder = hasPlaceholder
    for (name, value) in parameters where values.updateValue(value, forKey: name) != nil {
      throw Self.givenTwice(name)
    }
  }

  /// What a template's URL calls a placeholder: its own name, unless an option has that.
  static func parameterName(forPlaceholder name: String) -> String {
    let isTaken = reserved.contains(name) || [URLSigner.signatureName, URLSigner.expiryName].contains(name)
    return isTaken || name.hasPrefix(valuePrefix) || name.hasPrefix(optionPrefix) ? valuePrefix + name : name
  }

  /// A message with the options that a URL can give as parameters, and the others as the server's flags.
  static func spellingOptions(in message: String) -> String {
    message.spellingOptions { name in
      name == "set" || RenderOption.all.contains { $0.name == name } ? "the parameter \"\(name)\"" : "\(option: name)"
    }.withFlags
  }

  mutating func string(_ name: String) -> String? {
    known.append(name)
    return values.removeValue(forKey: name)
  }

  mutating func integer(_ name: String, in range: ClosedRange<Int>) throws -> Int? { try value(name, .whole(range)) }

  mutating func flag(_ name: String) throws -> Bool { try value(name, .flag) ?? false }

  mutating func choice<Choice: RawRepresentable<String> & CaseIterable & Sendable>(_ name: String) throws -> Choice? {
    try value(name, .choice)
  }

  /// Throws if any parameter has not been read.
  func finish() throws {
    guard let name = values.keys.min() else { return }
    let remedy = known.isEmpty ? "this route takes none" : name.suggestion(from: known)
    throw Problem(.badRequest, "there is no parameter \(name.quoted)", remedy: remedy)
  }

  /// Reads the options that `riffle render` has too, and the values for placeholders. It comes after a route's own.
  mutating func request(scene path: String, limits: Limits, options: [RenderOption] = RenderOption.all) throws
    -> RenderRequest
  {
    var request = RenderRequest(input: SceneInput(path: path))
    request.limits = limits
    for option in options {
      let name = option.name
      let isPlaceholder = try values[name] != nil && !Self.reserved.contains(name) && hasPlaceholder?(name) == true
      let prefixed = values.removeValue(forKey: Self.optionPrefix + name)
      let texts = [prefixed, isPlaceholder ? nil : string(name)].compactMap { $0 }
      guard texts.count < 2 else { throw Self.givenTwice(name) }
      for text in texts where !option.read(text, &request) { throw refusal(of: text, as: name, option.syntax.expected) }
    }
    known.append("\(Self.valuePrefix)NAME")
    var spellings: [String: String] = [:]
    for name in values.keys.sorted() where hasPlaceholder != nil || name.hasPrefix(Self.valuePrefix) {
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

  private mutating func value<Value>(_ name: String, _ syntax: OptionSyntax<Value>) throws -> Value? {
    guard let text = string(name) else { return nil }
    guard let value = syntax.parse(text) else { throw refusal(of: text, as: name, syntax.expected) }
    return value
  }

  private static func givenTwice(_ name: String) -> Problem {
    Problem(.badRequest, "the parameter \(name.quoted) is given twice", remedy: "give it once")
  }

  private func refusal(of text: String, as name: String, _ expected: String) -> Problem {
    let other = hasPlaceholder == nil ? "" : ", or write \(Self.valuePrefix)\(name) to fill a placeholder of that name"
    return Problem(.badRequest, "\(name) cannot be \(text.quoted)", remedy: "use \(expected)\(other)")
  }
}
