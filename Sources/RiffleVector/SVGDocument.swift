internal import CCairo
import RiffleCore

/// An SVG of one page. Cairo draws its letters as shapes, so that it needs no font; invisible text lies over them.
package final class SVGDocument: VectorDocument {
  private var bytes: [UInt8] = []

  package init() {}

  package func add(_ page: VectorPage) throws {
    // A scene with a `dpi` has a size on paper, and any other has one in pixels.
    let unit = page.dpi == nil ? page.scale : page.printScale
    let surface = Surface(
      owning: cairo_svg_surface_create_for_stream(
        { document, data, count in
          guard let document else { return CAIRO_STATUS_WRITE_ERROR }
          Unmanaged<SVGDocument>.fromOpaque(document).takeUnretainedValue().bytes += UnsafeBufferPointer(
            start: data, count: Int(count))
          return CAIRO_STATUS_SUCCESS
        }, Unmanaged.passUnretained(self).toOpaque(), page.size.width * unit, page.size.height * unit))
    cairo_svg_surface_set_document_unit(surface.handle, page.dpi == nil ? CAIRO_SVG_UNIT_PX : CAIRO_SVG_UNIT_PT)
    let painter = VectorPainter(on: surface)
    var texts = ""
    painter.onText = { [canvas = painter.canvas] in texts += Self.element(for: $0, on: canvas) }
    try painter.draw(page, unit: unit)
    cairo_surface_finish(surface.handle)
    try surface.check()
    let layer = #"<g fill-opacity="0" font-family="sans-serif" xml:space="preserve">"# + "\n\(texts)</g>\n"
    bytes = Self.renumbered(bytes)
    if let end = bytes.lastIndex(of: UInt8(ascii: "<")), !texts.isEmpty {
      bytes.insert(contentsOf: layer.utf8, at: end)
    }
  }

  package func finish(write: ([UInt8]) throws -> Void) throws { try write(bytes) }

  private static func element(for text: SearchableText, on canvas: Canvas) -> String {
    var matrix = cairo_matrix_t()
    cairo_get_matrix(canvas.context, &matrix)
    let map = [matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.x0, matrix.y0].map(\.plain).joined(separator: " ")
    let characters = text.scalars.compactMap(Unicode.Scalar.init).map { scalar in
      scalar < " " || scalar.properties.isNoncharacterCodePoint
        ? " " : "<>&".unicodeScalars.contains(scalar) ? "&#\(scalar.value);" : String(scalar)
    }
    return """
      <text transform="matrix(\(map))" x="\(text.origin.x.plain)" y="\(text.origin.y.plain)" \
      font-size="\(text.size.plain)" textLength="\(max(0, text.width).plain)" lengthAdjust="spacingAndGlyphs">\
      \(characters.joined())</text>

      """
  }

  /// Cairo numbers surfaces across the whole process, so the same input would give other bytes each time.
  private static func renumbered(_ svg: [UInt8]) -> [UInt8] {
    let prefixes = ["id=\"", "#"].flatMap { start in ["surface", "image", "source-"].map { Array((start + $0).utf8) } }
    var (result, rest, numbers) = ([UInt8](), svg[...], [ArraySlice<UInt8>: Int]())
    result.reserveCapacity(svg.count)
    while let byte = rest.first {
      guard byte == UInt8(ascii: "i") || byte == UInt8(ascii: "#"), let prefix = prefixes.first(where: rest.starts)
      else {
        result.append(rest.removeFirst())
        continue
      }
      let digits = rest.dropFirst(prefix.count).prefix { (48...57).contains($0) }
      let number = numbers[digits] ?? numbers.count
      numbers[digits] = number
      result += prefix + String(number).utf8
      rest = rest[digits.endIndex...]
    }
    return result
  }
}
