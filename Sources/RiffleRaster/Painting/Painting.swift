import RiffleCore
import Synchronization

/// A finished layer that can tell where it differs from the one that it was painted over.
package struct Painting: Sendable {
  /// Stands for the pixels without keeping them alive, which would stop them from being repainted in place.
  package struct Generation: Sendable, Equatable {
    private static let last = Atomic(0)
    private let number = last.add(1, ordering: .relaxed).newValue
  }

  /// Outside `changed`, a painting has the frame and the pixels of `generation`.
  package typealias Origin = (generation: Generation, changed: PixelRect)

  package let layer: Layer
  package let generation = Generation()
  /// Whether it is known that nothing was painted on it.
  package let isBlank: Bool
  /// Whether it is known to hide all that is under it.
  package let isOpaque: Bool
  private let origin: Origin?

  /// `commands` are those that it was painted with, if they are known.
  package init(_ layer: Layer, from origin: Origin? = nil, of commands: [PaintCommand]? = nil) {
    isBlank = commands?.isEmpty == true
    isOpaque = commands?.prefix(4).contains { $0.opaqueArea.intersection(layer.frame) == layer.frame } == true
    self.layer = layer
    self.origin = origin
  }

  /// An area outside which the pixels are those of `earlier`. Nil if that is not known.
  package func changes(since earlier: Generation?) -> PixelRect? {
    generation == earlier ? .empty : origin?.generation == earlier ? origin?.changed : nil
  }
}
