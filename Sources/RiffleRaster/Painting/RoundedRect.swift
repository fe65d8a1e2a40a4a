import RiffleCore
import RiffleViews

/// A box on whole pixels, with elliptical corners.
package struct RoundedRect: Sendable, Hashable {
  package var frame: PixelRect
  /// Clockwise from the top left.
  private var radii = [Size](repeating: .zero, count: 4)

  package init(_ frame: PixelRect) { self.frame = frame }

  /// `scale` is pixels to the point.
  package init(_ frame: PixelRect, corners: Corners, scale: Double) {
    self.frame = frame
    let widths = [corners.topLeft, corners.topRight, corners.bottomRight, corners.bottomLeft]
    radii = zip(widths, corners.heights ?? widths).map {
      Size(
        width: $0.pixels(of: Double(frame.width), scale: scale),
        height: $1.pixels(of: Double(frame.height), scale: scale))
    }
    shrinkRadiiToFit()
  }

  /// The shape with each edge moved in, or out by a negative inset, and the corners kept concentric.
  func inset(by insets: Insets) -> RoundedRect {
    var shape = RoundedRect(PixelRect(snapping: frame.rect.inset(by: insets)))
    let sides = [
      (insets.left, insets.top), (insets.right, insets.top), (insets.right, insets.bottom),
      (insets.left, insets.bottom),
    ]
    shape.radii = zip(radii, sides).map { radius, side in
      radius == .zero ? .zero : Size(width: radius.width - side.0, height: radius.height - side.1)
    }
    shape.shrinkRadiiToFit()
    return shape
  }

  /// The shape of a shadow with this spread. As in CSS, a corner that is nearly sharp stays so.
  func spread(by spread: Double) -> RoundedRect {
    var shape = inset(by: Insets(-spread))
    guard spread > 0, !frame.isEmpty else { return shape }
    shape.radii = radii.map { radius in
      let coverage = min(1, 2 * min(radius.width / Double(frame.width), radius.height / Double(frame.height)))
      func grown(_ length: Double) -> Double {
        let sharpness = max(0, 1 - length / spread)
        return length + spread * (1 - sharpness * sharpness * sharpness * (1 - coverage * coverage * coverage))
      }
      return Size(width: grown(radius.width), height: grown(radius.height))
    }
    shape.shrinkRadiiToFit()
    return shape
  }

  /// The same box, with each rounded corner about a pixel further in.
  var withCornersTucked: RoundedRect {
    var shape = self
    shape.radii = radii.map { $0 == .zero ? .zero : Size(width: $0.width + 2, height: $0.height + 2) }
    shape.shrinkRadiiToFit()
    return shape
  }

  /// The rows between the corners, where none of the box's own shadow lies.
  package var shadowless: PixelRect { withCornersTucked.betweenCorners }

  /// The rows that no corner reaches into.
  package var betweenCorners: PixelRect {
    let corner = Int(saturating: (radii.map(\.height).max() ?? 0).rounded(.up))
    return PixelRect(left: frame.x, top: frame.y + corner, right: frame.maxX, bottom: frame.maxY - corner)
  }

  /// The columns and the rows that no corner reaches into. Each is like the next.
  var straightRuns: (columns: Range<Int>, rows: Range<Int>) {
    func run(from start: Int, to end: Int, between corners: [Double]) -> Range<Int> {
      let margin = Int(saturating: (corners.max() ?? 0).rounded(.up)) + 1
      return start + margin..<max(start + margin, end - margin)
    }
    return (
      run(from: frame.x, to: frame.maxX, between: radii.map(\.width)),
      run(from: frame.y, to: frame.maxY, between: radii.map(\.height))
    )
  }

  package func moved(x: Int, y: Int) -> RoundedRect {
    var shape = self
    shape.frame = frame.offset(x: x, y: y)
    return shape
  }

  /// For each corner, clockwise: where its arc starts, the box's own corner, and where the arc ends.
  var arcs: [(start: Point, corner: Point, end: Point)] {
    let box = frame.rect
    return radii.enumerated().map { index, radius in
      let (isRight, isBottom) = (index == 1 || index == 2, index >= 2)
      let corner = Point(x: isRight ? box.maxX : box.x, y: isBottom ? box.maxY : box.y)
      let across = corner + Point(x: isRight ? -radius.width : radius.width, y: 0)
      let down = corner + Point(x: 0, y: isBottom ? -radius.height : radius.height)
      return index % 2 == 0 ? (down, corner, across) : (across, corner, down)
    }
  }

  /// Areas that hold every rounded corner between them, and do not overlap.
  var cornerAreas: [PixelRect] {
    let areas = arcs.filter { $0.start != $0.end }.map { start, _, end in
      let size = Size(width: abs(end.x - start.x), height: abs(end.y - start.y))
      return PixelRect(covering: Rect(center: (start + end) * 0.5, size: size))
    }
    let overlap = areas.indices.contains { index in areas[..<index].contains { !$0.intersection(areas[index]).isEmpty }
    }
    return overlap ? [frame] : areas
  }

  /// As in CSS, corners that would overlap are all scaled down by the same factor.
  private mutating func shrinkRadiiToFit() {
    radii = radii.map { $0.width > 0 && $0.height > 0 ? $0 : .zero }
    let across = max(radii[0].width + radii[1].width, radii[2].width + radii[3].width)
    let down = max(radii[0].height + radii[3].height, radii[1].height + radii[2].height)
    guard across > 0 else { return }
    let factor = min(1, Double(frame.width) / across, Double(frame.height) / down)
    radii = radii.map { Size(width: $0.width * factor, height: $0.height * factor) }
  }
}

extension Length {
  /// The length in pixels, where `whole` is the pixels that 100% stands for.
  func pixels(of whole: Double, scale: Double) -> Double {
    switch self {
    case .points(let points): points * scale
    case .percent(let percent): whole * percent / 100
    default: (resolved(against: whole / scale) ?? 0) * scale
    }
  }
}
