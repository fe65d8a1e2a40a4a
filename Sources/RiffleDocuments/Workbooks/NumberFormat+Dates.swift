import RiffleCore
import RiffleSystem

extension NumberFormat.Section {
  /// What a section with a date or a time in it shows of a count of days. The date is nil for a length of time.
  func date(for days: Double, countsFrom1904: Bool) throws -> (text: String, date: CivilDate?) {
    guard (-693_593..<2_957_000).contains(days) else {
      throw RiffleError.input(
        "is formatted as a date, and \(days.plain) is not one", remedy: "correct it, or its format")
    }
    let isElapsed = tokens.contains { if case .elapsed = $0 { true } else { false } }
    let decimals = min(6, tokens.count { $0.digit != nil })
    // A clock drops what it does not show, and a length of time is rounded.
    let exact = DecimalDigits((isElapsed ? abs(days) : days) * 86400).rounded(
      toDecimals: isElapsed || decimals > 0 ? decimals : 3)
    let seconds = (Double(exact.text) ?? 0).rounded(.down)
    let date = CivilDate(seconds: seconds - CivilDate.serialNumberOf1970(countsFrom1904: countsFrom1904) * 86400)
    let fields = date.fields
    let isHalfDay = tokens.contains { if case .halfOfDay = $0 { true } else { false } }
    var fraction = exact.fraction(decimals)[...]
    let parts = try tokens.map { token -> String in
      switch token {
      case .date("y", let count): count > 2 ? fields.year.padded(to: 4) : (fields.year % 100).padded(to: 2)
      case .date("m", let count) where count > 2:
        try name(CivilDate.months[fields.month - 1], of: date, letter: "M", count: count)
      case .date("d", let count) where count > 2:
        try name(CivilDate.weekdays[fields.weekday], of: date, letter: "E", count: min(count, 4))
      case .date("m", let count): fields.month.padded(to: count)
      case .date("d", let count): fields.day.padded(to: count)
      case .date("h", let count): (isHalfDay ? (fields.hour + 11) % 12 + 1 : fields.hour).padded(to: min(count, 2))
      case .date("n", let count): fields.minute.padded(to: count)
      case .date(_, let count): fields.second.padded(to: min(count, 2))
      case .elapsed(let letter, let count):
        (Int(seconds) / (letter == "h" ? 3600 : letter == "m" ? 60 : 1)).padded(to: count)
      case .halfOfDay(let morning, let afternoon): fields.hour < 12 ? morning : afternoon
      case .digit: fraction.popFirst().map(String.init) ?? ""
      default: token.literalText
      }
    }
    return ((isElapsed && days < 0 ? "-" : "") + parts.joined(), isElapsed ? nil : date)
  }

  /// A month or a weekday in the section's language: short for three letters, and an initial for five.
  private func name(_ english: String, of date: CivilDate, letter: Character, count: Int) throws -> String {
    let number = UInt32(language, radix: 16).map { $0 & 0xFFFF }
    let isEnglish = number.map { $0 == 0 || $0 & 0x3FF == 9 } ?? (language.isEmpty || language.hasPrefix("en"))
    guard !isEnglish, let locale = try number.map(Locales.name(ofWindowsID:)) ?? language else {
      return String(english.prefix(count == 3 ? 3 : count == 5 ? 1 : english.count))
    }
    // Beside a day, a month's name takes another case in Slavic languages.
    let hasDay = tokens.contains { $0 == .date("d", count: 1) || $0 == .date("d", count: 2) }
    let pattern = String(repeating: letter == "M" && !hasDay ? "L" : letter, count: min(count, 5))
    return try Locales.format(instant: date.seconds, offset: 0, pattern: pattern, locale: locale)
  }
}

extension CivilDate {
  /// The date as a spreadsheet holds it: in days from the end of 1899.
  var serialNumber: Double { seconds / 86400 + Self.serialNumberOf1970(countsFrom1904: false) }

  fileprivate static func serialNumberOf1970(countsFrom1904: Bool) -> Double { countsFrom1904 ? 24107 : 25569 }
}
