import RiffleCore
import RiffleSyntax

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
    if name.hasPrefix("--") { return variables }
    return groups.first { group in
      // `grid` also stands for `gridArea` and the rest.
      group.names.contains { name == $0 || (name.hasPrefix($0) && name.dropFirst($0.count).first?.isUppercase == true) }
    }?.remedy
  }

  /// The remedy for a value that could not be read, if it is CSS that Riffle does not have.
  static func remedy(forValue text: String, of name: String) -> String? {
    let value = text.prefix(1000).lowercased()
    if value.contains("var(") { return variables }
    if name.hasPrefix("border") || name.hasPrefix("outline"), value.words.contains(where: bevels.contains) {
      return "use `solid`, with a `borderColor` for each side"
    }
    if ["inherit", "initial", "unset", "revert"].contains(value) { return "write the value itself, or leave it out" }
    return values["\(name): \(value)"]
  }

  private static let variables = "Riffle has no custom properties, so use `vars` and a {{placeholder}}"

  private static let bevels = ["groove", "ridge", "inset", "outset"]

  private static let values = [
    "position: fixed": "use `absolute`, in a child of the view that fills the card",
    "position: sticky": "nothing scrolls, so leave it out",
    "position: static": "leave it out; an absolute view is always placed in its own parent",
    "mixBlendMode: plus-lighter": "`screen` is the nearest",
  ]

  private static let groups: [(names: [String], remedy: String)] = [
    (["grid"], grid),
    (["placeItems", "placeContent", "justifyItems"], "use `alignItems` and `justifyContent`"),
    (["placeSelf", "justifySelf"], "use `alignSelf`, or a margin of `auto`"),
    (["float", "clear", "shapeOutside"], "Riffle has no floats, so put the views side by side with `display: flex`"),
    (["verticalAlign"], "Riffle has no inline layout of boxes, so use `alignItems` or `alignSelf` in a row"),
    (["columns", "columnCount", "columnWidth", "columnRule"], "Riffle has no text columns, so use a row of texts"),
    (["tableLayout", "borderCollapse", "borderSpacing"], "Riffle has no tables, so use a column of rows"),
    (["class", "stylesheet", "css"], "Riffle has no stylesheets, so use `style`, or `tw` for Tailwind's classes"),
    (["html", "dangerouslySetInnerHTML"], "Riffle reads no HTML, so use `element`, or `markup: true` in a text"),
    (["animation", "transition"], "Riffle has no CSS animations, so use `timeline`"),
    (["perspective", "transformStyle", "backfaceVisibility"], "views are flat; a card turns in perspective in `flip`"),
    (["zoom"], "use `scale`, or \(option: "scale") for the whole picture"),
    (["borderImage"], "put the view in a box that has a gradient as its `background`, and padding"),
    (["backgroundBlendMode"], "use an absolute view for each layer, with `mixBlendMode`"),
    (["backgroundPositionX", "backgroundPositionY"], "use `backgroundPosition`, as in \"30% 40%\""),
    (["maskMode", "maskType"], "a mask is read by its alpha, so make its dark parts transparent"),
    (["maskClip", "maskOrigin"], "name the box in `mask`, as in \"url(a.svg) content-box\""),
    (
      [
        "marginInlineStart", "marginInlineEnd", "marginBlockStart", "marginBlockEnd", "paddingInlineStart",
        "paddingInlineEnd", "paddingBlockStart", "paddingBlockEnd", "borderInlineStart", "borderInlineEnd",
        "borderBlockStart", "borderBlockEnd", "borderStart", "borderEnd", "insetInline", "insetBlock",
      ], "name the side, as `left`, `marginTop` and `borderTopLeftRadius` do"
    ),
    (["inlineSize", "blockSize"], "use `width` and `height`"),
    (["fill", "stroke"], "set it in the SVG itself; `tint` recolours a picture, and `textStroke` outlines letters"),
    (
      [
        "backgroundAttachment", "cursor", "pointerEvents", "userSelect", "willChange", "resize", "touchAction",
        "scroll", "appearance", "caretColor",
      ], "a picture has no use for it, so remove it"
    ),
    (["listStyle", "counter"], "write each marker as text in a row"),
    (["writingMode", "textOrientation"], "Riffle has no vertical text, so turn a line with `rotate`"),
    (["textIndent", "hyphens", "fontStretch", "contain"], "Riffle does not support it, so remove it"),
  ]
}
