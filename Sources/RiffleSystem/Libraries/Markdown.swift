import RiffleCore

/// Markdown, read by md4c.
package enum Markdown {
  private typealias Context = UnsafeMutableRawPointer
  private typealias Mark = @convention(c) (_ kind: UInt32, _ detail: UnsafeRawPointer?, Context) -> Int32

  /// `MD_PARSER`.
  private struct Parser {
    var version: UInt32 = 0
    /// Tables, strike-through and task lists.
    var flags: UInt32 = 0x100 | 0x200 | 0x800
    var enterBlock, leaveBlock, enterSpan, leaveSpan: Mark
    var text: @convention(c) (_ kind: UInt32, UnsafeRawPointer?, _ count: UInt32, Context) -> Int32
    var unused: (UnsafeRawPointer?, UnsafeRawPointer?) = (nil, nil)
  }

  private final class Collector {
    static let imageSpan: UInt32 = 3

    let decode: (String) -> String
    var bytes: [UInt8] = []
    var imageDepth = 0

    init(decode: @escaping (String) -> String) { self.decode = decode }

    static func at(_ context: Context) -> Collector { Unmanaged.fromOpaque(context).takeUnretainedValue() }

    func endBlock() { if let last = bytes.last, last != 0x0A { bytes.append(0x0A) } }

    func add(_ text: UnsafeRawBufferPointer, kind: UInt32) {
      let (zero, softBreak, entity, html): (UInt32, UInt32, UInt32, UInt32) = (1, 3, 4, 6)
      guard imageDepth == 0 else { return }
      switch kind {
      case zero, html: break
      case softBreak: bytes.append(0x20)
      case entity: bytes += decode(String(decoding: text, as: UTF8.self)).utf8
      default: bytes += text
      }
    }
  }

  private typealias Parse = @Sendable @convention(c) (UnsafeRawPointer?, UInt32, UnsafeRawPointer, Context) -> Int32

  private static let parse = Result { () throws -> Parse in
    try LoadedLibrary.md4c.function("md_parse")
  }

  /// The words of a document, with a line for each paragraph. Marks, addresses, pictures and HTML are left out.
  package static func plainText(of document: [UInt8], decodingEntities decode: @escaping (String) -> String) throws
    -> String
  {
    let (parse, collector) = (try parse.get(), Collector(decode: decode))
    let endBlock: Mark = { _, _, context in
      Collector.at(context).endBlock()
      return 0
    }
    let parser = Parser(
      enterBlock: endBlock, leaveBlock: endBlock,
      enterSpan: { kind, _, context in
        if kind == Collector.imageSpan { Collector.at(context).imageDepth += 1 }
        return 0
      },
      leaveSpan: { kind, _, context in
        if kind == Collector.imageSpan { Collector.at(context).imageDepth -= 1 }
        return 0
      },
      text: { kind, text, count, context in
        Collector.at(context).add(UnsafeRawBufferPointer(start: text, count: Int(count)), kind: kind)
        return 0
      })
    let status = withUnsafePointer(to: parser) {
      parse(document, UInt32(clamping: document.count), $0, Unmanaged.passUnretained(collector).toOpaque())
    }
    guard status == 0 else { throw RiffleError.system("md4c ran out of memory") }
    return String(decoding: collector.bytes, as: UTF8.self).trimmed
  }
}
