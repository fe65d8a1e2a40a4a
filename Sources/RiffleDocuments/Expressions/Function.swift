import RiffleCore
import RiffleSyntax
import RiffleSystem

/// A function that expressions can call.
struct Function: Sendable {
  /// The arguments of one call.
  struct Call {
    var terms: [Term]
    var limits: Limits
    var dateOrder: CivilDate.Order?

    subscript(index: Int) -> Term { terms[index] }

    func text(_ index: Int, or standard: String) throws -> String {
      index < terms.count ? try terms[index].text() : standard
    }
  }

  /// A call of it, for messages.
  let usage: String
  let arity: ClosedRange<Int>
  let body: @Sendable (Call) throws -> DataValue

  private init(_ usage: String, _ arity: ClosedRange<Int>, _ body: @escaping @Sendable (Call) throws -> DataValue) {
    (self.usage, self.arity, self.body) = (usage, arity, body)
  }

  static let named = Dictionary(
    uniqueKeysWithValues: (forText + forLists + forNumbers).map { (String($0.usage.prefix { $0 != "(" }), $0) })

  private static let forText: [Function] = [
    Function("upper(text)", 1...1) { .text(try $0[0].text().uppercased()) },
    Function("lower(text)", 1...1) { .text(try $0[0].text().lowercased()) },
    Function("title(text)", 1...1) { .text(titled(try $0[0].text())) },
    Function("trim(text)", 1...1) { .text(try $0[0].text().trimmed) },
    Function("truncate(text, 80)", 2...2) { .text(truncated(try $0[0].text(), to: try $0[1].count())) },
    Function("words(text)", 1...1) { .number(Double(wordCount(of: try $0[0].text()))) },
    Function("slug(text)", 1...1) { .text(slug(of: try $0[0].text())) },
    Function("replace(text, 'old', 'new')", 3...3) { call in
      let (text, old) = (try call[0].text(), try call[1].text())
      return old.isEmpty
        ? .text(text) : try call.limits.joining(text.parts(between: old), with: call[2].text(), from: text.utf8.count)
    },
    Function("date(value, 'd MMMM y', 'en')", 1...3) { call in
      if call[0].value.isEmpty { return .text(try call[0].text().trimmed) }
      let (date, pattern) = (try call[0].date(order: call.dateOrder), try call.text(1, or: "d MMMM y"))
      try check(datePattern: pattern)
      return .text(
        try Locales.format(instant: date.instant, offset: date.offset, pattern: pattern, locale: call.text(2, or: "en"))
      )
    },
  ]

  private static let forLists: [Function] = [
    Function("split(text, ',')", 1...2) { .list(try $0[0].items(separator: $0.text(1, or: ","))) },
    Function("join(list, ', ')", 1...2) { call in
      let parts = try call[0].items().map { try Term($0).text() }
      return try call.limits.joining(parts, with: call.text(1, or: ", "), from: call[0].value.size)
    },
    Function("length(value)", 1...1) { call in
      switch call[0].value {
      case .list(let items): .number(Double(items.count))
      case .mapping(let members): .number(Double(members.count))
      default: .number(Double(call[0].value.text.count))
      }
    },
    Function("contains(list, item)", 2...2) { call in
      switch call[0].value {
      case .list(let items): return .flag(try items.contains { try call[0].with($0).equals(call[1]) })
      case .mapping(let members): return .flag(members[ColumnNames.key(for: try call[1].text())] != nil)
      default:
        let part = try call[1].text()
        return .flag(part.isEmpty || call[0].value.text.parts(between: part).count > 1)
      }
    },
    Function("take(list, 3)", 2...2) { .list(Array(try $0[0].items().prefix($0[1].count()))) },
    Function("range(5)", 1...1) { try $0.limits.range($0[0].count()) },
  ]

  private static let forNumbers: [Function] = [
    Function("round(x, 2)", 1...2) { call in
      let decimals = call.terms.count > 1 ? Int(saturating: try call[1].number()) : 0
      return .number(Double(DecimalDigits(try call[0].number()).rounded(toDecimals: decimals).text) ?? 0)
    },
    Function("floor(x)", 1...1) { .number(try $0[0].number().inDecimal.rounded(.down)) },
    Function("ceil(x)", 1...1) { .number(try $0[0].number().inDecimal.rounded(.up)) },
    Function("abs(x)", 1...1) { .number(abs(try $0[0].number())) },
    Function("min(a, b)", 1...100) { try numbers(in: $0).min().map(DataValue.number) ?? .missing("the list is empty") },
    Function("max(a, b)", 1...100) { try numbers(in: $0).max().map(DataValue.number) ?? .missing("the list is empty") },
    Function("pad(n, 3)", 2...2) { call in
      let (text, width) = (try call[0].text().trimmed, try call[1].count())
      try call.limits.check(.textLength, width, of: "the padded number")
      let (sign, zeros) = (text.hasPrefix("-") ? "-" : "", String(repeating: "0", count: max(0, width - text.count)))
      return .text(text.isEmpty ? "" : sign + zeros + text.dropFirst(sign.count))
    },
    Function("number(x, '#,##0.00', 'en')", 1...3) { call in
      if call[0].value.isEmpty { return .text(try call[0].text().trimmed) }
      let digits = DecimalDigits(try call[0].number()).text
      return .text(
        try Locales.format(decimal: digits, pattern: call.text(1, or: "#,##0.###"), locale: call.text(2, or: "en")))
    },
  ]

  private static func numbers(in call: Call) throws -> [Double] {
    try call.terms.flatMap { term -> [Double] in
      guard case .list(let items) = term.value else { return [try term.number()] }
      return try items.map { try term.with($0).number() }
    }
  }

  /// Each word's first letter in upper case. The rest stays, so that `McCoy` and `NASA` do.
  private static func titled(_ text: String) -> String {
    var (result, isInWord) = ("", false)
    for character in text {
      result += isInWord ? String(character) : character.uppercased()
      isInWord = character.isLetter || character.isNumber || (isInWord && "'’".contains(character))
    }
    return result
  }

  /// At most `count` characters with the ellipsis, cut after a word if one ends in the second half.
  private static func truncated(_ text: String, to count: Int) -> String {
    guard !text.dropFirst(count).isEmpty else { return text }
    guard count > 0 else { return "" }
    let start = text.prefix(count)
    var kept = start[..<(start.dropFirst(count / 2).lastIndex(where: \.isWhitespace) ?? start.dropLast().endIndex)]
    while let last = kept.last, last.isWhitespace || ",;:.".contains(last) { kept.removeLast() }
    return kept + "…"
  }

  /// Chinese and Japanese have no spaces, so each of their characters counts, as in word processors.
  private static func wordCount(of text: String) -> Int {
    var (count, isInWord) = (0, false)
    for scalar in text.unicodeScalars {
      if scalar.isASCII {
        let isLetter = UInt8(scalar.value).isLetterOrDigit
        if isLetter, !isInWord { count += 1 }
        isInWord = isLetter || (isInWord && scalar > " ")
      } else if scalar.properties.isIdeographic || (0x3041...0x30FF).contains(scalar.value) {
        (count, isInWord) = (count + 1, false)
      } else {
        let isLetter = scalar.properties.isAlphabetic
        if isLetter, !isInWord { count += 1 }
        isInWord = isLetter || (isInWord && !scalar.properties.isWhitespace)
      }
    }
    return count
  }

  /// Latin letters lose their accents, and other scripts stay.
  private static func slug(of text: String) -> String {
    let plain = text.lowercased().filter { $0 != "'" && $0 != "’" }.map { character -> String in
      let base = character.isASCII ? nil : character.unicodeScalars.first?.baseLetter
      return base.flatMap { $0.isASCII ? String($0) : nil } ?? String(character)
    }
    return plain.joined().split { !$0.isLetter && !$0.isNumber }.joined(separator: "-")
  }

  /// Other libraries' patterns are valid here too, and would draw a wrong date.
  private static func check(datePattern pattern: String) throws {
    guard !["full", "long", "medium", "short"].contains(pattern) else { return }
    let letters = pattern.split(separator: "'", omittingEmptySubsequences: false).enumerated()
      .filter { $0.offset % 2 == 0 }.map(\.element).joined()
    let isForeign =
      letters.contains("%") || (letters.contains("Y") && !letters.contains("w")) || letters.contains("ddd")
      || (letters.contains("D") && letters.contains("M"))
      || (letters.contains("m") && !letters.contains { "hHkKs".contains($0) })
    guard isForeign else { return }
    throw RiffleError.input(
      "\(pattern.quoted) is not a date in Unicode's pattern letters",
      remedy: "use y for the year, M for the month, d for the day and EEEE for the weekday, as in 'd MMMM y'")
  }
}

extension Limits {
  /// Throws if an expression would make over `bytes` from values of which the largest has `largest`.
  func checkGrowth(to bytes: Int, from largest: Int) throws {
    if bytes > largest + 1000 { try check(.textLength, bytes / 4, of: "the result") }
  }

  fileprivate func joining(_ parts: [String], with separator: String, from size: Int) throws -> DataValue {
    try checkGrowth(to: parts.reduce(0) { $0 + $1.utf8.count + separator.utf8.count }, from: size)
    return .text(parts.joined(separator: separator))
  }

  /// The numbers from 0 up to `count`.
  func range(_ count: Int) throws -> DataValue {
    try check(.views, count, of: "a count of \(count.grouped)")
    return .list((0..<count).map { .number(Double($0)) })
  }
}
