internal import CGLib
import RiffleCore

/// Dates and numbers as a locale writes them, from ICU. The machine's own locale and time zone play no part.
package enum Locales {
  private typealias Status = UnsafeMutablePointer<Int32>
  private typealias Units = UnsafeMutablePointer<UInt16>

  private struct ICU: Sendable {
    let openBundle: @Sendable @convention(c) (UnsafePointer<CChar>?, UnsafePointer<CChar>, Status) -> OpaquePointer?
    let closeBundle: @Sendable @convention(c) (OpaquePointer?) -> Void
    let localeForID: @Sendable @convention(c) (UInt32, UnsafeMutablePointer<CChar>, Int32, Status) -> Int32
    let openDate:
      @Sendable @convention(c) (
        _ timeStyle: Int32, _ dateStyle: Int32, _ locale: UnsafePointer<CChar>, _ zone: UnsafePointer<UInt16>, Int32,
        _ pattern: UnsafePointer<UInt16>, Int32, Status
      ) -> OpaquePointer?
    let formatDate: @Sendable @convention(c) (OpaquePointer, Double, Units, Int32, OpaquePointer?, Status) -> Int32
    let closeDate: @Sendable @convention(c) (OpaquePointer?) -> Void
    let openNumber:
      @Sendable @convention(c) (
        _ style: Int32, _ pattern: UnsafePointer<UInt16>, Int32, _ locale: UnsafePointer<CChar>, OpaquePointer?, Status
      ) -> OpaquePointer?
    let setAttribute: @Sendable @convention(c) (OpaquePointer, Int32, Int32) -> Void
    let formatDecimal:
      @Sendable @convention(c) (OpaquePointer, UnsafePointer<CChar>, Int32, Units, Int32, OpaquePointer?, Status) ->
        Int32
    let closeNumber: @Sendable @convention(c) (OpaquePointer?) -> Void

    static let loaded = Result(catching: ICU.init)

    private init() throws {
      func function<Function>(_ name: String) throws -> Function { try ICULibrary.function(name) }
      (openBundle, closeBundle) = (try function("ures_open"), try function("ures_close"))
      localeForID = try function("uloc_getLocaleForLCID")
      (openDate, formatDate, closeDate) = (
        try function("udat_open"), try function("udat_format"), try function("udat_close")
      )
      (openNumber, closeNumber) = (try function("unum_open"), try function("unum_close"))
      (setAttribute, formatDecimal) = (try function("unum_setAttribute"), try function("unum_formatDecimal"))
    }
  }

  /// Opening one costs a hundred times what using it does. Only `formatters` hands it out, to one thread at a time.
  private final class Formatter: @unchecked Sendable {
    let handle: OpaquePointer
    private let close: @convention(c) (OpaquePointer?) -> Void

    init(_ handle: OpaquePointer, close: @escaping @convention(c) (OpaquePointer?) -> Void) {
      (self.handle, self.close) = (handle, close)
    }

    deinit { close(handle) }
  }

  private static let formatters = Monitor([[String]: Formatter]())
  private static let (patternStyle, noStyle, roundingMode, halfUp, unknownLocale): (Int32, Int32, Int32, Int32, Int32) =
    (-2, -1, 11, 6, -127)

  /// `instant` is in seconds from 1970, and `offset` in minutes ahead of UTC. `pattern` may be a style, such as `long`.
  package static func format(instant: Double, offset: Int, pattern: String, locale: String) throws -> String {
    let icu = try ICU.loaded.get()
    let zone = "GMT\(offset < 0 ? "-" : "+")\(abs(offset) / 60):\((abs(offset) % 60).padded(to: 2))"
    return try text(pattern: pattern, locale: locale, zone: zone) { units, status in
      let style = ["full", "long", "medium", "short"].firstIndex(of: pattern).map { Int32($0) }
      return icu.openDate(
        style == nil ? patternStyle : noStyle, style ?? patternStyle, locale, Array(zone.utf16),
        Int32(zone.utf16.count),
        units, Int32(units.count), &status
      ).map { Formatter($0, close: icu.closeDate) }
    } format: {
      icu.formatDate($0, instant * 1000, $1, $2, nil, $3)
    }
  }

  /// `decimal` is a number in digits. Halves are rounded away from zero.
  package static func format(decimal: String, pattern: String, locale: String) throws -> String {
    let icu = try ICU.loaded.get()
    guard pattern.contains(where: "0#@".contains), !pattern.contains(",0.0") || pattern.contains("#") else {
      throw badPattern(pattern)
    }
    return try text(pattern: pattern, locale: locale, zone: "") { units, status in
      guard let handle = icu.openNumber(0, units, Int32(units.count), locale, nil, &status) else { return nil }
      icu.setAttribute(handle, roundingMode, halfUp)
      return Formatter(handle, close: icu.closeNumber)
    } format: {
      icu.formatDecimal($0, decimal, -1, $1, $2, nil, $3)
    }
  }

  /// The locale that Windows has this number for.
  package static func name(ofWindowsID id: UInt32) throws -> String? {
    var (name, status) = ([CChar](repeating: 0, count: 160), Int32(0))
    let count = try ICU.loaded.get().localeForID(id, &name, 160, &status)
    return status > 0 || count <= 0
      ? nil : String(decoding: name.prefix(Int(count)).map { UInt8(bitPattern: $0) }, as: UTF8.self)
  }

  private static func text(
    pattern: String, locale: String, zone: String, open: ([UInt16], inout Int32) -> Formatter?,
    format: (OpaquePointer, Units, Int32, Status) -> Int32
  ) throws -> String {
    guard (1...200).contains(pattern.utf8.count) else { throw badPattern(pattern) }
    return try formatters.update { formatters in
      var status: Int32 = 0
      let key = [pattern, locale, zone]
      if formatters[key] == nil {
        try check(locale: locale)
        if formatters.count >= 64 { formatters.removeAll() }
        let opened = open(Array(pattern.utf16), &status)
        formatters[key] = status > 0 ? nil : opened
      }
      guard let formatter = formatters[key] else { throw badPattern(pattern) }
      var units = [UInt16](repeating: 0, count: 1024)
      status = 0
      let count = format(formatter.handle, &units, 1024, &status)
      guard status <= 0 else { throw badPattern(pattern) }
      return String(decoding: units.prefix(Int(count)), as: UTF16.self)
    }
  }

  /// For a locale that it lacks, ICU would use the machine's.
  private static func check(locale: String) throws {
    let icu = try ICU.loaded.get()
    var status: Int32 = 1
    if (2...40).contains(locale.utf8.count), locale.utf8.allSatisfy({ $0.isLetterOrDigit || "-_".utf8.contains($0) }),
      (2...3).contains(locale.prefix(while: \.isLetter).count)
    {
      status = 0
      icu.closeBundle(icu.openBundle(nil, locale, &status))
    }
    guard status > 0 || status == unknownLocale else { return }
    throw RiffleError.input("there is no locale \(locale.quoted)", remedy: "use a language tag, such as fr or pt-BR")
  }

  private static func badPattern(_ pattern: String) -> RiffleError {
    .input(
      "\(pattern.quoted) is not a pattern",
      remedy: "write one such as 'd MMMM y' or '#,##0.00', and put words in it between single quotes")
  }
}

extension Unicode.Scalar {
  /// The letter without its accents.
  package var baseLetter: Unicode.Scalar {
    var base: gunichar = 0
    g_unichar_fully_decompose(value, 0, &base, 1)
    return Unicode.Scalar(base) ?? self
  }
}
