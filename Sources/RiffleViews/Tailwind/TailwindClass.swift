import RiffleCore
import RiffleSyntax

/// One class, taken apart: `md:-mt-4!` has a breakpoint, a sign, a name and a mark of importance.
struct TailwindClass {
  let text: String
  /// The canvas widths at which it applies.
  private(set) var widths = Self.allWidths
  private(set) var isImportant = false
  /// What is left without the breakpoints and the `!`.
  private(set) var name: String

  static let allWidths = 0..<Double.infinity

  init(_ text: String) throws {
    (self.text, name) = (text, text)
    if text.utf8.contains(UInt8(ascii: ":")) {
      var parts = Self.split(text) { $0 == UInt8(ascii: ":") }
      name = parts.removeLast()
      for variant in parts { widths = widths.clamped(to: try Self.widths(of: variant, in: text)) }
    }
    if name.utf8.last == UInt8(ascii: "!") {
      (isImportant, name) = (true, String(bytes: name.utf8.dropLast()))
    } else if name.utf8.first == UInt8(ascii: "!") {
      (isImportant, name) = (true, String(bytes: name.utf8.dropFirst()))
    }
  }

  /// The classes of a list. A space inside brackets, which a cell may bring, does not end one.
  static func names(in list: String) -> [String] { split(list) { $0 <= .space }.filter { !$0.isEmpty } }

  /// The property and the value of a class such as `[mask-size:50%]`.
  var arbitraryProperty: (name: String, value: String)? {
    guard let inside = Self.bracketed(name), let colon = inside.firstIndex(of: ":") else { return nil }
    return (String(inside[..<colon]), Self.decoded(String(inside[colon...].dropFirst())))
  }

  /// Each way to read a name as a utility's root and its argument, the longest root first.
  static func readings(of name: String) -> [(root: String, argument: Utility.Argument)] {
    let dash = UInt8(ascii: "-")
    let halves = name.utf8.contains(UInt8(ascii: "/")) ? split(name) { $0 == UInt8(ascii: "/") } : [name]
    guard halves.count <= 2 else { return [] }
    var argument = Utility.Argument(modifier: halves.count == 2 ? halves[1] : nil, isNegative: name.utf8.first == dash)
    let bytes = Array(halves[0].utf8.dropFirst(argument.isNegative ? 1 : 0))
    if let open = bytes.firstIndex(of: UInt8(ascii: "[")) {
      guard open > 0, bytes[open - 1] == dash, var inside = bracketed(String(bytes: bytes[open...])) else { return [] }
      let hint = inside.utf8.prefix { $0.isLetter || $0 == dash }
      if inside.utf8.dropFirst(hint.count).first == UInt8(ascii: ":") {
        (argument.hint, inside) = (String(bytes: hint), String(bytes: inside.utf8.dropFirst(hint.count + 1)))
      }
      argument.arbitrary = decoded(inside)
      return [(String(bytes: bytes[..<(open - 1)]), argument)]
    }
    var readings = [(root: String(bytes: bytes), argument: argument)]
    for end in bytes.indices.prefix(32).reversed() where bytes[end] == dash && end + 1 < bytes.count {
      argument.name = String(bytes: bytes[(end + 1)...])
      readings.append((String(bytes: bytes[..<end]), argument))
    }
    return readings
  }

  /// What stands between square brackets, if that is all of `text`.
  static func bracketed(_ text: String) -> String? {
    guard text.utf8.count > 2, text.utf8.first == UInt8(ascii: "["), text.utf8.last == UInt8(ascii: "]") else {
      return nil
    }
    return String(bytes: text.utf8.dropFirst().dropLast())
  }

  /// An arbitrary value as CSS has it: outside `url()` an underscore is a space, and a sum has spaces around its sign.
  static func decoded(_ value: String) -> String {
    var (decoded, calls, isAfterNumber) = ([UInt8](), [String](), false)
    for byte in value.utf8 {
      let call = calls.last ?? ""
      switch byte {
      case "(":
        let name = String(bytes: decoded.suffix(8).reversed().prefix(while: \.isLetter).reversed())
        calls.append(name.isEmpty || call == "url" ? call : name)
        decoded.append(byte)
      case ")":
        _ = calls.popLast()
        decoded.append(byte)
      case "_" where decoded.last == UInt8(ascii: "\\"): decoded[decoded.count - 1] = byte
      case "_" where call != "url": decoded.append(.space)
      case "+", "-":
        let isExponent = decoded.last == UInt8(ascii: "e") && decoded.dropLast().last?.isDigit == true
        decoded += isAfterNumber && !isExponent && mathFunctions.contains(call) ? [.space, byte, .space] : [byte]
      default: decoded.append(byte)
      }
      isAfterNumber = byte.isDigit || "%)".utf8.contains(byte) || (isAfterNumber && byte.isLetter)
    }
    return String(bytes: decoded).trimmed
  }

  static let mathFunctions = ["calc", "min", "max", "clamp"]

  private static func widths(of variant: String, in text: String) throws -> Range<Double> {
    let isMost = variant.hasPrefix("max-")
    let size = isMost || variant.hasPrefix("min-") ? String(variant.dropFirst(4)) : variant
    let length = size == variant ? nil : bracketed(size)
    guard let edge = (length ?? Tailwind.theme["breakpoint-" + size]).flatMap({ Quantity($0) }), edge.unit == "px",
      edge.value >= 0
    else {
      throw Tailwind.error(
        for: text, "\((variant + ":").quoted) is not a breakpoint",
        remedy: "a picture has no states or selectors, so write the class that you want with no prefix")
    }
    return isMost ? 0..<edge.value : edge.value..<Double.infinity
  }

  private static func split(_ text: String, at isSeparator: (UInt8) -> Bool) -> [String] {
    var depth = 0
    return Array(text.utf8).split(omittingEmptySubsequences: false) { byte in
      if byte == UInt8(ascii: "[") { depth += 1 } else if byte == UInt8(ascii: "]") { depth -= 1 }
      return depth <= 0 && isSeparator(byte)
    }.map(String.init(bytes:))
  }
}
