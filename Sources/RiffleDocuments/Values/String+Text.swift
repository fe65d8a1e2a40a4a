import RiffleSyntax

extension String {
  /// The text between each `separator`, which is matched by its bytes. An empty one gives the characters.
  func parts(between separator: String) -> [String] {
    guard !separator.isEmpty else { return map(String.init) }
    if separator.utf8.count == 1, let byte = separator.utf8.first {
      return Array(utf8).split(separator: byte, omittingEmptySubsequences: false).map { String(bytes: $0) }
    }
    return Array(utf8).split(separator: Array(separator.utf8), omittingEmptySubsequences: false).map {
      String(bytes: $0)
    }
  }

  /// The text as XML holds it, in an element or an attribute. Characters that XML forbids become spaces.
  var xmlEscaped: String {
    var escaped = ""
    for scalar in unicodeScalars {
      switch scalar {
      case "&", "<", ">", "\"", "'", "\t", "\n": escaped += "&#\(scalar.value);"
      case ..<" ", "\u{FFFE}", "\u{FFFF}": escaped += " "
      default: escaped.unicodeScalars.append(scalar)
      }
    }
    return escaped
  }
}
