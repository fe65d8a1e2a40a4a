import Glibc
import RiffleCore
import RiffleSyntax

/// A date and a time of day as they were written. No time zone moves them, so every machine draws the same day.
struct CivilDate: Sendable, Equatable {
  /// Which comes first in a date such as `03/04/2026`.
  enum Order: String, CaseIterable, Sendable {
    case dmy, mdy
  }

  static let months = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
    "December",
  ]
  static let weekdays = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]

  /// From the start of 1970, on the writer's clock.
  var seconds: Double
  /// The minutes by which that clock is ahead of UTC.
  var offset = 0

  var instant: Double { seconds - Double(offset * 60) }

  var fields: (year: Int, month: Int, day: Int, weekday: Int, hour: Int, minute: Int, second: Int) {
    var (time, parts) = (time_t(seconds.clamped(to: -1e12...1e12).rounded(.down)), tm())
    gmtime_r(&time, &parts)
    return (
      Int(parts.tm_year) + 1900, Int(parts.tm_mon) + 1, Int(parts.tm_mday), Int(parts.tm_wday), Int(parts.tm_hour),
      Int(parts.tm_min), Int(parts.tm_sec)
    )
  }
}

extension CivilDate {
  /// Nil if there is no such day.
  init?(year: Int, month: Int, day: Int) {
    guard (1...9999).contains(year), (1...12).contains(month), (1...31).contains(day) else { return nil }
    var parts = tm()
    (parts.tm_year, parts.tm_mon, parts.tm_mday) = (Int32(year - 1900), Int32(month - 1), Int32(day))
    self.init(seconds: Double(timegm(&parts)))
    if fields.day != day { return nil }
  }

  /// Reads ISO 8601, English month names, and numbers whose order is beyond doubt or given.
  init(_ text: String, order: Order?) throws {
    let unreadable = RiffleError.input(
      "\(text.quoted) is not a date", remedy: "write it as 2026-03-02 or 2 March 2026, with the year in full")
    guard text.utf8.count <= 80 else { throw unreadable }
    var bytes = Array(text.lowercased().utf8)[...]
    var clock = (seconds: 0.0, offset: 0)
    if let colon = bytes.firstIndex(of: UInt8(ascii: ":")) {
      let start = bytes[..<colon].lastIndex { !$0.isDigit }.map { $0 + 1 } ?? 0
      guard let read = Self.clock(in: bytes[start...]) else { throw unreadable }
      (clock, bytes) = (read, bytes[..<start])
    }
    var numbers = bytes.split { !$0.isDigit }.map { String(bytes: $0) }
    var month: Int?
    for word in bytes.split(whereSeparator: { !$0.isLetter && $0 < 0x80 }).map({ String(bytes: $0) }) {
      let starts = { (name: String) in word.count >= 3 && name.lowercased().hasPrefix(word) }
      if month == nil, let index = Self.months.firstIndex(where: starts) {
        month = index + 1
      } else if !Self.weekdays.contains(where: starts), !Self.fillers.contains(word) {
        throw unreadable
      }
    }
    if month == nil, numbers.count == 1, case let all = numbers[0], all.count == 8 {
      numbers = [all.prefix(4), all.dropFirst(4).prefix(2), all.suffix(2)].map(String.init)
    }
    guard numbers.count == (month == nil ? 3 : 2), let yearIndex = numbers.firstIndex(where: { $0.count == 4 }),
      month != nil || yearIndex != 1, let year = Int(numbers.remove(at: yearIndex))
    else { throw unreadable }
    var rest = (month.map { [$0] } ?? []) + numbers.map { Int($0) ?? 0 }
    if month == nil, yearIndex == 2 {
      // Even `13/04/2026` is not guessed: its neighbours in the column would then fail or not by their day.
      guard let order else {
        throw RiffleError.input(
          "\(text.quoted) does not say whether the day or the month comes first",
          remedy: "set `data.dates` to dmy or mdy, as in data: {file: posts.csv, dates: dmy}")
      }
      if order == .dmy { rest.reverse() }
    }
    guard let day = CivilDate(year: year, month: rest[0], day: rest[1]) else {
      throw RiffleError.input("\(text.quoted) is not a day of the calendar", remedy: "check the day and the month")
    }
    self.init(seconds: day.seconds + clock.seconds, offset: clock.offset)
  }

  private static let fillers: Set = ["t", "st", "nd", "rd", "th", "of", "at", "the", "年", "月", "日"]

  /// Reads `9:30`, `09:30:15.5z`, `9:30 pm` or `09:30:00 +0100`.
  private static func clock(in bytes: ArraySlice<UInt8>) -> (seconds: Double, offset: Int)? {
    let time = bytes.prefix { $0.isDigit || ":.,".utf8.contains($0) }
    let parts = String(bytes: time).split(separator: ":").map { Double($0.split(separator: ",").first ?? "") ?? 99 }
    var rest = String(bytes: bytes.dropFirst(time.count)).filter { !$0.isWhitespace && $0 != "." }[...]
    guard (2...3).contains(parts.count), var hour = parts.first, hour < 24, parts.allSatisfy({ $0 < 60 }) else {
      return nil
    }
    if rest.hasPrefix("am") || rest.hasPrefix("pm") {
      guard hour <= 12 else { return nil }
      hour = (hour == 12 ? 0 : hour) + (rest.hasPrefix("pm") ? 12 : 0)
      rest = rest.dropFirst(2)
    }
    let seconds = hour * 3600 + parts[1] * 60 + (parts.count > 2 ? parts[2] : 0)
    for name in ["z", "utc", "gmt"] { rest = rest.trimmingPrefix(name) }
    guard let sign = rest.popFirst() else { return (seconds, 0) }
    let digits = rest.filter { $0 != ":" }
    guard sign == "+" || sign == "-", digits.count <= 4, let number = UInt(digits).map({ Int($0) }) else { return nil }
    let minutes = digits.count <= 2 ? number * 60 : number / 100 * 60 + number % 100
    return minutes < 24 * 60 ? (seconds, sign == "-" ? -minutes : minutes) : nil
  }
}
