internal import CYAML
import RiffleCore
import RiffleSyntax

/// libyaml's stream of events, fed a piece at a time.
final class YAMLEvents {
  enum Kind: Equatable {
    case documentStart, documentEnd, streamEnd, listStart, mappingStart, end
    case alias(String)
    case scalar(String, isPlain: Bool)
  }

  struct Event {
    var kind: Kind
    var location: FileLocation
    var anchor: String?
    var tag: String?
    var isFlow = false
    var isCutByComment = false
  }

  private let scanner: TextScanner
  private let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
  private var pitfalls = YAMLPitfalls()
  private var readError: (any Error)?

  init(_ scanner: TextScanner) {
    self.scanner = scanner
    yaml_parser_initialize(parser)
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING)
    yaml_parser_set_input(
      parser,
      { context, buffer, size, count in
        guard let context, let count else { return 0 }
        let events = Unmanaged<YAMLEvents>.fromOpaque(context).takeUnretainedValue()
        count.pointee = events.feed(UnsafeMutableBufferPointer(start: buffer, count: size))
        return events.readError == nil ? 1 : 0
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
  }

  func next() throws -> Event {
    var raw = yaml_event_t()
    guard yaml_parser_parse(parser, &raw) == 1 else { throw readError ?? syntaxError() }
    defer { yaml_event_delete(&raw) }
    var event = Event(kind: .streamEnd, location: location(of: raw.start_mark))
    switch raw.type {
    case YAML_STREAM_START_EVENT: return try next()
    case YAML_DOCUMENT_START_EVENT: event.kind = .documentStart
    case YAML_DOCUMENT_END_EVENT: event.kind = .documentEnd
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT: event.kind = .end
    case YAML_ALIAS_EVENT: event.kind = .alias(string(raw.data.alias.anchor) ?? "")
    case YAML_SEQUENCE_START_EVENT:
      let start = raw.data.sequence_start
      (event.kind, event.anchor, event.tag) = (.listStart, string(start.anchor), string(start.tag))
      event.isFlow = start.style == YAML_FLOW_SEQUENCE_STYLE
    case YAML_MAPPING_START_EVENT:
      let start = raw.data.mapping_start
      (event.kind, event.anchor, event.tag) = (.mappingStart, string(start.anchor), string(start.tag))
      event.isFlow = start.style == YAML_FLOW_MAPPING_STYLE
    case YAML_SCALAR_EVENT:
      let scalar = raw.data.scalar
      let isPlain = scalar.style == YAML_PLAIN_SCALAR_STYLE
      (event.anchor, event.tag) = (string(scalar.anchor), string(scalar.tag))
      event.kind = .scalar(
        String(bytes: UnsafeBufferPointer(start: scalar.value, count: scalar.length)), isPlain: isPlain)
      event.isCutByComment =
        isPlain && pitfalls.hasHash(afterLine: raw.end_mark.line + 1, column: raw.end_mark.column + 1)
    default: break
    }
    pitfalls.forget(before: raw.start_mark.line)
    return event
  }

  private func feed(_ buffer: UnsafeMutableBufferPointer<UInt8>) -> Int {
    var count = 0
    do {
      while count < buffer.count, let byte = try scanner.peek() {
        if byte < .space, !byte.isSpace {
          throw RiffleError.input("YAML allows no control character", remedy: "remove it", at: scanner.location)
        }
        pitfalls.see(byte)
        buffer[count] = byte
        count += 1
        try scanner.next()
      }
    } catch {
      readError = error
    }
    return count
  }

  private func string(_ text: UnsafeMutablePointer<UInt8>?) -> String? { text.map { String(cString: $0) } }

  private func location(of mark: yaml_mark_t) -> FileLocation {
    FileLocation(file: scanner.path, line: pitfalls.editorLine(mark.line + 1), column: mark.column + 1)
  }

  private func syntaxError() -> RiffleError {
    let state = parser.pointee
    let problem = state.problem.map { String(cString: $0) } ?? "out of memory"
    guard state.error != YAML_READER_ERROR else {
      return .input(
        "invalid YAML: \(problem)", remedy: "save the file as UTF-8 text", at: FileLocation(file: scanner.path))
    }
    let context = state.context.map { String(cString: $0) }
    let line = state.problem_mark.line + 1
    let start = context == nil ? line : min(line, state.context_mark.line + 1)
    if context?.split(separator: " ").contains("flow") == true, let hash = pitfalls.firstHash(in: start...line) {
      let place = FileLocation(file: scanner.path, line: pitfalls.editorLine(hash.line), column: hash.column + 1)
      return .input(
        "the rest of this line is a comment, so a bracket stays open", remedy: Node.commentRemedy, at: place)
    }
    return .input(
      "invalid YAML: \(problem)" + (context.map { " \($0) that starts on line \(pitfalls.editorLine(start))" } ?? ""),
      remedy: pitfalls.remedy(onLines: (context == nil ? line - 1 : start)...line, problem: problem),
      at: location(of: state.problem_mark))
  }
}
