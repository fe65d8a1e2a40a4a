import RiffleCore

/// The layers of recent commands that are slow to paint. A design's gradients and effects come back row after row.
struct LayerCache {
  private static let (mostLayers, mostPixels) = (48, 3_000_000)
  /// The latest is last. One with no layer has only been seen.
  private var entries: [(command: PaintCommand, area: PixelRect, layer: Layer?)] = []

  var byteCount: Int { 4 * pixelCount }
  /// A command with no layer counts too, for the pictures that it holds.
  private var pixelCount: Int { entries.reduce(0) { $0 + $1.area.area } }

  /// Takes out what is known of a command.
  mutating func remove(_ command: PaintCommand, in area: PixelRect) -> (wasSeen: Bool, layer: Layer?) {
    let index = entries.lastIndex { $0.area == area && $0.command == command }
    return (index != nil, index.flatMap { entries.remove(at: $0).layer })
  }

  mutating func insert(_ layer: Layer?, of command: PaintCommand, in area: PixelRect) {
    guard area.area <= Self.mostPixels else { return }
    entries.append((command, area, layer))
    while entries.count > Self.mostLayers || pixelCount > Self.mostPixels { entries.removeFirst() }
  }
}
