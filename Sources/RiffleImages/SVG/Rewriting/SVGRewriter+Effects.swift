import RiffleCore
import RiffleSyntax

/// Shadows, clips and dashes, and the list of what cannot be rewritten.
extension SVGRewriter {
  private static let unsupportedElements: Set = ["meshgradient", "meshGradient", "hatch", "solidcolor", "solidColor"]
  private static let animations: Set = ["animate", "animateTransform", "animateMotion", "set"]

  func reportUnsupported(in element: SVGElement, style: SVGStyle) {
    if Self.unsupportedElements.contains(element.kind) { warn(of: "<\(element.kind)>") }
    if element.kind == "flowRoot", element.all.contains(where: { $0.text?.isBlank == false }) { warn(of: "<flowRoot>") }
    // Illustrator keeps its own data in one that requires an extension, which no browser draws either.
    if element.kind == "foreignObject", element["requiredExtensions"]?.contains("adobe") != true {
      if let parent = ancestors.last, parent.kind == "switch", parent.children.last !== element {
        note("the plain text that stands in for its <foreignObject> is drawn")
      } else if !element.children.isEmpty {
        warn(of: "<foreignObject>")
      }
    }
    if Self.animations.contains(element.kind)
      || element.declared("animation") ?? element.declared("animation-name") ?? "none" != "none"
    {
      note("animations are not played")
    }
    if element.value("vector-effect") == "non-scaling-stroke", style["stroke"] ?? "none" != "none",
      Double(element.value("stroke-width") ?? "1") != 0
    {
      warn(of: "`vector-effect: non-scaling-stroke`")
    }
    if element.kind == "feImage", element.link?.hasPrefix("#") == true {
      note("an <feImage> of an element may not be placed as in a browser")
    }
    if element.declared("mix-blend-mode") == "plus-lighter" { warn(of: "`mix-blend-mode: plus-lighter`") }
    if let clip = element.value("clip-path"), clip.contains("("), !clip.trimmed.hasPrefix("url(") {
      warn(of: "a CSS shape as a `clip-path`")
    }
    for property in ["mask-image", "offset-path"] where element.declared(property) ?? "none" != "none" {
      warn(of: "`\(property)`")
    }
  }

  /// The `d` property, and dashes that are measured in a `pathLength`.
  func rewriteShape(_ element: SVGElement, style: SVGStyle) throws {
    if let data = element.declared("d").flatMap({ CSSText($0).calls.first }), data.name == "path" {
      element.set("d", to: data.arguments.unquoted)
      isChanged = true
    }
    guard let stated = style.length(element["pathLength"]), stated > 0,
      let dashes = style["stroke-dasharray"]?.listItems.compactMap({ style.length($0) }), !dashes.isEmpty,
      let length = try Polyline(element, style: style, budget: budget)?.length
    else { return }
    element.set("stroke-dasharray", to: dashes.map { "\($0 * length / stated)" }.joined(separator: " "))
    element.set("stroke-dashoffset", to: "\((style.length(style["stroke-dashoffset"]) ?? 0) * length / stated)")
    (element["pathLength"], isChanged) = (nil, true)
  }

  /// Replaces each `feDropShadow` with the five primitives that the specification defines it by.
  func expandDropShadows(in filter: SVGElement) {
    var steps: [SVGElement] = []
    for step in filter.children where step.kind.hasPrefix("fe") {
      guard step.kind == "feDropShadow" else {
        steps.append(step)
        continue
      }
      if let previous = steps.last, previous["result"] == nil { previous["result"] = register(previous) }
      let (input, moved) = (step["in"] ?? steps.last?["result"] ?? "SourceGraphic", register(step))
      let merge = SVGElement(
        "feMerge", children: [SVGElement("feMergeNode"), SVGElement("feMergeNode", ["in": input])])
      for name in ["result", "x", "y", "width", "height"] { merge[name] = step[name] }
      let parts = [
        SVGElement("feGaussianBlur", ["in": input, "stdDeviation": step["stdDeviation"] ?? "2"]),
        SVGElement("feOffset", ["dx": step["dx"] ?? "2", "dy": step["dy"] ?? "2", "result": moved]),
        SVGElement("feFlood"), SVGElement("feComposite", ["in2": moved, "operator": "in"]), merge,
      ]
      for name in ["flood-color", "flood-opacity", "color", "color-interpolation-filters"] {
        for part in parts { part[name] = step.value(name) }
      }
      steps += parts
      isChanged = true
    }
    filter.children = steps
  }

  /// librsvg ignores a clip path's own clip path, so that is put on a group around what is clipped.
  func rewriteNestedClips(of element: SVGElement) {
    guard var clip = self.element(at: element.value("clip-path")), element.kind != "clipPath" else { return }
    if let parent = ancestors.last, parent.kind == "clipPath" {
      if parent.children.count > 1 || element["transform"] != nil { warn(of: "a clipped shape inside a <clipPath>") }
      return
    }
    for _ in 0..<16 {
      let onlyShape = clip.children.count == 1 && clip.children[0]["transform"] == nil ? clip.children[0] : nil
      guard let reference = clip.value("clip-path") ?? onlyShape?.value("clip-path"),
        let next = self.element(at: reference)
      else { return }
      let inner = SVGElement(element.kind, children: element.children)
      (inner.attributes, inner.declarations) = (element.attributes, element.declarations)
      element.rename(to: "g")
      (element.attributes, element.declarations, element.children) = ([("clip-path", reference)], [], [inner])
      // The group takes over what places the element, and what would not work through a group.
      let moved = ["transform", "mix-blend-mode", "id"]
      element.attributes += inner.attributes.filter { moved.contains($0.name) || $0.name.hasPrefix("xmlns") }
      element.declarations = inner.declarations.filter { moved.contains($0.property) }
      for name in moved { inner.set(name, to: nil) }
      (clip, isChanged) = (next, true)
    }
  }
}
