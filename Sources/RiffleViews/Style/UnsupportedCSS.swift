/// What to use in place of the CSS that Riffle cannot draw.
package enum UnsupportedCSS {
  private static let grid = "Riffle has no CSS grid, so use rows with `flexWrap: wrap` and a `width` on each child"
  private static let inline = "Riffle has no inline layout of boxes, so use `display: flex` with `flexWrap: wrap`"

  /// By the value of `display`.
  static let displays = [
    "grid": grid, "inline-grid": grid, "inline": inline, "inline-block": inline,
    "table": "Riffle has no tables, so use a column of rows", "list-item": "write the marker as text in a row",
    "contents": "move the children up into the parent",
  ]

  /// The remedy for a property, by its name in camel case. Nil if it is not known to be CSS.
  package static func remedy(for name: String) -> String? {
    groups.first { $0.prefixes.contains(where: name.hasPrefix) }?.remedy
  }

  private static let groups: [(prefixes: [String], remedy: String)] = [
    (["grid", "justifyItems", "justifySelf", "place"], grid),
    (["float", "clear", "shapeOutside"], "Riffle has no floats, so put the views side by side with `display: flex`"),
    (["verticalAlign"], "Riffle has no inline layout of boxes, so use `alignItems` or `alignSelf` in a row"),
    (["columns", "columnCount", "columnWidth", "columnRule"], "Riffle has no text columns, so use a row of texts"),
    (["class", "stylesheet", "css"], "Riffle has no stylesheets, so use `style`, or `tw` for Tailwind's classes"),
    (["html", "dangerouslySetInnerHTML"], "Riffle reads no HTML, so use `element`, or `markup: true` in a text"),
    (["--"], "Riffle has no custom properties, so use `vars` and a {{placeholder}}"),
    (["animation", "transition"], "Riffle has no CSS animations, so use `timeline`"),
    (["perspective", "transformStyle", "backfaceVisibility"], "views are flat; a card turns in perspective in `flip`"),
    (["borderImage"], "put the view in a box that has a gradient as its `background`, and padding"),
    (["backgroundBlendMode"], "use an absolute view for each layer, with `mixBlendMode`"),
    (["backgroundAttachment", "cursor", "pointerEvents", "userSelect", "willChange"], "it draws nothing, so remove it"),
    (["listStyle", "counter"], "write each marker as text in a row"),
    (["writingMode", "textOrientation"], "Riffle has no vertical text, so turn a line with `rotate`"),
    (["textIndent", "hyphens", "fontStretch"], "Riffle does not support it, so remove it"),
    (["overflowX", "overflowY"], "use `overflow`, which clips both ways"),
  ]
}
