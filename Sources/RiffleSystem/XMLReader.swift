internal import CExpat
import RiffleCore

/// Reads XML as a stream of events, with expat. It loads no other file, and expat bounds what entities expand to.
package final class XMLReader {
  /// A start tag.
  package struct Element {
    /// As written, with its prefix.
    package var name: String
    package var attributes: [(name: String, value: String)]

    package var localName: Substring { name.withoutPrefix }

    /// The value of the attribute with this name, whatever its prefix.
    package subscript(localName: Substring) -> String? {
      attributes.first { $0.name.withoutPrefix == localName }?.value
    }
  }

  package enum Event {
    case start(Element)
    /// The element that was started last has ended.
    case end
    /// One text may come in several pieces.
    case text(String)
  }

  private let parser = XML_ParserCreate(nil)
  private let stream: any ByteStream
  private var events: ArraySlice<Event> = []
  private var pieceSize = 4096
  private var isAtEnd = false
  private var fault: RiffleError?

  package convenience init(_ bytes: [UInt8]) { self.init(MemoryStream(bytes)) }

  package init(_ stream: any ByteStream) {
    self.stream = stream
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetElementHandler(
      parser,
      { reader, name, pairs in
        var (attributes, pair) = ([(name: String, value: String)](), pairs)
        while let name = pair?[0], let value = pair?[1] {
          attributes.append((String(cString: name), String(cString: value)))
          pair = pair?.advanced(by: 2)
        }
        XMLReader.add(.start(Element(name: name.map(String.init(cString:)) ?? "", attributes: attributes)), to: reader)
      }, { reader, _ in XMLReader.add(.end, to: reader) })
    XML_SetCharacterDataHandler(parser) { reader, text, count in
      XMLReader.add(
        .text(String(decoding: UnsafeRawBufferPointer(start: text, count: Int(count)), as: UTF8.self)), to: reader)
    }
    // Expat knows UTF-8, UTF-16 and Latin-1. In any other encoding the markup is still ASCII, and is read as such.
    XML_SetUnknownEncodingHandler(
      parser,
      { _, _, encoding in
        guard let encoding else { return 0 }
        withUnsafeMutableBytes(of: &encoding.pointee.map) {
          for byte in 0..<256 { $0.storeBytes(of: Int32(byte), toByteOffset: 4 * byte, as: Int32.self) }
        }
        return 1
      }, nil)
  }

  deinit { XML_ParserFree(parser) }

  /// The next event, or nil after the last. The events before a fault in the document come before it is thrown.
  package func next() throws -> Event? {
    while events.isEmpty, !isAtEnd {
      let piece = try stream.read(upTo: pieceSize)
      (events, isAtEnd) = ([], piece.isEmpty)
      let status = piece.withUnsafeBytes {
        XML_Parse(parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32($0.count), piece.isEmpty ? 1 : 0)
      }
      if status != XML_STATUS_OK {
        let cause = String(cString: XML_ErrorString(XML_GetErrorCode(parser)))
        (fault, isAtEnd) = (.input("invalid XML on line \(XML_GetCurrentLineNumber(parser)): \(cause)"), true)
      }
      // Expat reads a tag that is not yet whole from its start each time, so the pieces grow while it finds nothing.
      pieceSize = min(2 * pieceSize, events.isEmpty ? 1 << 28 : 1 << 16)
    }
    if events.isEmpty, let fault { throw fault }
    return events.popFirst()
  }

  /// The first element. It throws if the document does not start as XML.
  package func root() throws -> Element? {
    while let event = try next() { if case .start(let element) = event { return element } }
    return nil
  }

  /// The text directly in each element with this name, as far as the document can be read.
  package static func texts(of name: Substring, in document: [UInt8]) -> [String] {
    let reader = XMLReader(document)
    var (texts, isInside) = ([String](), false)
    while let event = try? reader.next() {
      switch event {
      case .start(let element):
        isInside = element.localName == name
        if isInside { texts.append("") }
      case .text(let text): if isInside { texts[texts.count - 1] += text }
      case .end: isInside = false
      }
    }
    return texts
  }

  private static func add(_ event: Event, to reader: UnsafeMutableRawPointer?) {
    if let reader { Unmanaged<XMLReader>.fromOpaque(reader).takeUnretainedValue().events.append(event) }
  }
}

extension String {
  fileprivate var withoutPrefix: Substring {
    utf8.lastIndex(of: UInt8(ascii: ":")).map { self[utf8.index(after: $0)...] } ?? self[...]
  }
}
