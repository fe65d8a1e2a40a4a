import RiffleSystem

/// What only ICU knows of text: each language's capitals, and the words of scripts that have no spaces.
struct ICUText: Sendable {
  private typealias Status = UnsafeMutablePointer<Int32>
  private typealias CaseMap =
    @Sendable @convention(c) (
      UnsafeMutablePointer<UInt16>, Int32, UnsafePointer<UInt16>, Int32, _ locale: UnsafePointer<CChar>, Status
    ) -> Int32

  private let toUpper: CaseMap
  private let toLower: CaseMap
  private let openBreaks:
    @Sendable @convention(c) (_ kind: Int32, _ locale: UnsafePointer<CChar>, UnsafePointer<UInt16>?, Int32, Status) ->
      OpaquePointer?
  private let nextBreak: @Sendable @convention(c) (OpaquePointer?) -> Int32
  private let closeBreaks: @Sendable @convention(c) (OpaquePointer?) -> Void

  static let loaded = Result(catching: ICUText.init)

  private init() throws {
    toUpper = try ICULibrary.function("u_strToUpper")
    toLower = try ICULibrary.function("u_strToLower")
    openBreaks = try ICULibrary.function("ubrk_open")
    nextBreak = try ICULibrary.function("ubrk_next")
    closeBreaks = try ICULibrary.function("ubrk_close")
  }

  func changingCase(of text: String, toUpper isUpper: Bool, language: String) throws -> String {
    let source = Array(text.utf16)
    // No character becomes more than three.
    var result = [UInt16](repeating: 0, count: 3 * source.count + 1)
    let (map, room) = (isUpper ? toUpper : toLower, Int32(result.count))
    let count = try ICULibrary.checked("change a text's case") {
      map(&result, room, source, Int32(source.count), language, $0)
    }
    return String(decoding: result.prefix(Int(count)), as: UTF16.self)
  }

  /// Whether a line may start at each scalar.
  func lineStarts(in text: String) throws -> [Bool] {
    let (units, lineBreaks) = (Array(text.utf16), Int32(2))
    var isStart = [Bool](repeating: false, count: units.count + 1)
    try units.withUnsafeBufferPointer { units in
      let iterator = try ICULibrary.checked("find the words of a text") {
        openBreaks(lineBreaks, "en", units.baseAddress, Int32(units.count), $0)
      }
      defer { closeBreaks(iterator) }
      while case let place = nextBreak(iterator), place >= 0 { isStart[Int(place)] = true }
    }
    return zip(units, isStart).filter { !UTF16.isTrailSurrogate($0.0) }.map { $0.1 }
  }
}
