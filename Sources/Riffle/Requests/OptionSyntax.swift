import RiffleCodecs
import RiffleSyntax

/// How the value of an option is written.
package struct OptionSyntax<Value: Sendable>: Sendable {
  /// What help calls the value. Nil for a flag.
  package var placeholder: String?
  /// Completes "use …".
  package var expected: String
  package var choices: [String] = []
  package var parse: @Sendable (String) -> Value?
  package var write: @Sendable (Value) -> String = { "\($0)" }

  var optional: OptionSyntax<Value?> {
    OptionSyntax<Value?>(
      placeholder: placeholder, expected: expected, choices: choices, parse: { parse($0).map(Optional.some) },
      write: { $0.map(write) ?? "" })
  }

  static func oneOf(
    _ names: [String], parse: @escaping @Sendable (String) -> Value?, write: @escaping @Sendable (Value) -> String
  ) -> Self {
    Self(
      placeholder: "NAME", expected: "one of: \(names.joined(separator: ", "))", choices: names,
      parse: { parse($0.lowercased()) }, write: write)
  }
}

extension OptionSyntax<Bool> {
  package static let flag = Self(
    expected: "true or false", parse: { ["": true, "true": true, "1": true, "false": false, "0": false][$0] })
}

extension OptionSyntax<Int> {
  package static func whole(_ range: ClosedRange<Int>) -> Self {
    let (least, most) = (range.lowerBound.grouped, range.upperBound.grouped)
    let bounds = range.upperBound >= 1 << 30 ? "of \(least) or more" : "from \(least) to \(most)"
    return Self(
      placeholder: "N", expected: "a whole number \(bounds)",
      parse: { Int($0).flatMap { range.contains($0) ? $0 : nil } })
  }

  package static let byteCount = Self(
    placeholder: "N", expected: "a size such as 500000, 500KB or 2MB",
    parse: { text in
      let units = [
        "": 1, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9, "kib": 0x1p10, "mib": 0x1p20,
        "gib": 0x1p30,
      ]
      return Quantity(text)?.value(in: units).flatMap { $0 >= 1 ? Int(min($0, 1e15)) : nil }
    })
}

extension OptionSyntax<Double> {
  package static func number(_ range: ClosedRange<Double>, _ placeholder: String = "N") -> Self {
    let (least, most) = (range.lowerBound.plain, range.upperBound.plain)
    let bounds = range.upperBound == .greatestFiniteMagnitude ? "of \(least) or more" : "from \(least) to \(most)"
    return Self(
      placeholder: placeholder, expected: "a number \(bounds)",
      parse: { Double($0).flatMap { range.contains($0) ? $0 : nil } })
  }
}

extension OptionSyntax<Color> {
  static let opaqueColor = Self(
    placeholder: "COLOR", expected: "an opaque CSS colour, such as white or \"#f3f4f6\"",
    parse: { Color(option: $0).flatMap { $0.alpha == 255 ? $0 : nil } },
    write: { "rgba(\($0.red), \($0.green), \($0.blue), \((Double($0.alpha) / 255).plain))" })
}

extension OptionSyntax<String> {
  static let encoding = Self(
    placeholder: "NAME", expected: "a name that `iconv --list` prints",
    parse: { TextConverter(from: $0) == nil ? nil : $0 })
}

extension OptionSyntax<OutputFormat> {
  static let format = oneOf(OutputFormat.all.map(\.name), parse: OutputFormat.init(name:), write: { $0.name })
}

extension OptionSyntax where Value: CaseIterable & RawRepresentable<String> {
  package static var choice: Self {
    oneOf(Value.allCases.map(\.rawValue), parse: { Value(rawValue: $0) }, write: { $0.rawValue })
  }
}
