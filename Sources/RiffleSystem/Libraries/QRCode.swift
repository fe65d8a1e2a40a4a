import RiffleCore

/// The squares of a QR code, from libqrencode.
package struct QRCode {
  /// How much of the code may be damaged: about 7, 15, 25 or 30%.
  package enum Correction: String, CaseIterable, Sendable {
    case low, medium, quartile, high
  }

  private struct Library: Sendable {
    let encode:
      @Sendable @convention(c) (
        UnsafePointer<CChar>, _ version: Int32, _ level: Int32, _ mode: Int32, _ keepsCase: Int32
      )
        -> UnsafeRawPointer?
    let free: @Sendable @convention(c) (UnsafeRawPointer) -> Void

    static let loaded = Result {
      let library = LoadedLibrary.qrencode
      return Library(encode: try library.function("QRcode_encodeString"), free: try library.function("QRcode_free"))
    }
  }

  /// From the top. True is dark.
  package let rows: [[Bool]]

  package init(_ text: String, correction: Correction) throws {
    let library = try Library.loaded.get()
    let (level, byteMode) = (Int32(Correction.allCases.firstIndex(of: correction) ?? 0), Int32(2))
    guard text.utf8.count <= 7089, !text.utf8.contains(0), let code = library.encode(text, 0, level, byteMode, 1) else {
      throw RiffleError.input(
        "a QR code cannot hold this text of \(text.utf8.count.counting("byte"))",
        remedy: "shorten it, or lower `correction`; a code that phones read well has under 300")
    }
    defer { library.free(code) }
    // A `QRcode` is its version and its width, each an int, and then a pointer to a byte for each square.
    let width = Int(code.load(fromByteOffset: 4, as: Int32.self))
    let squares = code.load(fromByteOffset: 8, as: UnsafePointer<UInt8>.self)
    rows = (0..<width).map { y in (0..<width).map { x in squares[y * width + x] & 1 == 1 } }
  }
}
