import RiffleCore
import RiffleViews

/// One thing to paint, in pixels, with nothing left to look up. ``RasterPass`` makes them from a display list.
///
/// Equal commands paint equal pixels, which is how the painter knows what it can keep from the row before. Each is
/// laid over what is there, and one that ``readsBackdrop`` reads nothing outside its ``bounds``.
package enum PaintCommand: Sendable, Equatable {
  /// A colour, or a gradient that is fitted to the shape. `scale` is pixels to the point, for a gradient's lengths.
  case fill(RoundedRect, Fill, scale: Double)
  indirect case gradient(RoundedRect, Fill, fittedTo: PixelRect, scale: Double)
  indirect case tiles(Tiles, clip: RoundedRect)
  case ring(RoundedRect, hole: RoundedRect, Color)
  indirect case border(BorderDrawing)
  /// The shadow's lengths are in pixels.
  case boxShadow(RoundedRect, Shadow)
  indirect case insetShadow(RoundedRect, Shadow, within: RoundedRect)
  case picture(Layer, clip: RoundedRect)
  case glyphs(GlyphRun)
  /// An opaque shape, for a mask.
  case polygon([Point], isEvenOdd: Bool)
  /// The blurred shape of other commands, such as letters.
  case silhouette([PaintCommand], Shadow)
  /// What lies under the shape, filtered.
  case backdrop(RoundedRect, [PixelFilter])
  /// Commands that are painted on a layer of their own, which is then drawn as one.
  case group([PaintCommand], Group)
  /// The same, with the layer's pixels changed first.
  case effect([PaintCommand], Effect)

  /// How a group's layer is drawn.
  package struct Group: Sendable, Equatable {
    var opacity = 1.0
    var clip: RoundedRect?
    /// From the layer's plane to the plane that the group is drawn on.
    var map = Homography()
  }

  package enum Effect: Sendable, Equatable {
    /// The commands see no backdrop but each other.
    case isolation
    case filters([PixelFilter])
    case mask([PaintCommand])
    case blend(BlendMode)
  }

  /// Every pixel that the command may touch.
  package var bounds: PixelRect {
    switch self {
    case .fill(let shape, _, _), .ring(let shape, _, _), .gradient(let shape, _, _, _), .backdrop(let shape, _),
      .insetShadow(_, _, let shape):
      shape.frame
    case .tiles(let tiles, _): tiles.area
    case .border(let border): border.shape.frame
    case .boxShadow(let shape, let shadow):
      shadow.bounds(around: PixelRect(snapping: shape.frame.rect.inset(by: Insets(-shadow.spread))))
    case .picture(let layer, _): layer.frame
    case .glyphs(let run): run.bounds
    case .polygon(let points, _):
      points.map { PixelRect(covering: Rect(origin: $0, size: Size(width: 1, height: 1))) }.bounds
    case .silhouette(let commands, let shadow): shadow.bounds(around: commands.bounds)
    case .group(let commands, let group):
      PixelRect(covering: group.map.bounds(of: (group.clip?.frame ?? commands.bounds).rect)).expanded(by: 1)
    case .effect(let commands, .filters(let filters)): filters.reduce(commands.bounds) { $1.bounds(around: $0) }
    case .effect(let commands, .mask(let mask)): commands.bounds.intersection(mask.bounds)
    case .effect(let commands, _): commands.bounds
    }
  }

  /// Pixels that it surely makes opaque.
  var opaqueArea: PixelRect {
    switch self {
    case .fill(let shape, let fill, _) where fill.isOpaque: shape.betweenCorners
    case .gradient(let shape, let fill, let box, _) where fill.isOpaque && !box.isEmpty: shape.betweenCorners
    default: .empty
    }
  }

  /// Whether what it paints depends on what lies under it.
  package var readsBackdrop: Bool {
    switch self {
    case .backdrop, .effect(_, .blend): true
    case .effect(_, .isolation): false
    case .group(let commands, _), .effect(let commands, _): commands.readsBackdrop
    default: false
    }
  }
}

extension [PaintCommand] {
  package var bounds: PixelRect { lazy.map(\.bounds).bounds }
  package var readsBackdrop: Bool { contains { $0.readsBackdrop } }
}

extension Shadow {
  /// The offset in whole pixels.
  var offset: (x: Int, y: Int) { (Int(saturating: x.rounded()), Int(saturating: y.rounded())) }

  func bounds(around frame: PixelRect) -> PixelRect {
    frame.offset(x: offset.x, y: offset.y).expanded(by: Mask.reach(ofBlur: blur))
  }

  /// The shadow with its lengths in pixels.
  func scaled(by scale: Double) throws -> Shadow {
    // Blurring takes a margin of one and a half times the radius on every side.
    guard blur * scale <= 2048 else {
      throw RiffleError.input(
        "a blur of \((blur * scale).plain) px is more than the 2,048 px that can be drawn", remedy: "use a smaller blur"
      )
    }
    return Shadow(x: x * scale, y: y * scale, blur: blur * scale, spread: spread * scale, color: color)
  }
}
