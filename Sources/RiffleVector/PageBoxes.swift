import Glibc
import RiffleCore
import RiffleSystem

/// Where a PDF's page is cut, and how far its bleed goes, in PostScript's points. Cairo cannot write these; qpdf can.
struct PageBoxes {
  var bleed: Rect
  /// It is centred in the bleed, so it is the same counted from the top or from the bottom.
  var trim: Rect

  /// A copy of a PDF in which each page has its boxes.
  static func adding(_ boxes: [PageBoxes?], to source: TemporaryFile) throws -> TemporaryFile {
    let (qpdf, target) = (try LibQPDF.loaded.get(), try TemporaryFile())
    var document = qpdf.create()
    defer { qpdf.destroy(&document) }
    qpdf.silenceErrors(document)
    qpdf.suppressWarnings(document, 1)
    func check(_ status: Int32) throws {
      guard status & LibQPDF.hasErrors != 0 else { return }
      throw RiffleError.system(
        "qpdf cannot set the page boxes: \(String(cString: qpdf.text(document, qpdf.error(document))))")
    }
    try check(qpdf.read(document, source.path, nil))
    for case (let index, let page?) in boxes.enumerated() {
      for (key, box) in [("/BleedBox", page.bleed), ("/TrimBox", page.trim)] {
        let corners = [box.x, box.y, box.maxX, box.maxY].map { (($0 * 1000).rounded() / 1000).plain }
        qpdf.replaceKey(
          document, qpdf.page(document, index), key, qpdf.parse(document, "[\(corners.joined(separator: " "))]"))
      }
    }
    try check(qpdf.startWriting(document, target.path))
    qpdf.setDeterministicID(document, 1)
    qpdf.setStreamMode(document, LibQPDF.preserveStreams)
    try check(qpdf.write(document))
    return target
  }
}

/// libqpdf's functions. It is loaded on first use, since it brings a TLS library with it.
private struct LibQPDF: Sendable {
  typealias Document = OpaquePointer?
  typealias Object = UInt32
  typealias Text = UnsafePointer<CChar>

  static let (hasErrors, preserveStreams): (Int32, Int32) = (2, 1)
  static let loaded = Result(catching: LibQPDF.init)

  let create: @Sendable @convention(c) () -> Document
  let destroy: @Sendable @convention(c) (UnsafeMutablePointer<Document>) -> Void
  let silenceErrors: @Sendable @convention(c) (Document) -> Void
  let suppressWarnings: @Sendable @convention(c) (Document, Int32) -> Void
  let error: @Sendable @convention(c) (Document) -> OpaquePointer?
  let text: @Sendable @convention(c) (Document, OpaquePointer?) -> Text
  let read: @Sendable @convention(c) (Document, _ path: Text, _ password: Text?) -> Int32
  let page: @Sendable @convention(c) (Document, Int) -> Object
  let parse: @Sendable @convention(c) (Document, Text) -> Object
  let replaceKey: @Sendable @convention(c) (Document, Object, Text, Object) -> Void
  let startWriting: @Sendable @convention(c) (Document, _ path: Text) -> Int32
  let setDeterministicID: @Sendable @convention(c) (Document, Int32) -> Void
  let setStreamMode: @Sendable @convention(c) (Document, Int32) -> Void
  let write: @Sendable @convention(c) (Document) -> Int32

  private init() throws {
    func function<Function>(_ name: String) throws -> Function { try LoadedLibrary.qpdf.function("qpdf_\(name)") }
    (create, destroy) = (try function("init"), try function("cleanup"))
    (silenceErrors, error, text) = (
      try function("silence_errors"), try function("get_error"), try function("get_error_full_text")
    )
    suppressWarnings = try function("set_suppress_warnings")
    (read, page) = (try function("read"), try function("get_page_n"))
    (parse, replaceKey) = (try function("oh_parse"), try function("oh_replace_key"))
    (startWriting, write) = (try function("init_write"), try function("write"))
    (setDeterministicID, setStreamMode) = (try function("set_deterministic_ID"), try function("set_stream_data_mode"))
  }
}
