import RiffleCore
import RiffleImages
import RiffleText
import RiffleViews

extension PlacedView {
  /// Warns of text that is outside `safeArea`, and of photos that have under half of `dpi`.
  package func printWarnings(safeArea: Rect?, dpi: Double?, map outer: Homography = Homography()) -> [Diagnostic] {
    guard view.appearance.opacity > 0 else { return [] }
    var group = DisplayItem.Group(frame: frame, transform: view.appearance.transform(of: frame))
    if group.transform == nil { group.rotation = view.appearance.rotate }
    let map = group.map.then(outer)
    var warning: Diagnostic?
    switch content {
    case .children(let children): return children.flatMap { $0.printWarnings(safeArea: safeArea, dpi: dpi, map: map) }
    case .text(let text): warning = safeArea.flatMap { check(text, within: $0, map: map) }
    case .image(let image, let picture):
      guard let dpi, let picture, view.appearance.imageRendering != .pixelated else { break }
      warning = check(picture, fit: image.fit(of: picture, view.appearance, in: contentBox.size) ?? .tile, dpi: dpi)
    }
    warning?.location = view.location
    warning?.view = view.id
    return warning.map { [$0] } ?? []
  }

  private func check(_ text: FittedText, within safeArea: Rect, map: Homography) -> Diagnostic? {
    guard !text.string.allSatisfy(\.isWhitespace) else { return nil }
    // A line has room above and below its letters.
    let spare = text.fontSize * max(0, text.style.lineHeight - 1) / 2
    let ink = map.bounds(of: text.extent(in: contentBox).inset(by: Insets(top: spare, bottom: spare)))
    let excess = max(safeArea.x - ink.x, safeArea.y - ink.y, ink.maxX - safeArea.maxX, ink.maxY - safeArea.maxY)
    guard excess > 1 else { return nil }
    return Diagnostic(
      .warning,
      "the text \(text.string.prefix(30).quoted) reaches \(excess.rounded().plain) points outside the safe area",
      remedy: "move it away from the card's edge, or it may be cut off; \(option: "guides") shows the line")
  }

  private func check(_ picture: Picture, fit: Image.Fit, dpi: Double) -> Diagnostic? {
    let ratios = [contentBox.width / picture.size.width, contentBox.height / picture.size.height]
    let enlargement = fit == .tile ? 1 : fit == .contain ? min(ratios[0], ratios[1]) : max(ratios[0], ratios[1])
    guard !picture.isVector, enlargement > 2 + 1e-9 else { return nil }
    let needed = Rect(size: picture.size).scaled(by: enlargement)
    return Diagnostic(
      .warning,
      "\(picture.name) would print at \((dpi / enlargement).rounded().plain) dpi, which is under half of \(dpi.plain)",
      remedy: "use one of about \(needed.width.rounded().plain) × \(needed.height.rounded().plain) px")
  }
}
