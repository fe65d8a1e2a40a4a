import RiffleCore

/// A spreadsheet's number format, such as `#,##0.00;(#,##0.00)` or `d mmm yyyy`. Separators are the English ones.
struct NumberFormat {
  enum Token: Equatable {
    case literal(String)
    /// `0`, `#` or `?`.
    case digit(Character)
    case point, comma, percent, slash, text, general
    /// `letter` is `E` or `e`.
    case exponent(letter: Character, showsPlus: Bool)
    /// A run of one of `ymdhs`. Minutes are `n`, once they have been told from months.
    case date(Character, count: Int)
    /// `[h]`, `[mm]` or `[ss]`.
    case elapsed(Character, count: Int)
    case halfOfDay(morning: String, afternoon: String)
  }

  /// What lies between semicolons.
  struct Section {
    var tokens: [Token] = []
    var condition: (sign: String, bound: Double)?
    /// The language of the months' names: a tag, or in hex the number that Windows has for it.
    var language = ""
    /// False for another calendar or other numerals.
    var isSupported = true

    var showsDate: Bool {
      tokens.contains {
        switch $0 {
        case .date, .elapsed, .halfOfDay: true
        default: false
        }
      }
    }

    func accepts(_ number: Double) -> Bool {
      guard let (sign, bound) = condition else { return true }
      return sign.contains(number < bound ? "<" : number > bound ? ">" : "=")
    }
  }

  static let general = NumberFormat("General")
  static let isoDate = NumberFormat("yyyy-mm-dd")

  private let code: String
  private var sections: [Section] = []
  private var textSection: Section?
  let showsDate: Bool

  init(_ code: String) {
    self.code = code
    var rest = code.prefix(1000)
    repeat { sections.append(Section(reading: &rest)) } while rest.popFirst() != nil
    if code.isEmpty { sections = [Section(tokens: [.general])] }
    if sections.count > 3 || sections.last?.tokens.contains(.text) == true { textSection = sections.removeLast() }
    if sections.isEmpty { sections = [Section(tokens: [.general])] }
    showsDate = sections[0].showsDate
  }

  func text(for text: String) -> String {
    textSection.map { $0.tokens.prefix(32).map { $0 == .text ? text : $0.literalText }.joined() } ?? text
  }

  /// A number with the text that it shows. The message of an error completes "the cell A1 …".
  func value(for number: Double, countsFrom1904: Bool) throws -> DataValue {
    let (section, isSigned) = section(for: number)
    guard section.isSupported else {
      throw RiffleError.input(
        "has the number format \(code.quoted), whose calendar or numerals Riffle does not have",
        remedy: "choose another format, or save the workbook as .ods")
    }
    guard section.showsDate else {
      return .formatted(section.text(for: isSigned ? number : abs(number)).trimmed, number: number, date: nil)
    }
    let (text, date) = try section.date(for: number, countsFrom1904: countsFrom1904)
    return .formatted(text.trimmed, number: number, date: date)
  }

  /// A section that is only for negative numbers writes their sign itself.
  private func section(for number: Double) -> (Section, isSigned: Bool) {
    guard sections.contains(where: { $0.condition != nil }) else {
      let index = number < 0 && sections.count > 1 ? 1 : number == 0 && sections.count > 2 ? 2 : 0
      return (sections[index], index == 0)
    }
    for (index, section) in sections.enumerated() where section.accepts(number) {
      let isForNegatives = section.condition == nil && index == 1 && sections.count > 2
      if isForNegatives, number >= 0 { continue }
      let takesOnlyNegatives = section.condition.map { $0.bound <= 0 && !$0.sign.contains(">") } ?? isForNegatives
      return (section, !takesOnlyNegatives)
    }
    return (Section(tokens: [.general]), true)
  }

  /// The formats that a file gives only by number. The short date is the reader's own, so the scene decides it.
  static func code(ofBuiltIn number: Int, dateOrder: CivilDate.Order?) -> String {
    let day = dateOrder == .dmy ? "dd/mm/yyyy" : "m/d/yyyy"
    return switch number {
    case 14, 27...31, 34...36, 50...58: day
    case 22: day + " h:mm"
    default: builtIn[number] ?? "General"
    }
  }

  private static let builtIn = [
    1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?",
    13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm",
    21: "h:mm:ss", 32: "h:mm", 33: "h:mm:ss", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)", 41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-",
    44: "$#,##0.00;$(#,##0.00);$-", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
  ]
}

extension NumberFormat.Token {
  /// What it shows where it has no meaning of its own.
  var literalText: String {
    switch self {
    case .literal(let text): text
    case .point: "."
    case .comma: ","
    case .percent: "%"
    case .slash: "/"
    default: ""
    }
  }

  var digit: Character? { if case .digit(let kind) = self { kind } else { nil } }
}

extension NumberFormat.Section {
  /// Reads up to the next semicolon.
  fileprivate init(reading rest: inout Substring) {
    func skip(_ word: String) -> Bool {
      guard rest.prefix(word.count).lowercased() == word else { return false }
      rest = rest.dropFirst(word.count)
      return true
    }
    func take(upTo end: Character) -> Substring {
      let text = rest.prefix { $0 != end }
      rest = rest.dropFirst(text.count + 1)
      return text
    }
    var systemFormat: Substring?
    while let first = rest.first, first != ";" {
      if skip("general") {
        tokens.append(.general)
        continue
      }
      if skip("am/pm") {
        tokens.append(.halfOfDay(morning: "AM", afternoon: "PM"))
        continue
      }
      if skip("a/p") {
        tokens.append(.halfOfDay(morning: first == "a" ? "a" : "A", afternoon: first == "a" ? "p" : "P"))
        continue
      }
      rest.removeFirst()
      switch first.isASCII ? Character(first.lowercased()) : first {
      case "\"": tokens.append(.literal(String(take(upTo: "\""))))
      case "\\": tokens.append(.literal(rest.popFirst().map(String.init) ?? ""))
      // The first leaves the room of the next character, and the second fills the cell with it.
      case "_": if rest.popFirst() != nil { tokens.append(.literal(" ")) }
      case "*": _ = rest.popFirst()
      case "[": systemFormat = read(bracket: take(upTo: "]").lowercasedIfSetting) ?? systemFormat
      case "0", "#", "?": tokens.append(.digit(first))
      case ".": tokens.append(.point)
      case ",": tokens.append(.comma)
      case "%": tokens.append(.percent)
      case "/": tokens.append(.slash)
      case "@": tokens.append(.text)
      case "e" where rest.first == "+" || rest.first == "-":
        tokens.append(.exponent(letter: first, showsPlus: rest.removeFirst() == "+"))
      case "e", "g", "b": isSupported = false
      case let letter where "ymdhs".contains(letter) || letter == "a" && rest.hasPrefix("aa"):
        let count = 1 + rest.prefix { $0.lowercased() == String(letter) }.count
        rest = rest.dropFirst(count - 1)
        tokens.append(.date(letter == "a" ? "d" : letter, count: count))
      default: tokens.append(.literal(String(first)))
      }
    }
    if var systemFormat { self = Self(reading: &systemFormat) } else { tellMinutesFromMonths() }
  }

  /// Reads what lies between brackets. Gives another format if this one stands for the reader's long date or time.
  private mutating func read(bracket text: Substring) -> Substring? {
    if text.first == "$" {
      let symbol = text.dropFirst().prefix { $0 != "-" }
      let locale = text.dropFirst(symbol.count + 2).lowercased()
      tokens.append(.literal(String(symbol)))
      if locale == "f800" || locale == "x-sysdate" { return "dddd, mmmm d, yyyy" }
      if locale == "f400" || locale == "x-systime" { return "h:mm:ss AM/PM" }
      // Above the language are the calendar and the numerals, where 0 and 1 are the western ones.
      let number = UInt32(locale, radix: 16) ?? 0
      if number >> 16 & 0xFF > 2 || number >> 24 > 1 { isSupported = false }
      language = locale
    } else if let letter = text.first, "hms".contains(letter), text.allSatisfy({ $0 == letter }) {
      tokens.append(.elapsed(letter, count: text.count))
    } else if case let sign = text.prefix(while: "<=>".contains), !sign.isEmpty {
      condition = (String(sign), Double(text.dropFirst(sign.count).trimmed) ?? 0)
    } else if text.hasPrefix("dbnum") || text.hasPrefix("natnum") || text.hasPrefix("~") {
      isSupported = false
    }
    return nil
  }

  /// An `m` is minutes after hours or before seconds.
  private mutating func tellMinutesFromMonths() {
    let letters = tokens.enumerated().compactMap { index, token -> (index: Int, letter: Character)? in
      switch token {
      case .date(let letter, _), .elapsed(let letter, _): (index, letter)
      default: nil
      }
    }
    for (position, entry) in letters.enumerated() {
      guard case .date("m", let count) = tokens[entry.index], count <= 2,
        letters[..<position].last?.letter == "h" || letters[(position + 1)...].first?.letter == "s"
      else { continue }
      tokens[entry.index] = .date("n", count: count)
    }
  }
}

extension Substring {
  /// A currency's symbol keeps its case.
  fileprivate var lowercasedIfSetting: Substring { first == "$" ? self : lowercased()[...] }
}
