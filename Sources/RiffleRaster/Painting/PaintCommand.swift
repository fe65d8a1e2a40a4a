import RiffleCore
import RiffleViews

/// One thing to paint, in pixels, with nothing left to look up. ``RasterPass`` makes them from a display list.
///
/// Equal commands paint equal pixels, which is how the painter knows what it can keep from the row before.
package enum PaintCommand: Sendable, Equatable {
  /// `scale` is pixels to the point, for a gradient's lengths.
  case fill(RoundedRect, Fill, scale: Double)
  case ring(RoundedRect, hole: RoundedRect, Color)
  /// The shadow's lengths are in pixels.
  case boxShadow(RoundedRect, Shadow)
  case picture(Layer, clip: RoundedRect)
  case glyphs(GlyphRun)
  /// The blurred shape of other commands, such as letters.
  case silhouette([PaintCommand], Shadow)
  /// Commands that are painted on a layer of their own, which is then drawn as one.
  case group([PaintCommand], Group)

  /// What is done to a group's layer.
  package struct Group: Sendable, Equatable {
    var opacity = 1.0
    var clip: RoundedRect?
    /// From the layer's plane to the plane that the group is drawn on.
    var map = Homography()
  }

  /// Every pixel that the command may touch.
  package var bounds: PixelRect {
    switch self {
    case .fill(let shape, _, _), .ring(let shape, _, _): shape.frame
    case .boxShadow(let shape, let shadow): shadow.bounds(around: shape.inset(by: Insets(-shadow.spread)).frame)
    case .picture(let layer, _): layer.frame
    case .glyphs(let run): run.bounds
    case .silhouette(let commands, let shadow): shadow.bounds(around: commands.bounds)
    case .group(let commands, let group):
      PixelRect(covering: group.map.bounds(of: (group.clip?.frame ?? commands.bounds).rect)).expanded(by: 1)
    }
  }
}

extension [PaintCommand] {
  package var bounds: PixelRect { lazy.map(\.bounds).bounds }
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
