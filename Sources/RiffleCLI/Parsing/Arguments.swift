import Riffle

/// The words after a command's name, sorted into its options and its operands.
struct Arguments: Sendable {
  private(set) var operands: [String] = []
  private var values: [String: [String]] = [:]

  /// `path` is the command's full name, for messages.
  init(_ words: [String], for command: Command, path: String) throws {
    var rest = words[...]
    while let word = rest.popFirst() {
      if word == "--" {
        operands += rest
        break
      }
      guard word.hasPrefix("-"), word != "-" else {
        operands.append(word)
        continue
      }
      let (option, attached) = try Self.option(spelt: word, of: command, path: path)
      guard let placeholder = option.value else {
        guard attached == nil else { throw RiffleError.input("--\(option.name) takes no value") }
        values[option.name] = []
        continue
      }
      guard let value = attached ?? rest.popFirst(), attached != nil || !value.hasPrefix("--") else {
        throw RiffleError.input("--\(option.name) needs a value", remedy: "write --\(option.name) \(placeholder)")
      }
      values[option.name, default: []].append(value)
    }
    try checkOperands(of: command, path: path)
  }

  func has(_ option: Option) -> Bool { values[option.name] != nil }

  /// Every value of an option that may be given more than once.
  func strings(_ option: Option) -> [String] { values[option.name] ?? [] }

  /// The last value given, so that an alias's flags can be overridden.
  func string(_ option: Option) -> String? { values[option.name]?.last }

  func integer(_ option: Option, in range: ClosedRange<Int>) throws -> Int? {
    let syntax = OptionSyntax.whole(range)
    return try value(option, expecting: syntax.expected, parse: syntax.parse)
  }

  /// A finite number.
  func number(_ option: Option) throws -> Double? {
    try value(option, expecting: "a number such as 2 or 0.5") { Double($0).flatMap { $0.isFinite ? $0 : nil } }
  }

  /// A length of time in seconds, from a number that may end in s, m, h or d.
  func duration(_ option: Option, in range: ClosedRange<Double> = 0...Double.greatestFiniteMagnitude) throws -> Double?
  {
    let isBounded = range.upperBound < .greatestFiniteMagnitude
    let bounds = isBounded ? " from \(range.lowerBound.plain) to \(Int(saturating: range.upperBound).grouped)" : ""
    return try value(option, expecting: "seconds\(bounds), or a time such as 90s, 10m, 12h or 1d") { text in
      let unit = text.last.flatMap { ["s": 1.0, "m": 60, "h": 3600, "d": 86_400][$0] }
      let seconds = Double(unit == nil ? text[...] : text.dropLast()).map { $0 * (unit ?? 1) }
      return seconds.flatMap { range.contains($0) ? $0 : nil }
    }
  }

  /// How long to wait for another party: from a millisecond to a day.
  func timeout(_ option: Option) throws -> Double? { try duration(option, in: 0.001...86_400) }

  func choice<Choice: RawRepresentable<String>>(_ option: Option) throws -> Choice? {
    try value(option, expecting: "one of: \(option.choices.joined(separator: ", "))") {
      Choice(rawValue: $0.lowercased())
    }
  }

  /// The option's value as `parse` reads it. `expecting` completes "use …".
  func value<Value>(_ option: Option, expecting: String, parse: (String) throws -> Value?) throws -> Value? {
    guard let text = string(option) else { return nil }
    if let value = try parse(text) { return value }
    throw RiffleError.input("--\(option.name) cannot be \(text.quoted)", remedy: "use \(expecting)")
  }

  private static func option(spelt word: String, of command: Command, path: String) throws
    -> (Option, attached: String?)
  {
    let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
    if let option = command.options.first(where: { "--\($0.name)" == parts[0] }) {
      return (option, parts.dropFirst().first)
    }
    // `-output` is a slip for `--output`, and not `-o utput`.
    let isLongName = command.options.contains { "-\($0.name)" == parts[0] }
    if !isLongName,
      let option = command.options.first(where: { $0.letter != nil && $0.letter == word.dropFirst().first })
    {
      return (option, word.count > 2 ? String(word.dropFirst(2).trimmingPrefix("=")) : nil)
    }
    let nearest = parts[0].nearest(in: command.options.map { "--\($0.name)" })
    throw RiffleError.input(
      "`\(path)` has no option \(parts[0].quoted)",
      remedy: nearest.map { "did you mean \($0)?" } ?? "see `\(path) --help`")
  }

  private func checkOperands(of command: Command, path: String) throws {
    let usage = "usage: \(command.usage(path: path))"
    if let missing = command.operands.dropFirst(operands.count).first, !missing.hasPrefix("[") {
      throw RiffleError.input("`\(path)` needs \(missing.prefix { $0 != "." })", remedy: usage)
    }
    if let extra = operands.dropFirst(command.operands.count).first, command.operands.last?.contains("...") != true {
      throw RiffleError.input("`\(path)` does not expect \(extra.quoted)", remedy: usage)
    }
  }
}
