internal import CCairo
import Glibc
import RiffleCore

extension Font {
  /// A glyph of a COLR version 1 font at `size` pixels to the em. Nil for any other glyph; it throws if one is damaged.
  package func paint(of glyph: UInt32, size: Double, origin: Point, foreground: Color) throws -> ColorPaint? {
    guard let paintTable else { return nil }
    var reader = try ColorPaintReader(font: self, table: paintTable, foreground: foreground)
    let scale = size / reader.unitsPerEm
    return try reader.glyph(Int(glyph), map: Homography.scale(x: scale, y: -scale).then(.translation(origin)), depth: 0)
  }
}

/// Reads a glyph's graph of paints from a COLR table. HarfBuzz does so only from version 7.
///
/// Each `map` goes from the font's units, where y grows upward, to pixels.
private struct ColorPaintReader {
  /// The kinds of number that a paint holds.
  private enum Field {
    case length, radius, fraction, fixed

    var size: Int { self == .fixed ? 4 : 2 }
    var unit: Double { self == .fixed ? 65_536 : self == .fraction ? 16_384 : 1 }
  }

  let unitsPerEm: Double
  private let font: Font
  private let table: FontTable
  private let foreground: Color
  private let variations: VariationStore?
  /// A graph may loop, or name each paint twice at every level.
  private var budget = 1_000_000

  init(font: Font, table: FontTable, foreground: Color) throws {
    (self.font, self.table, self.foreground) = (font, table, foreground)
    unitsPerEm = Double(hb_face_get_upem(hb_font_get_face(font.handle)))
    var count = UInt32()
    let coordinates = hb_font_get_var_coords_normalized(font.handle, &count)
    variations = try VariationStore(
      colr: table, coordinates: UnsafeBufferPointer(start: coordinates, count: Int(count)).map(Int.init))
  }

  mutating func glyph(_ id: Int, map: Homography, depth: Int) throws -> ColorPaint? {
    let list = try table.unsigned(at: 14, size: 4)
    guard list != 0,
      let record = try table.record(upTo: id, at: list + 4, count: table.unsigned(at: list, size: 4), size: 6),
      try table.unsigned(at: record, size: 2) == id
    else { return nil }
    let whole = try paint(at: list + table.unsigned(at: record + 2, size: 4), map: map, depth: depth + 1)
    return try box(of: id, map: map).map { .box($0, whole) } ?? whole
  }

  private mutating func box(of id: Int, map: Homography) throws -> Outline? {
    let list = try table.unsigned(at: 22, size: 4)
    guard list != 0,
      let record = try table.record(upTo: id, at: list + 5, count: table.unsigned(at: list + 1, size: 4), size: 7),
      try id <= table.unsigned(at: record + 2, size: 2)
    else { return nil }
    let start = try list + table.unsigned(at: record + 4, size: 3)
    let varies = try table.unsigned(at: start, size: 1) == 2
    let edges = try numbers([.length, .length, .length, .length], at: start + 1, varying: varies)
    var box = Rect(x: edges[0], y: edges[1], width: edges[2] - edges[0], height: edges[3] - edges[1])
    // An upright box takes whole pixels, so that it does not fade an edge that touches it.
    let isUpright = map.x.y == 0 && map.y.x == 0
    if isUpright { box = PixelRect(covering: map.bounds(of: box)).rect }
    let corners = [(box.maxX, box.y), (box.maxX, box.maxY), (box.x, box.maxY)].map { Point(x: $0.0, y: $0.1) }
    return Outline([.move(box.origin)] + corners.map { .line($0) } + [.close])
      .mapped { isUpright ? $0 : map.apply(to: $0) }
  }

  private mutating func paint(at start: Int, map: Homography, depth: Int) throws -> ColorPaint {
    budget -= 20
    guard budget > 0, depth <= 64, (map.x * map.x + map.y * map.y).sum() < 1e24 else { throw FontTable.Damaged() }
    let table = table
    let format = try table.unsigned(at: start, size: 1)
    func child(at field: Int = 1) throws -> Int { try start + table.unsigned(at: start + field, size: 3) }
    switch format {
    case 1:
      let list = try table.unsigned(at: 18, size: 4)
      let (count, first) = (try table.unsigned(at: start + 1, size: 1), try table.unsigned(at: start + 2, size: 4))
      guard try first + count <= table.unsigned(at: list, size: 4) else { throw FontTable.Damaged() }
      var layers: [ColorPaint] = []
      for index in first..<first + count {
        let layer = try list + table.unsigned(at: list + 4 + 4 * index, size: 4)
        layers.append(try paint(at: layer, map: map, depth: depth + 1))
      }
      return .layers(layers)
    case 2, 3:
      let alpha = try numbers([.fraction], at: start + 3, varying: format == 3)[0]
      return .solid(try ink(at: start + 1, alpha: alpha))
    case 4...9:
      return try gradient(format, at: start + 4, colorLine: child(), map: map)
    case 10:
      let outline = font.outline(
        of: UInt32(try table.unsigned(at: start + 4, size: 2)), size: unitsPerEm, origin: .zero)
      budget -= outline.segments.count
      let placed = outline.mapped { map.apply(to: Point(x: $0.x, y: -$0.y)) }
      return .shape(placed, try paint(at: child(), map: map, depth: depth + 1))
    case 11:
      let other = try glyph(table.unsigned(at: start + 1, size: 2), map: map, depth: depth)
      guard let other else { throw FontTable.Damaged() }
      return other
    case 12...31:
      let own = try transform(format, at: format <= 13 ? child(at: 4) : start + 4)
      return try paint(at: child(), map: own.then(map), depth: depth + 1)
    case 32:
      // Each of these holds two pictures while it is drawn, so it counts for more of the depth.
      let source = try paint(at: child(), map: map, depth: depth + 4)
      let backdrop = try paint(at: child(at: 5), map: map, depth: depth + 4)
      return .composite(source: source, mode: try table.unsigned(at: start + 4, size: 1), backdrop: backdrop)
    default: throw FontTable.Damaged()
    }
  }

  /// Here and below, an odd format is the variable form of the one before it.
  private mutating func transform(_ format: Int, at start: Int) throws -> Homography {
    let kind = format & ~1
    let own: [Field] =
      switch kind {
      case 12: Array(repeating: .fixed, count: 6)
      case 14: [.length, .length]
      case 16, 18, 28, 30: [.fraction, .fraction]
      default: [.fraction]
      }
    let hasCenter = [18, 22, 26, 30].contains(kind)
    let values = try numbers(own + (hasCenter ? [.length, .length] : []), at: start, varying: format != kind)
    let map: Homography =
      switch kind {
      case 12: Homography(x: [values[0], values[2], values[4]], y: [values[1], values[3], values[5]])
      case 14: .translation(Point(x: values[0], y: values[1]))
      case 16, 18: .scale(x: values[0], y: values[1])
      case 20, 22: .scale(values[0])
      case 24, 26: .rotation(values[0] * 180)
      default: Homography(x: [1, -tan(values[0] * .pi), 0], y: [tan(values[1] * .pi), 1, 0])
      }
    guard hasCenter else { return map }
    let center = Point(x: values[own.count], y: values[own.count + 1])
    return Homography.translation(center * -1).then(map).then(.translation(center))
  }

  private mutating func gradient(_ format: Int, at start: Int, colorLine: Int, map: Homography) throws -> ColorPaint {
    let (kind, varies) = (format & ~1, format & 1 == 1)
    let fields: [Field] =
      switch kind {
      case 4: Array(repeating: .length, count: 6)
      case 6: [.length, .length, .radius, .length, .length, .radius]
      default: [.length, .length, .fraction, .fraction]
      }
    let values = try numbers(fields, at: start, varying: varies)
    func point(_ index: Int) -> Point { Point(x: values[index], y: values[index + 1]) }
    let geometry: ColorGradient.Geometry =
      switch kind {
      case 4: .linear(start: point(0), end: point(2), along: point(4))
      case 6: .radial(start: point(0), startRadius: values[2], end: point(3), endRadius: values[5])
      default: .sweep(center: point(0), start: (values[2] + 1) * 180, end: (values[3] + 1) * 180)
      }
    let count = try table.unsigned(at: colorLine + 1, size: 2)
    budget -= count
    var stops: [(place: Double, ink: ColorPaint.Ink)] = []
    for index in 0..<count {
      let stop = colorLine + 3 + index * (varies ? 10 : 6)
      let base = varies ? try table.unsigned(at: stop + 6, size: 4) : nil
      let place = try number(.fraction, at: stop, base: base, index: 0)
      let alpha = try number(.fraction, at: stop + 4, base: base, index: 1)
      stops.append((place, try ink(at: stop + 2, alpha: alpha)))
    }
    guard !stops.isEmpty, let inverse = map.inverse else { return .layers([]) }
    let extend = ColorGradient.Extend(rawValue: try table.unsigned(at: colorLine, size: 1)) ?? .pad
    return .gradient(
      ColorGradient(geometry: geometry, extend: extend, stops: stops.sorted { $0.place < $1.place }, map: inverse))
  }

  /// The colour whose place in the palette is at `offset`.
  private func ink(at offset: Int, alpha: Double) throws -> ColorPaint.Ink {
    let color = font.paletteColor(at: UInt32(try table.unsigned(at: offset, size: 2))) ?? foreground
    let opacity = Double(color.alpha) * alpha.clamped(to: 0...1)
    return ColorPaint.Ink(Double(color.red), Double(color.green), Double(color.blue), opacity) / 255
  }

  /// Numbers in a row. If they vary, the index of their first variation follows them.
  private mutating func numbers(_ fields: [Field], at start: Int, varying: Bool) throws -> [Double] {
    let base = varying ? try table.unsigned(at: start + fields.map(\.size).reduce(0, +), size: 4) : nil
    var (values, offset) = ([Double](), start)
    for (index, field) in fields.enumerated() {
      values.append(try number(field, at: offset, base: base, index: index))
      offset += field.size
    }
    return values
  }

  private mutating func number(_ field: Field, at offset: Int, base: Int?, index: Int) throws -> Double {
    let stored = try field == .radius ? table.unsigned(at: offset, size: 2) : table.signed(at: offset, size: field.size)
    guard let variations, let base, base != 0xFFFF_FFFF else { return Double(stored) / field.unit }
    return try (Double(stored) + variations.delta(at: base + index, budget: &budget)) / field.unit
  }
}
