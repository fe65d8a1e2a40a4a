import RiffleCore

/// Liquid's and Jinja's filters, which people type out of habit. Riffle answers with the expression to write.
enum LiquidFilter {
  /// `$0` is the value, and `$1` the arguments.
  private static let forms = [
    "upcase": "upper($0)", "upper": "upper($0)", "downcase": "lower($0)", "lower": "lower($0)",
    "capitalize": "title($0)", "title": "title($0)", "strip": "trim($0)", "trim": "trim($0)", "slugify": "slug($0)",
    "truncate": "truncate($0, $1)", "replace": "replace($0, $1)", "split": "split($0, $1)", "join": "join($0, $1)",
    "size": "length($0)", "length": "length($0)", "number_of_words": "words($0)", "wordcount": "words($0)",
    "round": "round($0, $1)", "floor": "floor($0)", "ceil": "ceil($0)", "first": "$0[0]", "last": "$0[-1]",
    "default": "$0 ?? $1", "plus": "$0 + $1", "minus": "$0 - $1", "times": "$0 * $1", "divided_by": "$0 / $1",
    "modulo": "$0 % $1", "append": "$0 ~ $1", "prepend": "$1 ~ $0", "date": "date($0, 'd MMMM y')",
    "date_to_string": "date($0, 'dd MMM y')", "date_to_long_string": "date($0, 'dd MMMM y')",
  ]

  /// The expression for filters such as `truncate: 20 | upcase`, or nil if they are not filters.
  static func expression(applying filters: String, to value: String) -> String? {
    var value = value
    for filter in filters.split(separator: "|").prefix(8).map(\.trimmed) {
      let name = filter.prefix { $0.isLetter || $0 == "_" }
      var rest = filter.dropFirst(name.count).trimmed[...]
      guard let form = forms[String(name)], rest.isEmpty || rest.first == ":" || rest.first == "(" else { return nil }
      if rest.popFirst() == "(", rest.last == ")" { rest.removeLast() }
      let filled = rest.isEmpty ? form.replacing(", $1", with: "") : form.replacing("$1", with: rest.trimmed)
      guard !rest.isEmpty || !filled.contains("$1") else { return nil }
      value = filled.parts(between: "$0").joined(separator: value)
    }
    return filters.contains(where: \.isLetter) ? value : nil
  }

  /// What to say of a placeholder whose fallback may be meant as a filter.
  static func diagnostic(forFallback text: String, of name: String) -> Diagnostic? {
    guard text.utf8.count < 200, let call = expression(applying: text, to: Expression.source(ofName: name)) else {
      return nil
    }
    // Riffle 0.1 refused these, and drew any other as a fallback. Some are likely words for one.
    let isRefused =
      ["upcase", "downcase", "upper", "capitalize"].contains(text)
      || ["default", "truncate", "date"].contains { text.hasPrefix($0 + ":") || text.hasPrefix($0 + "(") }
    let isLikelyWord = ["title", "size", "length", "first", "last", "round", "floor"].contains(text)
    return Diagnostic(
      isRefused ? .error : isLikelyWord ? .note : .warning,
      "\(text.quoted) looks like a filter, but what follows | is only a fallback value",
      remedy: "write {{= \(call)}}, or put the fallback in quotes if this is what it should be")
  }
}
