import RiffleCore

/// The layers of recent commands that are slow to paint. A design's gradients and filters come back in every row.
struct LayerCache {
  private static let (mostLayers, mostPixels) = (32, 3_000_000)
  /// The latest is last.
  private var entries: [(command: PaintCommand, area: PixelRect, layer: Layer)] = []

  var byteCount: Int { 4 * pixelCount }
  private var pixelCount: Int { entries.reduce(0) { $0 + $1.area.area } }

  mutating func layer(of command: PaintCommand, in area: PixelRect) -> Layer? {
    guard let index = entries.lastIndex(where: { $0.area == area && $0.command == command }) else { return nil }
    entries.append(entries.remove(at: index))
    return entries.last?.layer
  }

  mutating func insert(_ layer: Layer, of command: PaintCommand, in area: PixelRect) {
    entries.append((command, area, layer))
    while entries.count > Self.mostLayers || pixelCount > Self.mostPixels { entries.removeFirst() }
  }
}
