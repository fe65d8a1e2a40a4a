internal import CCairo
import RiffleCore
import RiffleSystem
import RiffleText

/// Draws a glyph of a COLR version 1 font.
struct ColorGlyphPainter {
  /// In the order of OpenType's `CompositeMode`.
  private static let operators = [
    CAIRO_OPERATOR_CLEAR, CAIRO_OPERATOR_SOURCE, CAIRO_OPERATOR_DEST, CAIRO_OPERATOR_OVER, CAIRO_OPERATOR_DEST_OVER,
    CAIRO_OPERATOR_IN, CAIRO_OPERATOR_DEST_IN, CAIRO_OPERATOR_OUT, CAIRO_OPERATOR_DEST_OUT, CAIRO_OPERATOR_ATOP,
    CAIRO_OPERATOR_DEST_ATOP, CAIRO_OPERATOR_XOR, CAIRO_OPERATOR_ADD, CAIRO_OPERATOR_SCREEN, CAIRO_OPERATOR_OVERLAY,
    CAIRO_OPERATOR_DARKEN, CAIRO_OPERATOR_LIGHTEN, CAIRO_OPERATOR_COLOR_DODGE, CAIRO_OPERATOR_COLOR_BURN,
    CAIRO_OPERATOR_HARD_LIGHT, CAIRO_OPERATOR_SOFT_LIGHT, CAIRO_OPERATOR_DIFFERENCE, CAIRO_OPERATOR_EXCLUSION,
    CAIRO_OPERATOR_MULTIPLY, CAIRO_OPERATOR_HSL_HUE, CAIRO_OPERATOR_HSL_SATURATION, CAIRO_OPERATOR_HSL_COLOR,
    CAIRO_OPERATOR_HSL_LUMINOSITY,
  ]
  /// The pixels that one glyph may paint, and that it may hold in pictures that wait to be composited.
  private static let (mostPainted, mostHeld) = (1_000_000_000, 64_000_000)

  private let cairo: Cairo
  private let cancellation: Cancellation
  private var (painted, held) = (0, 0)

  /// The part of a glyph that is inside `limit`.
  static func layer(of paint: ColorPaint, within limit: PixelRect, cancellation: Cancellation) throws -> Layer {
    let frame = paint.bounds.intersection(limit)
    var (layer, failure) = (Layer(frame: frame), (any Error)?.none)
    layer.draw { cairo in
      var painter = ColorGlyphPainter(cairo: cairo, cancellation: cancellation)
      do { try painter.draw(paint, in: frame) } catch { failure = error }
    }
    if let failure { throw failure }
    return layer
  }

  private init(cairo: Cairo, cancellation: Cancellation) { (self.cairo, self.cancellation) = (cairo, cancellation) }

  /// `area` holds all that the clip lets through.
  private mutating func draw(_ paint: ColorPaint, in area: PixelRect) throws {
    guard !area.isEmpty else { return }
    try cancellation.check()
    guard painted <= Self.mostPainted, held <= Self.mostHeld else {
      throw RiffleError.input(
        "a colour glyph has too many layers to draw at this size", remedy: "make the text smaller")
    }
    let context = cairo.context
    switch paint {
    case .layers(let layers):
      for layer in layers { try draw(layer, in: area) }
    case .solid(let ink):
      painted += area.area
      cairo_set_source_rgba(context, ink.x, ink.y, ink.z, ink.w)
      cairo_paint(context)
    case .gradient(let gradient):
      painted += 8 * area.area
      let pixels = (0..<area.area).map { index in
        gradient.pixel(
          at: Point(x: Double(area.x + index % area.width) + 0.5, y: Double(area.y + index / area.width) + 0.5))
      }
      cairo.paint(Layer(Bitmap(width: area.width, height: area.height, pixels: pixels), x: area.x, y: area.y))
    case .shape(let outline, let inside), .box(let outline, let inside):
      cairo_save(context)
      defer { cairo_restore(context) }
      outline.trace(on: context)
      cairo_clip(context)
      try draw(inside, in: area.intersection(outline.bounds))
    case .composite(let source, let mode, let backdrop):
      (painted, held) = (painted + 4 * area.area, held + 2 * area.area)
      defer { held -= 2 * area.area }
      try drawGroup(with: CAIRO_OPERATOR_OVER) { painter in
        try painter.draw(backdrop, in: area)
        let blend = mode < Self.operators.count ? Self.operators[mode] : CAIRO_OPERATOR_CLEAR
        try painter.drawGroup(with: blend) { try $0.draw(source, in: area) }
      }
    }
  }

  private mutating func drawGroup(with blend: cairo_operator_t, _ body: (inout Self) throws -> Void) throws {
    let context = cairo.context
    cairo_push_group(context)
    defer {
      cairo_pop_group_to_source(context)
      cairo_set_operator(context, blend)
      cairo_paint(context)
      cairo_set_operator(context, CAIRO_OPERATOR_OVER)
    }
    try body(&self)
  }
}
