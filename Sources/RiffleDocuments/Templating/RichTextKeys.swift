import RiffleCore
import RiffleSyntax
import RiffleViews

extension Key<ViewDraft> {
  static let rich = Key(
    name: "rich", summary: "Whether the finished text is read for **bold**, *italic* and the scene's symbols.",
    schema: Scalar.flag.reader.schema
  ) { node, compiler in
    let flag = try Scalar.flag.reader.read(node, compiler)
    guard flag.constant != false else { return Edit(isConstant: true) { _, _ in } }
    let (symbols, location, limits) = (try compiler.symbols(), node.location, compiler.limits)
    compiler.template.hasRichText = true
    return Edit(isConstant: false) { draft, row in
      guard try flag.value(for: row), let written = draft.text?.spans else { return }
      let symbols = try symbols.value(for: row)
      var (spans, length) = ([Text.Span](), 0)
      for span in written {
        guard case .string(let text) = span.content else {
          spans.append(span)
          continue
        }
        let rich = RichText(text, symbols: symbols)
        try limits.check(.textLength, length + rich.length, of: "the text, with its symbols,", at: location)
        length += rich.length
        spans += rich.spans(from: span)
        row.remarks?.update { remarks in
          for word in rich.unknownWords {
            let guess = word.nearest(in: symbols.names).map { "did you mean \($0.quoted)?" }
            remarks.append(
              Diagnostic(
                .warning, "\(word.quoted) is not one of the scene's symbols",
                remedy: guess ?? "add it under `symbols`, or write \\{ for a brace", at: row.location ?? location,
                row: row.number))
          }
        }
      }
      draft.text?.spans = spans
    }
  }
}

extension Compiler {
  /// The scene's symbols. Their placeholders see no `each` or `with`, as they are written outside any view.
  func symbols() throws -> Resolved<RichText.Symbols> {
    if let known = template.stage.symbols { return known }
    let outer = template.locals
    template.locals = [:]
    defer { template.locals = outer }
    let spans = try each(bindings.symbols, at: \.value.location) { member in
      try reading("the symbol \(member.key.quoted)") { try Reader.markup.read(member.value, self) }
    }
    let symbols = Resolved.all(spans).map { [names = bindings.symbols.map(\.key)] in
      RichText.Symbols(zip(names, $0).map { (name: $0, spans: $1) })
    }
    template.stage.symbols = symbols
    return symbols
  }
}
