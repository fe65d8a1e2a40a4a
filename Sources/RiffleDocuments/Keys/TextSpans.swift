import RiffleCore
import RiffleSyntax
import RiffleViews

extension Reader<[Text.Span]> {
  static let plainText = Reader(
    schema: { _ in Schema.anyScalar },
    read: { node, compiler in
      try withinLimit(Scalar.text.reader.read(node, compiler).map { [Text.Span(.string($0))] }, limits: compiler.limits)
    })

  static let markup = Reader(schema: plainText.schema) { node, compiler in
    guard let text = node.text else { return try plainText.read(node, compiler) }
    compiler.warnIfCut(node)
    var styles: [Resolved<Text.Span>] = [.constant(Text.Span(.string("")))]
    var spans: [Resolved<Text.Span>] = []
    func add(_ kind: Scalar<Text.Span.Content>, _ text: String) throws {
      let content = try kind.resolve(text, of: node, by: compiler, decode: Markup.decodingEntities)
      spans.append(try styles[styles.count - 1].setting(content) { $0.content = $1 })
    }
    let pieces = try Markup(text, limits: compiler.limits).pieces
    try compiler.limits.check(.textLength, pieces.count, of: "the text")
    for piece in pieces {
      switch piece {
      case .text(let text): try add(Scalar.text.map(Text.Span.Content.string), text)
      case .lineBreak: spans.append(styles[styles.count - 1].map(\.asLineBreak))
      case .icon(let source): try add(Scalar.path.map(Text.Span.Content.icon), source)
      case .open(let tag): styles.append(try styles[styles.count - 1].applying(tag, of: node, by: compiler))
      case .close: styles.removeLast()
      }
    }
    // An empty cell is no icon, as it is no text.
    return try withinLimit(Resolved.all(spans).map { $0.filter { $0.content != .icon("") } }, limits: compiler.limits)
  }

  private static func withinLimit(_ spans: Resolved<[Text.Span]>, limits: Limits) throws -> Resolved<[Text.Span]> {
    try spans.map { spans in
      let bytes = spans.reduce(0) { if case .string(let text) = $1.content { $0 + text.utf8.count } else { $0 + 1 } }
      if bytes > limits.textLength {
        // No character takes over four bytes, which spares joining a text that is far too long.
        let count = bytes / 4 > limits.textLength ? bytes : Text(spans: spans).string.unicodeScalars.count
        try limits.check(.textLength, count, of: "the text")
      }
      return spans
    }
  }
}

extension Resolved<Text.Span> {
  fileprivate func applying(_ tag: Markup.Tag, of node: Node, by compiler: Compiler) throws -> Resolved {
    var style = map { [name = tag.name] span in
      var span = span
      switch name {
      case "b", "strong": span.fontWeight = 700
      case "i", "em": span.isItalic = true
      case "u": span.isUnderlined = true
      case "s": span.isStruckThrough = true
      case "code": span.fontFamily = "monospace"
      case "sub": span.scripts.append(.subscript)
      case "sup": span.scripts.append(.superscript)
      default: break
      }
      return span
    }
    func read<Setting>(_ name: String, _ kind: Scalar<Setting>, set: @escaping @Sendable (inout Value, Setting) -> Void)
      throws
    {
      guard let text = tag.attributes[name] else { return }
      let setting = try compiler.reading("\(name) in <\(tag.name)>") { try kind.resolve(text, of: node, by: compiler) }
      style = try style.setting(setting, set)
    }
    try read("color", .color) { $0.color = $1 }
    try read("size", .fontSize) { span, size in
      // A size that is given inside <sup> is the size that is drawn.
      span.fontSize = min(4096, span.scripts.reduce(size) { size, _ in size * Text.Span.scriptRatio })
    }
    try read("family", .name) { $0.fontFamily = $1 }
    try read("weight", .fontWeight) { $0.fontWeight = $1 }
    return style
  }
}
