import RiffleCore
import RiffleSyntax

/// The outermost element: its size, its background and its transform.
extension SVGRewriter {
  /// The size that a browser gives the picture. With no width and no height it is the view box's.
  func naturalSize(style: SVGStyle) -> Size {
    let (width, height) = (side("width", style: style), side("height", style: style))
    guard let box = root.viewBox else { return Size(width: width ?? 300, height: height ?? 150) }
    return Size(
      width: width ?? height.map { $0 * box.width / box.height } ?? box.width,
      height: height ?? width.map { $0 * box.height / box.width } ?? box.height)
  }

  /// The size of the coordinate system that an `svg` or a `symbol` sets up.
  func viewport(of element: SVGElement, style: SVGStyle) -> Size {
    if let box = element.viewBox { return box.size }
    if element === root { return naturalSize(style: style) }
    return Size(
      width: style.length(element["width"], of: style.viewport.width) ?? style.viewport.width,
      height: style.length(element["height"], of: style.viewport.height) ?? style.viewport.height)
  }

  /// librsvg takes a size only from a width and a height together, and its `em` is 12 px.
  func sizeRoot(style: SVGStyle) {
    guard side("width", style: style) ?? side("height", style: style) != nil,
      !SVGStyle.isAbsolute(root.value("width")) || !SVGStyle.isAbsolute(root.value("height"))
    else { return }
    let size = naturalSize(style: style)
    root.set("width", to: "\(size.width)")
    root.set("height", to: "\(size.height)")
    isChanged = true
  }

  /// A browser treats the outermost element as a CSS box: it paints its background, and turns it about its centre.
  func decorateRoot(style: SVGStyle) throws {
    let box = root.viewBox ?? Rect(size: style.viewport)
    let background = root.declarations.last { $0.property == "background" || $0.property == "background-color" }
    if let value = background?.value, !["none", "transparent", "initial", "unset", "inherit"].contains(value) {
      if Color(option: value) != nil {
        // The picture is larger than the view box where their shapes differ.
        let reach = 100 * max(box.width, box.height)
        let rectangle = SVGElement(
          "rect",
          [
            "x": "\(box.x - reach)", "y": "\(box.y - reach)", "width": "\(box.width + 2 * reach)",
            "height": "\(box.height + 2 * reach)", "fill": value, "fill-opacity": "1", "stroke": "none",
          ])
        (root.children, isChanged) = ([rectangle] + root.children, true)
      } else {
        warn(of: "a `background` that is not a colour")
      }
    }
    if root.declared("background-image") ?? "none" != "none" { warn(of: "`background-image`") }
    guard let map = transform(of: root, in: Rect(size: box.size), style: style), map != Homography() else { return }
    let corner = Homography.translation(box.origin)
    let inUserSpace = Homography.translation(box.origin * -1).then(map).then(corner)
    root.children = [SVGElement("g", ["transform": inUserSpace.svgText], children: root.children)]
    setTransform(of: root, to: nil)
  }

  private func side(_ name: String, style: SVGStyle) -> Double? {
    // A share of the window is like a percentage: it gives the picture no size of its own.
    [root.value(name), root[name]].lazy.compactMap { $0?.isInWindowUnits == true ? nil : style.length($0) }.first
  }
}

extension SVGElement {
  var viewBox: Rect? {
    guard let numbers = self["viewBox"]?.listItems.compactMap({ Double(decimal: $0) }), numbers.count == 4,
      numbers.allSatisfy({ abs($0) <= 1e12 }), min(numbers[2], numbers[3]) > 1e-12
    else { return nil }
    return Rect(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
  }
}
