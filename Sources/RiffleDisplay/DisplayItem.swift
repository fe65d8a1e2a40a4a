import RiffleCore
import RiffleImages
import RiffleText
import RiffleViews

/// One thing to draw, in points, with nothing left to look up. A list of them, bottom first, is a display list.
///
/// It knows no back end: nothing in it is snapped to pixels, pictures are still encoded, and glyphs keep their text.
package enum DisplayItem {
  /// A colour, or a gradient that is fitted to the shape.
  case fill(BoxShape, Fill)
  /// A gradient that is fitted to another box, and runs on beyond that.
  indirect case gradient(BoxShape, Fill, fittedTo: BoxShape)
  indirect case pattern(BoxShape, Pattern)
  /// The band inside the shape's edge. `fillsCorners` squares its outer edge, for a surface that is rounded afterward.
  case border(BoxShape, Border, fillsCorners: Bool = false)
  /// A border whose sides differ, or are not solid.
  case sides(BoxShape, Sides<BorderSide>, fillsCorners: Bool)
  case boxShadow(BoxShape, Shadow)
  /// The shadow that all around a shape casts into it. It shows as far as `within` reaches.
  indirect case insetShadow(BoxShape, Shadow, within: BoxShape)
  /// A picture, fitted and clipped to a shape.
  case image(BoxShape, Picture, fit: Image.Fit, focus: Point)
  case text(TextBlock)
  /// What lies under the shape, filtered.
  case backdrop(BoxShape, [Filter])
  case clip([DisplayItem], to: BoxShape)
  /// Items that are drawn as one picture, and then changed.
  case effect([DisplayItem], Effect)
  /// All that one view draws.
  case group([DisplayItem], Group)

  /// How a view and its children are moved and faded.
  package struct Group {
    /// The view's border box, whose centre it turns about.
    package var frame: Rect
    package var opacity = 1.0
    /// Degrees clockwise.
    package var rotation = 0.0
    /// What is done after the rotation. It has no perspective.
    package var transform: Homography?
    /// Whether the timeline changes the transform from frame to frame.
    package var isMoving = false
    /// The view's `id` and its place in the scene file, for errors.
    package var id: String?
    package var location: FileLocation?

    package init(frame: Rect, transform: Homography? = nil) { (self.frame, self.transform) = (frame, transform) }

    /// From the view's own coordinates to its parent's.
    package var map: Homography {
      Homography.translation(frame.center * -1).then(.rotation(rotation)).then(.translation(frame.center))
        .then(transform ?? Homography())
    }
  }

  package enum Effect {
    /// Nothing but this: the items' blend modes and backdrop filters do not see what lies under them all.
    case isolation
    case filters([Filter])
    /// Gives every pixel this colour, and keeps its alpha.
    case tint(Color)
    /// Keeps the picture as far as these items are opaque.
    case mask([DisplayItem])
    /// Keeps what is inside.
    case polygon([Point], isEvenOdd: Bool)
    /// Mixes the picture with what lies under it.
    case blend(BlendMode)
  }

  /// The items inside this one.
  package var children: [DisplayItem] {
    switch self {
    case .clip(let items, _), .effect(let items, _), .group(let items, _): items
    default: []
    }
  }
}

/// A rounded box, or the concentric shape inside its border and its padding.
///
/// The insets are kept apart from the frame because a raster back end rounds each of them on its own.
package struct BoxShape {
  package var frame: Rect
  package var corners: Corners
  package var borderInsets: Insets?
  package var paddingInsets: Insets?

  package init(_ frame: Rect, corners: Corners = 0) { (self.frame, self.corners) = (frame, corners) }

  /// The shape inside a border of these widths, and inside the padding too if there is one.
  package func inside(_ border: Insets, padding: Insets? = nil) -> BoxShape {
    var shape = self
    (shape.borderInsets, shape.paddingInsets) = (border, padding)
    return shape
  }

  /// The box with its insets taken off.
  var innerFrame: Rect { frame.inset(by: (borderInsets ?? 0) + (paddingInsets ?? 0)) }
}

/// Lines of text with their effects.
package struct TextBlock {
  package var lines: [TextLine]
  /// The picture of each icon, by its source.
  package var icons: [String: Picture]
  /// An outline that reaches its width outside the letters.
  package var stroke: Border?
  /// Topmost first.
  package var shadows: [Shadow]
}

extension [DisplayItem] {
  /// Those of `shadows` that fall outside. They have the topmost first, as in CSS.
  package static func shadows(_ shadows: [Shadow], under shape: BoxShape) -> Self {
    shadows.reversed().compactMap { $0.isInset ? nil : .boxShadow(shape, $0) }
  }

  package static func border(_ border: Border?, of shape: BoxShape, fillsCorners: Bool = false) -> Self {
    guard let border, border.width > 0 else { return [] }
    return [.border(shape, border, fillsCorners: fillsCorners)]
  }

  /// Whether what the items draw depends on what lies under them all.
  package func readsBackdrop(countingFilters: Bool = true) -> Bool {
    contains { item in
      switch item {
      case .backdrop: countingFilters
      case .effect(_, .blend): true
      case .effect(_, .isolation): false
      default: item.children.readsBackdrop(countingFilters: countingFilters)
      }
    }
  }

  /// The letters alone, opaque, each where it is drawn.
  package var letters: [DisplayItem] {
    flatMap { item -> [DisplayItem] in
      switch item {
      case .text(let text): return [.text(text.opaque)]
      case .clip(let items, let shape): return [.clip(items.letters, to: shape)]
      case .group(let items, var group):
        group.opacity = 1
        return [.group(items.letters, group)]
      default: return item.children.letters
      }
    }
  }
}
