import RiffleCore
import RiffleImages
import RiffleText
import RiffleViews

extension PlacedView {
  /// What the view and its children draw, in CSS's order: shadows, background, border, content.
  package func displayList(pictures: PictureLoader, bleed: Bleed? = nil) throws -> [DisplayItem] {
    let appearance = view.appearance
    guard appearance.opacity > 0 else { return [] }
    let shape = BoxShape(frame, corners: appearance.borderRadius)
    var items: [DisplayItem] = .shadows(appearance.shadows, under: shape)
    // A view that fills its slot runs on into the bleed, but its border stays where it is.
    let bled = BoxShape(bleed?.extending(frame) ?? frame, corners: appearance.borderRadius)
    items += .background(appearance.background, of: bled) as [DisplayItem]
    items += .border(appearance.border, of: shape) as [DisplayItem]
    items += try contentItems(in: view.appearance.border == nil ? bled : shape, pictures: pictures, bleed: bleed)
    let group = DisplayItem.Group(
      frame: frame, opacity: appearance.opacity, rotation: appearance.rotate, id: view.id, location: view.location)
    return [.group(items, group)]
  }

  private func contentItems(in shape: BoxShape, pictures: PictureLoader, bleed: Bleed?) throws -> [DisplayItem] {
    let border = view.appearance.border
    let items: [DisplayItem]
    switch content {
    case .image(let image, let picture):
      let outer = view.layout.padding == 0 ? shape : BoxShape(frame, corners: view.appearance.borderRadius)
      let box = outer.inside(border, padding: view.layout.padding)
      return picture.map { [.image(box, $0, fit: image.fit, focus: image.focus)] } ?? []
    case .children(let children): items = try children.flatMap { try $0.displayList(pictures: pictures, bleed: bleed) }
    case .text(let text): items = [.text(try textBlock(of: text, pictures: pictures))]
    }
    return view.appearance.clip ? [.clip(items, to: shape.inside(border))] : items
  }

  private func textBlock(of text: FittedText, pictures: PictureLoader) throws -> TextBlock {
    let lines = text.placedLines(in: contentBox)
    var icons: [String: Picture] = [:]
    for line in lines {
      for run in line.runs {
        if case .icon(let source, _, _) = run.content { icons[source] = try pictures.picture(at: source) }
      }
    }
    let stroke = text.style.textStroke.flatMap {
      $0.width > 0 ? Border(width: $0.width * text.factor, color: $0.color) : nil
    }
    return TextBlock(lines: lines, icons: icons, stroke: stroke, shadows: text.style.textShadow)
  }
}
