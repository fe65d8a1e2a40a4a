import RiffleCore
import RiffleSyntax
import RiffleText

/// Text that librsvg would set wrongly is laid out here, and becomes a group of paths.
extension SVGRewriter {
  private static let genericFamilies: Set = ["serif", "sans-serif", "sans", "monospace", "system-ui"]

  func rewriteText(_ element: SVGElement, style: SVGStyle) throws {
    for part in element.all { chooseChildren(of: part) }
    let text = try SVGText(element, style: style, resolve: resolve)
    try budget.spend(text.letters.count * text.spans.count { $0.element["rotate"] ?? $0.element["textLength"] != nil })
    for index in Set(text.letters.map(\.span)).sorted() { checkFont(of: text.spans[index].style) }
    guard text.isBeyondLibRSVG, !text.letters.isEmpty else { return }
    guard style["writing-mode"].map({ $0.hasPrefix("tb") || $0.hasPrefix("vertical") }) != true else {
      return warn(of: "vertical text with a baseline, a path, emoji or positions for its letters")
    }
    try budget.spend(500 * text.letters.count + 2000 * text.spans.count)
    var tracks: [Int: SVGTextLayout.Track] = [:]
    for (index, span) in text.spans.enumerated() where span.path == index { tracks[index] = try track(of: span) }
    let glyphs = SVGTextLayout(text, tracks: tracks, shaper: shaper).chunks.joined()
    for span in text.spans { span.element.children = [] }
    for (index, own) in Dictionary(grouping: glyphs, by: \.span) {
      text.spans[index].element.children = try shapes(of: own, style: text.spans[index].style)
    }
    for span in text.spans.reversed() {
      span.element.rename(to: "g")
      joinOutlines(in: span.element)
      guard let parent = span.parent else { continue }
      span.element.set("transform", to: nil)
      text.spans[parent].element.children += span.element.hasOwnPaint ? [span.element] : span.element.children
    }
    // A clip path takes no group.
    if element.children.count == 1, case let outline = element.children[0], outline.kind == "path" {
      element.rename(to: "path")
      for (name, value) in outline.attributes { element.set(name, to: value) }
      element.children = []
    } else if ancestors.contains(where: { $0.kind == "clipPath" }) {
      warn(of: "text with emoji, lines or several colours in a <clipPath>")
    }
    (element[Self.outlinedText], isChanged) = ("", true)
  }

  /// Makes a group's paths one, so that a gradient runs across them all.
  private func joinOutlines(in group: SVGElement) {
    let paths = group.children.filter { $0.kind == "path" }
    guard paths.count > 1 else { return }
    paths[0]["d"] = paths.compactMap { $0["d"] }.joined()
    group.children = [paths[0]] + group.children.filter { $0.kind != "path" }
  }

  private func checkFont(of style: SVGStyle) {
    if !style.hasOwnFontSize { giveDefaultFontSize() }
    if (style["font-variant-caps"] ?? style["font-variant"])?.contains("small-caps") == true {
      note("small capitals are drawn only if the font has them")
    }
    if style["text-shadow"] ?? "none" != "none" { warn(of: "`text-shadow`") }
    guard style["font-family"] != nil else { return }
    for family in style.fontFamilies.prefix(20) {
      let name = family.lowercased()
      if Self.genericFamilies.contains(name) || Self.installedFamilies.contains(name) { return }
      if embeddedFonts.contains(name) { return warn(of: "the font \(family.quoted) from `@font-face`") }
    }
    note("the font \(style.fontFamilies[0].quoted) is not installed, so another is used")
  }

  private static let installedFamilies = Set(InstalledFonts.shared.faces.flatMap(\.families).map { $0.lowercased() })

  private func track(of span: SVGText.Span) throws -> SVGTextLayout.Track? {
    guard let shape = element(at: span.element.link), var line = try Polyline(shape, style: span.style, budget: budget)
    else {
      warn(of: "a <textPath> with no path")
      return nil
    }
    if let map = transform(of: shape, in: Rect(size: span.style.viewport), style: span.style) {
      line = line.applying(map)
    }
    let stated = span.style.length(shape["pathLength"]).flatMap { $0 > 0 ? $0 : nil } ?? line.length
    let offset = span.style.length(span.element["startOffset"], of: stated) ?? 0
    return (line, stated > 0 ? offset * line.length / stated : 0)
  }

  /// The elements that draw one span's glyphs, and its underline.
  private func shapes(of glyphs: [SVGTextLayout.Glyph], style: SVGStyle) throws -> [SVGElement] {
    let rules = style.decorations.compactMap { ["underline": 0.09, "line-through": -0.33, "overline": -0.95][$0] }
    var (letters, lines, pictures) = ("", "", [SVGElement]())
    for glyph in glyphs {
      guard let map = glyph.map else { continue }
      func data(_ command: Character, _ points: [Point]) -> String {
        String(command) + points.map(map.apply).map { "\(Float($0.x)) \(Float($0.y))" }.joined(separator: " ")
      }
      if glyph.cluster.isMissing { warn(of: "a character that no font has") }
      for (command, points) in glyph.cluster.outline { letters += data(command, points) }
      for top in rules where style.fontSize > 0 {
        let (right, bottom) = (glyph.advance / style.fontSize / glyph.stretch, top + 0.06)
        lines += data("M", [(0, top), (right, top), (right, bottom), (0, bottom)].map { Point(x: $0, y: $1) }) + "Z"
      }
      for (png, box) in glyph.cluster.pictures {
        try budget.spend(2 * png.count)
        let picture = SVGElement(
          "image",
          [
            "x": "\(box.x)", "y": "\(box.y)", "width": "\(box.width)", "height": "\(box.height)",
            "preserveAspectRatio": "none", "transform": map.svgText,
          ])
        embed(png, as: .png, in: picture)
        pictures.append(picture)
      }
    }
    let paths = [lines, letters].map {
      SVGElement(
        "path", ["d": $0, "fill-rule": "nonzero", "marker-start": "none", "marker-mid": "none", "marker-end": "none"])
    }
    // In one path with the letters, a line could cut holes in them.
    return (lines.isEmpty ? [] : [SVGElement("g", children: [paths[0]])]) + (letters.isEmpty ? [] : [paths[1]])
      + pictures
  }
}

extension SVGElement {
  /// Whether it says anything about how its letters are painted.
  fileprivate var hasOwnPaint: Bool {
    (attributes.map(\.name) + declarations.map(\.property)).contains { name in
      ["fill", "stroke", "opacity", "color", "visibility", "paint-order", "filter"].contains { name.hasPrefix($0) }
    }
  }
}
