import RiffleCore
import RiffleSyntax

/// An SVG that is part of the view tree, as in HTML: its viewport is the view's box, and it inherits the view's colour.
struct InlineSVG {
  /// The parameter tells it from an SVG file, which is only scaled.
  private static let sourcePrefix = "data:image/svg+xml;inline,"

  private let before: ArraySlice<UInt8>
  /// Those of the outermost element. A value keeps its quotes.
  private var attributes: [(name: String, value: String)] = []
  private let after: ArraySlice<UInt8>

  /// Nil if there is no `svg` tag, or its attributes are not well-formed.
  private init?(_ markup: some Collection<UInt8>) {
    let bytes = Array(markup)
    guard let tag = bytes.indices.first(where: { bytes[$0...].starts(with: "<svg".utf8) }) else { return nil }
    before = bytes[..<(tag + 4)]
    var rest = bytes[(tag + 4)...].drop { $0 <= .space }
    while let first = rest.first, !"/>".utf8.contains(first) {
      let name = rest.prefix { $0 > .space && $0 != UInt8(ascii: "=") }
      let value = rest[name.endIndex...].drop { $0 <= .space || $0 == UInt8(ascii: "=") }
      guard let quote = value.first, "\"'".utf8.contains(quote), let end = value.dropFirst().firstIndex(of: quote)
      else { return nil }
      attributes.append((String(bytes: name), String(bytes: value[...end])))
      rest = value[(end + 1)...].drop { $0 <= .space }
    }
    after = rest
  }

  private var source: String {
    let tag = attributes.map { " \($0.name)=\($0.value)" }.joined()
    return Self.sourcePrefix + String(bytes: before) + tag + String(bytes: after)
  }

  /// Adds an attribute, unless it is there.
  private mutating func add(_ name: String, _ value: String) {
    if !attributes.contains(where: { $0.name == name }) { attributes.append((name, "\"\(value)\"")) }
  }

  fileprivate static func source(of markup: String) throws -> String {
    let escaped = markup.trimmed.utf8.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
    guard var svg = InlineSVG(Array(escaped.map(Array.init).joined(separator: "%25".utf8))) else {
      throw RiffleError.input(
        "svg needs an <svg> element whose attributes are in quotes, not \(markup.quoted)",
        remedy: "write it as <svg viewBox=\"0 0 24 24\">…</svg>; for a file, use `image`")
    }
    // HTML implies them, so markup that is copied from a page often lacks them.
    svg.add("xmlns", "http://www.w3.org/2000/svg")
    svg.add("xmlns:xlink", "http://www.w3.org/1999/xlink")
    return svg.source
  }

  /// The source of the picture that fills a box of `size`. Nil if `source` is not an inline SVG.
  fileprivate static func source(_ source: String, filling size: Size, color: Color) -> String? {
    guard source.utf8.starts(with: sourcePrefix.utf8),
      var svg = InlineSVG(source.utf8.dropFirst(sourcePrefix.utf8.count))
    else { return nil }
    svg.attributes.removeAll {
      $0.name == "width" || $0.name == "height"
        || ($0.name == "color" && $0.value.lowercased().contains("currentcolor"))
    }
    svg.add("width", max(size.width, 0.01).plain)
    svg.add("height", max(size.height, 0.01).plain)
    svg.add("color", "rgba(\(color.red),\(color.green),\(color.blue),\((Double(color.alpha) / 255).plain))")
    return svg.source
  }
}

extension Image {
  /// Creates an image from an `<svg>` element. Its viewport is the view's box, and `currentColor` is the view's colour.
  public init(svg markup: String) throws { self.init(try InlineSVG.source(of: markup), fit: .fill) }
}

extension View {
  /// The view, with its inline SVG, if it has one, made for a border box of `size`.
  func fittingInlineSVG(to size: Size, edges: Insets, color: Color) -> View {
    guard case .image(var image) = content else { return self }
    let inner = Size(width: size.width - edges.horizontal, height: size.height - edges.vertical)
    guard let source = InlineSVG.source(image.source, filling: inner, color: color) else { return self }
    var view = self
    image.source = source
    view.content = .image(image)
    return view
  }
}
