import Riffle

/// Values as text, for a baseline to compare. Reflection finds them, so a new property or step needs nothing here.
enum SettingText {
  /// What does not reach the pixels, or is stored elsewhere in a baseline.
  private static let skipped: Set = ["location", "row", "pending", "steps", "source", "addedSources"]
  private static let curves: [Curve: String] = [
    .linear: "linear", .easeIn: "easeIn", .easeOut: "easeOut", .easeInOut: "easeInOut",
  ]

  /// The fields of a struct by name, without those that are nil or empty, or as they are in `usual`.
  static func fields(of value: Any, unlike usual: Any? = nil) -> [String: String] {
    let usual = usual.map { fields(of: $0) } ?? [:]
    var found: [String: String] = [:]
    for case (let name?, let field) in Mirror(reflecting: value).children where !skipped.contains(name) {
      if let values = field as? PropertyValues {
        for entry in Mirror(reflecting: values).descendant("entries") as? [Any] ?? [] {
          let parts = Mirror(reflecting: entry)
          guard let name = parts.descendant("name") as? String, let value = parts.descendant("value") else { continue }
          found[name] = shortened(text(of: value) ?? "none")
        }
      } else {
        found[name] = text(of: field).map(shortened)
      }
    }
    return found.filter { usual[$0.key] != $0.value }
  }

  /// Nil for what is nil or empty.
  static func text(of value: Any) -> String? {
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle == .optional { return mirror.children.first.flatMap { text(of: $0.value) } }
    if let simple = simpleText(of: value) { return simple }
    let parts = mirror.children.compactMap { text(of: $0.value) }
    switch mirror.displayStyle {
    case .collection: return parts.isEmpty ? nil : parts.joined(separator: ", ")
    case .set, .dictionary: return parts.isEmpty ? nil : parts.sorted().joined(separator: ", ")
    case .tuple: return parts.joined(separator: " ")
    case .enum:
      guard let name = mirror.children.first?.label else { return "\(value)" }
      return ["color", "points", "number"].contains(name) ? parts.first : "\(name)(\(parts.first ?? ""))"
    case .struct:
      if value is MotionValue { return parts.first == parts.last ? parts.first : parts.joined(separator: " to ") }
      let fields = fields(of: value).sorted { $0.key < $1.key }
      if mirror.children.count == 1 { return fields.first?.value }
      return fields.isEmpty ? nil : "{\(fields.map { "\($0.key): \($0.value)" }.joined(separator: ", "))}"
    default: return nil
    }
  }

  private static func simpleText(of value: Any) -> String? {
    switch value {
    case let number as Double: number.stored.plain
    case is Bool, is any BinaryInteger: "\(value)"
    // A path differs between machines, and its last part does not.
    case let string as String:
      Path.isDataURI(string) ? "data \(checksum(of: Array(string.utf8)))" : lastPart(of: string)
    case let color as Color:
      "#"
        + [color.red, color.green, color.blue, color.alpha].prefix(color.alpha == 255 ? 3 : 4)
        .map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
    case let length as Length: if case .percent(let share) = length { "\(share.stored.plain)%" } else { nil }
    case let curve as Curve: curves[curve]
    case let lines as TextDecoration.Lines: names(of: lines)
    case let corners as Corners: corners == Corners(corners.topLeft) ? text(of: corners.topLeft) : nil
    case let keyword as any RawRepresentable<String>: keyword.rawValue
    default: nil
    }
  }

  private static func names(of lines: TextDecoration.Lines) -> String {
    let all: [(line: TextDecoration.Lines, name: String)] = [
      (.underline, "underline"), (.overline, "overline"), (.lineThrough, "line-through"),
    ]
    return lines.isEmpty ? "none" : all.filter { lines.contains($0.line) }.map { $0.name }.joined(separator: " ")
  }

  private static func lastPart(of string: String) -> String { string.split(separator: "/").last.map(String.init) ?? "" }

  private static func shortened(_ text: String) -> String {
    text.count <= 160 ? text : "\(text.prefix(120))… \(checksum(of: Array(text.utf8)))"
  }
}
