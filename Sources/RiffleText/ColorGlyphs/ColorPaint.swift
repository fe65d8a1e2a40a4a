import RiffleCore

/// A glyph of a COLR version 1 font, or a part of one, in pixels.
package indirect enum ColorPaint {
  /// Red, green, blue and alpha from 0 to 1, not premultiplied.
  package typealias Ink = SIMD4<Double>

  /// Bottom first.
  case layers([ColorPaint])
  case solid(Ink)
  case gradient(ColorGradient)
  /// What shows of a paint through a shape.
  case shape(Outline, ColorPaint)
  /// The same for the box that the font says a glyph stays in.
  case box(Outline, ColorPaint)
  /// `mode` is OpenType's `CompositeMode`.
  case composite(source: ColorPaint, mode: Int, backdrop: ColorPaint)

  /// The outermost shapes, which all of its ink is inside.
  package var shapes: [Outline] {
    switch self {
    case .layers(let layers): layers.flatMap(\.shapes)
    case .solid, .gradient: []
    case .shape(let outline, _): [outline]
    case .box(_, let paint): paint.shapes
    case .composite(let source, _, let backdrop): backdrop.shapes + source.shapes
    }
  }

  package var bounds: PixelRect {
    if case .box(let box, _) = self { return box.bounds }
    return shapes.reduce(.empty) { $0.union($1.bounds) }
  }
}
