import RiffleDisplay
import RiffleImages

extension Card {
  /// The background of a face, under `content`, and with square corners.
  func background(size: Size, under content: [DisplayItem], pictures: PictureLoader) throws -> [DisplayItem] {
    let (appearance, whole) = (style.appearance, trimBox(in: size).inset(by: Insets(-bleed)))
    let shape = BoxShape(trimBox(in: size), corners: printing.trimmedCorners ?? borderRadius)
    let isBleedHidden =
      bleed == 0 || (appearance.hasOpaqueBorder && Side.allCases.allSatisfy { appearance.borderWidths[$0] > 0 })
    return try BoxDecoration(
      appearance, shape: shape, bled: isBleedHidden ? shape : BoxShape(whole), isPixelated: isPixelated
    )
    .background(to: BoxShape(whole), content: content, pictures: pictures)
  }

  var isPixelated: Bool { !style.appearance.values.isEmpty && style.appearance.imageRendering == .pixelated }

  /// The border and the shape inside it. A solid one runs on into the bleed, so its inner edge stays where it is.
  func borderWithBleed(size: Size) -> (items: [DisplayItem], inside: BoxShape) {
    var (appearance, shape) = (style.appearance, box(size: size))
    var fillsCorners = true
    if let corners = printing.trimmedCorners {
      let trim = trimBox(in: size)
      if appearance.unevenBorder?.all.allSatisfy({ $0.usedWidth == 0 || $0.style == .solid }) == false {
        (shape, fillsCorners) = (BoxShape(trim, corners: corners), false)
      } else {
        let radii = corners.radii(in: trim.size)
        func grown(_ side: (Size) -> Double) -> Corners {
          Corners(css: radii.map { .points(side($0) > 0 ? side($0) + bleed : 0) })
        }
        shape = BoxShape(Rect(size: size), corners: Corners(widths: grown(\.width), heights: grown(\.height)))
        appearance.widenBorder(by: bleed)
      }
    }
    let items = BoxDecoration(appearance, shape: shape, bled: shape, isPixelated: false).border(
      fillsCorners: fillsCorners)
    return (items, shape.inside(appearance.borderWidths))
  }

  /// The trim line in red and the safe line in blue, each edged with white to show on any artwork.
  func guides(size: Size) -> [DisplayItem] {
    guard printing.showsGuides else { return [] }
    let trim = BoxShape(trimBox(in: size), corners: printing.trimmedCorners ?? borderRadius)
    let width = max(1, (min(size.width, size.height) / 400).rounded())
    var lines = [(trim, Color(hex: 0xFF0040))]
    if let safe { lines.append((BoxShape(trim.frame.inset(by: Insets(safe))), Color(hex: 0x0080FF))) }
    return lines.flatMap { shape, color -> [DisplayItem] in
      .border(Border(width: 2 * width, color: .white), of: shape)
        + .border(Border(width: width, color: color), of: shape)
    }
  }
}
