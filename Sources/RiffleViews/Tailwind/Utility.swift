import RiffleCore
import RiffleSyntax

/// A family of Tailwind's classes, such as `px-*`.
struct Utility: Sendable {
  /// A property's name and its value. A name that starts with `--` is one part of a value that several classes make.
  typealias Setting = (name: String, value: String)

  /// What follows the root of a class.
  struct Argument {
    /// The `red-500` of `bg-red-500/50`.
    var name: String?
    /// The `3px` of `w-[3px]`.
    var arbitrary: String?
    /// The `length` of `bg-[length:3px]`.
    var hint: String?
    /// What follows a slash.
    var modifier: String?
    var isNegative = false
  }

  /// A kind of argument, which gives a CSS value if an argument is of that kind.
  struct Value: Sendable {
    var takesModifier = false
    var read: @Sendable (Argument) -> String?
  }

  let root: String
  /// Nil if the argument is not one of this utility's.
  let read: @Sendable (Argument) -> [Setting]?
}

extension Utility {
  /// Gives each of `properties`, which has spaces between them, the first of `values` that fits.
  init(_ root: String, _ properties: String, _ values: [Value], isSigned: Bool = false, also: [Setting] = []) {
    self.init(root: root) { argument in
      guard isSigned || !argument.isNegative, let read = values.read(argument),
        let value = argument.isNegative ? Self.negated(read) : read
      else { return nil }
      return properties.utf8.split(separator: .space).map { (String(bytes: $0), value) } + also
    }
  }

  /// A class that takes no argument.
  static func fixed(_ name: String, _ settings: KeyValuePairs<String, String>) -> Utility {
    let settings: [Setting] = settings.map { ($0.key, $0.value) }
    return Utility(root: name) { $0.isEmpty && $0.modifier == nil && !$0.isNegative ? settings : nil }
  }

  /// The same utility, with each value put inside a CSS function.
  func inside(_ function: String) -> Utility {
    Utility(root: root) { read($0)?.map { ($0.name, "\(function)(\($0.value))") } }
  }

  private static func negated(_ value: String) -> String? {
    guard let first = value.utf8.first, value.looksLikeLength else { return nil }
    return first.isDigit ? "-" + value : "calc(\(value) * -1)"
  }
}

extension Utility.Argument {
  var isEmpty: Bool { name == nil && arbitrary == nil }

  /// The modifier as an opacity in percent.
  var opacity: Double? {
    guard let modifier else { return nil }
    guard let inside = TailwindClass.bracketed(modifier) else { return modifier.quarters.map { min($0, 100) } }
    return Quantity(inside)?.value(in: ["%": 0.01]).map { $0.clamped(to: 0...1) * 100 }
  }
}

extension [Utility.Value] {
  func read(_ argument: Utility.Argument) -> String? {
    for value in self where value.takesModifier || argument.modifier == nil {
      if let text = value.read(argument) { return text }
    }
    return nil
  }
}

extension Utility.Value {
  /// Steps of a quarter of a rem, or `px`.
  static let spacing = Self { $0.name == "px" ? "1px" : $0.name?.quarters.map { ($0 * 4).plain + "px" } }

  static let fraction = Self(takesModifier: true) { argument in
    guard let part = argument.name?.whole, let whole = argument.modifier?.whole, whole > 0 else { return nil }
    return (part / whole * 100).plain + "%"
  }

  static let percentage = Self {
    $0.name.flatMap { $0.hasSuffix("%") && String($0.dropLast()).whole != nil ? $0 : nil }
  }

  static let arbitrary = Self { $0.arbitrary }

  static let arbitraryLength = arbitrary(hints: ["length", "percentage", "number", "line-width"]) { $0.looksLikeLength }

  /// It takes any arbitrary value, so it comes after the other kinds that a root has.
  static let color = Self(takesModifier: true) { argument in
    let named = argument.name.flatMap { Tailwind.theme["color-" + $0] ?? otherColors[$0] }
    guard let color = named ?? (argument.hint ?? "color" == "color" ? argument.arbitrary : nil) else { return nil }
    return argument.modifier == nil ? color : argument.opacity.map { color.faded(to: $0) }
  }

  /// The value of the root alone.
  static func bare(_ value: String) -> Self { Self { $0.isEmpty ? value : nil } }

  static func whole(_ unit: String = "") -> Self { Self { $0.name.flatMap { $0.whole == nil ? nil : $0 + unit } } }

  static func theme(_ namespace: String) -> Self { Self { $0.name.flatMap { Tailwind.theme[namespace + "-" + $0] } } }

  /// Words with spaces between them. Each is its own value, or is written as `word=value` with `_` for a space.
  static func words(_ list: String) -> Self {
    Self { argument in
      guard let name = argument.name?.utf8 else { return nil }
      for entry in list.utf8.split(separator: .space) where entry.starts(with: name) {
        let rest = entry.dropFirst(name.count)
        if rest.isEmpty { return argument.name }
        if rest.first == UInt8(ascii: "=") { return TailwindClass.decoded(String(bytes: rest.dropFirst())) }
      }
      return nil
    }
  }

  /// An arbitrary value that has one of `hints`, or has none and passes `test`.
  static func arbitrary(hints: [String], _ test: @escaping @Sendable (String) -> Bool) -> Self {
    Self { argument in argument.arbitrary.flatMap { argument.hint.map(hints.contains) ?? test($0) ? $0 : nil } }
  }

  private static let otherColors = ["transparent": "transparent", "current": "currentcolor", "inherit": "inherit"]
}

extension String {
  /// The number, if this is a whole one in plain digits.
  var whole: Double? { utf8.count <= 9 && utf8.allSatisfy(\.isDigit) ? Double(self) : nil }

  /// The number, if it is a multiple of a quarter, as Tailwind's scales require.
  fileprivate var quarters: Double? {
    guard utf8.count <= 12, utf8.first?.isDigit == true, let value = Double(decimal: self), value.plain == self else {
      return nil
    }
    return (value * 4).rounded() == value * 4 ? value : nil
  }

  var looksLikeLength: Bool {
    guard let first = utf8.first(where: { !"+-.".utf8.contains($0) }) else { return false }
    return first.isDigit || TailwindClass.mathFunctions.contains { utf8.starts(with: ($0 + "(").utf8) }
  }

  /// This colour, with its opacity multiplied by `percent`.
  func faded(to percent: Double) -> String {
    guard hasPrefix("oklch("), !utf8.contains(UInt8(ascii: "/")) else {
      return "color-mix(in oklab, \(self) \(percent.plain)%, transparent)"
    }
    return "\(dropLast()) / \(percent.plain)%)"
  }
}
