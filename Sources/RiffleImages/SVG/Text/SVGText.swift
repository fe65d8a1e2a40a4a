import RiffleCore
import RiffleSyntax

/// The characters of a `text` element, each with its style and its position.
struct SVGText {
  /// The `text` element, or an element inside it.
  struct Span {
    let element: SVGElement
    let style: SVGStyle
    let parent: Int?
    /// The span that is its `textPath`, if it is in one.
    let path: Int?
    var letters: Range<Int>
  }

  struct Letter {
    var scalar: Unicode.Scalar
    var span: Int
    var x, y, dx, dy, rotation: Double?
  }

  /// Each comes before those that are inside it.
  private(set) var spans: [Span] = []
  private(set) var letters: [Letter] = []
  /// Whether it has something that librsvg would set wrongly.
  private(set) var isBeyondLibRSVG = false

  /// `resolve` gives an element's style from its parent's.
  init(_ element: SVGElement, style: SVGStyle, resolve: (SVGElement, SVGStyle) throws -> SVGStyle) throws {
    try add(element, style: style, parent: nil, resolve: resolve)
    if let last = letters.last, last.scalar == " ", !spans[last.span].style.keepsSpaces { letters.removeLast() }
    for index in spans.indices {
      spans[index].letters = spans[index].letters.clamped(to: letters.indices)
      guard !spans[index].letters.isEmpty else { continue }
      position(spans[index])
      if Self.isBeyondLibRSVG(spans[index]) { isBeyondLibRSVG = true }
    }
  }

  private mutating func add(
    _ element: SVGElement, style: SVGStyle, parent: Int?, resolve: (SVGElement, SVGStyle) throws -> SVGStyle
  ) throws {
    let (index, start) = (spans.count, letters.count)
    let path = element.kind == "textPath" ? index : parent.flatMap { spans[$0].path }
    spans.append(Span(element: element, style: style, parent: parent, path: path, letters: 0..<0))
    for child in element.children {
      if let text = child.text {
        add(text, span: index)
      } else if ["tspan", "textPath", "a"].contains(child.kind), child.value("display") != "none" {
        try add(child, style: resolve(child, style), parent: index, resolve: resolve)
      }
    }
    spans[index].letters = start..<letters.count
  }

  private mutating func add(_ written: String, span: Int) {
    let style = spans[span].style
    let text =
      switch style["text-transform"] {
      case "uppercase": written.uppercased()
      case "lowercase": written.lowercased()
      case "capitalize": zip(" " + written, written).map { $0.isWhitespace ? $1.uppercased() : String($1) }.joined()
      default: written
      }
    // librsvg knows only `xml:space`, and drops a line break where a browser makes it a space.
    let usesXMLSpace = style["xml:space"] == "preserve"
    let joinsWords =
      !usesXMLSpace && written.split(separator: "\n").dropFirst().contains { $0.first?.isWhitespace == false }
    let losesSpaces = style.keepsSpaces && !usesXMLSpace && (written.contains("  ") || written.hasPrefix(" "))
    if text != written || joinsWords || losesSpaces || text.contains(where: \.isEmoji) { isBeyondLibRSVG = true }
    for scalar in text.unicodeScalars {
      let isSpace = scalar <= " "
      if isSpace, !style.keepsSpaces, letters.last?.scalar ?? " " == " " { continue }
      letters.append(Letter(scalar: isSpace ? " " : scalar, span: span))
    }
  }

  private mutating func position(_ span: Span) {
    let size = span.style.viewport
    let lists: [(String, WritableKeyPath<Letter, Double?>, Double)] = [
      ("x", \.x, size.width), ("y", \.y, size.height), ("dx", \.dx, size.width), ("dy", \.dy, size.height),
      ("rotate", \.rotation, 0),
    ]
    for (name, field, whole) in lists where span.element.kind != "textPath" {
      var values = span.element[name]?.listItems.compactMap { span.style.length($0, of: whole) } ?? []
      if values.count > 1, span.letters.count > 1 { isBeyondLibRSVG = true }
      if name == "rotate", let last = values.last {
        values += repeatElement(last, count: max(0, span.letters.count - values.count))
        if values.contains(where: { $0 != 0 }) { isBeyondLibRSVG = true }
      }
      for (index, value) in zip(span.letters, values) { letters[index][keyPath: field] = value }
    }
  }

  private static func isBeyondLibRSVG(_ span: Span) -> Bool {
    // librsvg underlines only an element's own letters.
    let hasOwnLetters = span.element.children.contains { $0.text?.isBlank == false }
    if hasOwnLetters, !span.style.decorations.isEmpty, span.element.value("text-decoration") == nil { return true }
    if span.parent != nil, span.element.value("opacity").flatMap({ Double($0) }) ?? 1 < 1 { return true }
    // It rounds the positions of letters, which shows when tiny text is scaled up.
    return span.path != nil || span.element["textLength"] != nil || span.baseline != nil
      || !span.style.fontFeatures.isEmpty
      || span.style.length(span.style["word-spacing"]) ?? 0 != 0 || span.style.fontSize < 2
  }
}

extension SVGText.Span {
  /// The line of the font that is put at the text's position. Nil for the usual one.
  var baseline: String? {
    [element.value("alignment-baseline"), style["dominant-baseline"]].compactMap { $0 }
      .first { !["auto", "baseline", "alphabetic", "inherit", "no-change"].contains($0) }
  }
}

extension SVGStyle {
  fileprivate var keepsSpaces: Bool {
    ["pre", "pre-wrap", "break-spaces"].contains(self["white-space"])
  }
}
