import RiffleDisplay

extension Card {
  /// The border and the shape that it lies along. It runs on into the bleed, so its inner edge stays where it is.
  func borderWithBleed(size: Size) -> (BoxShape, Border?) {
    guard var corners = printing.trimmedCorners, var border, border.width > 0 else {
      return (box(size: size), self.border)
    }
    let side = min(trimBox(in: size).width, trimBox(in: size).height)
    for corner in [\Corners.topLeft, \.topRight, \.bottomRight, \.bottomLeft] {
      let radius = corners[keyPath: corner].resolved(against: side) ?? 0
      corners[keyPath: corner] = .points(radius > 0 ? radius + bleed : 0)
    }
    border.width += bleed
    return (BoxShape(Rect(size: size), corners: corners), border)
  }

  /// The trim line in red and the safe line in blue, each edged with white to show on any artwork.
  func guides(size: Size) -> [DisplayItem] {
    guard printing.showsGuides else { return [] }
    let trim = BoxShape(trimBox(in: size), corners: printing.trimmedCorners ?? borderRadius)
    let width = max(1, (min(size.width, size.height) / 400).rounded())
    let lines =
      [(trim, Color(hex: 0xFF0040))]
      + [safe].compactMap { $0 }.map {
        (BoxShape(trim.frame.inset(by: Insets($0))), Color(hex: 0x0080FF))
      }
    return lines.flatMap { shape, color -> [DisplayItem] in
      .border(Border(width: 2 * width, color: .white), of: shape)
        + .border(Border(width: width, color: color), of: shape)
    }
  }
}
