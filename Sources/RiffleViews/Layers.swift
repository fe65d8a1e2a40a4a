/// The size of a picture or a gradient in a background or a mask.
@nonexhaustive
public enum LayerSize: Sendable, Hashable {
  /// As small as it can be and still cover the box.
  case cover
  /// As large as it can be and still show whole.
  case contain
  /// A side that is nil follows the picture's shape, or for a gradient is the box's.
  case size(width: Length?, height: Length?)

  /// A picture's own size, or for a gradient the box's.
  public static let auto = Self.size(width: nil, height: nil)
}

/// How a picture or a gradient repeats along one axis.
@nonexhaustive
public enum LayerRepeat: String, Sendable, CaseIterable {
  case `repeat`
  case noRepeat = "no-repeat"
  /// Whole copies, with the spare room between them.
  case space
  /// Whole copies, stretched to fit.
  case round
}

/// The part of a view that a background is placed in, or cut to.
@nonexhaustive
public enum LayerBox: String, Sendable, CaseIterable {
  case borderBox = "border-box"
  case paddingBox = "padding-box"
  case contentBox = "content-box"
  /// The letters of the view and of its children. A background can be cut to it, but not placed in it.
  case text
}

/// Where one layer of a background or a mask lies.
package struct LayerPlacement: Sendable, Hashable {
  package var size = LayerSize.auto
  package var position = BoxPosition.topLeft
  package var repeatX = LayerRepeat.repeat
  package var repeatY = LayerRepeat.repeat
  /// Nil is the padding box for a background, and the border box for a mask.
  package var origin: LayerBox?
  package var clip = LayerBox.borderBox

  package init() {}
}

/// One layer as the `background` and `mask` shorthands give it.
package struct StyleLayer: Sendable, Hashable {
  var fill: Fill
  var placement = LayerPlacement()
}

/// CSS's lists of sizes, positions and the rest. Each list is repeated to match the number of layers.
package struct LayerPlacements: Sendable, Hashable {
  var sizes: [LayerSize] = []
  var positions: [BoxPosition] = []
  /// Across and down.
  var repeats: [[LayerRepeat]] = []
  var origins: [LayerBox?] = []
  var clips: [LayerBox] = []

  package init() {}

  init(_ layers: [StyleLayer]) {
    guard layers.contains(where: { $0.placement != LayerPlacement() }) else { return }
    let all = layers.map(\.placement)
    (sizes, positions, repeats) = (all.map(\.size), all.map(\.position), all.map { [$0.repeatX, $0.repeatY] })
    (origins, clips) = (all.map(\.origin), all.map(\.clip))
  }

  package func placement(of fill: Fill, at index: Int) -> LayerPlacement {
    var placement = LayerPlacement()
    if !sizes.isEmpty { placement.size = sizes[index % sizes.count] }
    if !positions.isEmpty { placement.position = positions[index % positions.count] }
    if !origins.isEmpty { placement.origin = origins[index % origins.count] }
    if !repeats.isEmpty, case let pair = repeats[index % repeats.count] {
      (placement.repeatX, placement.repeatY) = (pair[0], pair[1])
    }
    // The colour is cut as the lowest image is.
    if !clips.isEmpty {
      placement.clip = clips[(fill.isColor && index >= clips.count ? index - 1 : index) % clips.count]
    }
    return placement
  }
}
